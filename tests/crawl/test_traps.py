"""Sites without end and answers without end: each is bounded, and leaves a reason."""

import gzip
import ssl
import subprocess

import brotli
import pytest

from gleanery.crawl import fetch_pages
from gleanery.crawl.traps import MAX_BARREN, trap_in
from gleanery_schemas.harvest.crawl import FetchSettings
from support import needs
from support.sites import Answer, Web, page, redirect

A = "http://a.test"


def number_in(request):
    return int(request.path.rpartition("=")[2])


@pytest.mark.parametrize(
    ("start", "answer", "reason", "most"),
    [
        ("/loop/", lambda request: page("loop/"), "trap", 4),
        ("/day?n=1", lambda r: page(f"?n={number_in(r) + 1}", text="No events."), "trap", MAX_BARREN + 2),
        ("/calendar?year=2025", lambda request: page(f"?year={number_in(request) + 1}"), "trap", 3),
        ("/hop?n=0", lambda request: redirect(f"?n={1 - number_in(request)}"), "redirect_loop", 2),
        ("/hop?n=0", lambda request: redirect(f"?n={1 + number_in(request)}"), "redirect_loop", 11),
        ("/s?sessionid=0", lambda r: redirect(f"?sessionid={1 + number_in(r)}"), "redirect_loop", 11),
    ],
)
def test_endless_url_spaces(web, crawl, start, answer, reason, most):
    web.pages |= {f"{A}/": page(start), "*": answer}
    assert len(crawl()[1:]) <= most
    assert reason in crawl.frontier().values()


def test_a_long_list_that_brings_new_items_is_no_trap(web, crawl):
    def listing(request):
        n = number_in(request)
        return page(f"/item-{n}.jpg", f"?page={min(n + 1, MAX_BARREN + 5)}")

    web.pages["*"] = listing
    assert len(crawl(seeds=f"{A}/list?page=1")) == MAX_BARREN + 5


@pytest.mark.parametrize("path", ["2019/05/news", "tiles/1/1/1/1", "item/2099-01", "en/docs/en/docs"])
def test_ordinary_urls_are_no_traps(path):
    assert trap_in(f"{A}/{path}", 2025) is None


def pouring(chunk, pause):
    def answer(request):
        request.begin()
        while not request.server.closing.wait(pause):
            request.wfile.write(chunk)

    return answer


def cut_short(request):
    request.begin(200, {"Content-Length": 1000})
    request.wfile.write(b"<html>")


def encoded(name, compress):
    return lambda request: Answer(200, compress(bytes(30 << 20)), {"Content-Encoding": name})


@pytest.mark.parametrize(
    ("answer", "timeout", "reason"),
    [
        (pouring(b"x" * 65536, 0), 60, "too_large"),
        (pouring(b"x", 0.05), 0.5, "timeout"),
        (encoded("gzip", lambda data: gzip.compress(data, 1)), 60, "too_large"),
        (encoded("br", lambda data: brotli.compress(data, quality=1)), 60, "too_large"),
        (Answer(200, "plain", {"Content-Encoding": "gzip"}), 60, "bad_response"),
        (cut_short, 60, "bad_response"),
        (lambda request: request.wfile.write(b"220 mail ready\r\n\r\n") and None, 60, "bad_response"),
    ],
)
def test_bad_bodies(web, answer, timeout, reason):
    web.pages["/"] = answer
    settings = FetchSettings(delay=0, allow_private=True, obey_robots=False, max_megabytes=1, timeout=timeout)
    assert fetch_pages([web.address], settings)[0].reason == reason


def test_a_bad_body_is_a_rejection_and_the_crawl_goes_on(web, crawl):
    web.pages |= {f"{A}/": page("/endless", "/fine"), f"{A}/endless": pouring(b"x" * 65536, 0), "*": page()}
    crawl(stages="crawl ingest", max_megabytes=1)
    assert crawl.sql("select count(*) from pages") == [(2,)]
    assert (f"{A}/endless", "too_large") in crawl.sql("select url, reason from rejections")


def test_a_certificate_that_nobody_vouches_for(tmp_path):
    words = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out certificate"
    subprocess.run([needs("openssl"), *words.split()], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    with Web({"/": page()}, tls=tls) as web:
        [found] = fetch_pages([web.address], FetchSettings(delay=0, allow_private=True))
    assert (found.reason, web.log) == ("bad_certificate", [])
    assert "SSL_CERT_FILE" in found.detail

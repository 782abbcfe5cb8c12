"""Answers that break HTTP's rules, and which browsers take all the same."""

import gzip
import time

import brotli
import pytest

from gleanery.crawl import fetch_pages
from gleanery_schemas.harvest.crawl import FetchSettings
from support.sites import Answer, page

A = "http://a.test"
BODY = b"User-agent: *\nDisallow: /no\n"
LENGTH = b"Content-Length: %d\r\n" % len(BODY)
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY)
OK = b"HTTP/1.1 200 OK\r\n"
UNTIDY = {
    "many headers": OK + b"".join(b"X-%d: 1\r\n" % n for n in range(500)) + LENGTH + b"\r\n" + BODY,
    "length twice": OK + LENGTH * 2 + b"\r\n" + BODY,
    "length and chunks": OK + b"Content-Length: 3\r\n" + CHUNKED,
    "no colon": OK + b"a stray line\r\n" + LENGTH + b"\r\n" + BODY,
    "space in a name": OK + b"X Powered By: steam\r\n" + LENGTH + b"\r\n" + BODY,
    "bytes after the body": OK + LENGTH + b"\r\n" + BODY + b"<!-- cached -->",
    "bytes after the chunks": OK + CHUNKED + b"<!-- cached -->",
    "bare line feeds": b"\nHTTP/1.1 200 OK\nX-Long: a\n b\n\n" + BODY,
    "early hints": b"HTTP/1.1 103 Early Hints\r\nstray\r\n\r\n" + OK + LENGTH * 2 + b"\r\n" + BODY,
}


def raw(data, step=1 << 20):
    def answer(request):
        for at in range(0, len(data), step):
            time.sleep(0.001)
            request.wfile.write(data[at : at + step])

    return answer


def fetched(web, answer):
    web.pages["/"] = answer
    return fetch_pages([web.address], FetchSettings(delay=0, allow_private=True, obey_robots=False))[0]


@pytest.mark.parametrize("step", [1 << 20, 31])
@pytest.mark.parametrize("kind", UNTIDY)
def test_an_untidy_answer_is_taken(web, kind, step):
    assert fetched(web, raw(UNTIDY[kind], step)).body == BODY


def test_an_untidy_robots_txt_is_obeyed(web, crawl):
    web.pages |= {f"{A}/robots.txt": raw(UNTIDY["no colon"]), "*": page("/no", "/yes")}
    assert crawl() == [f"{A}/", f"{A}/yes"]


@pytest.mark.parametrize(
    ("coding", "body"),
    [
        ("x-gzip", gzip.compress(BODY)),
        ("gzip, GZIP", gzip.compress(gzip.compress(BODY))),
        ("gzip,br", brotli.compress(gzip.compress(BODY))),
        ("gzip", gzip.compress(BODY)[:-8]),
        ("utf-8", BODY),
    ],
    # A body would make a poor name: gzip writes the time, so each process would name it anew.
    ids=["old name", "twice", "two kinds", "no trailer", "a charset"],
)
def test_codings_are_undone(web, coding, body):
    assert fetched(web, Answer(200, body, {"Content-Encoding": coding})).body == BODY


@pytest.mark.parametrize(
    "answer",
    [
        Answer(200, gzip.compress(BODY)[:-14], {"Content-Encoding": "gzip"}),
        raw(OK + b"Content-Length: 3\r\n" + LENGTH + b"\r\n" + BODY),
        raw(OK + b"X: y\r\n" * 50_000),
    ],
)
def test_what_cannot_be_trusted_is_refused(web, monkeypatch, answer):
    monkeypatch.setattr("gleanery.crawl.fetcher.TRIES", 1)
    assert fetched(web, answer).reason == "bad_response"

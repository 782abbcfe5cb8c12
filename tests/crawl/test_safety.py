"""Addresses are judged as text. Sockets are opened only to this test's own servers."""

import gzip
import socket

import aiohttp
import pytest

from gleanery.crawl import client, fetch_pages
from gleanery.crawl.safety import is_private_name, is_public
from gleanery.errors import UsageError
from gleanery.page.urls import host_of, resolve
from gleanery_schemas.harvest.crawl import FetchSettings
from support.sites import Answer, page, redirect

PRIVATE = """127.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.0.1 169.254.0.1 100.64.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1%eth0 fd00::1 ff02::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2606:2800::1", "::ffff:93.184.216.34"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["LOCALHOST.", "a.localhost", "2130706433", "0x7f.1", "0177.0.0.1", "[::1]"])
def test_loopback_in_any_spelling(host):
    assert is_private_name(host_of(resolve(f"http://{host}/")))


@pytest.fixture
def resolved(monkeypatch):
    """The names that were looked up. Every one leads to loopback, and no real resolver is asked."""
    names = []

    async def look_up(self, host, port=0, family=socket.AF_INET):
        names.append(host)
        found = {"family": socket.AF_INET, "proto": 0, "flags": socket.AI_NUMERICHOST}
        return [{"hostname": host, "host": "127.0.0.1", "port": port, **found}]

    monkeypatch.setattr(aiohttp.ThreadedResolver, "resolve", look_up)
    return names


def outcome(url, **settings):
    [found] = fetch_pages([url], FetchSettings(delay=0, **settings))
    return getattr(found, "reason", "fetched")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "intranet.test"])
def test_loopback_is_refused_unless_allowed(web, resolved, host):
    web.pages["/"], url = page(), f"http://{host}:{web.server_port}/"
    assert outcome(url) == "private_address"
    assert not web.log
    assert outcome(url, allow_private=True) == "fetched"


@pytest.mark.parametrize("path", ["/", "/robots.txt"])
@pytest.mark.parametrize("host", ["127.0.0.1", "intranet.test"])
def test_each_redirect_is_judged(web, resolved, monkeypatch, host, path):
    monkeypatch.setattr(client, "is_public", lambda address: resolved[-1] == "public.test")
    web.pages[path] = redirect(f"http://{host}:{web.server_port}/inside")
    assert outcome(f"http://public.test:{web.server_port}/") == "private_address"
    assert {asked.headers["Host"] for asked in web.log} == {f"public.test:{web.server_port}"}


def test_behind_a_proxy_nothing_is_resolved_and_literals_are_still_judged(web, resolved, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", web.address)
    web.pages |= {"http://a.test/": page(), "http://a.test/in": redirect(f"{web.address}/inside")}
    assert (outcome("http://a.test/"), outcome("http://a.test/in")) == ("fetched", "private_address")
    assert web.asked == ["http://a.test/", "http://a.test/in"]
    assert not resolved


def test_only_http_and_https(tmp_path):
    (tmp_path / "a.html").write_text(page())
    assert outcome((tmp_path / "a.html").as_uri(), allow_private=True) == "bad_url"


def test_headers_and_cookies_go_to_their_host_alone_and_are_stored_nowhere(web, crawl, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "opensesame1")
    echo = {"Set-Cookie": "id=opensesame2", "X-Seen": "Bearer opensesame1"}
    web.pages |= {
        "http://a.test/": Answer(200, page("/away", "http://sub.a.test/"), echo),
        "http://a.test/away": redirect("http://b.test/"),
        "*": page(),
    }
    headers, cookies = {"Authorization": "Bearer ${SHOP_TOKEN}"}, {"id": "opensesame2"}
    assert len(crawl(scope="any", headers={"a.test": headers}, cookies={"a.test": cookies})) == 4
    for asked in web.log:
        sent = asked.headers.get("Authorization"), asked.headers.get("Cookie")
        own = asked.url.startswith("http://a.test/")
        assert sent == (("Bearer opensesame1", "id=opensesame2") if own else (None, None))
    stored = [gzip.decompress(archive.read_bytes()) for archive in crawl.archives()]
    stored += [file.read_bytes() for file in crawl.lake.rglob("*.json")]
    assert "opensesame" not in repr([stored, crawl.sql("from frontier"), crawl.sql("from runs")])


def test_a_missing_variable_is_named_before_any_request(web, crawl):
    with pytest.raises(UsageError, match="NO_SUCH_TOKEN"):
        crawl(headers={"a.test": {"X-Key": "${NO_SUCH_TOKEN}"}})
    assert not web.log

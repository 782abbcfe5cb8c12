"""robots.txt, sitemaps and feeds, as sites really write them."""

import gzip
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.crawl import listings, robots
from gleanery.crawl.listings import Listed, read_listing
from gleanery.crawl.robots import Robots
from gleanery.errors import Rejected
from gleanery.page import Page

A = "http://a.test"
RULES = """# Rules
User-agent: other
Disallow: /

User-Agent: Gleanery
Disallow: /shop   # all of it
Allow: /shop/open
Disallow: /*.csv$
Disallow: /tie
Allow: /tie
Disallow: /café
Crawl-delay: 2.5
"""


@pytest.mark.parametrize(
    "body",
    [RULES.encode(), RULES.encode("utf-8-sig"), RULES.encode("utf-16")]
    + [RULES.replace("\n", end).encode() for end in ("\r\n", "\r")],
)
def test_the_longest_rule_decides_however_the_file_was_saved(body):
    rules = Robots(body)
    verdicts = {
        "/": (True, None),
        "/shop/cart": (False, "Disallow: /shop"),
        "/shop/open/1": (True, "Allow: /shop/open"),
        "/a.csv": (False, "Disallow: /*.csv$"),
        "/a.csv?x": (True, None),
        "/tie": (True, "Allow: /tie"),
        "/caf%C3%A9": (False, "Disallow: /café"),
    }
    assert {path: rules.judge(A + path) for path in verdicts} == verdicts
    assert rules.delay == 2.5


def test_half_a_byte_order_mark():
    assert not Robots(b"\xef\xbbUser-agent: *\nDisallow: /").judge(f"{A}/x").allowed


def test_a_rule_that_the_size_limit_cuts_is_dropped():
    start = b"User-agent: *\nDisallow: /\n#".ljust(robots.MAX_BYTES - 9, b"#")
    assert not Robots(start + b"\nAllow: /only-this").judge(f"{A}/x").allowed


@pytest.mark.parametrize("delay", ["nan", "-3", "soon", ""])
def test_a_crawl_delay_that_is_no_time_is_none(delay):
    assert Robots(f"User-agent: *\nCrawl-delay: {delay}".encode()).delay == 0


def listed(body, expected=True):
    return read_listing(Page(f"{A}/map", body), expected)


SITEMAP = f"""<?xml version="1.0" encoding="%s"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image">
<url><image:image><image:loc>{A}/picture</image:loc></image:image>
  <loc> {A}/café?a=1&b=2 </loc><lastmod>2025-01-02</lastmod></url>
</urlset>"""


@pytest.mark.parametrize(
    "body",
    [
        (SITEMAP % "utf-8").encode(),
        ("\r\n" + SITEMAP % "utf-8").encode("utf-8-sig"),
        (SITEMAP % "utf-16").encode("utf-16"),
        (SITEMAP % "iso-8859-1").encode("latin-1"),
        gzip.compress((SITEMAP % "utf-8").encode()),
        (SITEMAP % "utf-8").replace("</urlset>", "<url><loc>cut").encode(),
    ],
)
def test_a_sitemap(body):
    assert listed(body) == [Listed(f"{A}/caf%C3%A9?a=1&b=2", "", datetime(2025, 1, 3, 12, tzinfo=UTC))]


@pytest.mark.parametrize(
    "feed",
    [
        f"<rss><channel><link>{A}</link><item><title>One</title><link><![CDATA[/1]]></link></item></channel></rss>",
        f"<rss><channel><item><title>One</title><guid>{A}/1</guid></item></channel></rss>",
        '<feed><entry><title>One</title><link rel="edit" href="/e"/><link href="/1"/></entry></feed>',
        "<rss><channel><item><title>One&nbsp;</title><link>/1</link></item></channel></rss>",
    ],
)
def test_a_feed(feed):
    [entry] = listed(feed.encode(), expected=False)
    assert (entry.url, entry.title[:3]) == (f"{A}/1", "One")


def test_many_comments_before_a_page_take_no_time():
    assert listed(b"<!-- -->" * 500 + b"<html>") is None


def test_plain_text_is_a_list_only_where_one_is_expected():
    assert listed(f"{A}/1\r\n{A}/2".encode()) == [Listed(f"{A}/1"), Listed(f"{A}/2")]
    assert listed(f"{A}/1".encode(), expected=False) is None


def test_entities_never_expand_and_bombs_are_refused(monkeypatch):
    [entry] = listed(b"<!DOCTYPE urlset><urlset><url><loc>/&big;</loc></url></urlset>")
    assert entry.url == f"{A}/&big;"
    monkeypatch.setattr(listings, "MAX_BYTES", 1 << 20)
    with pytest.raises(Rejected, match="too_large"):
        listed(gzip.compress(bytes(2 << 20)))


@given(st.text())
def test_any_text_gives_only_web_urls(text):
    for body in (text, f"<urlset><url><loc>{text}</loc></url></urlset>"):
        assert all(entry.url.startswith("http") for entry in listed(body.encode()) or ())
    assert Robots(f"User-agent: *\n{text}".encode()).judge(f"{A}/robots.txt").allowed


@pytest.mark.parametrize(
    ("text", "allowed", "delay"),
    [
        ("User-agent: gleanery/0.1.0\nDisallow: /", False, 0),
        ("User-agent: glean\nDisallow: /", True, 0),
        ("User-agent: gleanery-news\nDisallow: /", True, 0),
        ("User-agent: glean\nAllow: /\nUser-agent: *\nDisallow: /", False, 0),
        ("User-agent: gleanery\nCrawl-delay: 3\nUser-agent: other\nDisallow: /", False, 3),
        ("User-agent: other\nCrawl-delay: 3\nUser-agent: *\nDisallow: /", False, 0),
        ("User-agent: *\nDisallow: /\nUser-agent: gleanery\nDisallow:\nUser-agent: b\nDisallow: /", True, 0),
    ],
)
def test_which_group_is_ours(text, allowed, delay):
    rules = Robots(text.encode())
    assert (rules.judge(f"{A}/x").allowed, rules.delay) == (allowed, delay)


@pytest.mark.parametrize("damage", ["<url><loc>/a<b</loc></url>", "<url><loc>/a</lo></url>", "</url>", "<"])
@pytest.mark.parametrize("place", [0, 1])
def test_an_xml_error_costs_one_entry_and_is_told(damage, place):
    entries = [f"<url><loc>/{n}</loc></url>" for n in range(3)]
    entries.insert(place, damage)
    found = listed(f"<urlset>{''.join(entries)}</urlset>".encode())
    assert [entry.url for entry in found] == [f"{A}/{n}" for n in range(3)]
    assert "1 XML error" in found.damage


def test_a_note_after_the_end_is_no_damage():
    assert listed(b"<urlset><url><loc>/1</loc></url></urlset> cached").damage is None


def test_xml_base():
    feed = """<feed xml:base="http://b.test/blog/"><entry xml:base="2025/"><link href="one"/></entry>
        <entry><link xml:base="/old/" href="two"/></entry><entry><link href="three"/></entry></feed>"""
    paths = ["blog/2025/one", "old/two", "blog/three"]
    assert [entry.url for entry in listed(feed.encode())] == [f"http://b.test/{path}" for path in paths]

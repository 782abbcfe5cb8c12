"""Which URLs a crawl follows, and what it spends on them."""

import gzip
import subprocess
import sys

import pytest

from gleanery.errors import GleaneryError
from gleanery_jobs.stages.crawl import shards as crawl_shards
from support.sites import Answer, page, redirect

A = "http://a.test"


def tree(request):
    """Without end, and each page in its own words."""
    name = request.path.rpartition("/")[2]
    return page(f"/{name}l", f"/{name}r", text=f"Branch {name}.")


def test_breadth_first_spends_exactly_its_budget_level_by_level(web, crawl):
    web.pages["*"] = tree
    assert crawl(max_pages=8) == [f"{A}/{name}" for name in ("", "l", "r", "ll", "lr", "rl", "rr", "lll")]
    assert crawl.frontier("found_on")[f"{A}/lr"] == f"{A}/l"


def test_spellings_of_one_url_are_fetched_once_as_first_written(web, crawl):
    spellings = [
        "/x/?b=2&a=1&utm_source=m",
        "HTTP://A.TEST:80/x/index.html?a=1&b=2#top",
        "/y/../%78/?a=1&b=2",
    ]
    web.pages |= {f"{A}/": page(*spellings), "*": page()}
    assert crawl() == [f"{A}/", f"{A}/x/?b=2&a=1&utm_source=m"]


def test_base_canonical_refresh_and_nofollow(web, crawl):
    head = (
        '<base href="/deep/"><link rel=canonical href="/true"><meta http-equiv=refresh content="0;url=/new">'
    )
    others = '<a rel="nofollow" href="/ad">ad</a><a href="mailto:a@a.test">m</a><a href="file:///tmp/x">f</a>'
    web.pages |= {f"{A}/": page("leaf", "logo.png", head=head, text=others), "*": page()}
    assert set(crawl()) == {f"{A}/", f"{A}/deep/leaf", f"{A}/true", f"{A}/new"}
    left = {url: why for url, why in crawl.frontier().items() if why != "fetched"}
    assert left == {f"{A}/ad": "nofollow", f"{A}/deep/logo.png": "not_a_document"}


@pytest.mark.parametrize(
    ("settings", "followed"),
    [
        ({"scope": "host"}, "a.test/in a.test/cart"),
        ({}, "a.test/in a.test/cart sub.a.test/"),
        ({"scope": "any", "exclude": "*/cart"}, "a.test/in sub.a.test/ nota.test/"),
        ({"include": "*/in"}, "a.test/in"),
        ({"max_depth": 0}, ""),
    ],
)
def test_scope(web, crawl, settings, followed):
    web.pages |= {f"{A}/": page("/in", "/cart", "http://sub.a.test/", "http://nota.test/"), "*": page()}
    assert set(crawl(**settings)[1:]) == {f"http://{url}" for url in followed.split()}


def test_changed_settings_judge_known_urls_again(web, crawl):
    web.pages |= {f"{A}/": page("/old", "/new"), "*": page()}
    assert crawl(exclude="*/new") == [f"{A}/", f"{A}/old"]
    assert crawl(2, exclude="*/old") == [f"{A}/", f"{A}/new"]


def test_a_seed_that_moved_takes_its_scope_along(web, crawl):
    web.pages |= {f"{A}/": redirect("http://b.test/", 301), "http://b.test/": page("/x"), "*": page()}
    assert crawl() == [f"{A}/", "http://b.test/", "http://b.test/x"]


def test_a_redirect_cannot_lead_out_of_scope_or_past_robots(web, crawl):
    web.pages |= {
        f"{A}/robots.txt": "User-agent: *\nDisallow: /private",
        f"{A}/": page("/out", "/in", "/ftp"),
        f"{A}/out": redirect("http://b.test/"),
        f"{A}/in": redirect("/private"),
        f"{A}/ftp": redirect("ftp://a.test/file"),
    }
    assert len(crawl()) == 4
    reasons = crawl.frontier()
    assert [reasons[url] for url in ("http://b.test/", f"{A}/private", f"{A}/ftp")] == [
        "out_of_scope",
        "robots_disallowed",
        "bad_redirect",
    ]


def test_sitemaps_and_feeds_add_urls_and_are_no_pages(web, crawl):
    web.pages |= {
        f"{A}/robots.txt": "Sitemap: /index.xml",
        f"{A}/index.xml": f"<sitemapindex><sitemap><loc>{A}/map.xml.gz</loc></sitemap></sitemapindex>",
        f"{A}/map.xml.gz": gzip.compress(f"<urlset><url><loc>{A}/mapped</loc></url></urlset>".encode()),
        f"{A}/": page(head='<link rel=alternate type="application/rss+xml" href="/feed">'),
        f"{A}/feed": f"<rss><channel><item><link>{A}/fed</link></item></channel></rss>",
        "*": page(),
    }
    crawl(stages="crawl ingest")
    assert crawl.sql("select url from pages order by 1") == [(f"{A}/",), (f"{A}/fed",), (f"{A}/mapped",)]


def test_dead_links_cost_requests_but_no_pages(web, crawl):
    web.pages |= {f"{A}/": page(*(f"/dead-{n}" for n in range(5)), "/live"), f"{A}/live": page()}
    assert len(crawl(max_requests=3)) == 3
    assert crawl(force=True, max_pages=2)[-1] == f"{A}/live"


def test_a_seed_that_gives_no_page_fails_the_run_until_it_is_mended(web, crawl):
    web.pages[f"{A}/"] = Answer(403)
    with pytest.raises(GleaneryError, match=r"No seed answered.*403"):
        crawl()
    web.pages[f"{A}/"] = page()
    assert crawl() == [f"{A}/"]


def test_a_frontier_in_many_shards_crawls_as_one(web, crawl, monkeypatch):
    web.pages["*"] = tree
    whole = crawl(max_pages=20) + crawl(2, max_pages=20)
    monkeypatch.setattr(crawl_shards, "SHARD_ROWS", 8)
    crawl.lake = crawl.folder / "sharded"
    assert crawl(max_pages=20) + crawl(2, max_pages=20) == whole
    assert len(list(crawl.lake.glob("frontier/harvest=*/*.parquet"))) > 4


def test_warcio_checks_every_kind_of_record(web, crawl):
    zipped = Answer(200, gzip.compress(page(text="Zürich").encode()), {"Content-Encoding": "gzip"})
    web.pages |= {f"{A}/": page("/zip", "/moved", "/gone", "/ftp"), f"{A}/zip": zipped}
    web.pages |= {f"{A}/moved": redirect("/zip"), f"{A}/ftp": redirect("ftp://a.test/")}
    crawl()
    crawl(2)
    words = [sys.executable, "-m", "warcio.cli", "check", "-v", *crawl.archives()]
    said = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert all(kind in said for kind in ("warcinfo", "response", "revisit", "metadata", "digest pass"))
    assert "failed" not in said

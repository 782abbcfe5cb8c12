import json
import socket
from contextlib import ExitStack

import pytest

from gleanery.crawl import fetch_pages
from gleanery.crawl.hosts import MAX_WAIT, seconds_to_wait
from gleanery_schemas.harvest.crawl import FetchSettings
from support import gleanery, sql
from support.sites import Answer, Web, in_turn, page, redirect

A, B = "http://a.test", "http://b.test"


@pytest.mark.parametrize(
    ("robots", "outcome"),
    [
        (Answer(404), "fetched"),
        (Answer(403), "fetched"),
        (Answer(503, "", {"Retry-After": "0"}), "robots_unreachable"),
        (lambda request: None, "robots_unreachable"),
        ("User-agent: gleanery\nDisallow: /\n\nUser-agent: *\nAllow: /", "robots_disallowed"),
        (redirect("/rules"), "robots_disallowed"),
    ],
)
def test_what_the_answer_for_robots_txt_means(web, robots, outcome):
    web.pages |= {f"{A}/robots.txt": robots, f"{A}/rules": "User-agent: *\nDisallow: /x", f"{A}/x": page()}
    [found] = fetch_pages([f"{A}/x"], FetchSettings(delay=0, proxy=web.address))
    assert getattr(found, "reason", "fetched") == outcome
    assert (f"{A}/x" in web.asked) == (outcome == "fetched")


def test_the_delay_holds_across_rounds_and_runs_and_crawl_delay_raises_it(web, crawl):
    web.pages |= {f"{B}/robots.txt": "User-agent: *\nCrawl-delay: 0.3", "*": page("/x", "/y")}
    settings = {"seeds": [A, B], "delay": 0.1, "connections": 4}
    crawl(**settings)
    first = list(web.log)
    crawl(2, **settings)
    web.log[:0] = first
    assert len(web.asked) == 12
    assert min(web.gaps(A)) >= 0.1
    assert min(web.gaps(B)) >= 0.3


def test_retry_after_and_back_off(web, crawl):
    web.pages[f"{A}/"] = in_turn(Answer(429, "", {"Retry-After": "1"}), page())
    web.pages[f"{B}/"] = in_turn(Answer(503), Answer(503), page())
    crawl(seeds=[A, B])
    assert set(crawl.frontier().values()) == {"fetched"}
    assert web.gaps(A)[1] >= 1
    assert web.gaps(B)[1] >= 0.5
    assert web.gaps(B)[2] >= 1


def test_a_long_retry_after_ends_the_hosts_day_and_outlives_the_run(web, crawl):
    web.pages |= {f"{A}/": page("/x", "/y"), f"{A}/x": Answer(429, "", {"Retry-After": "7200"}), "*": page()}
    assert f"{A}/y" not in crawl(seeds=[A, B])
    assert crawl.frontier()[f"{A}/y"] == "rate_limited"
    assert crawl(2, seeds=[A, B]) == [f"{B}/"]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("12", 12), ("-1", 0), ("nan", 0), ("soon", 0), ("Fri, 01 Jan 2100 00:00:00 GMT", MAX_WAIT)],
)
def test_retry_after_in_any_form(header, seconds):
    assert seconds_to_wait(header) == seconds


def test_robots_meta_tags_and_headers(web, crawl):
    web.pages |= {
        f"{A}/": page("/closed", "/hidden", "/others"),
        f"{A}/closed": page("/never", head='<meta name="ROBOTS" content="NOFOLLOW">'),
        f"{A}/hidden": Answer(200, page("/beyond"), {"X-Robots-Tag": "noindex"}),
        f"{A}/others": Answer(200, page(), {"X-Robots-Tag": "otherbot: noindex"}),
        "*": page(),
    }
    assert f"{A}/never" not in crawl(stages="crawl ingest")
    assert crawl.sql("select url[14:] from pages order by 1") == [
        ("/",),
        ("/beyond",),
        ("/closed",),
        ("/others",),
    ]
    assert crawl.sql("select url from rejections where reason = 'noindex'") == [(f"{A}/hidden",)]


def test_the_user_agent_names_us_and_the_contact(web, crawl):
    web.pages["*"] = page()
    crawl(contact="ops@a.test")
    [agent] = {asked.headers["User-Agent"] for asked in web.log}
    assert agent.startswith("gleanery/")
    assert agent.endswith("(+ops@a.test)")


def test_a_host_that_hangs_does_not_hold_up_the_others(web, crawl):
    """The slow host answers only once the other has been crawled to its end, in a later round."""

    def after_the_other(request):
        while f"{A}/x" not in web.asked and not web.closing.wait(0.05):
            pass
        return page()

    web.pages |= {f"{B}/": after_the_other, f"{A}/": page("/x"), f"{A}/x": page()}
    crawl(seeds=[A, B], timeout=90)
    assert list(crawl.frontier().values()) == ["fetched"] * 3


@pytest.mark.slow
def test_on_spark_the_servers_logs_show_each_delay_kept_and_no_forbidden_path(tmp_path):
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("this system has one loopback address")
    delays = [0.2, 0.2, 0.2, 0.4]
    with ExitStack() as stack:
        hosts = [stack.enter_context(Web(host=f"127.0.0.{n}")) for n in range(1, 5)]
        links = [f"{host.address}/{path}" for host in hosts for path in (*"abcdefghijkl", "private/x")]
        for host, delay in zip(hosts, delays, strict=True):
            rules = "User-agent: *\nDisallow: /private\n" + (f"Crawl-delay: {delay}" if delay > 0.2 else "")
            host.pages |= {"/robots.txt": rules, "/a": page("/m", "/private/y"), "*": page(*links)}
        crawl = {"seeds": [host.address for host in hosts], "delay": 0.2, "allow_private": True}
        (harvest := tmp_path / "h.yaml").write_text(json.dumps({"name": "h", "crawl": crawl}))
        gleanery("run", harvest, "--stages", "crawl", "--engine", "spark", "--workers", 3)
    for host, delay in zip(hosts, delays, strict=True):
        assert sorted(host.asked) == ["/", *(f"/{name}" for name in "abcdefghijklm")]
        assert min(host.gaps()) >= delay
    assert list(tmp_path.glob("lake/archive/h/*/round-*-2.warc.gz")), "no round had three workers"
    refused = "select robots_rule, count(*) from frontier where state = 'disallowed' group by 1"
    assert sql(tmp_path / "lake", refused) == [("Disallow: /private", 8)]

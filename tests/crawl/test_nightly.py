import json
import logging
import shutil
from datetime import date
from functools import partial

import pytest

from gleanery.crawl import schedule
from gleanery.crawl.checkpoint import Checkpoint
from gleanery.errors import GleaneryError
from support import ROOT, gleanery, sql
from support.sites import Answer, page

A = "http://a.test"


def validated(validator, condition, value):
    def answer(request):
        unchanged = request.headers.get(condition) == value
        return (
            Answer(304) if unchanged else Answer(200, page(text=f"Kept by {validator}."), {validator: value})
        )

    return answer


def test_an_unchanged_page_is_a_revisit_with_its_rows_on_that_day(web, crawl):
    web.pages |= {
        f"{A}/": page("/etag", "/dated", "/price"),
        f"{A}/etag": validated("ETag", "If-None-Match", '"v1"'),
        f"{A}/dated": validated("Last-Modified", "If-Modified-Since", "Wed, 01 Jan 2025 00:00:00 GMT"),
        f"{A}/price": page(text="Ten."),
    }
    crawl(stages="crawl ingest")
    web.pages[f"{A}/price"] = page(text="Twelve.")
    crawl(2, stages="crawl ingest classify")
    assert crawl.sql(
        "select p.url[14:], status, revisit from pages p join classifications using (page_id) order by 1"
    ) == [("/", 200, True), ("/dated", 304, True), ("/etag", 304, True), ("/price", 200, False)]


def test_a_revisit_never_points_at_an_archive_that_is_gone(web, crawl):
    web.pages[f"{A}/"] = validated("ETag", "If-None-Match", '"v1"')
    crawl()
    shutil.rmtree(crawl.lake / "archive")
    crawl(2, stages="crawl ingest")
    assert crawl.sql("select status, revisit from pages") == [(200, False)]


def test_a_failed_fetch_keeps_the_page_and_a_404_removes_it(web, crawl):
    web.pages |= {f"{A}/": page("/down", "/gone"), "*": page()}
    crawl(stages="crawl ingest")
    web.pages |= {f"{A}/down": Answer(500), f"{A}/gone": Answer(404)}
    crawl(2, stages="crawl ingest")
    assert crawl.sql("select url from pages_latest order by 1") == [(f"{A}/",), (f"{A}/down",)]
    assert crawl.frontier("state") == {f"{A}/": "fetched", f"{A}/down": "failed", f"{A}/gone": "gone"}
    assert (f"{A}/down", "server_error") in crawl.sql("select url, reason from rejections")


def test_pages_that_change_are_visited_more_often(web, crawl):
    web.pages |= {f"{A}/": page("/news", "/about"), f"{A}/about": page()}
    asked = []
    for day in range(1, 9):
        web.pages[f"{A}/news"] = page(text=f"Day {day}.")
        asked += crawl(day)
    assert (asked.count(f"{A}/news"), asked.count(f"{A}/about")) == (8, 4)


def test_intervals_stay_within_their_bounds():
    assert schedule.interval(1, changed=True, wanted=True) == 1
    assert schedule.interval(50, changed=False, wanted=True) == 60
    assert schedule.later(date(2025, 1, 1), schedule.after_failures(10**6)) == date(2025, 3, 2)


@pytest.mark.parametrize(("revisit", "old"), [("adaptive", 3), ("always", 9), ("never", 0)])
def test_the_share_of_the_budget_that_revisits_take(web, crawl, revisit, old):
    web.pages |= {f"{A}/": page(*(f"/{n}" for n in range(40))), "*": page()}
    first = set(crawl(max_pages=10)[1:])
    second = crawl(2, max_pages=10, revisit=revisit)
    assert (len(second), len(first.intersection(second))) == (10, old)


def test_a_watch_that_outgrows_its_budget_warns_and_takes_turns(web, crawl, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("gleanery"), "propagate", True)
    web.pages |= {f"{A}/": page(*"bcde"), "*": page()}
    known = set(crawl())
    assert {url for day in (2, 3) for url in crawl(day, revisit="always", max_pages=3)} == known
    assert "left 2 URLs unvisited; raise `max_pages`" in caplog.text


def test_a_watch_that_leaves_no_room_for_new_pages_warns(web, crawl, caplog):
    web.pages |= {f"{A}/": page(*"bcde"), "*": page()}
    crawl(revisit="always", max_pages=3)
    assert "never be fetched" not in caplog.text
    crawl(2, revisit="always", max_pages=3)
    assert "2 new URLs will never be fetched. Raise `max_pages`" in caplog.text


@pytest.mark.parametrize("nights_gone", [1, 3])
def test_watched_pages_are_all_fetched_on_the_night_that_a_site_is_back(web, crawl, nights_gone):
    site = {f"{A}/": page(*"bc"), f"{A}/b": page(), f"{A}/c": page()}
    web.pages |= site
    crawl(revisit="always")
    for day, status in enumerate([403] * 3 + [404] * nights_gone, 2):
        web.pages |= dict.fromkeys(site, Answer(status))
        crawl(day, revisit="always")
    web.pages |= site
    assert sorted(crawl(5 + nights_gone, revisit="always")) == list(site)


@pytest.mark.parametrize(
    "answer", [Answer(404), Answer(301, headers={"Location": "/"})], ids=["gone", "moved"]
)
def test_a_watched_page_that_left_is_let_go_until_it_is_linked_again(web, crawl, answer):
    web.pages |= {f"{A}/": page("/b"), f"{A}/b": page()}
    crawl(revisit="always")
    web.pages |= {f"{A}/": page(), f"{A}/b": answer}
    assert [day for day in range(2, 12) if f"{A}/b" in crawl(day, revisit="always")] == list(range(2, 10))
    web.pages |= {f"{A}/": page("/b"), f"{A}/b": page()}
    assert crawl(12, revisit="always") == [f"{A}/", f"{A}/b"]


def test_a_new_page_is_watched_through_a_long_failure(web, crawl):
    web.pages |= {f"{A}/": page("/b"), f"{A}/b": Answer(403)}
    assert all(f"{A}/b" in crawl(day, revisit="always") for day in range(1, 11))


def test_a_hold_does_not_ask_for_pages_that_went_before_it(web, crawl):
    known, dead = ([f"{A}/{kind}/{n}" for n in range(6)] for kind in ("item", "dead"))
    site = {f"{A}/": page(*known, *dead)} | {url: page(text=f"All about {url}.") for url in known}
    web.pages |= site
    night = partial(crawl, stages="crawl ingest classify strip", revisit="always")
    for day in (1, 2, 4):
        assert set(dead) < set(night(day))
    web.pages |= dict.fromkeys(known, Answer(403))
    for day in (5, 6):
        assert sorted(night(day)) == list(site)
        assert crawl.sql(
            f"select count(*) from rejections where reason = 'held' and day(harvest_date) = {day}"
        ) == [(6,)]


def test_a_run_for_a_far_day_does_not_stop_the_real_nights(web, crawl):
    web.pages |= {f"{A}/": page("/x"), "*": page()}
    assert crawl(1) == crawl(date(2096, 1, 1)) == crawl(2) == [f"{A}/", f"{A}/x"]


def test_corrected_settings_crawl_on_within_the_days_budget(web, crawl, caplog):
    web.pages |= {f"{A}/": page("/x", "/y", "/z"), f"{A}/x": Answer(403), "*": page()}
    assert crawl(include="*/x") == [f"{A}/", f"{A}/x"]
    del web.pages[f"{A}/x"]
    assert sorted(crawl(include=["*/x", "*/y"])) == [f"{A}/x", f"{A}/y"]
    assert crawl(max_pages=3) == []
    assert "`max_pages` is spent, so nothing was fetched" in caplog.text


def test_a_sitemaps_lastmod_brings_a_revisit_forward(web, crawl):
    entry = f"<urlset><url><loc>{A}/x</loc><lastmod>%s</lastmod></url></urlset>"
    web.pages |= {f"{A}/robots.txt": "Sitemap: /map", "*": page()}
    visited = []
    for day, modified in enumerate(["2001-01-01", "2001-01-02", "2001-01-03", "2001-01-04", "2200-01-01"], 1):
        web.pages[f"{A}/map"] = entry % modified
        visited.append(f"{A}/x" in crawl(day))
    assert visited == [True, True, False, True, True]


def test_a_finished_day_an_earlier_day_and_a_backfill_never_fetch(web, crawl):
    web.pages["*"] = page()
    assert crawl(5)
    assert crawl(5) == crawl(4) == crawl(6, backfill=True) == web.log == []
    assert crawl(5, force=True)


def test_the_checkpoint_can_be_lost_damaged_or_too_new(web, crawl):
    web.pages |= {f"{A}/": page("/x", "/y"), "*": page()}
    crawl(max_pages=2)
    [checkpoint] = crawl.lake.glob("_crawl/*/checkpoint.json")
    for content, remedy in (("{", "Delete it"), ('{"format": 99}', "Upgrade")):
        checkpoint.write_text(content)
        with pytest.raises(GleaneryError, match=remedy):
            crawl(2)
    checkpoint.unlink()
    assert crawl(2, revisit="never") == [f"{A}/y"]


def test_the_checkpoint_of_release_0_1_still_opens():
    checkpoint = Checkpoint.read(str(ROOT / "tests/released/0.1/crawl-checkpoint.json"))
    assert (checkpoint.day, checkpoint.round, checkpoint.spent.pages) == ("2025-01-01", 3, 7)


@pytest.mark.slow
def test_days_carry_over_on_s3(web, s3, tmp_path):
    web.pages |= {f"{A}/": page("/x", "/y"), "*": page()}
    crawl = {"seeds": A, "delay": 0, "proxy": web.address, "max_pages": 2, "revisit_share": 0}
    (harvest := tmp_path / "h.yaml").write_text(json.dumps({"name": "h", "lake": s3, "crawl": crawl}))
    for day in ("2025-01-01", "2025-01-02"):
        gleanery("run", harvest, "--date", day, "--stages", "crawl,ingest")
    rows = sql(s3, "select url[14:], revisit from pages order by harvest_date, 1")
    assert rows == [("/", False), ("/x", False), ("/", True), ("/y", False)]

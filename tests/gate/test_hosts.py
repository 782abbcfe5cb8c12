import pytest

from gleanery_jobs import engines
from gleanery_jobs.gate import hosts
from support import gleanery, warcs
from support.shop import Watch

ARTICLES = {f"line-{n}": warcs.article(f"number {n}") for n in range(12)}
WALL = dict.fromkeys(ARTICLES, "<html><title>Just a moment...</title><p>Checking your browser</p></html>")
LINKS = "".join(f'<li><a href="/line-{n}">The story of line number {n}</a></li>' for n in range(40))
SHOWN = (
    "select split_part(url, '/', 3), day(harvest_date), count(*) from articles_latest group by all order by 1"
)


@pytest.fixture
def watch(tmp_path):
    watch = Watch(tmp_path, stages="ingest classify strip")
    watch.archive(1, ARTICLES, host="rail.example:81")
    assert watch.night(1, ARTICLES) == "done"
    return watch


def test_a_host_behind_a_wall_is_held_and_the_others_are_published(watch, monkeypatch):
    watch.archive(2, WALL, host="rail.example:81")
    assert watch.night(2, ARTICLES) == "held"
    assert "host rail.example:81 drifted" in watch.detail("strip")
    assert "content is found on 0 of 12 pages (before: 100%)" in watch.detail("strip")
    assert watch.sql(SHOWN) == [("rail.example:81", 1, 12), ("shop.example", 2, 12)]
    assert watch.sql("select reason, count(*) from rejections group by 1") == [("held", 12)]

    # The wall outlasts the nights that the gate looks back on.
    monkeypatch.setattr(hosts, "NIGHTS", 1)
    watch.archive(3, WALL, host="rail.example:81")
    assert watch.night(3) == "held"

    gleanery("approve", watch.lake, "--date", "2025-01-03", "--only", "rail.example:81")
    assert watch.sql(SHOWN)[0] == ("rail.example:81", 3, 12)
    assert (watch.verdicts(2)["rail.example:81"], watch.night(3)) == ("held", "skipped")
    watch.archive(4, WALL, host="rail.example:81")
    assert watch.night(4) == "done"


def test_a_night_of_index_pages_is_no_loss(watch):
    assert watch.night(2, {f"list-{n}": f"<html><ul>{LINKS}</ul></html>" for n in range(12)}) == "done"
    assert watch.sql("select pages, filled, verdict from checks where day(harvest_date) = 2") == [
        (12, 0, "passed")
    ]


def test_articles_that_turn_into_lists_of_links_are_a_loss(watch, monkeypatch):
    # As for a large night, whose files the workers read.
    monkeypatch.setattr(engines, "DRIVER_ROWS", 0)
    assert watch.night(2, dict.fromkeys(ARTICLES, f"<html><ul>{LINKS}</ul></html>")) == "held"

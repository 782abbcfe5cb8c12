import json
import logging

import pytest

from gleanery.errors import UsageError
from gleanery.senses import missed
from gleanery.topic import Sample, learn_topic
from support import ROOT, gleanery, sql
from support.days import run_day
from support.sites import page
from support.subjects import TEXTS, archive, html_of, text_of

STAGES = "ingest classify strip senses"
PLANET = "mercury%1:17:00::"


@pytest.mark.parametrize(
    ("key", "wanted", "other"),
    [
        ("spider%1:05:00::", "garden-spider", "web-spider"),
        ("spider%1:05:00::", "tarantula", "brand"),
        ("spider%1:10:00::", "web-spider", "garden-spider"),
        (PLANET, "planet", "metal"),
        ("mercury%1:27:00::", "metal", "planet"),
        ("tarantula%1:05:01::", "tarantula", "web-spider"),
    ],
)
def test_a_sense_takes_its_own_page_and_not_its_namesakes(key, wanted, other):
    topic = learn_topic(senses=[key])
    verdicts = [topic.judge(Sample(text_of(name), TEXTS[name][0])) for name in (wanted, other)]
    assert [verdict.labels for verdict in verdicts] == [[key], []]


def test_a_sense_steers_a_crawl(web, tmp_path):
    links = [(f"/kettle-{n}", "steel kettles") for n in range(30)] + [("/t", "the tarantula")]
    web.pages |= {
        "http://a.test/": page(*links),
        "http://a.test/t": html_of("tarantula"),
        "*": html_of("brand"),
    }
    crawl = {"seeds": "http://a.test/", "delay": 0, "proxy": web.address, "max_pages": 3, "sitemaps": False}
    run_day(tmp_path, 1, "crawl", crawl=crawl, topic={"senses": "spider%1:05:00::"})
    assert sql(tmp_path / "lake", "select url from frontier where relevant") == [("http://a.test/t",)]


def test_an_unknown_key_lists_the_valid_ones_before_any_work(tmp_path):
    archive(tmp_path / "a.warc.gz")
    with pytest.raises(UsageError, match=r"(?s)no sense key.*spider%1:05:00::.*spider%1:06:00::"):
        run_day(tmp_path, 1, "ingest classify", archives="a.warc.gz", topic={"senses": "spider"})
    assert not (tmp_path / "lake/pages").exists()


def test_a_missed_search_is_crawled_for_by_the_harvest_that_opts_in(web, tmp_path):
    web.pages |= {f"http://a.test/{name}": html_of(name) for name in TEXTS}
    lake = tmp_path / "lake"

    def night(day, name, searches, stages=f"crawl {STAGES}"):
        crawl = {"seeds": "http://a.test/", "delay": 0, "proxy": web.address}
        topic = {"keywords": "tarantula", "searches": searches}
        run_day(tmp_path, day, stages, name=name, crawl=crawl, topic=topic, senses=True)

    def relevant(name):
        return sql(lake, f"select url from frontier where relevant and harvest = '{name}' order by 1")

    web.pages["http://a.test/"] = page("/tarantula")
    night(1, "keen", True, "crawl ingest classify")
    # A search between two stages must not put the first out of date.
    missed.remember(str(lake), "zorblatt", missed.Missed([], ["zorblatt"]))
    night(1, "keen", True, "strip senses")
    assert "is remembered" in gleanery("search", lake, "mercury", "--sense", PLANET).stderr
    web.pages["http://a.test/"] = page("/planet", "/metal", "/brand")
    night(2, "keen", True)
    night(2, "deaf", False, "crawl")
    assert relevant("keen") == [(f"http://a.test/{name}",) for name in ("brand", "planet", "tarantula")]
    assert relevant("deaf") == []
    assert "a.test/planet" in gleanery("search", lake, "mercury", "--sense", PLANET).stdout


def test_a_search_of_one_harvest_is_for_it_alone_and_a_repeated_one_is_kept_once(tmp_path):
    for _ in range(2):
        missed.remember(str(tmp_path), "mercury", missed.Missed([PLANET], []), "sky")
    assert len(list((tmp_path / "_searches").iterdir())) == 1
    assert [missed.wanted(str(tmp_path), name).senses for name in ("sky", "rail")] == [[PLANET], []]


def test_only_so_many_searches_are_taken_up(tmp_path):
    for number in range(missed.MAX_TAKEN + 5):
        missed.remember(str(tmp_path), "", missed.Missed([], [f"word{number}"]))
    assert len(missed.wanted(str(tmp_path), "rail").keywords) == missed.MAX_TAKEN


def test_a_released_search_is_read_and_damaged_or_newer_ones_are_passed_over(tmp_path, caplog):
    good = json.loads((ROOT / "tests/released/0.1/search.json").read_text())
    others = [good | {"format": 2}, good | {"senses": ["no%such"]}, good | {"keywords": ["the"]}, [], {}]
    (folder := tmp_path / "_searches").mkdir()
    for number, fields in enumerate([good, *others]):
        (folder / f"{number}.json").write_text(json.dumps(fields))
    with caplog.at_level(logging.WARNING, "gleanery"):
        assert missed.wanted(str(tmp_path), "rail") == ([PLANET], ["zorblatt"])
    assert len(caplog.records) == len(others)
    assert "Upgrade gleanery" in caplog.text

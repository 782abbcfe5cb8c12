"""Copies across the days of a harvest."""

import random
from datetime import date

import pytest

from gleanery.lake import Lake
from gleanery_jobs import engines
from gleanery_jobs.engines import regroup
from gleanery_jobs.gc import collect
from gleanery_jobs.stages.duplicates import search
from support import sql, warcs
from support.days import run_day
from support.pages import STORY, story

WORDS = " ".join(STORY).split()
PAIRS = """select split_part(d.url, '/', -1), day(d.harvest_date), split_part(a.url, '/', -1),
    day(original_date), is_same_url from duplicates d left join articles a
    on a.page_id = original_id and a.harvest_date = original_date order by 2, 1"""


def prose(seed):
    return " ".join(random.Random(seed).choices(WORDS, k=400))


def night(folder, day, duplicates=True, **texts):
    """The pages are captured in the order given, a minute apart."""
    records = (
        warcs.response(
            f"http://coast.example/{name}",
            story(f"<p>{text}</p>") if text else "<p>",
            f"2025-01-0{day}T10:0{minute}:00Z",
        )
        for minute, (name, text) in enumerate(texts.items())
    )
    if texts:
        warcs.write(folder / f"2025-01-0{day}.warc.gz", *records)
    stages = "ingest classify strip" + " duplicates" * duplicates
    settings = {"archives": "{date}.warc.gz", "duplicates": duplicates}
    return run_day(folder, day, stages, **settings).get("duplicates")


@pytest.mark.parametrize("is_shuffled", [False, True])
def test_copies_point_to_the_earliest_on_any_day(tmp_path, monkeypatch, is_shuffled):
    if is_shuffled:
        monkeypatch.setattr(engines, "DRIVER_ROWS", 0)
        for module in (regroup, search):
            monkeypatch.setattr(module, "GROUP_ROWS", 20)
    night(tmp_path, 1, earliest=prose(1), b=prose(1), other=prose(2), blank=None)
    night(tmp_path, 2, near=f"{prose(1)} Updated at noon.", other=prose(2), new=prose(3))
    night(tmp_path, 3, late=prose(3), half=prose(2)[:1000] + prose(4)[:1000])
    assert sql(tmp_path / "lake", PAIRS) == [
        ("b", 1, "earliest", 1, False),
        ("near", 2, "earliest", 1, False),
        ("other", 2, "other", 1, True),
        ("late", 3, "new", 2, False),
    ]
    assert sql(tmp_path / "lake", "select url from rejections where stage = 'duplicates'") == [
        ("http://coast.example/blank",)
    ]
    assert sql(tmp_path / "lake", "select count(*) from duplicates_latest") == [(4,)]


def test_a_day_that_comes_late_is_told_of_and_the_later_one_is_then_redone(tmp_path, caplog):
    night(tmp_path, 2, b=prose(1), c=prose(1))
    assert night(tmp_path, 2) == "skipped"
    night(tmp_path, 1, a=prose(1))
    assert "--from 2025-01-02 --to 2025-01-02" in caplog.text
    assert night(tmp_path, 2) == "done"
    assert sql(tmp_path / "lake", PAIRS) == [("b", 2, "a", 1, False), ("c", 2, "a", 1, False)]


def test_days_from_before_it_was_turned_on_are_told_of(tmp_path, caplog):
    night(tmp_path, 1, duplicates=False, a=prose(1))
    night(tmp_path, 2, blank=None)
    assert "never searched" in caplog.text
    assert "--from 2025-01-01 --to 2025-01-02" in caplog.text


def test_gc_keeps_an_original_while_it_has_a_copy(tmp_path):
    for day in (1, 2, 3):
        night(tmp_path, day, same=prose(1), changing=prose(10 + day))
    list(collect(Lake(tmp_path / "lake"), "rail", date(2025, 1, 4), False))
    night(tmp_path, 4, copy=prose(1))
    assert sql(tmp_path / "lake", PAIRS) == [("same", 3, "same", 1, True), ("copy", 4, "same", 1, False)]
    assert sql(tmp_path / "lake", "select count(*) from articles") == [(4,)]

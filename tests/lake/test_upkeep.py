"""A lake is tidied as it ages, and no row changes."""

import shutil
from datetime import date, timedelta

import pyarrow.dataset as ds
import pytest

from gleanery.lake import Lake
from gleanery.lake.summary import Summary
from gleanery_jobs.upkeep import keep_up, summing
from support import ROOT, sql, warcs
from support.days import run_day
from support.shop import NORMAL, SALE, Watch, items

VIEWS = ("records_products_latest", "attributes_latest", "pages_latest", "changes")


def shown(lake, views=VIEWS):
    return {view: sorted(sql(lake, f"from {view}"), key=repr) for view in views}


@pytest.mark.slow
def test_the_summary_stands_for_its_days_until_one_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(summing, "DAYS", 2)
    watch = Watch(tmp_path)
    for day in range(1, 6):
        watch.night(
            day, items((NORMAL, SALE)[day % 2], range(day, day + 3)) | {"item-1": 404} | items(NORMAL, [12])
        )
        before = shown(watch.lake)
        keep_up(Lake(watch.lake), "rail", date(2025, 1, day))
        assert shown(watch.lake) == before
    assert Summary.read(Lake(watch.lake), "rail").last_day == "2025-01-04"
    assert len(list(watch.lake.glob("runs/*/*/*.parquet"))) == 4 + 6
    assert [(ds.dataset(watch.lake / "runs").count_rows(),)] == watch.sql("select count(*) from runs")

    watch.archive(2, items(NORMAL, [11]), hour=3)
    watch.night(2, backfill=True)
    after = shown(watch.lake)
    shutil.rmtree(watch.lake / "_summary")
    assert before != after == shown(watch.lake)


def test_a_lake_of_the_first_release_is_tidied_by_its_next_nights(tmp_path, monkeypatch):
    monkeypatch.setattr(summing, "DAYS", 1)
    lake = shutil.copytree(ROOT / "tests/released/0.1/harvest/lake", tmp_path / "lake")
    views = (*VIEWS, "articles_latest", "books_latest", "senses_latest", "article_changes")
    before = shown(lake, views)
    warcs.write(tmp_path / "a.warc.gz", warcs.response("http://other.example/", "", status=503))
    run_day(tmp_path, 2, name="demo", archives="a.warc.gz")
    keep_up(Lake(lake), "demo", date(2025, 1, 1) + timedelta(1))
    assert Summary.read(Lake(lake), "demo").last_day == "2025-01-01"
    assert len(list(lake.glob("runs/*/*01/*.parquet"))) == 1
    assert all(before.values()) and shown(lake, views) == before

import gzip
import os
import shutil
from datetime import date

import pytest

from gleanery.lake import Lake
from gleanery_jobs.gc import collect
from support import contents, gleanery, readers, sql, warcs
from support.days import run_day

SETTINGS = {"archives": "in/{date}.warc.gz", "strip": {"method": "shallow"}}


def capture(name, day, status=200, gzip=True):
    when = f"2025-01-0{day}T10:00:00Z"
    return warcs.response(f"http://rail.example/{name}", warcs.article(name + when), when, status, gzip=gzip)


def three_days(folder):
    days = [
        [capture(name, 1) for name in ("changed", "left", "gone", "same")],
        [gzip.compress(capture("changed", 2, gzip=False) + capture("erring", 2, 500, gzip=False))],
        [
            capture("changed", 3),
            capture("gone", 3, 404),
            warcs.revisit("http://rail.example/same", "2025-01-03T10:00:00Z", "http://rail.example/same"),
        ],
    ]
    for day, records in enumerate(days, 1):
        warcs.write(folder / f"in/2025-01-0{day}.warc.gz", *records)
        run_day(folder, day, "ingest classify strip", **SETTINGS)
    return folder / "lake"


def latest(lake):
    return [sql(lake, f"from {table}_latest order by all") for table in ("pages", "articles", "blocks")]


def age(folder):
    for path in folder.rglob("*"):
        os.utime(path, (0, 0))


@pytest.mark.slow
def test_old_days_shrink_to_what_is_still_needed(tmp_path):
    lake = three_days(tmp_path)
    shown, whole = latest(lake), contents(lake)
    age(lake / "archive")
    assert "would go" in gleanery("gc", lake, "--keep-days", 30, "--dry-run").stdout
    assert "nothing to remove" in gleanery("gc", lake).stdout
    assert contents(lake) == whole
    assert list(lake.glob("archive/rail/repacked/*"))

    gleanery("gc", lake, "--keep-days", 30)
    assert latest(lake) == shown
    kept = sql(lake, "select day(harvest_date), split_part(url, '/', 4) from pages order by all")
    assert kept == [(1, "left"), (1, "same"), (3, "changed"), (3, "gone"), (3, "same")]
    assert not list(lake.glob("archive/rail/repacked/*"))
    assert len(list(tmp_path.glob("in/*"))) == 3
    for table in readers.tables_in(lake):
        assert readers.by_duckdb(lake, table) == readers.by_delta(lake, table)

    for day in (1, 2, 3):
        run_day(tmp_path, day, "ingest classify strip", backfill=True, force=True, **SETTINGS)
    assert contents(lake).items() >= whole.items()


def test_days_within_the_retention_are_whole(tmp_path):
    lake = three_days(tmp_path)
    age(lake / "archive")
    list(collect(Lake(lake), "rail", date(2025, 1, 2), dry_run=False))
    assert sql(lake, "select day(harvest_date), count(*) from pages group by 1 order by 1") == [
        (1, 4),  # the second day's changes are told against these
        (2, 2),
        (3, 3),
    ]
    assert list(lake.glob("archive/rail/repacked/*"))


def test_what_a_stopped_run_left_goes_and_nothing_else(tmp_path):
    run_day(tmp_path, inputs=[mine := warcs.articles(tmp_path / "lake/archive/rail/mine.warc.gz", "a")])
    lake = tmp_path / "lake"
    stale = warcs.write(lake / "_staging/rail/2025-01-01/strip/old/unit.json", b"{}")
    held = warcs.write(lake / "_held/rail/rows.parquet", b"waiting")
    age(lake)
    fresh = warcs.write(lake / "_staging/rail/2025-01-01/books/new/unit.json", b"{}")
    listed = next(lake.glob("pages/*/*/*.parquet"))
    orphan = shutil.copy(listed, listed.with_name("unlisted.parquet"))
    gleanery("gc", lake)
    assert [path.exists() for path in (stale, orphan, fresh, held, listed, mine)] == [False] * 2 + [True] * 4

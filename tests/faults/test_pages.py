"""One bad page, or one dead worker, costs nothing else."""

import pytest

from gleanery.errors import GleaneryError
from gleanery_schemas.stages import STRIP
from support import sql, warcs
from support.days import make_run, run_day
from support.faults import LIMITS, REASONS, Faulty


def run_faulty(folder, *names):
    warcs.articles(folder / "in/a.warc.gz", *names)
    run_day(folder, 1, "ingest classify", archives="in")
    Faulty(make_run(folder, archives="in", limits=LIMITS), STRIP).execute()


@pytest.mark.slow
def test_a_page_that_crashes_hangs_or_exhausts_memory_is_one_rejection(tmp_path):
    run_faulty(tmp_path, "first", "segfault", "second", "hang", "glutton", "raise", "last")
    assert sql(tmp_path / "lake", "select title from articles") == [("first",), ("second",), ("last",)]
    assert dict(sql(tmp_path / "lake", "select split_part(url, '/', 4), reason from rejections")) == REASONS


def test_a_killed_worker_changes_no_row(tmp_path):
    run_faulty(tmp_path, "first", "murder", "last")
    assert (tmp_path / "murdered").exists()
    assert sql(tmp_path / "lake", "select title from articles") == [("first",), ("murder",), ("last",)]


def test_most_pages_crashing_fails_the_run(tmp_path):
    with pytest.raises(GleaneryError, match=r"8 of 9 pages crashed.*a parser's bug"):
        run_faulty(tmp_path, "good", *(f"raise-{n}" for n in range(8)))
    states = sql(tmp_path / "lake", "select state from runs where stage = 'strip' order by sequence")
    assert states == [("started",), ("failed",)]
    assert sql(tmp_path / "lake", "select * from articles") == []

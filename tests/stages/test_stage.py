from dataclasses import replace

import pytest

from gleanery.errors import UsageError
from gleanery_jobs.framework.stage import make_stage
from gleanery_schemas.stages import STRIP
from support import contents, sql, warcs
from support.days import make_run, run_day

ALL = "ingest classify strip"
SHALLOW = {"archives": "in", "strip": {"method": "shallow"}}


@pytest.fixture(autouse=True)
def archive(tmp_path):
    warcs.articles(tmp_path / "in/a.warc.gz", "alder", "birch")


def test_only_what_changed_is_redone(tmp_path):
    assert set(run_day(tmp_path, 1, ALL, **SHALLOW).values()) == {"done"}
    before = contents(tmp_path / "lake")
    assert set(run_day(tmp_path, 1, ALL, **SHALLOW).values()) == {"skipped"}
    assert set(run_day(tmp_path, 1, ALL, force=True, **SHALLOW).values()) == {"done"}
    assert contents(tmp_path / "lake") == before
    states = run_day(tmp_path, 1, ALL, archives="in", strip={"method": "subsequence"})
    assert states == {"ingest": "skipped", "classify": "skipped", "strip": "done"}


def test_a_stage_refuses_missing_or_stale_input(tmp_path):
    with pytest.raises(UsageError, match="classify has not finished"):
        run_day(tmp_path, 1, "ingest strip", **SHALLOW)
    run_day(tmp_path, 1, "classify", **SHALLOW)
    with pytest.raises(UsageError, match="classify is out of date"):
        run_day(tmp_path, 1, "strip", links=True, **SHALLOW)


def test_tables_that_the_settings_no_longer_fill_are_emptied(tmp_path):
    warcs.write(tmp_path / "in/b.html", b"<a href='http://rail.example/'>a link</a>")
    counts = "select (from links select count(*)) > 0, (from senses select count(*)) > 0"
    run_day(tmp_path, 1, f"{ALL} senses", links=True, senses=True, **SHALLOW)
    assert sql(tmp_path / "lake", counts) == [(True, True)]
    run_day(tmp_path, 1, ALL, **SHALLOW)
    assert sql(tmp_path / "lake", counts) == [(False, False)]
    assert run_day(tmp_path, 1, f"{ALL} senses", senses=True, **SHALLOW)["senses"] == "done"


def test_a_stopped_stage_resumes_without_redoing_finished_units(tmp_path):
    warcs.articles(tmp_path / "in/many.warc.gz", *(f"page-{n}" for n in range(600)))
    run_day(tmp_path, 1, "ingest classify", **SHALLOW)

    def stop_midway(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make_stage(STRIP, replace(make_run(tmp_path, **SHALLOW), progress=stop_midway)).execute()

    def receipts():
        return {path: path.stat().st_ino for path in (tmp_path / "lake/_staging").rglob("*.json")}

    finished, later = receipts(), {}
    assert finished
    run = replace(make_run(tmp_path, **SHALLOW), progress=lambda *counts: later.update(receipts()))
    make_stage(STRIP, run).execute()
    assert finished.items() < later.items()
    assert sql(tmp_path / "lake", "select count(*), count(distinct page_id) from articles") == [(602, 602)]
    assert not receipts()
    assert len(run.files("articles")) == 1

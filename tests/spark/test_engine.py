"""The Spark engine in this process, which can start only one."""

import os
from dataclasses import replace
from datetime import date
from functools import partial

import pytest

from gleanery.errors import GleaneryError, KeysExpired, UsageError
from gleanery.lake import Lake
from gleanery_jobs.engines import spark
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.runner import checked_stages, run_stages
from gleanery_jobs.harvest_file import load_harvest
from gleanery_schemas.stages import STRIP, stages_of
from support import ROOT, contents, sql, wait_for, warcs
from support.days import make_run, run_day
from support.faults import LIMITS, REASONS, Faulty
from support.groups import check_regroup
from support.spark import die, refuse_first, with_keys


@pytest.fixture(scope="module")
def engine(s3_address):
    before = dict(os.environ)
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(ROOT / "tests")]))
    os.environ.update(PYTHONPATH=path, AWS_ENDPOINT_URL=s3_address)
    made = spark.SparkEngine(workers=2)
    try:
        made.map(abs, [0])
        yield made
    finally:
        made.close()
        os.environ.clear()
        os.environ.update(before)


def run_harvest(engine, path, lake):
    run = Run(load_harvest(path), date(2025, 1, 1), Lake(lake), engine)
    return {done.state for done in run_stages(run, checked_stages(run, stages_of(run.harvest)))}


def test_the_demo_gives_the_rows_of_the_local_engine(engine, replayed, place):
    harvest, rows = replayed
    assert run_harvest(engine, harvest, place) == {"done"}
    assert sql(place, "select distinct engine from runs") == [("spark",)]
    assert run_harvest(engine, harvest, place) == {"skipped"}
    assert contents(place) == rows


def test_the_crawl_finds_what_the_local_engine_finds(engine, demo, tmp_path):
    run_harvest(engine, demo, tmp_path)
    for query in ("select url, status, digest from pages", "select url, state, depth from frontier"):
        assert sorted(sql(tmp_path, query)) == sorted(sql(demo.with_name("lake"), query))


def test_results_keep_their_order_where_a_task_takes_several_units(engine, monkeypatch):
    monkeypatch.setattr(spark, "_MOST_TASKS", 3)
    told = []
    assert engine.map(str, range(100), told.append) == list(map(str, range(100)))
    assert told[-1] == 100


def test_a_job_outlives_its_keys(engine, monkeypatch, tmp_path):
    (key := tmp_path / "key").write_text("first")
    monkeypatch.setattr(type(engine.master), "is_local", False)
    monkeypatch.setattr(spark, "for_executors", lambda given: {"CARRIED_KEY": key.read_text()})
    assert engine.map(partial(with_keys, tmp_path), range(6)) == list(range(6))
    with pytest.raises(KeysExpired):
        engine.map(partial(with_keys, tmp_path), [8, 9])


@pytest.mark.parametrize("groups", [7, ["c", "f"]])
def test_groups_come_from_sparks_own_shuffle(engine, groups, tmp_path, monkeypatch):
    store = engine._context()._jsc.sc().statusStore()

    def shuffled_bytes():
        return store.executorList(True).head().totalShuffleWrite()

    before = shuffled_bytes()
    check_regroup(engine, groups, tmp_path, monkeypatch)
    wait_for(lambda: shuffled_bytes() > before)
    assert len(list(tmp_path.iterdir())) == 6


def test_an_error_keeps_its_type_and_does_not_wait_for_other_units(engine):
    with pytest.raises(UsageError, match="The first is wrong"):
        engine.map(refuse_first, range(4))
    assert engine.map(abs, [-1, -2]) == [1, 2]


def test_a_unit_that_always_kills_its_worker_fails_in_one_line(engine):
    with pytest.raises(GleaneryError, match="The Spark job failed") as raised:
        engine.map(die, [0])
    assert "\n" not in str(raised.value)


@pytest.mark.slow
def test_bad_pages_are_one_rejection_each_and_a_killed_worker_costs_nothing(engine, tmp_path):
    warcs.articles(tmp_path / "in/a.warc.gz", "first", "murder", *REASONS, "last")
    run_day(tmp_path, 1, "ingest classify", archives="in")
    Faulty(replace(make_run(tmp_path, archives="in", limits=LIMITS), engine=engine), STRIP).execute()
    assert (tmp_path / "murdered").exists()
    assert sql(tmp_path / "lake", "select title from articles") == [("first",), ("murder",), ("last",)]
    assert dict(sql(tmp_path / "lake", "select split_part(url, '/', 4), reason from rejections")) == REASONS

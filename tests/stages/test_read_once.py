"""Stages of one process share the reading of a page, and nothing else."""

from dataclasses import replace

import pytest

from gleanery.page import Page
from gleanery.page.parse import parse, shared_tree
from gleanery.page.shared import SharedPage
from gleanery_jobs.framework.runner import checked_stages, run_stages
from support import sql, warcs
from support.days import make_run, run_day

STEP = """
import ctypes, time
from dataclasses import dataclass

@dataclass
class Row:
    size: int

def mine(page) -> list[Row]:
    if page.url.endswith("birch"):
        {fault}
    return [Row(len(page.body))]
"""
STAGES = "ingest classify strip step_t"
COUNTS = (
    "select (from classifications select count(*)), (from articles select count(*)), count(*) from step_t"
)


def settings(folder, fault="pass"):
    (folder / "mine.py").write_text(STEP.format(fault=fault))
    warcs.articles(folder / "in.warc.gz", "alder", "birch", "cedar")
    steps = [{"function": "mine.py:mine", "table": "t"}]
    return {"archives": "in.warc.gz", "strip": {"method": "shallow"}, "steps": steps}


def stopped_after_classify(folder, **settings):
    run = replace(make_run(folder, **settings), id="first")
    next(done for done in run_stages(run, checked_stages(run, STAGES.split())) if done.stage == "classify")


def test_later_stages_need_no_archive_even_after_a_stop(tmp_path):
    stopped_after_classify(tmp_path, **(own := settings(tmp_path)))
    (tmp_path / "in.warc.gz").unlink()
    assert run_day(tmp_path, stages="strip step_t", **own) == {"strip": "done", "step_t": "done"}
    assert sql(tmp_path / "lake", COUNTS) == [(3, 3, 3)]
    assert not list((tmp_path / "lake/_staging").rglob("*.parquet"))


def test_rows_made_with_other_settings_or_since_deleted_are_made_again(tmp_path):
    stopped_after_classify(tmp_path, **(own := settings(tmp_path)))
    next((tmp_path / "lake/_staging").rglob("*step_t.step_t.parquet")).unlink()
    run_day(tmp_path, stages="strip step_t", **own | {"strip": {"method": "subsequence"}})
    assert sql(tmp_path / "lake", COUNTS) == [(3, 3, 3)]
    assert sql(tmp_path / "lake", "select distinct produced_by like 'subsequence%' from articles") == [
        (True,)
    ]


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("ctypes.string_at(0)", "crashed"), ("hoard = b'x' * (600 << 20); time.sleep(60)", "out_of_memory")],
)
def test_a_crash_costs_only_that_stage_its_page(tmp_path, fault, reason):
    run_day(tmp_path, stages=STAGES, limits={"page_megabytes": 400}, **settings(tmp_path, fault))
    assert sql(tmp_path / "lake", COUNTS) == [(3, 3, 2)]
    assert sql(tmp_path / "lake", "select stage, reason from rejections") == [("step_t", reason)]


def test_a_tree_is_shared_until_a_stage_takes_it_to_change():
    page = SharedPage.of(Page.from_html("<p>One"))
    tree = shared_tree(page)
    assert shared_tree(page) is tree
    assert parse(page) is tree
    assert shared_tree(page) is not tree

"""Users' steps."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

import gleanery as library
from gleanery.errors import UsageError
from gleanery.explain.page import explain_url
from gleanery.lake import Lake
from gleanery.lake.sql import Database
from gleanery_jobs.framework import article_stage
from gleanery_jobs.gc import collect
from support import gleanery, sql, warcs
from support.days import run_day

HEAD = """from __future__ import annotations
import os, sys, time
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
import gleanery
"""


def step(fields="size: int", body="return [Row(len(page.body))]", signature="(page) -> list[Row]"):
    return f"{HEAD}@dataclass\nclass Row:\n    {fields}\ndef mine{signature}:\n    {body}\n"


def run(folder, code=None, day=1, reads="pages", **settings):
    if code is not None:
        (folder / "mine.py").write_bytes(code if isinstance(code, bytes) else code.encode())
    settings |= {"archives": "{date}.warc.gz", "strip": {"method": "shallow"}}
    steps = [{"function": "mine.py:mine", "reads": reads, "table": "t"}]
    stages = "ingest classify strip step_t" if reads == "articles" else "ingest classify step_t"
    return run_day(folder, day, stages, steps=steps, **settings)["step_t"]


@pytest.fixture(autouse=True)
def archive(tmp_path):
    warcs.articles(tmp_path / "2025-01-01.warc.gz", "alder", "birch")


def test_every_kind_of_field_keeps_its_value(tmp_path):
    fields = (
        "a: str; b: int; c: float; d: bool; e: Decimal; f: date; g: datetime; h: list[str]; i: int | None"
    )
    values = (
        "'é', 2, 3, True, Decimal('1.10'), date(2025, 1, 2), datetime(2025, 1, 3, tzinfo=UTC), ['x'], None"
    )
    code = step(f"{fields}; j: dict[str, Part]", f"return [Row({values}, {{'k': Part(b'z')}})]")
    run(tmp_path, f"{code}@dataclass\nclass Part:\n    data: bytes\n")
    found = sql(tmp_path / "lake", "select a, b, c, d, e, f, g, h, i, j['k'].data from step_t_latest")
    when = datetime(2025, 1, 3, tzinfo=UTC)
    assert found == [("é", 2, 3.0, True, Decimal("1.1"), date(2025, 1, 2), when, ["x"], None, b"z")] * 2


def test_an_article_is_what_strip_page_gives(tmp_path, monkeypatch):
    monkeypatch.setattr(article_stage, "_BLOCKS_SLICE", 3)
    run(
        tmp_path,
        step("said: str", "return [Row(repr((page, page.blocks, [*map(vars, page.blocks)])))]"),
        reads="articles",
    )
    lake = library.open_lake(tmp_path / "lake")
    rows = lake.sql("from step_t").to_pylist()
    articles = [library.strip_page(lake.page(row["page_id"]), method="shallow") for row in rows]
    assert [row["said"] for row in rows] == [
        repr((own, own.blocks, [*map(vars, own.blocks)])) for own in articles
    ]
    assert [len(article.blocks) for article in articles] == [5, 5]


def test_a_change_to_its_file_or_to_a_module_beside_it_reruns_it(tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/sizes.py").write_text("from units import ONE\n")
    (tmp_path / "units.py").write_text("ONE = 1\n")
    code = step(body="from shop.sizes import ONE; return [Row(ONE)]")
    assert (run(tmp_path, code), run(tmp_path, code.replace("\n", "\r\n").encode("utf-8-sig"))) == (
        "done",
        "skipped",
    )
    (tmp_path / "units.py").write_text("ONE = 2\n")
    assert run(tmp_path) == "done"
    assert sql(tmp_path / "lake", "select size from step_t") == [(2,), (2,)]


def test_a_new_field_is_a_new_column_and_a_new_type_is_explained(tmp_path):
    run(tmp_path, step())
    warcs.articles(tmp_path / "2025-01-02.warc.gz", "birch", when="2025-01-02T10:00:00Z")
    run(tmp_path, step("size: int; name: str", "return [Row(1, page.url[-5:])]"), day=2)
    assert sql(tmp_path / "lake", "select name from step_t_latest order by url") == [(None,), ("birch",)]
    with pytest.raises(
        UsageError, match=r"step_t.size is bigint in the lake, and the step .*mine.py makes size varchar"
    ):
        run(tmp_path, step("size: str"), day=2)
    with pytest.raises(UsageError, match="was made from pages"):
        run(tmp_path, step(), day=2, reads="articles")


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (None, "Cannot read the step"),
        ("def mine(:", "SyntaxError"),
        ("\nimport no_such_library", r"No module named 'no_such_library' \(mine.py, line 2\)"),
        ("import os; os._exit(7)", "exit status 7"),
        ("def other(page): ...", "no such function. It has: other"),
        (step(signature="(page)"), "list of a dataclass"),
        (step(signature="(page) -> list[dict]"), "list of a dataclass"),
        (step(signature="(page) -> list[Missing]"), "'Missing' is not defined"),
        (step(signature="(a, b) -> list[Row]"), "must take one argument"),
        (step(signature="(page: gleanery.Article) -> list[Row]"), "`reads: articles`"),
        (step("URL: str"), "has a column url already"),
        (step("size: int | str"), "no column can hold"),
        (step("rows: list[Row]"), "nested"),
    ],
)
def test_a_step_that_cannot_work_is_refused_before_any_work(tmp_path, code, said):
    with pytest.raises(UsageError, match=said) as raised:
        run(tmp_path, code)
    assert "mine.py" in str(raised.value)
    assert not (tmp_path / "lake/pages").exists()


FAULTS = {
    "raises": ("1 / 0", "error", "ZeroDivisionError: division by zero (mine.py, line"),
    "exits": ("sys.exit('enough')", "error", "SystemExit: enough"),
    "hangs": ("time.sleep(600)", "timeout", "over 2 s"),
    "nothing": ("[]", "no_rows", "gave no row"),
    "none": ("None", "error", "it is NoneType, not a list of Row"),
    "dict": ("[{}]", "error", "there is dict where Row belongs"),
    "fraction": ("[Row(1.5, [])]", "error", "in the field size, there is float where int belongs"),
    "huge": ("[Row(2**70, [])]", "error", "does not fit"),
    "letters": ("[Row(1, 'abc')]", "error", "there is str where list belongs"),
}


def test_a_fault_costs_one_rejection_with_its_text(tmp_path):
    warcs.articles(tmp_path / "2025-01-01.warc.gz", *(f"good-{n}" for n in range(9)), *FAULTS)
    cases = "".join(
        f"if page.url.endswith('/{name}'): return {code}\n    " for name, (code, *_) in FAULTS.items()
    )
    run(
        tmp_path,
        step("size: int; tags: list[str]", f"{cases}return [Row(1, [])]"),
        limits={"page_seconds": 2},
    )
    assert sql(tmp_path / "lake", "select count(*) from step_t") == [(9,)]
    found = sql(tmp_path / "lake", "select split_part(url, '/', 4), reason, detail from rejections")
    assert {name: (reason, FAULTS[name][2] in detail) for name, reason, detail in found} == {
        name: (reason, True) for name, (_, reason, _) in FAULTS.items()
    }


def test_a_step_that_fails_on_most_pages_fails_the_run_and_leaves_its_reasons(tmp_path):
    warcs.articles(tmp_path / "in.warc.gz", *"abcdefg")
    (tmp_path / "mine.py").write_text(step(body="raise KeyError('price')"))
    (tmp_path / "h.yaml").write_text(
        "name: h\narchives: in.warc.gz\nsteps: {function: 'mine.py:mine', table: t}"
    )
    said = gleanery("run", tmp_path / "h.yaml", "--stages", "ingest,classify,step_t", status=1).stderr
    assert "7 of 7 pages crashed in step_t. The commonest cause: KeyError: 'price'" in said
    assert sql(tmp_path / "lake", "select count(*) from rejections where stage = 'step_t'") == [(7,)]


def test_why_and_gc_know_a_step_from_the_lake_alone_and_a_removed_step_is_emptied(tmp_path):
    warcs.articles(tmp_path / "2025-01-02.warc.gz", "birch", when="2025-01-02T10:00:00Z")
    for day in (1, 2):
        run(tmp_path, step(body="return [Row(41)]"), day)
    lake, days = Lake(tmp_path / "lake"), "select url[-5:], day(harvest_date) from step_t order by 1"
    list(collect(lake, "rail", date(2025, 2, 1), dry_run=False))
    assert sql(lake.location, days) == [("alder", 1), ("birch", 2)]
    with Database(lake) as database:
        assert explain_url(database, "rail.example/alder")[0].steps["step_t"] == [
            "1 row in step_t",
            "size: 41",
        ]
    run_day(tmp_path, 2, "ingest classify", archives="{date}.warc.gz")
    assert sql(lake.location, days) == [("alder", 1)]

"""`gleanery forget`. The word "quokka" stands only on pages that are to be erased, and in no URL."""

import gzip
import os
import pty
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from deltalake import DeltaTable

from gleanery import open_lake, storage
from gleanery.crawl.checkpoint import Checkpoint
from gleanery.errors import UsageError
from gleanery.lake import Lake
from gleanery.lake.forgotten import Forgotten
from gleanery_jobs.cli.forget import forget as command
from gleanery_jobs.forget.quotes import without_quotes
from gleanery_jobs.framework.slips import check_lake
from gleanery_jobs.gate.approval import Approval
from gleanery_jobs.gc import collect
from gleanery_jobs.stages.crawl.rounds import Rounds
from gleanery_jobs.upkeep.summing import sum_up
from gleanery_schemas.stages import EXTRACT
from support import ROOT, contents, gleanery, readers, sql, wait_for, warcs
from support.days import make_run, run_day
from support.shop import NORMAL, REDESIGN, SALE, Watch, items
from support.sites import Web, page, redirect
from support.traces import traces

A, RAIL = "http://a.test", "http://rail.example"
STEP = """from dataclasses import dataclass
@dataclass
class Row:
    text: str
def whole(page) -> list[Row]:
    return [Row(page.text)]
"""
SECRET = warcs.article("quokka")
SHALLOW = {"strip": {"method": "shallow"}}


def forget(lake, pattern, **options):
    command(str(lake), pattern, **{"yes": True, **options})


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def bodies(lake):
    """Of every capture, read from its archive."""
    rows = sql(lake, "select url, page_id from pages")
    return sorted((url, open_lake(lake).page(page_id).body) for url, page_id in rows)


def others(tables, part):
    """Without the rows of the URLs that have this part."""
    return {
        name: [row for row in rows if part not in (row.get("url") or "")] for name, rows in tables.items()
    }


@pytest.fixture
def web(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    product = '<script type="application/ld+json">{"@type": "Product", "name": "Quokka"}</script>'
    links = '<a href="/birch">by quokka</a> <a href="/moved">quokka again</a>'
    pages = {
        f"{A}/": page("/alder", "/x/1", "/x/2"),
        f"{A}/x/1": SECRET.replace("</article>", f"</article>{links}{product}"),
        f"{A}/x/2": page(text="A quokka.", head='<meta name="robots" content="noindex">'),
        f"{A}/moved": redirect("/cedar"),
        **{f"{A}/{name}": warcs.article(name) for name in ("alder", "birch", "cedar")},
    }
    with Web(pages) as server:
        yield server


def crawl_of(web):
    return {"seeds": [f"{A}/"], "delay": 0, "proxy": web.address, "revisit": "always"}


@pytest.mark.slow
def test_no_byte_is_left_of_a_crawled_page_and_nothing_brings_it_back(tmp_path, web):
    (tmp_path / "mine.py").write_text(STEP)
    lake, stages = tmp_path / "lake", "crawl ingest classify strip facts senses step_whole"
    topic = {"relevant": [f"{A}/x/1", f"{A}/alder"], "threshold": 0}
    settings = {"crawl": crawl_of(web), "topic": topic, "facts": True, "senses": True, **SHALLOW}
    settings["steps"] = [{"function": "mine.py:whole", "table": "whole"}]
    run_day(tmp_path, 1, stages, **settings)
    run_day(tmp_path, 2, stages, **settings)
    sum_up(Lake(lake), "rail", date(2025, 1, 3))
    article = next(lake.glob("articles/*/*/*.parquet"))
    for leftover in ("_staging/rail/2025-01-01/strip/a/b", "_staging/_draft-1/b", "_backlinks/rail/b"):
        storage.copy(str(article), str(lake / leftover))
    shutil.copy(article, article.with_name("unlisted.parquet"))
    storage.write_bytes(str(lake / "archive/rail/2025-01-02/.writing-1/file"), SECRET.encode())
    places = {path.partition("/")[0] for path in traces(lake, "quokka")}
    assert places >= {
        "archive",
        "articles",
        "blocks",
        "links",
        "frontier",
        "products",
        "senses",
        "step_whole",
    }
    assert places >= {"_summary", "_topics", "_staging", "_backlinks"}
    before, pages = contents(lake, ("runs", "frontier")), bodies(lake)

    forget(lake, f"{A}/x/*")
    assert traces(lake, "quokka") == []
    assert contents(lake, ("runs", "frontier")) == others(before, "/x/")
    assert bodies(lake) == [(url, body) for url, body in pages if "/x/" not in url]
    for table in readers.tables_in(lake):
        assert readers.by_duckdb(lake, table) == readers.by_delta(lake, table)

    web.log.clear()
    for day in (1, 2):
        run_day(tmp_path, day, stages, force=True, backfill=True, **settings)
    assert set(run_day(tmp_path, 3, stages, **settings).values()) == {"done"}
    assert sorted(web.asked) == [f"{A}/{name}" for name in ("", "alder", "birch", "cedar", "moved")]
    assert traces(lake, "quokka") == []
    assert sql(lake, "select count(*) from articles_latest") == [(4,)]


def test_a_stopped_crawl_goes_on_without_the_pages(tmp_path, web, monkeypatch):
    def stopping(self, rounds=Rounds.__iter__):
        for visits in rounds(self):
            if f"{A}/x/1" in web.asked:
                raise KeyboardInterrupt
            yield visits

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Rounds, "__iter__", stopping)
        run_day(tmp_path, 1, "crawl", crawl=crawl_of(web))
    lake = tmp_path / "lake"
    assert Checkpoint.read(f"{lake}/_crawl/rail/checkpoint.json").shards and traces(lake / "_crawl", "quokka")
    forget(lake, f"{A}/x/*")
    assert traces(lake, "quokka") == []
    run_day(tmp_path, 1, "crawl ingest", crawl=crawl_of(web))
    assert sql(lake, "select count(*) from pages where status = 200") == [(4,)]


def test_a_crawl_of_which_everything_was_erased_still_runs(tmp_path, web):
    run_day(tmp_path, 1, "crawl ingest", crawl=crawl_of(web))
    forget(tmp_path / "lake", "*", everything=True)
    web.log.clear()
    run_day(tmp_path, 1, "ingest", force=True, backfill=True, crawl=crawl_of(web))
    assert run_day(tmp_path, 2, "crawl ingest", crawl=crawl_of(web)) == {"crawl": "done", "ingest": "done"}
    assert web.log == [] and sql(tmp_path / "lake", "select count(*) from pages") == [(0,)]


def repacked(folder, lake="lake", **settings):
    """A user's file that is gzipped as a whole, and a later revisit that names its page by URL and time."""
    pages = {"secret": SECRET, "shared": warcs.article("numbat"), "alder": warcs.article("alder")}
    whole = b"".join(warcs.response(f"{RAIL}/{name}", body, gzip=False) for name, body in pages.items())
    warcs.write(folder / "in/2025-01-01.warc.gz", gzip.compress(whole))
    revisit = warcs.revisit(f"{RAIL}/twin", "2025-01-02T10:00:00Z", f"{RAIL}/shared")
    warcs.write(folder / "in/2025-01-02.warc.gz", revisit)
    settings = {"archives": "in/{date}.warc.gz", "lake": str(lake), **SHALLOW, **settings}

    def run(force=False):
        for day in (1, 2):
            run_day(folder, day, "ingest classify strip", force=force, backfill=force, **settings)

    run()
    return run


@pytest.mark.parametrize("settings", [{}, {"archives": "in/", "date": "captured"}], ids=["dated", "captured"])
def test_own_archives_are_named_and_kept_and_a_revisit_keeps_its_body(tmp_path, capsys, settings):
    run, lake = repacked(tmp_path, **settings), tmp_path / "lake"
    own, kept = files_of(tmp_path / "in"), [pair for pair in bodies(lake) if "/s" not in pair[0]]
    assert len(kept) == 2 and traces(lake / "archive", "quokka")
    forget(lake, f"{RAIL}/s*")
    said = capsys.readouterr().out
    assert f"still hold the pages:\n  {tmp_path}/in/2025-01-01.warc.gz\n\n" in said
    assert "which stays for them: 1" in said
    for _ in range(2):
        assert traces(lake, "quokka", "/secret", f"URI: {RAIL}/shared") == []
        assert bodies(lake) == kept and files_of(tmp_path / "in") == own
        run(force=True)
    assert bodies(lake) == kept and traces(lake, "quokka") == []


@pytest.mark.slow
def test_on_s3(tmp_path, s3):
    run = repacked(tmp_path, s3)
    assert traces(s3, "quokka")
    forget(s3, f"{RAIL}/s*")
    assert [url for url, _ in bodies(s3)] == [f"{RAIL}/alder", f"{RAIL}/twin"]
    run(force=True)
    assert traces(s3, "quokka") == []


def test_held_rows_findings_repairs_and_past_changes(tmp_path):
    watch = Watch(tmp_path)
    for day, look in enumerate((NORMAL, SALE, REDESIGN), 1):
        state = watch.night(day, items(look))
    assert state == "held"
    list(collect(Lake(watch.lake), "rail", date(2025, 1, 2), dry_run=False))
    ((name,),) = watch.sql("select distinct name from records_products where url like '%/item-1'")
    places = {path.partition("/")[0] for path in traces(watch.lake, name)}
    assert places >= {"_held", "_repairs", "past_changes", "attributes", "records_products"}
    assert traces(watch.lake / "checks", ', such as "') and traces(watch.lake / "runs", ', such as "')

    forget(watch.lake, "http://shop.example/item-1")
    assert traces(watch.lake, name, ', such as "') == []
    assert not traces(watch.lake / "_repairs", "item-1\n", 'item-1"')
    assert "price agrees with 6 of 6" in watch.detail()
    assert Approval(make_run(tmp_path, 3), EXTRACT).approve(["shop"])
    assert watch.sql("select count(*) from records_products where day(harvest_date) = 3") == [(11,)]
    assert traces(watch.lake, name) == []


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ('price: 3 pages, such as "a" b"\n  name: 2 pages', "price: 3 pages\n  name: 2 pages"),
        ('it changed, such as "a\nb" became "c\nd…".\nAll else', "it changed.\nAll else"),
        (f"9 are lost. One is {A}/x, which leads to {A}/y", "9 are lost. One is (erased)"),
        (f"mostly `empty`, such as {A}/other", f"mostly `empty`, such as {A}/other"),
        ("2 crashed. The commonest cause: KeyError:\n'a'.", "2 crashed. The commonest cause: (erased)"),
    ],
)
def test_sentences_lose_their_quotes(said, left):
    assert without_quotes(Forgotten([f"{A}/x"]), said) == left == without_quotes(Forgotten([f"{A}/x"]), left)


def test_the_next_copy_becomes_the_original(tmp_path):
    def night(day, *names, force=False):
        when = f"2025-01-0{day}T10:00:00Z"
        records = (warcs.response(f"{RAIL}/{name}", warcs.article("alder"), when) for name in names)
        warcs.write(tmp_path / f"2025-01-0{day}.warc.gz", *records)
        settings = {"archives": "{date}.warc.gz", "duplicates": True, **SHALLOW}
        run_day(tmp_path, day, "ingest classify strip duplicates", force=force, **settings)

    lake, nights = tmp_path / "lake", [(1, "x"), (2, "xx", "bbb", "cccc"), (3, "d")]
    for names in nights:
        night(*names)
    forget(lake, f"{RAIL}/x*")
    pairs = "select c.url[21:], o.url[21:] from {} c left join articles o on o.page_id = c.{} order by 1"
    assert sql(lake, pairs.format("articles", "duplicate_of")) == [
        ("bbb", None),
        ("cccc", "bbb"),
        ("d", None),
    ]
    assert sql(lake, pairs.format("duplicates", "original_id")) == [("cccc", "bbb"), ("d", "bbb")]
    erased = contents(lake, ("runs", "checks", "inputs"))
    for names in nights:
        night(*names, force=True)
    assert contents(lake, ("runs", "checks", "inputs")) == erased


@pytest.fixture(scope="module")
def small_lake(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    repacked(folder)
    return folder / "lake"


@pytest.fixture
def lake(small_lake, tmp_path):
    return shutil.copytree(small_lake, tmp_path / "lake")


@pytest.mark.parametrize(
    ("pattern", "options", "said"),
    [
        ("*", {}, "add --everything"),
        (f"{RAIL}/*", {}, "add --everything"),
        ("https://*", {}, "add --everything"),
        (" ", {}, "is empty"),
        ("rail.example/secret", {}, r"Did you mean '\*://rail.example/secret'"),
        (f"{RAIL}/secret", {"yes": False}, "Add --yes"),
    ],
)
def test_a_refusal_changes_nothing(lake, pattern, options, said):
    before = files_of(lake)
    with pytest.raises(UsageError, match=said):
        forget(lake, pattern, **options)
    assert files_of(lake) == before


def test_a_dry_run_shows_and_changes_nothing(lake, capsys):
    before = files_of(lake)
    forget(lake, "HTTP://Rail.example/secret?utm_source=mail#top", dry_run=True)
    said = " ".join(capsys.readouterr().out.split())
    assert "articles 1" in said and "lake's archives 1" in said and f"{RAIL}/secret" in said
    forget(lake, f"{RAIL}/secrte", dry_run=True)
    assert "no row or record matches" in capsys.readouterr().err
    assert files_of(lake) == before


def test_everything(lake):
    forget(lake, "*", everything=True)
    assert sql(lake, "select count(*) from articles_latest") == [(0,)]
    assert traces(lake, "quokka", "numbat", "alder") == []


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "status"), [(b"n\n", 1), (b"y\n", 0)])
def test_it_asks_on_a_terminal(lake, answer, status):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    assert "for good?" in gleanery("forget", lake, f"{RAIL}/secret", stdin=terminal, status=status).stderr
    assert bool(traces(lake, "quokka")) == bool(status)


def test_values_that_optimize_left_in_the_log(lake):
    real = Lake(lake)
    real.replace(
        real.log("blocks").table(),
        day := {"harvest": "rail", "harvest_date": "2025-01-01"},
        real.files("blocks", day) * 2,
    )
    (table := DeltaTable(lake / "blocks")).optimize.compact()
    table.create_checkpoint()
    assert len(traces(lake / "blocks/_delta_log", "quokka")) == 2
    forget(lake, f"{RAIL}/secret")
    assert traces(lake, "quokka") == []
    assert readers.by_delta(lake, "blocks") == readers.by_duckdb(lake, "blocks") != []


def test_it_waits_for_a_stage_and_erases_what_that_publishes(lake):
    real, day = Lake(lake), {"harvest": "rail", "harvest_date": date(2025, 1, 1)}
    with ThreadPoolExecutor(1) as thread, real.lease("rail", "2025-01-01", "strip"):
        erasing = thread.submit(forget, lake, f"{RAIL}/secret")
        wait_for(lambda: Forgotten.read(str(lake)).unfinished)
        assert "gleanery forget" in next(check_lake(str(lake), "rail", date(2025, 1, 3)))
        real.replace(real.log("articles").table(), day, real.files("articles", day))
        assert not erasing.done()
    erasing.result()
    assert traces(lake, "quokka") == [] and not list(check_lake(str(lake), "rail", date(2025, 1, 3)))


def test_another_forget_finishes_a_stopped_one(lake, capsys):
    Forgotten([f"{RAIL}/secret"], [f"{RAIL}/secret"], ["/old.warc.gz"]).write(str(lake))
    forget(lake, f"{RAIL}/alder")
    assert "/old.warc.gz" in capsys.readouterr().out and traces(lake, "quokka") == []
    assert Forgotten.read(str(lake)) == Forgotten([f"{RAIL}/secret", f"{RAIL}/alder"])


@pytest.mark.slow
def test_a_kill_at_any_step_is_finished_by_the_next_forget(small_lake, tmp_path, capsys):
    def killed(step):
        lake = shutil.copytree(small_lake, tmp_path / str(step))
        words = [
            sys.executable,
            ROOT / "tests/support/killed.py",
            str(step),
            "forget",
            lake,
            f"{RAIL}/s*",
            "--yes",
        ]
        return lake, subprocess.run(words, capture_output=True, text=True)

    whole, done = killed(0)
    steps, kept = int(done.stdout.split()[-1]), bodies(whole)
    for step in range(2, steps - 1, steps // 10):
        lake, done = killed(step)
        assert done.returncode == -9 and set(kept) <= set(bodies(lake))
        forget(lake, f"{RAIL}/s*")
        assert "in/2025-01-01.warc.gz" in capsys.readouterr().out
        assert traces(lake, "quokka") == [] and contents(lake) == contents(whole)


@pytest.mark.parametrize(
    "released", sorted(ROOT.glob("tests/released/*/harvest/lake")), ids=lambda p: p.parts[-3]
)
def test_a_lake_of_an_earlier_release(released, tmp_path):
    lake = shutil.copytree(released, tmp_path / "lake")
    pages, before = bodies(lake), contents(lake, ("runs", "frontier"))
    assert traces(lake, "Diesel railcar")
    forget(lake, "*/shop/*")
    assert traces(lake, "Diesel railcar") == []
    assert bodies(lake) == [(url, body) for url, body in pages if "/shop/" not in url]
    assert contents(lake, ("runs", "frontier")) == others(before, "/shop/")


def test_a_rendered_page_goes_with_its_shell(tmp_path):
    lake = shutil.copytree(ROOT / "tests/released/0.2/harvest/lake", tmp_path / "lake")
    assert traces(lake, "platform four")
    forget(lake, "*/board.html")
    assert traces(lake, "platform four") == []

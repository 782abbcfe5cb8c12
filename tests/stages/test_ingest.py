import logging

import pytest

from gleanery.errors import GleaneryError, UsageError
from gleanery_jobs.engines import InDriver
from gleanery_jobs.stages.ingest.parts import plan
from support import gleanery, sql, warcs
from support.days import run_day


def pages(folder):
    return sql(folder / "lake", "select day(harvest_date), split_part(url, '/', -1) from pages order by all")


def test_identical_captures_collapse_and_ids_ignore_the_path(tmp_path):
    warcs.articles(tmp_path / "one/a.warc.gz", "a", "b", "a")
    warcs.articles(tmp_path / "one/copy.warc.gz", "b")
    warcs.articles(tmp_path / "other/z.warc.gz", "b", "a")
    run_day(tmp_path, archives="one")
    run_day(tmp_path, archives="other", lake="second")
    ids = sql(tmp_path / "lake", "select page_id from pages order by 1")
    assert len(ids) == 2
    assert ids == sql(tmp_path / "second", "select page_id from pages order by 1")


def test_a_drop_folder_is_read_once_and_a_changed_file_counts_as_new(tmp_path, caplog):
    warcs.articles(tmp_path / "drop/1.warc.gz", "a")
    warcs.articles(tmp_path / "drop/2.warc.gz", "b")
    run_day(tmp_path, 1, archives="drop")
    with caplog.at_level(logging.WARNING, "gleanery"):
        run_day(tmp_path, 2, archives="drop")
    assert "--date 2025-01-01" in caplog.text
    warcs.articles(tmp_path / "drop/2.warc.gz", "b", "c")
    warcs.articles(tmp_path / "drop/3.warc.gz", "d")
    assert run_day(tmp_path, 1, archives="drop", backfill=True) == {"ingest": "skipped"}
    run_day(tmp_path, 3, archives="drop")
    assert pages(tmp_path) == [(1, "a"), (1, "b"), (3, "b"), (3, "c"), (3, "d")]
    assert run_day(tmp_path, 1, archives="drop") == {"ingest": "skipped"}


def test_the_newest_day_follows_its_folder(tmp_path):
    first = warcs.articles(tmp_path / "drop/1.warc.gz", "a")
    run_day(tmp_path, archives="drop")
    warcs.articles(tmp_path / "drop/2.warc.gz", "b")
    run_day(tmp_path, archives="drop")
    assert pages(tmp_path) == [(1, "a"), (1, "b")]
    first.unlink()
    run_day(tmp_path, archives="drop")
    assert pages(tmp_path) == [(1, "b")]


def test_inputs_of_one_day_add_up(tmp_path):
    run_day(tmp_path, inputs=[warcs.articles(tmp_path / "1.warc.gz", "a")])
    run_day(tmp_path, inputs=[warcs.articles(tmp_path / "2.warc.gz", "b")])
    assert pages(tmp_path) == [(1, "a"), (1, "b")]


def test_a_dated_path_picks_each_day_and_outlives_its_files(tmp_path):
    dumps = [warcs.articles(tmp_path / f"2025/01/0{day}/a.warc.gz", f"of-{day}") for day in (1, 2)]
    for day in (2, 1):
        run_day(tmp_path, day, archives="{date:%Y/%m/%d}/*.gz")
    dumps[0].unlink()
    assert run_day(tmp_path, 1, archives="{date:%Y/%m/%d}/*.gz") == {"ingest": "skipped"}
    assert pages(tmp_path) == [(1, "of-1"), (2, "of-2")]
    with pytest.raises(UsageError, match=r"No file matches .*2025/01/03"):
        run_day(tmp_path, 3, archives="{date:%Y/%m/%d}/*.gz")


def test_an_archive_that_is_gone_never_empties_a_later_table(tmp_path):
    archive = warcs.articles(tmp_path / "a.warc.gz", "a")
    run_day(tmp_path, 1, "ingest classify", inputs=[archive])
    archive.unlink()
    with pytest.raises(GleaneryError, match="left as they were"):
        run_day(tmp_path, 1, "ingest classify", backfill=True, links=True)
    assert sql(tmp_path / "lake", "select count(*) from classifications") == [(1,)]


def test_a_revisit_waits_for_its_original_in_an_earlier_day(tmp_path):
    again = warcs.revisit("http://mirror.example/a", "2025-01-02T10:00:00Z", "http://rail.example/a")
    warcs.write(tmp_path / "2025-01-02.warc.gz", again)
    original = warcs.articles(tmp_path / "2025-01-01.warc.gz", "a")
    run_day(tmp_path, 2, archives="{date}.warc.gz")
    assert sql(tmp_path / "lake", "select reason from rejections") == [("original_missing",)]
    for day in (1, 2):
        run_day(tmp_path, day, "ingest classify", archives="{date}.warc.gz")
    query = (
        "select url, day(fetched_at), status, archive, language from pages join classifications using (url)"
    )
    assert sql(tmp_path / "lake", f"{query} where revisit") == [
        ("http://mirror.example/a", 2, 200, str(original), "en")
    ]
    assert sql(tmp_path / "lake", "select * from rejections") == []


def test_every_file_ends_as_a_row_or_a_reason(tmp_path):
    files = {"a.html": b"<p>a", "empty.html": b"", "notes.txt": b"words", "bad.warc.gz": b"\0" * 99}
    for name, data in (files | {"\udce9.html": b"<p>Latin-1 name"}).items():
        warcs.write(tmp_path / "in" / name, data)
    run_day(tmp_path, archives="in")
    assert pages(tmp_path) == [(1, "a.html")]
    assert dict(sql(tmp_path / "lake", "select split_part(url, '/', -1), reason from rejections")) == {
        "empty.html": "empty",
        "notes.txt": "unsupported_type",
        "bad.warc.gz": "damaged_archive",
        "%E9.html": "unreadable",
    }
    assert run_day(tmp_path, archives="in") == {"ingest": "skipped"}
    run_day(tmp_path, 2, archives="in")
    assert sql(tmp_path / "lake", "select distinct day(harvest_date) from rejections") == [(1,)]


def test_a_lake_inside_its_own_input_is_not_read(tmp_path):
    warcs.articles(tmp_path / "a.warc.gz", "a")
    run_day(tmp_path, archives=".")
    assert run_day(tmp_path, archives=".") == {"ingest": "skipped"}


def test_a_collection_is_split_by_capture_time_and_only_changed_days_are_redone(tmp_path):
    (harvest := tmp_path / "old.yaml").write_text("name: old\narchives: in\ndate: captured\n")
    warcs.articles(tmp_path / "in/1.warc.gz", "a", "b", when="2009-05-03T23:59:59Z")
    warcs.articles(tmp_path / "in/2.warc.gz", "c", when="2009-05-04T00:00:00Z")
    warcs.write(tmp_path / "in/loose.html", b"<p>no time")
    gleanery("run", harvest, "--stages", "ingest")
    assert pages(tmp_path) == [(3, "a"), (3, "b"), (3, "loose.html"), (4, "c")]
    warcs.articles(tmp_path / "in/3.warc.gz", "d", when="2009-05-04T08:00:00Z")
    said = gleanery(
        "backfill", harvest, "--from", "2009-05-01", "--to", "2009-05-04", "--stages", "ingest"
    ).stderr
    assert "2009-05-03 ingest   skipped" in said
    assert pages(tmp_path)[3:] == [(4, "c"), (4, "d")]


@pytest.mark.slow
def test_a_hundred_thousand_archives_are_planned(tmp_path):
    from gleanery_jobs.stages.ingest.ledger import claim
    from support.days import make_run

    for folder in range(100):
        (tmp_path / f"in/{folder}").mkdir(parents=True)
        for number in range(1000):
            (tmp_path / f"in/{folder}/{number}.warc.gz").touch(0o000)
    files = claim(make_run(tmp_path, archives="in"))
    assert len(plan(InDriver(), [entry.file._replace(size=1 << 30) for entry in files], 4000)) == 100_000
    assert 100 <= len(plan(InDriver(), [entry.file for entry in files], 4000)) <= 101
    assert claim(make_run(tmp_path, 2, archives="in")) == []

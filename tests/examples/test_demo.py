"""The demo harvest, through every stage."""

import pytest

from gleanery import storage
from support import contents, gleanery, readers, sql

DAY = ("--date", "2025-01-01")


def test_every_page_ends_as_a_row_or_a_reason(demo):
    lake = demo.parent / "lake"
    explained = """select page_id from classifications
        union all select page_id from rejections where stage = 'classify'"""
    assert sorted(sql(lake, explained)) == sorted(sql(lake, "select page_id from pages"))
    assert sql(lake, "select count(*), count(price) from records_products") == [(12, 12)]
    assert sql(lake, "select count(*), count_if(is_book) from books") == [(5, 4)]
    assert sql(lake, "select url from articles where url like '%/leisure/%' and has_content") == []


def test_plain_readers_see_the_same_rows(demo):
    lake = demo.parent / "lake"
    assert len(readers.tables_in(lake)) > 10
    for table in readers.tables_in(lake):
        assert (
            readers.by_duckdb(lake, table) == readers.by_delta(lake, table) == readers.by_pyarrow(lake, table)
        )


@pytest.mark.slow
def test_a_lake_moved_to_s3_is_skipped_and_then_rebuilt_with_the_same_rows(demo, s3):
    lake = demo.parent / "lake"
    for file in storage.list_files(str(lake)):
        storage.write_bytes(file.location.replace(str(lake), s3), storage.read_bytes(file.location))
    said = gleanery("run", demo, *DAY, "--lake", s3).stderr
    assert said.count("skipped") == 7
    assert sql(s3, "select count(*) from runs") == sql(lake, "select count(*) from runs")
    said = gleanery("backfill", demo, "--from", DAY[1], "--to", DAY[1], "--lake", s3, "--force").stderr
    assert said.count(" done ") == 6
    assert contents(s3) == contents(lake)

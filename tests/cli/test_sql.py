import csv
import io

import duckdb
import pytest

from support import gleanery, jsonl, sql, warcs
from support.days import run_day

HOSTILE = "=cmd()\x1b[2J[bold]\u202e"


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's [sql]")
    run_day(folder, 1, "ingest classify", inputs=[warcs.articles(folder / "a.warc.gz", "a", "b")])
    return folder / "lake"


def test_values_keep_their_types_in_jsonl(lake):
    query = "select sum(status) s, min(fetched_at) t, 1.50 d, [1] l, map {'a': 1} m, null s from pages"
    assert jsonl("sql", lake, query) == [
        {"s": 400, "t": "2025-01-01T10:00:00+00:00", "d": 1.5, "l": [1], "m": {"a": 1}, "s_1": None}
    ]


def test_text_stays_text(lake):
    query = f"select '{HOSTILE}' as t, -1 as n"
    assert jsonl("sql", lake, query) == [{"t": HOSTILE, "n": -1}]
    table, sheet = (gleanery("sql", lake, query, "--format", form).stdout for form in ("table", "csv"))
    assert "[bold]" in table
    assert not {"\x1b", "\u202e"} & set(table + sheet)
    assert [cell[:2] for cell in list(csv.reader(io.StringIO(sheet)))[1]] == ["'=", "-1"]


def test_a_table_that_nothing_has_filled_is_empty(lake):
    assert sql(lake, "select count(*) from BOOKS_latest") == [(0,)]


@pytest.mark.parametrize(
    ("query", "said"),
    [("from artikles", "no table artikles. There are pages,"), ("select nope from pages", "gleanery schema")],
)
def test_a_wrong_query_is_explained(lake, query, said):
    assert said in gleanery("sql", lake, query, status=2).stderr


def test_no_extension_is_downloaded(lake):
    settings = "select value from duckdb_settings() where name like 'auto%_known_extensions'"
    assert sql(lake, settings) == [("false",), ("false",)]


def test_the_ddl_gives_plain_duckdb_the_same_views(lake):
    with duckdb.connect() as plain:
        plain.execute(gleanery("schema", lake, "--format", "duckdb").stdout)
        query = "select url, language, harvest_date from classifications_latest order by 1"
        assert plain.sql(query).fetchall() == sql(lake, query) != []


def test_an_ascii_locale_loses_no_letter(lake):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "€" in gleanery("sql", lake, "select chr(8364)", "--format", "csv", env=locale).stdout

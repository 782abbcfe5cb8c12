import csv
import io
from io import BytesIO

import duckdb
import pyarrow.csv
import pyarrow.json
import pyarrow.parquet as pq
import pytest

from gleanery import GleaneryError, open_lake, storage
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
    [
        ("from artikles", "no table artikles. There are articles,"),
        ("select nope from pages", "gleanery schema"),
    ],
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


AWKWARD = "select '=1+1' as a, '' as a, null::text as b, 'x' || chr(13) || chr(27) || '\"' as c, 1.50 as d"


def test_results_are_written_by_the_files_ending(demo, place):
    lake, query = demo.with_name("lake"), "select url, title, published from articles order by 1"
    expected = open_lake(lake).sql(query)
    for ending in ("parquet", "CSV", "jsonl"):
        gleanery("sql", lake, query, "-o", f"{place}/out.{ending}")
    written = {
        name: BytesIO(storage.read_bytes(f"{place}/out.{name}")) for name in ("parquet", "CSV", "jsonl")
    }
    assert pq.read_table(written["parquet"]) == expected
    assert pyarrow.csv.read_csv(written["CSV"])["url"] == expected["url"]
    assert pyarrow.json.read_json(written["jsonl"])["title"] == expected["title"]


def test_csv_guards_against_formulas_unless_the_exact_text_is_asked_for(demo, tmp_path):
    lake, file = demo.with_name("lake"), tmp_path / "out.csv"
    gleanery("sql", lake, AWKWARD, "-o", file)
    assert file.read_text().splitlines()[1].startswith("'=1+1,")
    gleanery("sql", lake, AWKWARD, "-o", file, "--exact")
    assert file.read_bytes() == b'"a","a_1","b","c","d"\n"=1+1","",,"x\r\x1b""",1.5\n'


def test_a_query_that_fails_midway_leaves_the_file_as_it_was(demo, tmp_path):
    (file := tmp_path / "out.parquet").write_text("earlier")
    query = "select if(range < 3000000, range, error('late')) from range(4000000)"
    gleanery("sql", demo.with_name("lake"), query, "-o", file, status=1)
    assert (
        ".parquet, .csv or .jsonl"
        in gleanery("sql", demo.with_name("lake"), "select 1", "-o", "a.xlsx", status=2).stderr
    )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_open_lake_gives_tables_and_pages(demo):
    lake = open_lake(demo.with_name("lake"))
    (row,) = lake.sql("from articles_latest where url like ?", ["%/night-trains.html"]).to_pylist()
    assert lake.page(row["page_id"]).body == (demo.parent / "site/articles/night-trains.html").read_bytes()
    with pytest.raises(GleaneryError, match="has no page"):
        lake.page("' or true --")

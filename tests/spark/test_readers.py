"""Spark as a reader downstream."""

import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from gleanery.lake import Lake
from gleanery.lake.sql import Database
from gleanery_jobs.engines.spark.launch import LEAN_JVM
from support import gleanery, readers, warcs
from support.spark import spark_submit

pytestmark = pytest.mark.slow

VIEWS = ("articles_latest", "records_products_latest", "changes")
SETTINGS = {
    "spark.driver.defaultJavaOptions": LEAN_JVM,
    "spark.ui.enabled": "false",
    "spark.sql.shuffle.partitions": 1,
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
}


@pytest.fixture(scope="module")
def folder(demo, tmp_path_factory):
    """The demo's lake with a second harvest, whose page changes, and what Spark read of it."""
    folder = tmp_path_factory.mktemp("readers")
    lake = shutil.copytree(demo.with_name("lake"), folder / "thé lake")
    (folder / "rail.yaml").write_text("name: rail\narchives: '{date}.warc.gz'\n")
    for day, text in (("2025-01-01", "old"), ("2025-01-02", "new")):
        page = warcs.response("http://rail.example/", warcs.article(text), f"{day}T10:00:00Z")
        warcs.write(folder / f"{day}.warc.gz", page)
    gleanery("backfill", folder / "rail.yaml", "--from", "2025-01-01", "--to", "2025-01-02", "--lake", lake)
    (folder / "ddl.sql").write_text(gleanery("schema", lake, "--format", "spark").stdout)
    settings = [f"--conf={key}={value}" for key, value in SETTINGS.items()]
    script = Path(__file__).with_name("plain_reader.py")
    spark_submit("--master", "local[1]", *settings, script, lake, "ddl.sql", folder, *VIEWS, cwd=folder)
    return folder


def comparable(table):
    return sorted(({name: str(row[name]) for name in sorted(row)} for row in table.to_pylist()), key=repr)


@pytest.mark.parametrize("way", ["plain", "declared"])
def test_spark_reads_the_rows_that_delta_reads(folder, way):
    tables = readers.tables_in(folder / "thé lake")
    assert {"pages", "articles", "books", "records_products", "rejections", "runs"} <= set(tables)
    for table in tables:
        assert comparable(pq.read_table(folder / way / table)) == readers.by_delta(folder / "thé lake", table)


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_gives_the_same_rows_in_spark(folder, view):
    with Database(Lake.existing(folder / "thé lake")) as database:
        expected = comparable(database.query(f"select * from {view}"))
    assert expected
    assert comparable(pq.read_table(folder / "declared" / view)) == expected

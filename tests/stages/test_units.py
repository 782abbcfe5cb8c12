"""Units follow the work and the cores."""

import gzip
import random
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest

from gleanery.lake.parquet import write_table
from gleanery_jobs.engines import InDriver
from gleanery_jobs.framework.selection import Selection, plan
from gleanery_jobs.framework.units import units_wanted
from gleanery_jobs.stages.ingest import parts
from gleanery_schemas.captures import HTML, PDF
from support import contents, sql, warcs
from support.days import make_run, run_day


class ThousandCores(InDriver):
    workers = 1000


@pytest.fixture
def planned(tmp_path):
    run = replace(make_run(tmp_path), engine=ThousandCores())

    def units(media_types, wanted):
        columns = {"url": "u", "status": 200, "revisit": False, "size": 20_000}
        rows = {name: pa.repeat(value, len(media_types)) for name, value in columns.items()}
        file = write_table(f"{tmp_path}/pages", pa.table(rows | {"media_type": media_types}))
        return plan(run, [file], Selection((wanted,)), units_wanted(run, str(tmp_path)))

    return units


def test_a_large_day_fills_a_thousand_cores(planned):
    units = planned([HTML] * 400_000, HTML)
    assert 1000 <= len(units) <= 10_000
    assert sum(unit.inputs for unit in units) == 400_000


def test_a_few_books_among_many_pages_are_shared_out(planned):
    units = planned(np.where(np.arange(400_000) % 400, HTML, PDF), PDF)
    assert (len(units), sum(unit.inputs for unit in units)) == (100, 1000)


def test_one_huge_archive_fills_a_thousand_cores(monkeypatch):
    monkeypatch.setattr(parts, "next_record", lambda location, start, stop: start + 1)
    assert 1000 <= len(parts.plan(InDriver(), [parts.InputFile("all.warc.gz", 50 << 30)], 4000)) <= 4000


def archive(kind, seed):
    chance, is_gzip = random.Random(seed), kind != "plain"

    def records(name, count, gzip=is_gzip):
        return [
            warcs.response(f"http://a.example/{name}{n}", chance.randbytes(400), gzip=gzip)
            for n in range(count)
        ]

    own = records("page", 40)
    if kind in ("nested", "plain"):
        download = warcs.response("http://a.example/dump", b"".join(records("inner", 20)), gzip=False)
        own.insert(20, gzip.compress(download, 0) if is_gzip else download)
    elif kind == "damaged":
        own[chance.randrange(40)] = own[0][:300]
    elif kind == "members":
        own.insert(20, gzip.compress(b"".join(records("shared", 20, gzip=False))))
    return b"".join(own)


@pytest.mark.parametrize("kind", ["sound", "plain", "nested", "damaged", "members"])
def test_an_archive_read_in_parts_gives_the_rows_of_the_whole(tmp_path, monkeypatch, kind):
    file = warcs.write(tmp_path / "a.warc.gz", archive(kind, 1))
    run_day(tmp_path, archives="a.warc.gz", lake="whole")
    monkeypatch.setattr(parts, "_LEAST_BYTES", 4000)
    assert len(parts.plan(InDriver(), [parts.InputFile(str(file), file.stat().st_size)], 48)) > 5
    run_day(tmp_path, archives="a.warc.gz", lake="parts")
    assert contents(tmp_path / "parts") == contents(tmp_path / "whole")
    assert sql(tmp_path / "parts", "select count(*) >= 39, bool_or(url like '%inner%') from pages") == [
        (True, False)
    ]


def test_an_archive_without_a_capture_is_a_rejection(tmp_path):
    info = b"WARC/1.1\r\nWARC-Type: warcinfo\r\nContent-Length: 0\r\n\r\n\r\n\r\n"
    run_day(tmp_path, inputs=[warcs.write(tmp_path / "a.warc", info)])
    assert sql(tmp_path / "lake", "select reason, detail from rejections") == [
        ("empty", "it holds no capture")
    ]

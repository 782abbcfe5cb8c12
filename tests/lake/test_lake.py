import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pyarrow as pa
import pytest
from deltalake import DeltaTable

from gleanery import storage
from gleanery.errors import GleaneryError, UsageError
from gleanery.lake import Lake, lease
from gleanery.lake.parquet import to_arrow, write_table
from gleanery_schemas.table import Column, Table
from support import readers, sql

NOTES = Table("pages", "Notes.", (Column("note", pa.string(), "A note."),))


def put(lake, day, *notes, table=NOTES):
    rows = to_arrow([{"note": note, "length": len(note)} for note in notes], table.file_schema)
    staged = write_table(lake.staging(uuid.uuid4().hex), rows)
    with lake.lease("rail", day):
        lake.replace(table, {"harvest": "rail", "harvest_date": f"2025-01-{day:02}"}, [staged])


def notes(place):
    return sql(place, "select day(harvest_date), note from pages order by all")


def test_a_partition_is_replaced_whole_and_alone(place):
    lake = Lake(place)
    put(lake, 1, "old", "older")
    put(lake, 2, "other")
    put(lake, 1, "new")
    assert notes(place) == [(1, "new"), (2, "other")]
    put(lake, 1)
    assert notes(place) == [(2, "other")]
    assert len(list(storage.list_files(f"{place}/pages/harvest=rail"))) == 1


def test_writers_at_once_leave_one_copy_of_each_day(place):
    def write(number):
        for day in (1, 2, 3 + number):
            put(Lake(place), day, f"from {number}")

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(write, range(3)))
    assert [day for day, _ in notes(place)] == [1, 2, 3, 4, 5]


def test_plain_readers_are_right_after_the_log_has_a_checkpoint(tmp_path):
    lake = Lake(tmp_path)
    for number in range(105):
        put(lake, 1 + number % 3, f"note {number}")
    assert list(tmp_path.glob("pages/_delta_log/*.checkpoint.parquet"))
    assert notes(tmp_path) == [(1, "note 102"), (2, "note 103"), (3, "note 104")]
    seen = readers.by_delta(tmp_path, "pages")
    assert len(seen) == 3
    assert readers.by_duckdb(tmp_path, "pages") == readers.by_pyarrow(tmp_path, "pages") == seen


def test_an_empty_table_can_be_read_by_plain_readers(tmp_path):
    put(Lake(tmp_path), 1)
    assert readers.by_duckdb(tmp_path, "pages") == readers.by_delta(tmp_path, "pages") == []


def test_a_new_column_outlives_a_writer_that_lacks_it(tmp_path):
    wider = replace(NOTES, columns=(*NOTES.columns, Column("length", pa.int64(), "Its length.")))
    put(Lake(tmp_path), 1, "a")
    put(Lake(tmp_path), 2, "bb", table=wider)
    put(Lake(tmp_path), 3, "c")
    assert [row["length"] for row in readers.by_delta(tmp_path, "pages")] == ["None", "2", "None"]


def test_a_column_keeps_its_type(tmp_path):
    put(Lake(tmp_path), 1, "a")
    with pytest.raises(UsageError, match="note is varchar in the lake"):
        Lake(tmp_path).log("pages").check(replace(NOTES, columns=(Column("note", pa.int64(), ""),)))


def test_a_newer_format_is_refused_by_name(tmp_path):
    put(Lake(tmp_path), 1, "a")
    DeltaTable(tmp_path / "pages").alter.set_table_properties({"gleanery.format": "2"}, False)
    with pytest.raises(GleaneryError, match=r"pages has format 2.*Upgrade"):
        notes(tmp_path)


def test_a_lease_has_one_holder(place):
    order, waiting = [], threading.Event()

    def second():
        with lease.leased(f"{place}/lease", waiting.set):
            order.append("second")

    with lease.leased(f"{place}/lease", pytest.fail):
        (thread := threading.Thread(target=second)).start()
        assert waiting.wait(60)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_an_expired_lease_is_taken_over_and_its_holder_cannot_commit(s3, monkeypatch):
    stalled = Lake(s3)
    with stalled.lease("rail", 1):
        monkeypatch.setattr(lease._ObjectLease, "_keep_alive", lambda self: None)
        monkeypatch.setattr(lease, "LEASE_SECONDS", -5)
        put(Lake(s3), 1, "from the live run")
        with pytest.raises(GleaneryError, match="expired"):
            put(stalled, 2, "from the stalled run")
    assert notes(s3) == [(1, "from the live run")]

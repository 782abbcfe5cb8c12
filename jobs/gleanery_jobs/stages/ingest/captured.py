"""`date: captured`: a collection is read once, and its rows wait by day in `LAKE/_index/<harvest>/`."""

import json
from collections import defaultdict
from datetime import date
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from gleanery import storage
from gleanery.lake.parquet import DataFile, read_groups, write_table
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Output, Tally, digest
from gleanery_jobs.stages.ingest.ledger import collection, files_of
from gleanery_jobs.stages.ingest.losses import tell_of_losses
from gleanery_jobs.stages.ingest.pages import read_pages


class CapturedDay(NamedTuple):
    output: Output
    checksum: int
    """Of its rows in any order, so that a file added to the collection redoes only the days in it."""


class _Piece(NamedTuple):
    day: str
    """Empty for rows without a capture time."""
    table: str
    file: DataFile
    checksum: int


def index(run: Run, version: int) -> dict[date, CapturedDay]:
    """Rows without a capture time go to the collection's first day."""
    # The days of one command share one listing.
    if run.id not in _KNOWN:
        _KNOWN.clear()
        with run.lake.lease(run.harvest.name, "index"):
            _KNOWN[run.id] = _by_day(_pieces(run, version))
    return _KNOWN[run.id]


_KNOWN: dict[str, dict[date, CapturedDay]] = {}


def _pieces(run: Run, version: int) -> list[_Piece]:
    files = files_of(run, collection(run))
    manifest = run.lake.kept(
        f"_index/{run.harvest.name}/{digest([version, files, run.harvest.filter])}/days.json"
    )
    (root, name, _), scratch = manifest.rsplit("/", 2), run.lake.staging(run.harvest.name, "index")
    if storage.stat(manifest) is None:
        read = read_pages(run, files, [], f"{scratch}/{name}")
        tell_of_losses(run, read, Tally())
        output = read.output
        units = list(enumerate((table, file) for table in output for file in output[table]))
        pieces = [
            piece for split in run.engine.map(partial(_split, f"{root}/{name}"), units) for piece in split
        ]
        first = min(filter(None, (piece.day for piece in pieces)), default=str(run.day))
        kept = [
            (p.day or first, p.table, p.file.location.rpartition("/")[2], *p.file[1:], p.checksum)
            for p in pieces
        ]
        storage.write_bytes(manifest, json.dumps(kept).encode())
    storage.delete_folder(scratch)
    for other in set(storage.list_folders(root)) - {name}:
        storage.delete_folder(f"{root}/{other}")
    return [
        _Piece(day, table, DataFile(f"{root}/{name}/{file}", size, rows), checksum)
        for day, table, file, size, rows, checksum in json.loads(storage.read_bytes(manifest))
    ]


def _split(folder: str, unit: tuple[int, tuple[str, DataFile]]) -> list[_Piece]:
    number, (table, file) = unit
    rows = pa.concat_tables(read_groups([file]))
    days = rows["fetched_at"].cast(pa.timestamp("us")).cast(pa.date32()).cast(pa.string()).fill_null("")
    order, pieces, start = pc.sort_indices(days), [], 0
    for found in pc.value_counts(days.take(order)).to_pylist():
        day, part = found["values"], rows.take(order[start : start + found["counts"]])
        written = write_table(f"{folder}/{table}-{day}-{number}.parquet", part)
        checksum = sum(_hash(row) for batch in part.to_batches(4096) for row in batch.to_pylist())
        pieces.append(_Piece(day, table, written, checksum))
        start += found["counts"]
    return pieces


def _hash(row: dict[str, object]) -> int:
    return int.from_bytes(sha256(json.dumps(row, default=str).encode()).digest()[:12])


def _by_day(pieces: list[_Piece]) -> dict[date, CapturedDay]:
    days = defaultdict[date, CapturedDay](lambda: CapturedDay({}, 0))
    for piece in pieces:
        output, checksum = days[day := date.fromisoformat(piece.day)]
        output.setdefault(piece.table, []).append(piece.file)
        days[day] = CapturedDay(output, checksum + piece.checksum)
    return dict(sorted(days.items()))

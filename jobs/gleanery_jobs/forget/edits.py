"""Change the rows of Parquet files, and rewrite only the files in which that makes a difference."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from deltalake import Schema

from gleanery.crawl.columns import among
from gleanery.lake import DataFile, Lake
from gleanery.lake.delta import Partition
from gleanery.lake.forgotten import Forgotten
from gleanery.lake.parquet import Writer, conform, opened, read_groups
from gleanery_schemas.table import Table


class Edit(NamedTuple):
    columns: Sequence[str]
    """`apply` is first tried on these alone."""
    apply: Callable[[pa.Table], pa.Table]


def read_rows(files: Sequence[DataFile], columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    """One row group at a time."""
    return (conform(rows, _plain(rows.schema)) for rows in read_groups(files, columns))


def is_forgotten(urls: pa.ChunkedArray, forgotten: Forgotten) -> pa.ChunkedArray:
    return pc.is_in(urls, pa.array(filter(forgotten.has, pc.unique(urls).to_pylist()), urls.type))


def without_pages(forgotten: Forgotten) -> Edit:
    return Edit(["url"], lambda rows: rows.filter(pc.invert(is_forgotten(rows["url"], forgotten))))


def without_captures(ids: set[str]) -> Edit:
    """For a table that has no URLs."""
    return Edit(["page_id"], lambda rows: rows.filter(~among(rows["page_id"], ids)))


def edit_partition(
    lake: Lake, table: Table, partition: Partition, edits: Sequence[Edit], scratch: str
) -> bool:
    """Says whether it changed. Files that the log does not list go too. The caller holds the lease."""
    files = lake.files(table.name, partition)
    if (new := edited(files, edits, scratch)) != files:
        lake.replace(table, partition, new)
    else:
        lake.sweep(table, partition)
    return new != files


def edited(files: Sequence[DataFile], edits: Sequence[Edit], folder: str) -> list[DataFile]:
    """The same files in the same order, with a new one in `folder` for each that changes."""
    return [rewritten(file, edits, folder) if _changes(file, edits) else file for file in files]


def rewritten(file: DataFile, edits: Sequence[Edit], folder: str) -> DataFile:
    with opened(file) as parquet:
        schema = _plain(parquet.schema_arrow)
    with Writer(f"{folder}/{uuid.uuid4().hex[:12]}.parquet", schema) as writer:
        for rows in read_rows([file]):
            writer.add_table(_applied(edits, rows))
    return writer.file


def _plain(schema: pa.Schema) -> pa.Schema:
    """`OPTIMIZE` writes text as views, which Arrow cannot filter."""
    return pa.schema(Schema.from_arrow(schema).to_arrow())


def _changes(file: DataFile, edits: Sequence[Edit]) -> bool:
    columns = sorted({name for edit in edits for name in edit.columns})
    return any(not _applied(edits, rows).equals(rows) for rows in read_rows([file], columns))


def _applied(edits: Sequence[Edit], rows: pa.Table) -> pa.Table:
    for edit in edits:
        rows = edit.apply(rows)
    return rows

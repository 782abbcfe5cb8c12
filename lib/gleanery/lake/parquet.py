"""Read and write the Parquet files of a lake."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, Self

import pyarrow as pa
import pyarrow.parquet as pq

from gleanery import storage

Row = Mapping[str, Any]

_BATCH_ROWS = 256
_GROUP_BYTES = 16 << 20
_GROUP_ROWS = 65_536


class DataFile(NamedTuple):
    location: str
    size: int
    rows: int


class Slice(NamedTuple):
    """A run of a file's rows."""

    file: DataFile
    start: int
    stop: int

    def read(self, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
        with opened(self.file) as parquet:
            first = 0
            for group in range(parquet.num_row_groups):
                end = first + parquet.metadata.row_group(group).num_rows
                if first < self.stop and self.start < end:
                    table = parquet.read_row_group(group, columns, use_threads=False)
                    yield table[max(self.start - first, 0) : self.stop - first]
                first = end

    def rows(self, columns: Sequence[str] | None = None) -> Iterator[Row]:
        return (row for table in self.read(columns) for row in table.to_pylist())


def slices(files: Iterable[DataFile], size: int) -> list[Slice]:
    return [Slice(f, start, min(start + size, f.rows)) for f in files for start in range(0, f.rows, size)]


def count_rows(files: Iterable[DataFile]) -> int:
    return sum(file.rows for file in files)


def to_arrow(rows: Sequence[Row], schema: pa.Schema) -> pa.Table:
    """A missing key is null."""
    try:
        return pa.Table.from_pylist(rows, schema)
    except UnicodeEncodeError:
        return pa.Table.from_pylist(_encodable(rows), schema)


def _encodable(value: Any) -> Any:
    """File names and PDF text can hold halves of surrogate pairs, which UTF-8 cannot."""
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, Mapping):
        return {key: _encodable(item) for key, item in value.items()}
    return [_encodable(item) for item in value] if isinstance(value, list | tuple) else value


class Writer:
    """Writes one file in bounded memory. It appears, and `file` is set, when the `with` block succeeds."""

    def __init__(self, location: str, schema: pa.Schema) -> None:
        self.file = DataFile(location, 0, 0)
        self._schema = schema
        self._rows: list[Row] = []
        self._tables: list[pa.Table] = []
        self._held_bytes = self._written = 0

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._path = stack.enter_context(storage.writing(self.file.location))
            self._writer = stack.enter_context(pq.ParquetWriter(self._path, self._schema, compression="zstd"))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: Any) -> None:
        if kind:
            self._stack.__exit__(kind, *details)
            return
        with self._stack:
            self._convert()
            self._flush()
            self._writer.close()
            self.file = DataFile(self.file.location, os.path.getsize(self._path), self._written)

    def add(self, row: Row) -> None:
        self._rows.append(row)
        if len(self._rows) >= _BATCH_ROWS:
            self._convert()

    def add_table(self, table: pa.Table) -> None:
        self._convert()
        self._hold(conform(table, self._schema))

    def _convert(self) -> None:
        if self._rows:
            rows, self._rows = self._rows, []
            self._hold(to_arrow(rows, self._schema))

    def _hold(self, table: pa.Table) -> None:
        self._tables.append(table)
        self._held_bytes += table.nbytes
        if self._held_bytes >= _GROUP_BYTES:
            self._flush()

    def _flush(self) -> None:
        if rows := sum(map(len, self._tables)):
            self._writer.write_table(pa.concat_tables(self._tables), row_group_size=_GROUP_ROWS)
        self._tables, self._held_bytes, self._written = [], 0, self._written + rows


def conform(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """Columns are matched by name; one that the table lacks is null."""
    names = set(table.column_names)
    columns = [
        table[f.name].cast(f.type) if f.name in names else pa.nulls(len(table), f.type) for f in schema
    ]
    return pa.Table.from_arrays(columns, schema=schema)


def write_table(location: str, table: pa.Table, schema: pa.Schema | None = None) -> DataFile:
    with Writer(location, schema or table.schema) as writer:
        writer.add_table(table)
    return writer.file


@contextmanager
def opened(file: DataFile, coded: Sequence[str] = ()) -> Iterator[pq.ParquetFile]:
    """The columns in `coded` are read as dictionary arrays."""
    with (
        storage.open_input(file.location)
        if storage.is_s3(file.location)
        else pa.OSFile(file.location) as stream
    ):
        yield pq.ParquetFile(stream, pre_buffer=False, read_dictionary=coded)


def read_groups(files: Iterable[DataFile], columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    """One row group at a time."""
    for file in files:
        with opened(file) as parquet:
            for group in range(parquet.num_row_groups):
                yield parquet.read_row_group(group, columns, use_threads=False)


def read_table(files: Iterable[DataFile], schema: pa.Schema) -> pa.Table:
    """The columns of `schema`, from all the files."""
    return pa.concat_tables(
        [schema.empty_table(), *(conform(g, schema) for g in read_groups(files, schema.names))]
    )

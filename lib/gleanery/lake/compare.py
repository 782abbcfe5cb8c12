"""The rows added, removed and changed between two states of a table."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import duckdb
import pyarrow as pa

from gleanery.lake.parquet import DataFile, conform, read_groups
from gleanery_schemas.table import Table

SAMPLES = 3
KINDS = ("added", "removed", "changed")

# With the page, these tell which two rows are the same row.
_KEYS = ("page_id", "url", "wrapper", "field", "record", "position", "target", "lemma")
# These say how a row was made, and not what it holds.
_IGNORED = ("url_key", "produced_by", "start_offset", "end_offset", "archive", "offset", "length")
_MEMORY = "512MB"

Texts = dict[str, str | None]


class RowChange(NamedTuple):
    kind: str
    day: date
    keys: Texts
    old: Texts
    new: Texts


@dataclass
class Difference:
    rows: Counter[str] = field(default_factory=Counter)
    """By kind."""
    columns: Counter[str] = field(default_factory=Counter)
    """In how many rows each column changed."""
    samples: list[RowChange] = field(default_factory=list)

    def add(self, other: "Difference") -> None:
        self.rows += other.rows
        self.columns += other.columns
        both = self.samples + other.samples
        self.samples = [s for kind in KINDS for s in [s for s in both if s.kind == kind][:SAMPLES]]


def compare(table: Table, day: date, old: Sequence[DataFile], new: Sequence[DataFile]) -> Difference:
    """The files of one day, in bounded memory: DuckDB spills to a temporary folder."""
    keys = [name for name in table.file_schema.names if name in _KEYS and not _is_field(table, name)]
    others = [
        n for n in table.file_schema.names if n not in keys and (n not in _IGNORED or _is_field(table, n))
    ]
    with tempfile.TemporaryDirectory(prefix="gleanery-diff-") as spill, _database(spill) as database:
        for side, files in (("earlier", old), ("later", new)):
            _load(database, side, table.file_schema, files, keys, others)
        database.execute(_PAIRS)
        found = Difference()
        found.rows.update(dict(database.execute("SELECT kind, count(*) FROM pairs GROUP BY kind").fetchall()))
        columns = database.execute(_COLUMNS, [len(others)]).fetchall()
        found.columns.update({others[at]: rows for at, rows in columns})
        for kind in KINDS:
            for key, before, after in database.execute(_SAMPLES, [kind, SAMPLES]).fetchall():
                found.samples.append(
                    RowChange(kind, day, _named(keys, key), _named(others, before), _named(others, after))
                )
        return found


_PAIRS = """CREATE TABLE pairs AS
WITH gone AS (
  SELECT *, row_number() OVER (PARTITION BY keys ORDER BY texts) AS nth
  FROM (FROM earlier EXCEPT ALL FROM later)
), come AS (
  SELECT *, row_number() OVER (PARTITION BY keys ORDER BY texts) AS nth
  FROM (FROM later EXCEPT ALL FROM earlier)
)
SELECT CASE WHEN gone.nth IS NULL THEN 'added' WHEN come.nth IS NULL THEN 'removed' ELSE 'changed' END
  AS kind, coalesce(gone.keys, come.keys) AS keys, gone.texts AS was, come.texts AS now
FROM gone FULL JOIN come ON gone.keys = come.keys AND gone.nth = come.nth"""
_COLUMNS = """SELECT n, count(*) FROM pairs, range(?) AS columns(n)
WHERE kind = 'changed' AND was[n + 1] IS DISTINCT FROM now[n + 1] GROUP BY n ORDER BY n"""
_SAMPLES = "SELECT keys, was, now FROM pairs WHERE kind = ? ORDER BY keys[2:], keys, was, now LIMIT ?"


def _is_field(table: Table, column: str) -> bool:
    """A user's field may be named like a column of another table."""
    ours = ("page_id", "url", "url_key", "wrapper", "record", "produced_by")
    return table.name.startswith("records_") and column not in ours


def _database(spill: str) -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "temp_directory": spill,
            "memory_limit": _MEMORY,
            "preserve_insertion_order": False,
            "threads": 2,
        }
    )
    database.execute("SET TimeZone = 'UTC'")
    return database


def _load(
    database: duckdb.DuckDBPyConnection,
    name: str,
    schema: pa.Schema,
    files: Sequence[DataFile],
    keys: Sequence[str],
    others: Sequence[str],
) -> None:
    def batches() -> Iterator[pa.RecordBatch]:
        for group in read_groups(files):
            yield from conform(group, schema).to_batches()

    def text(column: str) -> str:
        cast = f'CAST("{column}" AS VARCHAR)'
        is_decimal = pa.types.is_decimal(schema.field(column).type)
        return f"regexp_replace({cast}, '([.][0-9]{{2}}[0-9]*?)0+$', '\\1')" if is_decimal else cast

    def texts(columns: Sequence[str]) -> str:
        return "CAST([" + ", ".join(map(text, columns)) + "] AS VARCHAR[])"

    database.register("source", pa.RecordBatchReader.from_batches(schema, batches()))
    database.execute(
        f"CREATE TABLE {name} AS SELECT {texts(keys)} AS keys, {texts(others)} AS texts FROM source"
    )


def _named(names: Sequence[str], values: Iterable[str | None] | None) -> Texts:
    return {} if values is None else dict(zip(names, values, strict=True))

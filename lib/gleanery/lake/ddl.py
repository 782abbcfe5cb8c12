"""Statements that declare a lake's tables to other SQL engines, as plain partitioned Parquet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from gleanery.lake.views import views
from gleanery_schemas.table import Column, Table


class _Dialect(NamedTuple):
    quote: str
    text: str
    integer: str
    real: str
    timestamp: str
    array: str
    map: str
    struct: str
    member: str


_HIVE = _Dialect(
    "`", "string", "int", "float", "timestamp", "array<{}>", "map<{}, {}>", "struct<{}>", "{}: {}"
)
_DIALECTS = {
    "spark": _HIVE,
    "athena": _HIVE,
    "trino": _Dialect(
        '"', "varchar", "integer", "real", "timestamp", "array({})", "map({}, {})", "row({})", "{} {}"
    ),
    "duckdb": _Dialect(
        '"', "varchar", "integer", "real", "timestamptz", "{}[]", "map({}, {})", "struct({})", "{} {}"
    ),
}


def sql_type(kind: pa.DataType, dialect: str = "duckdb") -> str:
    words = _DIALECTS[dialect]
    if pa.types.is_map(kind):
        return words.map.format(sql_type(kind.key_type, dialect), sql_type(kind.item_type, dialect))
    if pa.types.is_list(kind):
        return words.array.format(sql_type(kind.value_type, dialect))
    if pa.types.is_struct(kind):
        members = (words.member.format(_name(f.name, dialect), sql_type(f.type, dialect)) for f in kind)
        return words.struct.format(", ".join(members))
    if pa.types.is_decimal(kind):
        return f"decimal({kind.precision}, {kind.scale})"
    if pa.types.is_timestamp(kind):
        return words.timestamp
    names = {
        "string": words.text,
        "int32": words.integer,
        "float": words.real,
        "int64": "bigint",
        "int16": "smallint",
    }
    return (names | {"bool": "boolean", "date32[day]": "date"}).get(str(kind), str(kind))


def statements(tables: Sequence[Table], lake: str, dialect: str) -> Iterator[str]:
    """Each may be run again, and has to be after a run adds a day, except in DuckDB."""
    root = lake.replace("s3://", "s3a://", 1) if dialect == "spark" else lake
    for table in tables:
        yield from _DECLARE[dialect](table, f"{root}/{table.name}", dialect)
    for view in views(table.name for table in tables):
        yield f"CREATE OR REPLACE VIEW {view.name} AS\n{view.query}"


def _duckdb(table: Table, location: str, dialect: str) -> Iterator[str]:
    files = _text(
        "".join(f"[{c}]" if c in "*?[" else c for c in location) + "/harvest=*/**/*.parquet", dialect
    )
    types = ", ".join(
        f"{column.name}: {_text(sql_type(column.type), dialect)}" for column in table.partitions
    )
    yield (
        f"CREATE OR REPLACE VIEW {_name(table.name, dialect)} AS SELECT * FROM read_parquet(\n"
        f"  {files}, union_by_name = true, hive_partitioning = true, hive_types = {{{types}}})"
    )


def _spark(table: Table, location: str, dialect: str) -> Iterator[str]:
    yield (
        f"CREATE TABLE IF NOT EXISTS {_name(table.name, dialect)} "
        f"{_columns((*table.columns, *table.partitions), dialect)} USING parquet\n"
        f"PARTITIONED BY ({', '.join(column.name for column in table.partitions)})\n"
        f"COMMENT {_text(table.description, dialect)}\nLOCATION {_text(location, dialect)}"
    )
    yield f"MSCK REPAIR TABLE {_name(table.name, dialect)}"


def _athena(table: Table, location: str, dialect: str) -> Iterator[str]:
    yield (
        f"CREATE EXTERNAL TABLE IF NOT EXISTS {_name(table.name, dialect)} "
        f"{_columns(table.columns, dialect)}\n"
        f"COMMENT {_text(table.description, dialect)}\nPARTITIONED BY {_columns(table.partitions, dialect)}\n"
        f"STORED AS PARQUET\nLOCATION {_text(f'{location}/', dialect)}"
    )
    yield f"MSCK REPAIR TABLE {_name(table.name, dialect)}"


def _trino(table: Table, location: str, dialect: str) -> Iterator[str]:
    partitions = ", ".join(_text(column.name, dialect) for column in table.partitions)
    yield (
        f"CREATE TABLE IF NOT EXISTS {_name(table.name, dialect)} "
        f"{_columns((*table.columns, *table.partitions), dialect)}\n"
        f"COMMENT {_text(table.description, dialect)}\n"
        f"WITH (format = 'PARQUET', external_location = {_text(location, dialect)}, "
        f"partitioned_by = ARRAY[{partitions}])"
    )
    yield f"CALL system.sync_partition_metadata(CURRENT_SCHEMA, {_text(table.name, dialect)}, 'FULL')"


_DECLARE = {"duckdb": _duckdb, "spark": _spark, "athena": _athena, "trino": _trino}


def _columns(columns: Iterable[Column], dialect: str) -> str:
    lines = (
        f"  {_name(name, dialect)} {sql_type(kind, dialect)} COMMENT {_text(description, dialect)}"
        for name, kind, description in columns
    )
    return "(\n" + ",\n".join(lines) + "\n)"


def _name(name: str, dialect: str) -> str:
    quote = _DIALECTS[dialect].quote
    return quote + name.replace(quote, 2 * quote) + quote


def _text(text: str, dialect: str) -> str:
    if _DIALECTS[dialect] is _HIVE:
        # Their shells cut statements at any semicolon.
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace(";", "\\073") + "'"
    return "'" + text.replace("'", "''") + "'"

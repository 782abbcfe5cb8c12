"""Statements that declare a lake's tables to other SQL engines, as plain partitioned Parquet."""

from collections.abc import Iterable, Iterator, Sequence

from gleanery.lake.dialects import quoted_name, quoted_text, sql_type
from gleanery.lake.views import View
from gleanery_schemas.table import Column, Table


def statements(tables: Sequence[Table], views: Sequence[View], lake: str, dialect: str) -> Iterator[str]:
    """Each may be run again, and has to be after a run adds a day, except in DuckDB."""
    root = lake.replace("s3://", "s3a://", 1) if dialect == "spark" else lake
    for table in tables:
        yield from _DECLARE[dialect](table, f"{root}/{table.name}", dialect)
    for view in views:
        # Trino hashes only bytes.
        query = (
            view.query.replace("md5(text)", "md5(to_utf8(text))")
            if dialect in ("trino", "athena")
            else view.query
        )
        yield f"CREATE OR REPLACE VIEW {view.name} AS\n{query}"


def _duckdb(table: Table, location: str, dialect: str) -> Iterator[str]:
    files = quoted_text(
        "".join(f"[{c}]" if c in "*?[" else c for c in location) + "/harvest=*/**/*.parquet", dialect
    )
    # Files that an earlier release wrote may all lack a column.
    nulls = ", ".join(f"NULL::{sql_type(c.type)} AS {quoted_name(c.name, dialect)}" for c in table.columns)
    types = ", ".join(
        f"{column.name}: {quoted_text(sql_type(column.type), dialect)}" for column in table.partitions
    )
    yield (
        f"CREATE OR REPLACE VIEW {quoted_name(table.name, dialect)} AS SELECT * FROM read_parquet(\n"
        f"  {files}, union_by_name = true, hive_partitioning = true, hive_types = {{{types}}})\n"
        f"UNION ALL BY NAME SELECT {nulls} WHERE false"
    )


def _spark(table: Table, location: str, dialect: str) -> Iterator[str]:
    yield (
        f"CREATE TABLE IF NOT EXISTS {quoted_name(table.name, dialect)} "
        f"{_columns((*table.columns, *table.partitions), dialect)} USING parquet\n"
        f"PARTITIONED BY ({', '.join(column.name for column in table.partitions)})\n"
        f"COMMENT {quoted_text(table.description, dialect)}\nLOCATION {quoted_text(location, dialect)}"
    )
    yield f"MSCK REPAIR TABLE {quoted_name(table.name, dialect)}"


def _athena(table: Table, location: str, dialect: str) -> Iterator[str]:
    yield (
        f"CREATE EXTERNAL TABLE IF NOT EXISTS {quoted_name(table.name, dialect)} "
        f"{_columns(table.columns, dialect)}\n"
        f"COMMENT {quoted_text(table.description, dialect)}\n"
        f"PARTITIONED BY {_columns(table.partitions, dialect)}\n"
        f"STORED AS PARQUET\nLOCATION {quoted_text(f'{location}/', dialect)}"
    )
    yield f"MSCK REPAIR TABLE {quoted_name(table.name, dialect)}"


def _trino(table: Table, location: str, dialect: str) -> Iterator[str]:
    partitions = ", ".join(quoted_text(column.name, dialect) for column in table.partitions)
    yield (
        f"CREATE TABLE IF NOT EXISTS {quoted_name(table.name, dialect)} "
        f"{_columns((*table.columns, *table.partitions), dialect)}\n"
        f"COMMENT {quoted_text(table.description, dialect)}\n"
        f"WITH (format = 'PARQUET', external_location = {quoted_text(location, dialect)}, "
        f"partitioned_by = ARRAY[{partitions}])"
    )
    yield f"CALL system.sync_partition_metadata(CURRENT_SCHEMA, {quoted_text(table.name, dialect)}, 'FULL')"


_DECLARE = {"duckdb": _duckdb, "spark": _spark, "athena": _athena, "trino": _trino}


def _columns(columns: Iterable[Column], dialect: str) -> str:
    lines = (
        f"  {quoted_name(name, dialect)} {sql_type(kind, dialect)} COMMENT {quoted_text(said, dialect)}"
        for name, kind, said in columns
    )
    return "(\n" + ",\n".join(lines) + "\n)"

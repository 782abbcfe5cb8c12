"""`gleanery sql`: query a lake."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, Literal, TextIO

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.options import LakeArgument
from gleanery_jobs.cli.terminal import as_json, print_csv, print_exact_csv, print_table, printable, warn

if TYPE_CHECKING:
    import pyarrow as pa

_TABLE_ROWS = 1000
_ENDINGS = {".parquet": "parquet", ".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}


def sql(
    lake: LakeArgument,
    query: Annotated[
        str, typer.Argument(metavar="QUERY", help="DuckDB's SQL; - reads it from standard input.")
    ],
    format: Annotated[
        Literal["table", "csv", "jsonl"], typer.Option(case_sensitive=False, help="How to print.")
    ] = "table",
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write .parquet, .csv or .jsonl.")
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Leave text in CSV unchanged, with no guard against formulas.")
    ] = False,
) -> None:
    """Query the tables and views of a lake."""
    from gleanery import storage
    from gleanery.lake import Lake
    from gleanery.lake.sql import Database
    from gleanery.page.decode import decode_file
    from gleanery_jobs.cli.outputs import file_to_write

    kind = format if output is None else _format_of(output, format)
    location = None if output is None else file_to_write(output)
    with Database(Lake.existing(lake)) as database:
        text = decode_file(sys.stdin.buffer.read()) if query == "-" else query
        batches = database.stream(text, _TABLE_ROWS + 1 if kind == "table" else None)
        schema = batches.schema
        if location is None:
            _print(schema, batches, kind, exact, sys.stdout)
            return
        if kind == "parquet":
            _write_parquet(schema, batches, location)
        else:
            with storage.writing(location) as path, path.open("w", encoding="utf-8", newline="") as file:
                _print(schema, batches, kind, exact, file)
    print(printable(f"Wrote {output}"), file=sys.stderr)


def _format_of(output: str, asked: str) -> str:
    kind = _ENDINGS.get(PurePath(output).suffix.lower(), asked)
    if kind == "table" or asked not in ("table", kind):
        raise UsageError(f"The ending of {output} says how it is written. Use .parquet, .csv or .jsonl.")
    return kind


def _print(
    schema: "pa.Schema", batches: Iterator["pa.RecordBatch"], kind: str, exact: bool, file: TextIO
) -> None:
    header, rows = _distinct(schema.names), (row for batch in batches for row in _rows(batch))
    if kind == "jsonl":
        for row in rows:
            file.buffer.write(as_json(dict(zip(header, row, strict=True))).encode() + b"\n")
    elif kind == "csv":
        (print_exact_csv if exact else print_csv)(header, rows, file)
    else:
        print_table(header, islice(rows, _TABLE_ROWS))
        if next(rows, None):
            warn(
                f"only the first {_TABLE_ROWS:,} rows are shown; -o FILE, or --format csv or jsonl, gives all"
            )


def _write_parquet(schema: "pa.Schema", batches: Iterator["pa.RecordBatch"], location: str) -> None:
    import pyarrow as pa

    from gleanery.lake.parquet import Writer

    names = _distinct(schema.names)
    with Writer(location, schema.empty_table().rename_columns(names).schema) as writer:
        for batch in batches:
            writer.add_table(pa.table(batch).rename_columns(names))


def _rows(batch: "pa.RecordBatch") -> Iterator[tuple[object, ...]]:
    import pyarrow as pa

    # DuckDB sums integers into a decimal of scale 0.
    columns = [
        [None if value is None else int(value) for value in column.to_pylist()]
        if pa.types.is_decimal(column.type) and not column.type.scale
        else column.to_pylist(maps_as_pydicts="lossy")
        for column in batch.columns
    ]
    return zip(*columns, strict=True)


def _distinct(names: list[str]) -> list[str]:
    """A join may give two columns one name."""
    return [f"{name}_{n}" if (n := names[:at].count(name)) else name for at, name in enumerate(names)]

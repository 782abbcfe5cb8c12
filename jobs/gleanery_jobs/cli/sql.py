"""`gleanery sql`: query a lake."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery_jobs.cli.options import LakeArgument
from gleanery_jobs.cli.terminal import print_csv, print_jsonl, print_table, warn

if TYPE_CHECKING:
    import pyarrow as pa

_TABLE_ROWS = 1000


def sql(
    lake: LakeArgument,
    query: Annotated[
        str, typer.Argument(metavar="QUERY", help="DuckDB's SQL; - reads it from standard input.")
    ],
    format: Annotated[
        Literal["table", "csv", "jsonl"], typer.Option(case_sensitive=False, help="How to print.")
    ] = "table",
) -> None:
    """Query the tables and views of a lake."""
    import sys

    from gleanery.lake import Lake
    from gleanery.lake.sql import Database
    from gleanery.page.decode import decode_file

    with Database(Lake.existing(lake)) as database:
        schema, batches = database.stream(decode_file(sys.stdin.buffer.read()) if query == "-" else query)
        header, rows = _distinct(schema.names), (row for batch in batches for row in _rows(batch))
        if format == "jsonl":
            for row in rows:
                print_jsonl(dict(zip(header, row, strict=True)))
        elif format == "csv":
            print_csv(header, rows)
        else:
            print_table(header, islice(rows, _TABLE_ROWS))
            if next(rows, None):
                warn(f"only the first {_TABLE_ROWS:,} rows are shown; --format csv or jsonl prints all")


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

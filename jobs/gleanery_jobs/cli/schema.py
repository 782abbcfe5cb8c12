"""`gleanery schema`: the tables, for people or for another SQL engine."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery_jobs.cli.terminal import print_jsonl, print_table, printable

if TYPE_CHECKING:
    from gleanery_schemas.table import Table


def schema(
    lake: Annotated[
        str | None,
        typer.Argument(metavar="[LAKE]", help="Show this lake's tables, its records_* and step_* too."),
    ] = None,
    format: Annotated[
        Literal["text", "markdown", "jsonl", "spark", "trino", "athena", "duckdb"],
        typer.Option(case_sensitive=False, help="Descriptions, or DDL for that engine."),
    ] = "text",
) -> None:
    """Describe the tables and views, or print their DDL."""
    from gleanery.lake import Lake
    from gleanery.lake.catalog import stages_in, table_of
    from gleanery.lake.ddl import statements
    from gleanery.lake.views import views
    from gleanery_schemas.stages import STAGES, TABLES

    stages, tables, location = STAGES, list(TABLES.values()), "s3://bucket/lake"
    if lake is not None:
        where = Lake.existing(lake)
        tables, location = [table_of(where, name) for name in where.table_names()], where.location
        stages = stages_in(where)
    its_views = views([table.name for table in tables], stages)
    if format == "jsonl":
        for table in tables:
            for name, kind, description in _columns(table):
                print_jsonl({"table": table.name, "column": name, "type": kind, "description": description})
    elif format == "markdown":
        print(printable("\n".join(markdown(tables))))
    elif format == "text":
        for table in tables:
            print(printable(f"{table.name}: {table.description}\n"))
            print_table(("column", "type", "description"), _columns(table))
            print()
        print_table(("view", "description"), [view[:2] for view in its_views])
    else:
        print(
            printable(
                "\n".join(f"{statement};\n" for statement in statements(tables, its_views, location, format))
            )
        )


def markdown(tables: list["Table"]) -> Iterator[str]:
    for table in tables:
        yield from (f"## {table.name}", "", table.description, "", "| Column | Type | |", "|---|---|---|")
        yield from (f"| `{name}` | `{kind}` | {description} |" for name, kind, description in _columns(table))
        yield ""


def _columns(table: "Table") -> list[tuple[str, str, str]]:
    from gleanery.lake.dialects import sql_type

    return [(name, sql_type(kind), said) for name, kind, said in (*table.columns, *table.partitions)]

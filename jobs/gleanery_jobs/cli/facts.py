"""`gleanery facts`: products, recipes, job postings and events, with no lake and no wrapper."""

import json
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from gleanery_jobs.cli.options import Render
from gleanery_jobs.cli.terminal import as_json, print_jsonl, printable, warn

if TYPE_CHECKING:
    from gleanery.facts.syntaxes.item import Fault
    from gleanery.page import Page


def facts(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Pages, folders, archives or URLs.")],
    format: Annotated[Literal["text", "jsonl"], typer.Option(help="How to print.")] = "text",
    items: Annotated[bool, typer.Option("--items", help="Print every item of the markup instead.")] = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes; with 1, only this one.")] = None,
    render: Render = False,
) -> None:
    """Print the products, recipes, job postings and events of pages, each page's main one first."""
    from gleanery_jobs.cli.inputs import each_page

    empty = []
    for url, (rows, faults) in each_page(paths, partial(_read, items), workers=workers):
        for fault in faults:
            warn(f"{url}: {fault.reason}: {fault.detail}")
        empty += [url] * (not rows)
        for row in rows:
            if format == "jsonl":
                print_jsonl(row)
            else:
                _show(row)
    if empty:
        others = f" and {len(empty) - 1:,} more" * (len(empty) > 1)
        warn(f"no {'item' if items else 'product, recipe, job posting or event'} in {empty[0]}{others}")


def _read(items: bool, page: "Page") -> "tuple[list[dict[str, Any]], list[Fault]]":
    from gleanery.facts import Facts

    found = Facts(page)
    if items:
        return [
            {"url": page.url, **row, "data": json.loads(row["data"])} for row in found.items()
        ], found.faults
    return found.entities(), found.faults


def _show(row: dict[str, Any]) -> None:
    sources = row.get("sources") or {"data": row["syntax"]}
    lines = [f"{row['url']}: {row['type'] or 'no type'}{', the main one' * row.get('is_main', False)}"]
    for name, source in sources.items():
        for at, value in enumerate(row[name] if isinstance(row[name], list) else [row[name]]):
            text = as_json(value) if isinstance(value, dict) else " ".join(str(value).split())
            lines.append(f"  {'':16}  {text}" if at else f"  {name:16}  {text}  ({source})")
    print(printable("\n".join(lines)))

"""`gleanery extract`: apply a wrapper."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from gleanery_jobs.cli.options import Render
from gleanery_jobs.cli.terminal import print_csv, print_jsonl, printable

if TYPE_CHECKING:
    from gleanery.page import Page
    from gleanery.pds import Wrapper

_PREVIEW_WIDTH = 100


def extract(
    wrapper: Annotated[str, typer.Argument(metavar="WRAPPER.json", help="A file that `learn` wrote.")],
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Pages, folders, archives or URLs.")],
    format: Annotated[Literal["text", "jsonl", "csv"], typer.Option(help="How to print.")] = "text",
    workers: Annotated[int, typer.Option(min=1, help="Processes that read pages.")] = 1,
    render: Render = False,
) -> None:
    """Extract a wrapper's fields from pages, as the pages have them."""
    from gleanery.pds import Wrapper
    from gleanery_jobs.cli.inputs import each_page

    loaded = Wrapper.load(wrapper)
    results = each_page(paths, partial(_apply, loaded), media_types=loaded.media_types, workers=workers)
    if format == "csv":
        rows = (
            [url, *map(record.get, loaded.fields)] for url, found in results for record in found["records"]
        )
        print_csv(["page_url", *loaded.fields], rows)
        return
    for url, found in results:
        if format == "jsonl":
            print_jsonl({"url": url, **found})
        else:
            show(url, found["records"])


def _apply(wrapper: "Wrapper", page: "Page") -> dict[str, Any]:
    found = wrapper.extract(page)
    return {"values": found.values, "records": found.records}


def show(url: str, records: Sequence[Mapping[str, str | list[str]]], most: int | None = None) -> None:
    """`most` shortens it to a preview."""
    lines = [f"{url}: {len(records) or 'no'} record{'s' * (len(records) != 1)}"]
    width = max((len(name) for record in records for name in record), default=0)
    for record in records[:most]:
        for number, (name, value) in enumerate(record.items()):
            values = [value] if isinstance(value, str) else value
            more = [f"({len(values) - most} more)"] if most and len(values) > most else []
            for place, text in enumerate([*values[:most], *more]):
                text = f"{text[:_PREVIEW_WIDTH]}..." if most and len(text) > _PREVIEW_WIDTH else text
                lines.append(f"{' ' if number or place else '-'} {'' if place else name:{width}}  {text}")
    if most and len(records) > most:
        lines.append(f"({len(records) - most:,} more)")
    print(printable("\n".join(lines)))

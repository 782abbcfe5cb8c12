"""`gleanery why`: one page's explanation."""

import shlex
import sys
from datetime import date
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery.errors import GleaneryError, UsageError
from gleanery_jobs.cli.options import LakeArgument, day_option
from gleanery_jobs.cli.terminal import print_jsonl, printable

if TYPE_CHECKING:
    from gleanery.explain.page import Explanation


def why(
    lake: LakeArgument,
    url: Annotated[
        str, typer.Argument(metavar="URL", help="In any spelling; or a file's path, or a page_id.")
    ],
    harvest: Annotated[str | None, typer.Option(metavar="NAME", help="Only this harvest.")] = None,
    day: Annotated[date | None, day_option("--date", "Its last fetch up to this day.")] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Write the stored bytes there.")] = None,
    format: Annotated[
        Literal["text", "jsonl"], typer.Option(case_sensitive=False, help="How to print.")
    ] = "text",
) -> None:
    """Tell how a page was found and fetched, and why it is in the tables or not."""
    from gleanery.explain.page import explain_url
    from gleanery.lake import Lake
    from gleanery.lake.sql import Database

    if not url.strip():
        raise UsageError("The URL is empty. Give one such as https://example.org/page.")
    opened = Lake.existing(lake)
    with Database(opened) as database:
        explanations = explain_url(database, url.encode("utf-8", "replace").decode(), harvest, day)
    for number, explanation in enumerate(explanations):
        if explanation.capture:
            explanation.steps["stored"] = _stored(explanation, lake, opened.location)
        if format == "jsonl":
            page_id = explanation.capture and explanation.capture["page_id"]
            about = {"url": explanation.url, "harvest": explanation.harvest, "page_id": page_id}
            print_jsonl(about | {"verdict": explanation.verdict, "steps": explanation.steps})
        else:
            print("\n" * bool(number) + _as_text(explanation))
    if save:
        _save(explanations, opened.location, save)


def _stored(explanation: "Explanation", lake: str, location: str) -> list[str]:
    from gleanery.lake.stored import archive_location

    assert explanation.capture and explanation.harvest
    row = explanation.capture
    place = "" if row["offset"] is None else f", {row['length']:,} bytes from offset {row['offset']:,}"
    name = {"text/html": "page.html", "application/pdf": "page.pdf"}.get(row["media_type"], "page.bin")
    command = ["gleanery", "why", lake, row["page_id"], "--save", name]
    return [archive_location(location, row["archive"]) + place, shlex.join(command)]


def _as_text(explanation: "Explanation") -> str:
    """A line end in a page's text must not start a line of ours."""
    steps = (
        {"harvest": [explanation.harvest]} | explanation.steps if explanation.harvest else explanation.steps
    )
    width = max(map(len, steps))
    lines = [explanation.url, explanation.verdict, ""]
    for step, said in steps.items():
        lines += [f"  {'' if at else step:{width}}  {line}" for at, line in enumerate(said)]
    return "\n".join(printable(" ".join(line.splitlines())) for line in lines)


def _save(explanations: list["Explanation"], lake: str, file: str) -> None:
    from gleanery import storage
    from gleanery.lake.stored import StoredPages
    from gleanery.storage.buckets import remembered
    from gleanery_jobs.cli.outputs import file_to_write

    row = next(
        (
            explanation.capture
            for explanation in explanations
            if explanation.capture and not explanation.redirects_to
        ),
        None,
    )
    if row is None:
        raise GleaneryError("Nothing is stored for this URL, so nothing was saved.")
    with remembered(lake, row["harvest"]), StoredPages(lake) as archives:
        body = archives.fetch(row).page().body
    storage.write_bytes(file_to_write(file), body)
    print(f"Wrote {len(body):,} bytes to {printable(file)}", file=sys.stderr)

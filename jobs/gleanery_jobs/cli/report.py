"""`gleanery report`: one run's report, as an HTML file."""

from datetime import date
from typing import Annotated

import typer

from gleanery_jobs.cli.options import LakeArgument, day_option
from gleanery_jobs.cli.terminal import printable


def report(
    lake: LakeArgument,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="By default report-HARVEST-DAY.html.")
    ] = None,
    harvest: Annotated[str | None, typer.Option(metavar="NAME", help="By default the last that ran.")] = None,
    day: Annotated[date | None, day_option("--date", "By default the newest day.")] = None,
) -> None:
    """Write a day's state, remedies, drift, rejections, timings and sample rows as one HTML file."""
    from gleanery import storage
    from gleanery.explain.held import held_beside_published
    from gleanery.explain.run import report_of
    from gleanery.lake import Lake
    from gleanery.lake.sql import Database
    from gleanery_jobs.cli.outputs import file_to_write
    from gleanery_jobs.gate.held import held_in
    from gleanery_jobs.web.first_screen import HOLDS, Hold
    from gleanery_jobs.web.report import render

    location = file_to_write(output) if output else None
    with Database(opened := Lake.existing(lake)) as database:
        report, holds = report_of(database, harvest, day), list[Hold]()
        for stage in (stage for stage, event in report.events.items() if event["state"] == "held"):
            for held in held_in(opened, *report.day, stage):
                files = {} if holds[HOLDS:] else held.files
                holds.append(
                    Hold(stage, held, held_beside_published(database, report.day, held.ruling.subject, files))
                )
    location = location or storage.locate(f"report-{report.day.harvest}-{report.day.date}.html")
    storage.write_bytes(location, render(report, holds, opened.location).encode())
    print(printable(f"Wrote {storage.as_url(location)}"))

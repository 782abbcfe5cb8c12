"""`gleanery run`: one day of a harvest."""

from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli import options
from gleanery_jobs.cli.terminal import print_table, warn

if TYPE_CHECKING:
    from gleanery_jobs.framework.run import Run


def run(
    harvest: Annotated[str | None, typer.Argument(metavar="[HARVEST]", help="A harvest file.")] = None,
    input: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="A file, folder, glob or s3:// URI. Repeatable.")
    ] = None,
    lake: options.LakeOption = None,
    day: Annotated[
        date | None, options.day_option("--date", "The day to fill. By default today, in UTC.")
    ] = None,
    stages: options.Stages = None,
    engine: options.EngineName = None,
    master: options.Master = None,
    workers: options.Workers = None,
    force: options.Force = False,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Only tell the files, records and bytes that the day would read."),
    ] = False,
) -> None:
    """Run a harvest, or turn --input into tables in --lake."""
    if harvest is None and not (input and lake):
        raise UsageError("Name a harvest file, or pass --input and --lake. `gleanery init NAME` writes one.")
    if not all(path.strip() for path in input or ()):
        raise UsageError(
            "--input is empty, which would read the whole current folder. A variable may be unset."
        )

    from dataclasses import replace

    from gleanery_jobs.cli.harvesting import harvest_days, started
    from gleanery_jobs.framework.runner import chosen_stages
    from gleanery_jobs.harvest_file import load_harvest
    from gleanery_jobs.stages.ingest import days_of_collection
    from gleanery_schemas.harvest import Harvest

    settings = load_harvest(harvest) if harvest else Harvest(name="default")
    names = chosen_stages(settings, stages)
    with started(settings, harvest, day or datetime.now(UTC).date(), lake, engine, master, workers) as today:
        today = replace(today, inputs=tuple(input or ()), force=force)
        if dry_run:
            _tell_what_is_read(today)
            return
        is_whole_collection = settings.date == "captured" and day is None
        harvest_days(today, days_of_collection(today) if is_whole_collection else [today.day], names)


def _tell_what_is_read(run: "Run") -> None:
    from gleanery_jobs.stages.ingest.losses import told
    from gleanery_jobs.stages.ingest.preview import preview

    found = preview(run)
    if found.rows:
        print_table((f"{run.day} would read", "files", "records", "bytes"), found.rows)
    else:
        print(f"{run.day} would read no archive.")
    if found.left_out:
        print(f"\nLeft out: {told(found.left_out)}.")
    if any(records is None for _, _, records, _ in found.rows):
        print("\nThe records of a whole file are counted, and filtered, only when it is read.")
    if run.harvest.crawl:
        print(f"\nThe crawl would fetch up to {run.harvest.crawl.max_pages:,} pages.")
    if found.missing:
        warn(f"{found.missing:,} archives that a list names do not exist")
    if found.bad_lines:
        warn(f"{found.bad_lines:,} lines of an index cannot be used")

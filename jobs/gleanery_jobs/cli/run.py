"""`gleanery run`: one day of a harvest."""

from datetime import UTC, date, datetime
from typing import Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli import options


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
        is_whole_collection = settings.date == "captured" and day is None
        harvest_days(today, days_of_collection(today) if is_whole_collection else [today.day], names)

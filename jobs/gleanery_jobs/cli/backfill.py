"""`gleanery backfill`: past days again, from archives."""

from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli import options
from gleanery_jobs.cli.terminal import warn

if TYPE_CHECKING:
    from gleanery_jobs.framework.run import Run

_MOST_DAYS = 20_000


def backfill(
    harvest: Annotated[str, typer.Argument(metavar="HARVEST", help="A harvest file.")],
    first: Annotated[date, options.day_option("--from", "The first day.")],
    last: Annotated[date, options.day_option("--to", "The last day, which is included.")],
    lake: options.LakeOption = None,
    stages: options.Stages = None,
    engine: options.EngineName = None,
    master: options.Master = None,
    workers: options.Workers = None,
    force: options.Force = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Show which rows would change, and publish nothing.")
    ] = False,
) -> None:
    """Redo what has changed in past days. It never fetches."""
    if not 0 <= (last - first).days < _MOST_DAYS:
        raise UsageError(f"--to must be on or after --from, and within {_MOST_DAYS:,} days of it.")
    from gleanery_jobs.cli.harvesting import harvest_days, started
    from gleanery_jobs.framework.runner import chosen_stages
    from gleanery_jobs.harvest_file import load_harvest

    settings = load_harvest(harvest)
    names = chosen_stages(settings, stages)
    with started(settings, harvest, first, lake, engine, master, workers) as run:
        run = replace(run, backfill=True, force=force)
        if diff:
            _preview(run, last, names)
        else:
            harvest_days(run, _days_with_input(run, last), names)


def _preview(run: "Run", last: date, stages: list[str]) -> None:
    from gleanery.lake import Lake
    from gleanery.lake.draft import drafting
    from gleanery_jobs.cli.preview import preview_days
    from gleanery_jobs.framework.shared_paths import check_shared_paths

    Lake.existing(run.lake.location).check_writable()
    check_shared_paths(run)
    with drafting(run.lake) as draft:
        run = replace(run, lake=draft)
        preview_days(run, _days_with_input(run, last), stages)


def _days_with_input(run: "Run", last: date) -> list[date]:
    from gleanery_jobs.stages.ingest import days_with_input

    asked = [run.day + timedelta(n) for n in range((last - run.day).days + 1)]
    days = days_with_input(run, asked)
    if not days:
        raise UsageError(
            f"No day from {run.day} to {last} has an archive. Check `archives` and the dates; "
            "a path without {date} belongs to the day that first read it."
        )
    if empty := sorted(set(asked) - set(days)):
        shown = ", ".join(map(str, empty[:5])) + (f" and {len(empty) - 5} more" if empty[5:] else "")
        warn(f"there is no archive for {shown}")
    return days

"""`gleanery approve`: publish what the quality gate held back."""

from contextlib import closing, suppress
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.options import day_option
from gleanery_jobs.cli.terminal import print_table, printable

if TYPE_CHECKING:
    from gleanery.lake import Lake
    from gleanery_jobs.gate.approval import Approval
    from gleanery_jobs.gate.held import Held

_ROWS, _COLUMNS, _CHARACTERS = 5, 8, 60
_NOT_SHOWN = ("page_id", "url_key", "wrapper", "record", "produced_by", "fetched_at", "markdown")


def approve(
    lake: Annotated[str, typer.Argument(metavar="LAKE", help="A folder, an s3:// prefix or a harvest file.")],
    harvest: Annotated[str | None, typer.Option(metavar="NAME", help="Only this harvest's.")] = None,
    day: Annotated[date | None, day_option("--date", "Only this day's.")] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this wrapper's or host's. Repeatable.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what waits, and publish nothing.")] = False,
) -> None:
    """Publish the rows that the quality gate held back."""
    from gleanery import storage
    from gleanery.lake import Lake
    from gleanery_jobs.engines.local import LocalEngine
    from gleanery_jobs.framework.run import Run
    from gleanery_jobs.gate.approval import Approval
    from gleanery_jobs.gc import harvests_in
    from gleanery_jobs.harvest_file import load_harvest
    from gleanery_schemas.harvest import Harvest
    from gleanery_schemas.stages import STAGES

    if storage.stat(storage.locate(lake)):
        settings = load_harvest(lake)
        lake, harvest = settings.lake, harvest or settings.name
    where = Lake.existing(lake)
    if harvest is not None and harvest not in (names := harvests_in(where)):
        raise UsageError(f"The lake has no harvest {harvest!r}. It has {', '.join(names)}.")
    with closing(LocalEngine()) as engine:
        runs = [Run(Harvest(name=name), own, where, engine) for name, own in _held_days(where, harvest)]
        approvals = [Approval(run, stage) for run in runs for stage in STAGES if stage.gate]
        waiting = [(approval, held) for approval in approvals for held in approval.waiting()]
        chosen = [
            (approval, held)
            for approval, held in waiting
            if day in (None, approval.run.day) and (not only or held.ruling.subject in only)
        ]
        if not waiting:
            print("Nothing is held back.")
        elif not chosen or set(only or ()) - {held.ruling.subject for _, held in chosen}:
            listed = ", ".join(
                f"{held.ruling.subject} of {approval.run.day}" for approval, held in waiting[:20]
            )
            raise UsageError(f"That is not held back. Choose from {listed}.")
        for approval in dict.fromkeys(approval for approval, _ in chosen):
            (_show if dry_run else _publish)(approval, [held for own, held in chosen if own is approval])


def _publish(approval: "Approval", chosen: list["Held"]) -> None:
    when = f"{approval.run.harvest.name}, {approval.run.day}"
    for held in approval.approve([held.ruling.subject for held in chosen]):
        rows = ", ".join(f"{table} {sum(f.rows for f in files):,}" for table, files in held.files.items())
        subject = f"the {approval.subjects.noun} {held.ruling.subject}"
        said = (
            f"accepted that {subject} lost its pages"
            if held.ruling.is_loss
            else f"published {subject}: {rows}"
        )
        print(printable(f"{when}: {said}"))


def _show(approval: "Approval", chosen: list["Held"]) -> None:
    for held in chosen:
        held.check_whole()
        told = held.ruling.told(approval.subjects.noun, approval.run.day)
        print(printable(f"{approval.run.harvest.name}: {told}"))
        _print_rows(held)


def _held_days(lake: "Lake", harvest: str | None) -> list[tuple[str, date]]:
    from gleanery import storage
    from gleanery_jobs.gate.held import FOLDER

    root, days = f"{lake.location}/{FOLDER}", []
    for name in [harvest] if harvest else storage.list_folders(root):
        for day in storage.list_folders(f"{root}/{name}"):
            with suppress(ValueError):
                days.append((name, date.fromisoformat(day)))
    return days


def _print_rows(held: "Held") -> None:
    from gleanery.lake.parquet import read_groups

    for table, files in held.files.items():
        if table not in ("attributes", "blocks"):
            rows = next(read_groups(files))[:_ROWS].to_pylist()
            names = [n for n in rows[0] if n not in _NOT_SHOWN and any(row[n] is not None for row in rows)]
            print(f"\n{table}, {len(rows)} of {sum(file.rows for file in files):,}\n")
            print_table(
                names[:_COLUMNS], [[_cut(name, row[name]) for name in names[:_COLUMNS]] for row in rows]
            )
    print()


def _cut(column: str, value: object) -> object:
    text = " ".join(str(value).split())
    is_long = column != "url" and len(text) > _CHARACTERS
    return f"{text[:_CHARACTERS]}…" if is_long else value

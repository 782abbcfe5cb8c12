"""`gleanery gc`: free space in a lake."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.options import LakeArgument
from gleanery_jobs.cli.terminal import print_table


def gc(
    lake: LakeArgument,
    keep_days: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=100_000,
            metavar="N",
            help="Keep the last N days whole, today included, and of older ones what the _latest views show. "
            "By default every day is kept.",
        ),
    ] = None,
    harvest: Annotated[str | None, typer.Option(metavar="NAME", help="Only this harvest.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
) -> None:
    """Remove what stopped runs left behind, and old days."""
    from gleanery.lake import Lake
    from gleanery_jobs.gc import collect, harvests_in

    where = Lake.existing(lake)
    names = harvests_in(where)
    if harvest is not None and harvest not in names:
        raise UsageError(f"The lake has no harvest {harvest!r}. It has {', '.join(names)}.")
    before = datetime.now(UTC).date() - timedelta(keep_days - 1) if keep_days else date.min
    totals: dict[tuple[str, str], list[int]] = {}
    for name in [harvest] if harvest else names:
        for what, *counts in collect(where, name, before, dry_run):
            if any(counts):
                totals[name, what] = list(
                    map(sum, zip(totals.get((name, what), [0] * 3), counts, strict=True))
                )
    if not totals:
        print("There is nothing to remove.")
        return
    header = ("harvest", "would go" if dry_run else "removed", "files", "bytes", "rows")
    print_table(header, [(*key, *(count or None for count in counts)) for key, counts in totals.items()])

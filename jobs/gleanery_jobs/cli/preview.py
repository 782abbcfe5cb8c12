"""`backfill --diff`: run the days on a draft of the lake, and print how its tables differ."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import takewhile
from operator import eq

from gleanery.lake import Lake, reloading
from gleanery.lake.compare import KINDS, Difference, RowChange, compare
from gleanery.lake.draft import Draft
from gleanery_jobs.cli.progress import StageProgress
from gleanery_jobs.cli.terminal import print_table, printable
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.runner import checked_stages, run_stages
from gleanery_schemas.table import Table
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.ingest import INPUTS

_EXCERPT = 60
_SIGNS = {"added": "+", "removed": "-", "changed": "~"}


def preview_days(run: Run, days: Sequence[date], stages: Sequence[str]) -> None:
    """The run's lake is a draft."""
    draft = run.lake
    assert isinstance(draft, Draft)
    real, found = Lake(draft.location), defaultdict[str, Difference](Difference)
    with StageProgress() as progress:
        for day in days:
            of_day = replace(run, day=day, progress=progress)
            for outcome in run_stages(of_day, checked_stages(of_day, stages)):
                progress.finished(day, outcome)
            for table in draft.replaced.values():
                if table.name not in (CHECKS.name, INPUTS.name):
                    found[table.name].add(_difference(real, of_day, table))
    span = str(days[0]) if len(days) == 1 else f"{len(days)} days from {days[0]} to {days[-1]}"
    print(f"\n{run.harvest.name}, {span}\n")
    _show({name: difference for name, difference in sorted(found.items()) if difference.rows})


def _difference(real: Lake, run: Run, table: Table) -> Difference:
    stored = real.log(table.name).table()
    lost = [c for c in stored.columns if c.name not in table.schema.names] if stored else []
    whole = replace(table, columns=(*table.columns, *lost))

    def read() -> Difference:
        old, new = real.files(table.name, run.partition), run.files(table.name)
        return Difference() if old == new else compare(whole, run.day, old, new)

    return reloading(read)


def _show(found: dict[str, Difference]) -> None:
    if not found:
        print("No row would change.")
        return
    rows = [
        (
            name,
            *(d.rows[kind] for kind in KINDS),
            ", ".join(f"{c} ({n:,})" for c, n in d.columns.most_common()),
        )
        for name, d in found.items()
    ]
    print_table(("table", *KINDS, "in the columns"), rows)
    for name, difference in found.items():
        print(f"\n{name}")
        for sample in difference.samples:
            print(*map(printable, _lines(sample)), sep="\n")
    print("\nNothing was published. Leave out --diff to publish these rows.")


def _lines(sample: RowChange) -> Iterator[str]:
    named = "".join(
        f"  {n}={v}" for n, v in sample.keys.items() if n not in ("page_id", "url") and v is not None
    )
    yield f"  {_SIGNS[sample.kind]} {sample.day}  {sample.keys['url']}{named}"
    if sample.kind == "changed":
        for name, old in sample.old.items():
            if old != (new := sample.new[name]):
                same = takewhile(bool, map(eq, old or "", new or ""))
                start = sum(same) - _EXCERPT // 3
                yield f"      {name}: {_excerpt(old, start)} -> {_excerpt(new, start)}"
    else:
        values = [(name, text) for name, text in (sample.old or sample.new).items() if text is not None]
        yield from (f"      {name}: {_excerpt(text, 0)}" for name, text in values[:4])


def _excerpt(text: str | None, start: int) -> str:
    if text is None:
        return "null"
    start = max(start, 0) if len(text) > _EXCERPT else 0
    shown = "…" * bool(start) + text[start : start + _EXCERPT] + "…" * (len(text) > start + _EXCERPT)
    return '"' + shown.replace("\n", "\\n") + '"'

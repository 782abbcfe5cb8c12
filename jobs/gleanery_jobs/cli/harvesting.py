"""What `run` and `backfill` share: set a run up, take it through its days, and sum it up."""

import os
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date

from gleanery import storage
from gleanery.errors import GleaneryError, HeldBack, UsageError
from gleanery.lake import Lake, partition_of, reloading
from gleanery.lake.parquet import read_groups
from gleanery.storage import buckets
from gleanery_jobs.cli.progress import StageProgress
from gleanery_jobs.cli.terminal import print_table, printable
from gleanery_jobs.engines import Engine
from gleanery_jobs.engines.local import LocalEngine
from gleanery_jobs.engines.spark import SparkEngine
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.runner import checked_stages, run_stages
from gleanery_jobs.framework.shared_paths import check_shared_paths
from gleanery_jobs.framework.stage import Outcome
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import TABLES
from gleanery_schemas.tables.runs import REJECTIONS

_QUERIES = {
    "articles": "select title, url from articles_latest where has_content limit 10",
    "books": "select title, authors, year from books_latest limit 10",
    "pages": "select url, status, media_type from pages limit 10",
}


@contextmanager
def started(
    harvest: Harvest, day: date, lake: str | None, engine: str | None, master: str | None, workers: int | None
) -> Iterator[Run]:
    if master and engine == "local":
        raise UsageError("--master names a Spark cluster. Leave out --engine local.")
    where = Lake(lake or harvest.lake)
    with buckets.using(harvest.buckets):
        where.check_reachable()
        with closing(_engine(engine, master, workers)) as chosen:
            yield Run(harvest, day, where, chosen)


def _engine(name: str | None, master: str | None, workers: int | None) -> Engine:
    """Nothing starts until there is work."""
    return SparkEngine(master, workers) if master or name == "spark" else LocalEngine(workers)


def harvest_days(run: Run, days: Sequence[date], stages: Sequence[str]) -> None:
    outcomes: list[Outcome] = []
    with StageProgress() as progress:
        for day in days:
            of_day = replace(run, day=day, progress=progress)
            checked = checked_stages(of_day, stages)
            run.lake.check_writable()
            if day == days[0]:
                check_shared_paths(run)
                buckets.remember(run.lake.home, run.harvest.name, run.harvest.buckets)
            for outcome in run_stages(of_day, checked):
                progress.finished(day, outcome)
                outcomes.append(outcome)
    _sum_up(run, days, outcomes)
    if faults := [outcome for outcome in outcomes if outcome.state in ("held", "failed")]:
        kind = HeldBack if all(fault.state == "held" for fault in faults) else GleaneryError
        raise kind("\n".join(fault.detail or fault.stage for fault in faults))


def _sum_up(run: Run, days: Sequence[date], outcomes: list[Outcome]) -> None:
    rows = Counter[str]()
    for outcome in outcomes:
        rows.update(outcome.row_counts)
    span = str(days[0]) if len(days) == 1 else f"{len(days)} days from {days[0]} to {days[-1]}"
    print(f"\n{run.harvest.name}, {span}\n")
    print_table(("table", "rows"), [item for item in rows.items() if item[0] != REJECTIONS.name])
    if reasons := reloading(lambda: _rejections(run, days, {outcome.stage for outcome in outcomes})):
        print()
        print_table(("passed over by", "reason", "rows"), [(*key, n) for key, n in reasons.most_common()])
    records = [f"select * from {name}_latest limit 10" for name in +rows if name not in TABLES]
    query = next(
        iter(records + [_QUERIES[name] for name in _QUERIES if rows[name]]), "select * from rejections"
    )
    print(printable(f'\nTry: gleanery sql {shlex.quote(_short(run.lake.location))} "{query}"'))


def _rejections(run: Run, days: Sequence[date], stages: set[str]) -> Counter[tuple[str, str]]:
    found, wanted = Counter[tuple[str, str]](), set(map(str, days))
    for file in run.lake.files(REJECTIONS.name, {"harvest": run.harvest.name}):
        partition = partition_of(file)
        if partition["harvest_date"] in wanted and partition["stage"] in stages:
            for group in read_groups([file], ["reason"]):
                for count in group["reason"].value_counts().to_pylist():
                    found[partition["stage"], count["values"]] += count["counts"]
    return found


def _short(location: str) -> str:
    return location if storage.is_s3(location) else min(os.path.relpath(location), location, key=len)

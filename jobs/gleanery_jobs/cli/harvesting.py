"""What `run` and `backfill` share: set a run up, take it through its days, and sum it up."""

import logging
import os
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from datetime import date

from gleanery import storage
from gleanery.errors import GleaneryError, HeldBack, UsageError
from gleanery.lake import Lake, partition_of, reloading
from gleanery.lake.parquet import read_groups
from gleanery.lake.runs import days_run
from gleanery.storage import buckets
from gleanery_jobs.cli.progress import StageProgress
from gleanery_jobs.cli.terminal import print_table, printable
from gleanery_jobs.engines import Engine
from gleanery_jobs.engines.local import LocalEngine
from gleanery_jobs.engines.spark import SparkEngine
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.runner import checked_stages, run_stages
from gleanery_jobs.framework.shared_paths import check_shared_paths
from gleanery_jobs.framework.slips import check_lake, likely_slips
from gleanery_jobs.framework.stage import Outcome
from gleanery_jobs.framework.unfinished import finish_earlier_days, under_way
from gleanery_jobs.upkeep import keep_up
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import INGEST, TABLES
from gleanery_schemas.tables.runs import REJECTIONS

_log = logging.getLogger("gleanery")
_QUERIES = {
    "articles": "select title, url from articles_latest where has_content limit 10",
    "books": "select title, authors, year from books_latest limit 10",
    "pages": "select url, status, media_type from pages limit 10",
}


@contextmanager
def started(
    harvest: Harvest,
    file: str | None,
    day: date,
    lake: str | None,
    engine: str | None,
    master: str | None,
    workers: int | None,
) -> Iterator[Run]:
    if master and engine == "local":
        raise UsageError("--master names a Spark cluster. Leave out --engine local.")
    if lake is not None and not lake.strip():
        raise UsageError("--lake is empty. Name a folder or an s3:// prefix; a variable may be unset.")
    where = Lake(lake or harvest.lake)
    with buckets.using(harvest.buckets), closing(_engine(engine, master, workers)) as chosen:
        where.check_reachable()
        run = Run(harvest, day, where, chosen, file=file and os.path.abspath(file))
        _log.addHandler(noting := _Noting(run.warnings))
        try:
            for slip in [*check_lake(where.location, harvest.name, day), *likely_slips(harvest)]:
                _log.warning("%s", slip)
            yield run
        finally:
            _log.removeHandler(noting)


class _Noting(logging.Handler):
    """Keeps the run's warnings for the report."""

    def __init__(self, warnings: list[str]) -> None:
        super().__init__(logging.WARNING)
        self._warnings = warnings

    def emit(self, record: logging.LogRecord) -> None:
        self._warnings.append(record.getMessage())


def _engine(name: str | None, master: str | None, workers: int | None) -> Engine:
    """Nothing starts until there is work."""
    return SparkEngine(master, workers) if master or name == "spark" else LocalEngine(workers)


def harvest_days(run: Run, days: Sequence[date], stages: Sequence[str]) -> None:
    outcomes, late = list[Outcome](), list[Outcome]()
    is_night = not run.backfill and run.harvest.date != "captured"
    with StageProgress() as progress:
        for day in days:
            of_day = replace(run, day=day, last_day=days[-1], progress=progress)
            checked = checked_stages(of_day, stages)
            if day == days[0]:
                _prepare(run)
            if is_night:
                for earlier, outcome in finish_earlier_days(of_day, stages):
                    progress.finished(earlier, outcome)
                    late.append(outcome)
                if INGEST.name in stages:
                    keep_up(run.lake, run.harvest.name, day)
            with under_way(of_day) if is_night else nullcontext():
                for outcome in run_stages(of_day, checked):
                    progress.finished(day, outcome)
                    outcomes.append(outcome)
    # Airflow backfills one stage of one day at a time, and each would make the summary void again.
    if not is_night and stages[1:]:
        keep_up(run.lake, run.harvest.name, max([*days, *days_run(run.lake, run.harvest.name)]))
    _sum_up(run, days, outcomes)
    if faults := [outcome for outcome in late + outcomes if outcome.state in ("held", "failed")]:
        kind = HeldBack if all(fault.state == "held" for fault in faults) else GleaneryError
        raise kind("\n".join(fault.detail or fault.stage for fault in faults))


def _prepare(run: Run) -> None:
    is_new = not {"runs", "pages"} & set(storage.list_folders(run.lake.location))
    run.lake.check_writable()
    check_shared_paths(run)
    buckets.remember(run.lake.home, run.harvest.name, run.harvest.buckets)
    if is_new:
        _log.info("creating a new lake at %s", run.lake.location)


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

"""A day whose run was killed is finished by the next run, on whichever day that comes."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from gleanery import storage
from gleanery.errors import GleaneryError
from gleanery.lake.runs import days_run, newest_events
from gleanery_jobs.framework.crawl_files import crawled_archives
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.runner import checked_stages, run_stages
from gleanery_jobs.framework.stage import Outcome
from gleanery_schemas.stages import CRAWL, INGEST

_DAYS = 7
# By its id, a task under Airflow knows that the one before it has come back to this day.
_MARK = "late-"
_log = logging.getLogger("gleanery")


@contextmanager
def under_way(run: Run) -> Iterator[None]:
    """Leaves a note if the process is killed or stopped, which may happen between two stages."""
    storage.write_bytes(_note(run), b"")
    try:
        yield
    except Exception:
        storage.delete([_note(run)])
        raise
    storage.delete([_note(run)])


def finish_earlier_days(run: Run, stages: Sequence[str]) -> Iterator[tuple[date, Outcome]]:
    """Runs these stages, but never the crawl, for the unfinished ones among the last few days."""
    names = [name for name in stages if name != CRAWL.name]
    for day in [day for day in days_run(run.lake, run.harvest.name) if day < run.day][-_DAYS:]:
        late = replace(run, day=day, inputs=(), force=False, id=_MARK + run.id)
        if _is_unfinished(late, names):
            _log.info("finishing %s, whose run was stopped", day)
            try:
                with under_way(late):
                    yield from ((day, outcome) for outcome in run_stages(late, checked_stages(late, names)))
            except GleaneryError as error:
                _log.warning("%s could not be finished: %s", day, error)


def _is_unfinished(run: Run, names: Sequence[str]) -> bool:
    events = newest_events(run.lake, run.harvest.name, run.day)
    if all(name in events and events[name].state != "started" for name in names):
        return False
    if any(event.state == "failed" for name, event in events.items() if name != CRAWL.name):
        return False
    if INGEST.name not in events:
        return INGEST.name in names and bool(crawled_archives(run))
    others = (event for name, event in events.items() if name != CRAWL.name)
    was_stopped = any(event.state == "started" or event.run_id.startswith(_MARK) for event in others)
    return was_stopped or bool(storage.stat(_note(run)))


def _note(run: Run) -> str:
    return run.lake.staging(run.harvest.name, run.day, "under-way")

"""Which day a DAG run fills, and whether it may fetch."""

from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from croniter import croniter

# A run that is due at 23:59 and starts at 00:01 is still that night's.
_LATENESS = timedelta(hours=1)


class DueDay(NamedTuple):
    date: date
    is_past: bool


def day_of(dag_run: Any, schedule: str | None = None) -> DueDay:
    """It depends on the run and not on the clock, so tasks on either side of midnight agree."""
    # Manual and asset-triggered runs may have no logical date.
    due = (dag_run.logical_date or dag_run.run_after).astimezone(UTC)
    began = max(dag_run.run_after, dag_run.start_date or dag_run.run_after).astimezone(UTC)
    is_late = began.date() > due.date() and began - due > _LATENESS
    if is_late and dag_run.run_type == "scheduled" and (line := cron_line(schedule)):
        # However late it starts, a run is the newest until the next one is due.
        is_late = croniter(line, due).get_next(datetime) <= began
    return DueDay(due.date(), is_late or dag_run.run_type == "backfill")


def cron_line(schedule: str | None) -> str | None:
    return {"@once": None, "@quarterly": "0 0 1 */3 *"}.get(schedule or "@once", schedule)

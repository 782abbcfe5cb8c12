"""Which day a DAG run fills, and whether it may fetch."""

from datetime import UTC, date, timedelta
from typing import Any, NamedTuple

# A run that is due at 23:59 and starts at 00:01 is still that night's.
_LATENESS = timedelta(hours=1)


class DueDay(NamedTuple):
    date: date
    is_past: bool


def day_of(dag_run: Any) -> DueDay:
    """It depends on the run and not on the clock, so tasks on either side of midnight agree."""
    # Manual and asset-triggered runs may have no logical date.
    due = (dag_run.logical_date or dag_run.run_after).astimezone(UTC)
    began = max(dag_run.run_after, dag_run.start_date or dag_run.run_after).astimezone(UTC)
    is_late = began.date() > due.date() and began - due > _LATENESS
    return DueDay(due.date(), is_late or dag_run.run_type == "backfill")

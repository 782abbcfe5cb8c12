"""What becomes of the rows of a wrapper or host that drifted."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from gleanery.gate.drift import FEW_PAGES
from gleanery.gate.summary import Summary
from gleanery.lake.parquet import DataFile, Row
from gleanery_jobs.framework.run import Run

FEW_LOST = 3
"""A wrapper or a site that loses fewer pages than this is never held for it."""
_FINDINGS = 12
_OUTCOMES = {
    "held": "its rows are held back",
    "warned": "its rows were published",
    "approved": "its rows were approved",
    "repaired": "it was repaired",
}


class Ruling(NamedTuple):
    subject: str
    verdict: str
    findings: list[str]
    note: str = ""

    def told(self, noun: str, day: date) -> str:
        more = [f"and {len(self.findings) - _FINDINGS} more"] if self.findings[_FINDINGS:] else []
        lines = [*self.findings[:_FINDINGS], *more, *self.note.splitlines()]
        head = f"On {day} the {noun} {self.subject} drifted, and {_OUTCOMES[self.verdict]}:"
        return "\n  ".join([head, *lines])


class Judgement(NamedTuple):
    checks: list[DataFile]
    rulings: list[Ruling]
    """One for each subject that drifted."""


def verdict_on_drift(run: Run, tonight: Sequence[Row], earlier: Sequence[Row]) -> tuple[str, str]:
    """The verdict and its reason, from the subject's checks `tonight` and those `earlier` on this day."""
    before = (
        earlier[0]["verdict"] if earlier and earlier[0]["produced_by"] == tonight[0]["produced_by"] else None
    )
    if before not in (None, "held") and _examined(earlier[0]) == _examined(tonight[0]):
        return "approved" if before == "approved" else "warned", ""
    if run.harvest.on_drift == "warn":
        return "warned", ""
    # Airflow repeats a past day as a backfill, which must not let its held rows through.
    if before == "held":
        return "held", ""
    if is_backfill(run):
        return "warned", "A backfill only warns."
    if tonight[0]["pages"] < FEW_PAGES:
        return "warned", f"A night of under {FEW_PAGES} pages only warns."
    return "held", ""


def is_backfill(run: Run) -> bool:
    return run.backfill or run.harvest.date == "captured"


def _examined(check: Row) -> tuple[object, ...]:
    return check["pages"], Summary.from_row(check).sample

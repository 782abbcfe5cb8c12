"""What becomes of the rows of a wrapper or host that drifted."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from gleanery.gate.drift import FEW_PAGES
from gleanery.gate.summary import Summary
from gleanery.lake.parquet import DataFile, Row
from gleanery_jobs.framework.run import Run

_FINDINGS = 12
_OUTCOMES = {
    "held": "its rows are held back",
    "warned": "its rows were published",
    "approved": "its rows were approved",
    "repaired": "it was repaired",
}
_OF_LOSSES = {
    "held": "that is held back, so their last good rows stay",
    "warned": "that was published",
    "approved": "that was approved",
}


class Remedy(NamedTuple):
    purpose: str
    command: str


class Ruling(NamedTuple):
    subject: str
    verdict: str
    findings: list[str]
    note: str = ""
    is_loss: bool = False
    """Whether pages were lost. A hold then keeps back their loss, and none of the rows that came."""
    example: str | None = None
    """The URL of a page that shows it."""
    proposal: str | None = None
    """The location of a relearned wrapper."""

    def told(self, noun: str, day: date) -> str:
        more = [f"and {len(self.findings) - _FINDINGS} more"] if self.findings[_FINDINGS:] else []
        lines = [*self.findings[:_FINDINGS], *more, *self.note.splitlines()]
        event, outcomes = ("lost most of its pages", _OF_LOSSES) if self.is_loss else ("drifted", _OUTCOMES)
        return "\n  ".join(
            [f"On {day} the {noun} {self.subject} {event}, and {outcomes[self.verdict]}:", *lines]
        )


class Judgement(NamedTuple):
    checks: list[DataFile]
    rulings: list[Ruling]
    """One for each subject that drifted."""


def verdict_on_drift(
    run: Run, tonight: Sequence[Row], earlier: Sequence[Row], few: int = FEW_PAGES
) -> tuple[str, str]:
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
    if tonight[0]["pages"] < few:
        return "warned", f"A night of under {few} pages only warns."
    return "held", ""


def is_backfill(run: Run) -> bool:
    return run.backfill or run.harvest.date == "captured"


def _examined(check: Row) -> tuple[object, ...]:
    return check["pages"], Summary.from_row(check).sample

"""The quality gate: a stage compares tonight with recent nights before it publishes."""

import logging
import shlex

from gleanery.errors import HeldBack
from gleanery_jobs.stages.gate.held import Subjects, Waiting
from gleanery_jobs.stages.gate.rulings import Ruling
from gleanery_jobs.stages.page_stage import PageStage
from gleanery_jobs.stages.stage import Output, Tally
from gleanery_schemas.table import Table
from gleanery_schemas.tables.checks import CHECKS

_TOLD = 20
_log = logging.getLogger("gleanery")


class GatedStage(PageStage):
    subjects: Subjects

    def judge(self, output: Output, scratch: str) -> tuple[Output, list[Ruling]]:
        """The output with its `checks`, and a ruling for each subject that drifted."""
        raise NotImplementedError

    def publish(self, output: Output, tally: Tally) -> None:
        scratch = self.run.lake.staging(self.run.harvest.name, self.run.day, self.name, "gate")
        output, rulings = self.judge(output, scratch)
        held = [ruling for ruling in rulings if ruling.verdict == "held"]
        tables = [table for table in self._owned() if table.name != CHECKS.name]
        waiting = Waiting(self.run, self.subjects)
        waiting.clear()
        if held:
            output = output | waiting.set_aside(held, output, tables, scratch)
        super().publish(output, tally)
        if others := self._told([ruling for ruling in rulings if ruling.verdict != "held"]):
            _log.warning("%s", others)
            tally.detail = others
        if held:
            raise HeldBack("\n".join(filter(None, (self._told(held), self._remedy(), others))))

    def _owned(self) -> list[Table]:
        """`checks` comes last: it records what became of the other tables' rows."""
        return [*(table for table in super()._owned() if table.name != CHECKS.name), CHECKS]

    def _told(self, rulings: list[Ruling]) -> str:
        lines = [ruling.told(self.subjects.noun, self.run.day) for ruling in rulings[:_TOLD]]
        if rulings[_TOLD:]:
            lines.append(f"The table `checks` has {len(rulings) - _TOLD:,} more.")
        return "\n".join(lines)

    def _remedy(self) -> str:
        run = self.run
        command = [
            "gleanery",
            "approve",
            run.lake.location,
            "--harvest",
            run.harvest.name,
            "--date",
            str(run.day),
        ]
        return (
            f"All else was published. {self.subjects.remedy} If the rows are right (--dry-run shows some), "
            f"publish them:\n  {shlex.join(command)}"
        )

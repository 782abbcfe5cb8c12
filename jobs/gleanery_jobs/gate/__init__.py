"""The quality gate: a stage compares tonight with recent nights before it publishes."""

import shlex

from gleanery_jobs.framework.stage import Output, Stage, Tally
from gleanery_jobs.gate.held import Waiting
from gleanery_jobs.gate.rulings import Judgement, Ruling
from gleanery_jobs.gate.subjects import subjects_of
from gleanery_schemas.tables.checks import CHECKS

_TOLD = 20


class Gate:
    """What a stage passes its output through, once it has judged its wrappers or hosts."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._run, self._subjects = stage, stage.run, subjects_of(stage.declaration)
        self.scratch = stage.run.lake.staging(stage.run.harvest.name, stage.run.day, stage.name, "gate")

    def admit(self, output: Output, judgement: Judgement, tally: Tally) -> Output:
        """What may be published. The rows of the subjects that are held are set aside."""
        waiting = Waiting(self._run, self._stage.declaration)
        waiting.clear()
        held = [ruling for ruling in judgement.rulings if ruling.verdict == "held"]
        if others := self._told([ruling for ruling in judgement.rulings if ruling.verdict != "held"]):
            tally.warn(others)
        if held:
            tables = [table for table in self._stage.owned() if table.name != CHECKS.name]
            output = output | waiting.set_aside(held, output, tables, self.scratch)
            tally.state = "held"
            tally.detail = "\n".join(filter(None, (self._told(held), self._remedy(), tally.detail)))
        return output | {CHECKS.name: [file for file in judgement.checks if file.rows]}

    def _told(self, rulings: list[Ruling]) -> str:
        lines = [ruling.told(self._subjects.noun, self._run.day) for ruling in rulings[:_TOLD]]
        if rulings[_TOLD:]:
            lines.append(f"The table `checks` has {len(rulings) - _TOLD:,} more.")
        return "\n".join(lines)

    def _remedy(self) -> str:
        run = self._run
        command = f"gleanery approve {shlex.quote(run.lake.location)} --harvest {run.harvest.name}"
        return (
            f"All else was published. {self._subjects.remedy} If the rows are right (--dry-run shows some), "
            f"publish them:\n  {command} --date {run.day}"
        )

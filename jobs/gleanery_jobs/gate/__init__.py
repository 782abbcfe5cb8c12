"""The quality gate: a stage compares tonight with recent nights before it publishes."""

from gleanery_jobs.framework.stage import Output, Stage, Tally
from gleanery_jobs.gate.held import Waiting
from gleanery_jobs.gate.losses import judge_losses
from gleanery_jobs.gate.remedies import remedies
from gleanery_jobs.gate.rulings import Judgement, Ruling
from gleanery_jobs.gate.subjects import subjects_of
from gleanery_schemas.tables.changes import TRIMMED
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.runs import REJECTIONS

_TOLD = 20


class Gate:
    """What a stage passes its output through, once it has judged its wrappers or hosts."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._run, self._subjects = stage, stage.run, subjects_of(stage.declaration)
        self.scratch = stage.run.lake.staging(stage.run.harvest.name, stage.run.day, stage.name, "gate")

    def admit(self, output: Output, judgement: Judgement, tally: Tally) -> Output:
        """What may be published. The rows of the subjects that are held are set aside."""
        losses = judge_losses(self._run, self._stage.declaration, output, self.scratch)
        rulings = judgement.rulings + losses.judgement.rulings
        waiting = Waiting(self._run, self._stage.declaration)
        waiting.clear()
        self._warn_if_trimmed(tally)
        if others := self._told([ruling for ruling in rulings if ruling.verdict != "held"]):
            tally.warn(others)
        if held := [ruling for ruling in rulings if ruling.verdict == "held"]:
            tables = [table for table in self._stage.owned() if table.name != CHECKS.name]
            output = output | waiting.set_aside(_one_for_each(held), output, tables, self.scratch)
            output[REJECTIONS.name] += losses.rejections
            steps = (f"{purpose}:\n  {command}" for purpose, command in remedies(self._run, held[0]))
            tally.state = "held"
            tally.detail = "\n".join(
                filter(None, (tally.detail, self._told(held), "All else was published.", *steps))
            )
        return output | {
            CHECKS.name: [file for file in judgement.checks + losses.judgement.checks if file.rows]
        }

    def _warn_if_trimmed(self, tally: Tally) -> None:
        run = self._run
        if any(
            run.day <= day
            for day in run.lake.read(TRIMMED, {"harvest": run.harvest.name})["last_date"].to_pylist()
        ):
            tally.warn(
                f"`gc` has trimmed {run.day}, so its `changes` and `article_changes` stay as they were"
            )

    def _told(self, rulings: list[Ruling]) -> str:
        lines = [ruling.told(self._subjects.noun, self._run.day) for ruling in rulings[:_TOLD]]
        if rulings[_TOLD:]:
            lines.append(f"The table `checks` has {len(rulings) - _TOLD:,} more.")
        return "\n".join(lines)


def _one_for_each(rulings: list[Ruling]) -> list[Ruling]:
    """A subject may have drifted and lost pages too. It is approved as a whole."""
    merged: dict[str, Ruling] = {}
    for ruling in rulings:
        first = merged.get(ruling.subject)
        merged[ruling.subject] = (
            first._replace(findings=first.findings + ruling.findings) if first else ruling
        )
    return list(merged.values())

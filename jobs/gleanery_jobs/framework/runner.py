"""Run the stages of one day in order."""

from collections.abc import Iterator, Sequence

from gleanery.errors import UsageError
from gleanery.lake.runs import stages_run
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Outcome, Retired, Stage, make_stage
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import CLASSIFY, CRAWL, Declaration, stages_of


def chosen_stages(harvest: Harvest, asked: str | None) -> list[str]:
    """`asked` is the value of `--stages`."""
    available = list(stages_of(harvest))
    if asked is None:
        return available
    names = set(asked.lower().replace(",", " ").split())
    if not names or names - set(available):
        wrong = min(names - set(available), default="")
        raise UsageError(f"This harvest has no stage {wrong!r}. Choose from {','.join(available)}.")
    return [name for name in available if name in names]


def checked_stages(run: Run, names: Sequence[str]) -> list[Stage]:
    """Whatever can be found wrong without doing the work is raised here."""
    declared = stages_of(run.harvest)
    stages = [make_stage(declared[name], run) for name in names if not (run.backfill and name == CRAWL.name)]
    for stage in reversed(stages):
        stage.check()
        for table in stage.tables():
            run.lake.log(table.name).check(table)
    return stages


def run_stages(run: Run, stages: Sequence[Stage]) -> Iterator[Outcome]:
    """A stage that is held back does not stop the others."""
    for stage in stages:
        yield stage.execute()
        # A DAG has no task for a stage that the harvest has lost, so classify clears up after it.
        if stage.declaration is CLASSIFY:
            yield from (o for o in map(Stage.execute, _retired(run)) if o.state != "skipped")


def _retired(run: Run) -> list[Stage]:
    lost = stages_run(run.lake, run.harvest.name, run.day) - {*stages_of(run.harvest), CRAWL.name}
    return [Retired(run, Declaration(name)) for name in sorted(lost)]

"""Run the stages of one day in order."""

from collections.abc import Iterator, Sequence

from gleanery.errors import UsageError
from gleanery_jobs.run import Run
from gleanery_jobs.stages import UPSTREAM, make_stage, stages_of
from gleanery_jobs.stages.stage import Outcome, Retired, Stage
from gleanery_schemas.harvest import Harvest


def chosen_stages(harvest: Harvest, asked: str | None) -> list[str]:
    """`asked` is the value of `--stages`."""
    available = stages_of(harvest)
    if asked is None:
        return available
    names = set(asked.lower().replace(",", " ").split())
    if not names or names - set(available):
        wrong = min(names - set(available), default="")
        raise UsageError(f"This harvest has no stage {wrong!r}. Choose from {','.join(available)}.")
    return [name for name in available if name in names]


def checked_stages(run: Run, names: Sequence[str]) -> list[Stage]:
    """Whatever can be found wrong without doing the work is raised here."""
    stages = [make_stage(name, run) for name in names if not (run.backfill and name == "crawl")]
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
        if stage.name == "classify":
            yield from (o for o in map(Stage.execute, _retired(run)) if o.state != "skipped")


def _retired(run: Run) -> list[Stage]:
    lost = [name for name in UPSTREAM if name not in (*stages_of(run.harvest), "crawl")]
    return [Retired(run, name) for name in lost if run.journal(name).newest()]

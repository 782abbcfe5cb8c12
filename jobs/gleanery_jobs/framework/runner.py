"""Run the stages of one day in order."""

import logging
from collections.abc import Iterator, Sequence

from gleanery.errors import UsageError
from gleanery.lake.runs import newest_events
from gleanery_jobs.framework.page_stage import PageStage
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Outcome, Retired, Stage, make_stage
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import CLASSIFY, CRAWL, Declaration, stages_of

_log = logging.getLogger("gleanery")


def chosen_stages(harvest: Harvest, asked: Sequence[str] | None) -> list[str]:
    """The names of the stages to run, in order. `asked` has each value of `--stages`."""
    available = list(stages_of(harvest))
    if not asked:
        return available
    if asked[1:]:
        _log.warning("--stages is given more than once, and is taken as --stages %s", ",".join(asked))
    names = set(",".join(asked).lower().replace(",", " ").split())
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
    reading = [stage for stage in stages if isinstance(stage, PageStage)]
    for place, leader in enumerate(reading):
        leader.followers = reading[place + 1 :]
    for stage in stages:
        yield stage.execute()
        # A DAG has no task for a stage that the harvest has lost, so classify clears up after it.
        if stage.declaration is CLASSIFY:
            yield from (o for o in map(Stage.execute, _retired(run)) if o.state != "skipped")


def _retired(run: Run) -> list[Stage]:
    lost = newest_events(run.lake, run.harvest.name, run.day).keys() - {*stages_of(run.harvest), CRAWL.name}
    return [Retired(run, Declaration(name)) for name in sorted(lost)]

"""What someone does to a harvest: its commands, run in this process so that a night takes a second."""

import io
import itertools
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from unittest.mock import patch

from gleanery import GleaneryError, storage
from gleanery.lake import Lake
from gleanery.lake.delta import DeltaLog
from gleanery_jobs.cli.harvesting import harvest_days
from gleanery_jobs.engines import InDriver
from gleanery_jobs.framework.run import Run
from gleanery_jobs.gc import collect
from gleanery_jobs.stages.ingest import days_with_input
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import stages_of


class Killed(BaseException):
    pass


@contextmanager
def dying_at(fatal):
    """From this step on nothing changes the lake any more, as after SIGKILL."""
    steps = itertools.count(1)

    def counted(function):
        def step(*arguments):
            if next(steps) >= fatal:
                raise Killed
            return function(*arguments)

        return step

    with ExitStack() as stack:
        for owner, names in ((storage, "writing copy delete delete_folder"), (DeltaLog, "prepare commit")):
            for name in names.split():
                stack.enter_context(patch.object(owner, name, counted(getattr(owner, name))))
        yield


def run(folder, settings, days, stages=None, **flags):
    """The exit status, and what was said."""
    harvest = Harvest.model_validate(settings, context={"folder": folder})
    started = replace(Run(harvest, days[0], Lake(harvest.lake), InDriver(), file="watch.yaml"), **flags)
    with redirect_stdout(said := io.StringIO()), redirect_stderr(said):
        try:
            if days := days_with_input(started, days) if started.backfill else days:
                harvest_days(started, days, stages or list(stages_of(harvest)))
        except GleaneryError as error:
            return error.exit_status, str(error)
        except Killed:
            return 137, "killed"
    return 0, said.getvalue()


def gc(folder, name, before):
    list(collect(Lake(folder / "lake"), name, before, False))

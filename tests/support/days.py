"""Run days of a harvest in this process, on one pool of workers that all tests share."""

import atexit
import os
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from gleanery.lake import Lake
from gleanery_jobs.engines.local import LocalEngine
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.runner import checked_stages, run_stages
from gleanery_schemas.harvest import Harvest


def shared_engine():
    return _engine(os.environ.get("AWS_ENDPOINT_URL"))


@cache
def _engine(store):
    """Workers keep the environment in which they started, so each store has its own."""
    atexit.register((engine := LocalEngine(2)).close)
    return engine


def make_run(folder, day=1, **settings):
    """`day` is a date, or counts from the start of 2025. Paths, the lake's too, are relative to `folder`."""
    harvest = Harvest.model_validate({"name": "rail", **settings}, context={"folder": folder})
    day = day if isinstance(day, date) else date(2025, 1, 1) + timedelta(day - 1)
    return Run(harvest, day, Lake(harvest.lake), shared_engine())


def run_day(folder, day=1, stages="ingest", inputs=(), force=False, backfill=False, **settings):
    """The state of each stage."""
    run = make_run(folder, day, **settings)
    run = replace(run, inputs=tuple(map(str, inputs)), force=force, backfill=backfill)
    return {done.stage: done.state for done in run_stages(run, checked_stages(run, stages.split()))}

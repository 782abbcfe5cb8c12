"""`spark-submit faulty_job.py FOLDER` runs the faulty stage. Its first page also kills an executor."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from gleanery_jobs.engines.spark import SparkEngine
from gleanery_jobs.framework.runner import checked_stages, run_stages
from gleanery_schemas.stages import STRIP
from support.days import make_run
from support.faults import LIMITS, Faulty
from support.spark import then_kill_executor_once


class Deadly(Faulty):
    def page_function(self):
        return partial(then_kill_executor_once, folder / "executor killed", super().page_function())


folder = Path(sys.argv[1])
run = replace(make_run(folder, archives="in", limits=LIMITS), engine=SparkEngine())
list(run_stages(run, checked_stages(run, ["ingest", "classify"])))
Deadly(run, STRIP).execute()
run.engine.close()

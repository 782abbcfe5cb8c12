"""The engine for a cluster, or for Spark on one machine.

Units are small references, so they travel as an RDD of pickles: that starts faster than a DataFrame,
and the executors need no pandas.
"""

import logging
import os
import pickle
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TYPE_CHECKING
from uuid import uuid4

from gleanery.errors import GleaneryError, UsageError
from gleanery_jobs.engines import Result, Unit, no_progress
from gleanery_jobs.spark.environment import for_executors
from gleanery_jobs.spark.launch import spark_environment
from gleanery_jobs.spark.master import Master
from gleanery_jobs.spark.session import Session, cause_of, is_submitted, submitted_master
from gleanery_jobs.spark.task import EQUIP_EXECUTORS, Task

if TYPE_CHECKING:
    from pyspark import SparkContext

# The driver keeps a record of each task, so beyond this a task takes several units.
_MOST_TASKS = 50_000
_PATIENCE_SECONDS = 60
_log = logging.getLogger("gleanery")


class SparkEngine:
    def __init__(self, master: str | None = None, workers: int | None = None) -> None:
        if is_submitted() and master:
            raise UsageError("Give --master to spark-submit, before the name of the job.")
        if is_submitted():
            self.master = submitted_master()
        else:
            os.environ.update(spark_environment())
            self.master = Master.parse(master or f"local[{workers or '*'}]")
        self._workers = workers or self.master.cores
        self._session = Session(self.master)

    @property
    def workers(self) -> int:
        return self._workers or _aside(lambda: self._context().defaultParallelism).result()

    def map(
        self,
        function: Callable[[Unit], Result],
        units: Sequence[Unit],
        progress: Callable[[int], None] = no_progress,
    ) -> list[Result]:
        if not units:
            return []
        context = self._context()
        environment = {} if self.master.is_local else for_executors(context.environment)
        job = _Job(context, pickle.dumps(function), [pickle.dumps(unit) for unit in units])
        try:
            results = job.results(environment, progress)
        except BaseException:
            job.cancel()
            raise
        progress(len(results))
        return [pickle.loads(result) for result in results]

    def close(self) -> None:
        self._session.stop()

    def _context(self) -> "SparkContext":
        return _aside(self._session.start).result()


class _Job:
    def __init__(self, context: "SparkContext", function: bytes, units: list[bytes]) -> None:
        from pyspark.accumulators import AddingAccumulatorParam

        self._context, self._function, self._units = context, function, units
        self._group, self._tasks = uuid4().hex, min(len(units), _MOST_TASKS)
        self._errors = context.accumulator(list[bytes](), AddingAccumulatorParam(list[bytes]()))

    def results(self, environment: dict[str, str | None], progress: Callable[[int], None]) -> list[bytes]:
        running = _aside(lambda: self._collect(Task(self._function, self._errors, environment)))
        patient_until = time.monotonic() + _PATIENCE_SECONDS
        while not wait([running], timeout=1).done and not self._errors.value:
            done, active = _aside(self._count_tasks).result()
            progress(done * len(self._units) // self._tasks)
            if not (done or active) and time.monotonic() > patient_until:
                _log.warning("Spark has no executor yet; see that a worker has cores and memory free")
                patient_until += 10 * _PATIENCE_SECONDS
        if self._errors.value:
            raise pickle.loads(self._errors.value[0])
        if error := running.exception():
            if f'Cannot run program "{self._context.pythonExec}"' in str(error):
                raise UsageError(f"The executors have no {self._context.pythonExec}. {EQUIP_EXECUTORS}")
            raise GleaneryError(
                f"The Spark job failed: {cause_of(error)}. Mend that, and run again."
            ) from error
        if len(running.result()) != len(self._units):
            raise GleaneryError("A unit failed, and Spark lost its error. Run again.")
        return running.result()

    def cancel(self) -> None:
        wait([_aside(lambda: self._context.cancelJobGroup(self._group))], timeout=2)

    def _collect(self, task: Task) -> list[bytes]:
        self._context.setJobGroup(self._group, f"{len(self._units)} units", interruptOnCancel=True)
        return self._context.parallelize(self._units, self._tasks).mapPartitions(task).collect()

    def _count_tasks(self) -> tuple[int, int]:
        """Those that are done, and those that run."""
        with suppress(Exception):
            tracker = self._context.statusTracker()
            jobs = filter(None, map(tracker.getJobInfo, tracker.getJobIdsForGroup(self._group)))
            for stage in filter(
                None, (tracker.getStageInfo(stage) for job in jobs for stage in job.stageIds)
            ):
                return stage.numCompletedTasks, stage.numActiveTasks
        return 0, 0


def _aside(call: Callable[[], Result]) -> Future[Result]:
    """Talks to the JVM off the main thread: Ctrl-C in mid-sentence would leave the connection broken."""
    future = Future[Result]()

    def work() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future

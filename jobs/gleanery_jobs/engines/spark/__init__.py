"""The engine for a cluster, or for Spark on one machine.

Units are small references, so they travel as an RDD of pickles: that starts faster than a DataFrame,
and the executors need no pandas.
"""

import logging
import os
import pickle
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from gleanery.errors import GleaneryError, KeysExpired, UsageError
from gleanery_jobs.engines import Blocks, Result, Unit, no_progress
from gleanery_jobs.engines.spark.environment import for_executors
from gleanery_jobs.engines.spark.launch import spark_environment
from gleanery_jobs.engines.spark.master import Master
from gleanery_jobs.engines.spark.session import Session, cause_of, is_submitted, submitted_master
from gleanery_jobs.engines.spark.task import (
    EQUIP_EXECUTORS,
    ExecutorTask,
    as_unit,
    gathered,
    keyed,
    unless_expired,
)

if TYPE_CHECKING:
    from pyspark import RDD, SparkContext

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
        """The keys that a job carries may expire. The units that are left then form a job with new ones."""
        results: dict[int, Result] = {}
        is_first = True
        while left := [number for number in range(len(units)) if number not in results]:
            job, before = self._job(len(left)), len(results)
            plan = partial(job.mapped, partial(unless_expired, function), [units[number] for number in left])
            found = job.results(plan, lambda done: progress(len(results) + done))
            results.update(
                pair for pair in zip(left, found, strict=True) if not isinstance(pair[1], KeysExpired)
            )
            progress(len(results))
            if len(results) == before and not is_first:
                raise found[0]
            is_first = False
        return [results[number] for number in range(len(units))]

    def shuffle(
        self,
        split: Callable[[Unit], Mapping[int, bytes]],
        units: Sequence[Unit],
        groups: int,
        gather: Callable[[int, Blocks], Result],
    ) -> list[Result]:
        """Starts again with new keys if those that it carries expire."""

        def shuffled(job: "_Job") -> "RDD[bytes]":
            blocks = job.mapped(partial(keyed, split), list(enumerate(units))).flatMap(pickle.loads)
            grouped = blocks.partitionBy(groups, int).mapPartitionsWithIndex(as_unit)
            return grouped.mapPartitions(job.task(partial(gathered, gather)))

        def attempt() -> list[Result]:
            job = self._job(groups)
            return job.results(partial(shuffled, job), no_progress)

        with suppress(KeysExpired):
            return attempt()
        return attempt()

    def close(self) -> None:
        self._session.stop()

    def _context(self) -> "SparkContext":
        return _aside(self._session.start).result()

    def _job(self, results: int) -> "_Job":
        context = self._context()
        return _Job(context, {} if self.master.is_local else for_executors(context.environment), results)


class _Job:
    def __init__(self, context: "SparkContext", environment: dict[str, str | None], results: int) -> None:
        from pyspark.accumulators import AddingAccumulatorParam

        self._context, self._environment, self._results = context, environment, results
        self._group = uuid4().hex
        self._errors = context.accumulator(list[bytes](), AddingAccumulatorParam(list[bytes]()))

    def task(self, function: Callable[[Unit], object]) -> ExecutorTask:
        return ExecutorTask(pickle.dumps(function), self._errors, self._environment)

    def mapped(self, function: Callable[[Unit], object], units: Sequence[Unit]) -> "RDD[bytes]":
        tasks = max(min(len(units), _MOST_TASKS), 1)
        return self._context.parallelize(map(pickle.dumps, units), tasks).mapPartitions(self.task(function))

    def results(self, plan: Callable[[], "RDD[bytes]"], progress: Callable[[int], None]) -> list[Any]:
        try:
            return list(map(pickle.loads, self._wait(_aside(lambda: self._collect(plan)), progress)))
        except BaseException:
            wait([_aside(lambda: self._context.cancelJobGroup(self._group))], timeout=2)
            raise

    def _wait(self, running: Future[list[bytes]], progress: Callable[[int], None]) -> list[bytes]:
        patient_until = time.monotonic() + _PATIENCE_SECONDS
        while not wait([running], timeout=1).done and not self._errors.value:
            done, active = _aside(self._count_tasks).result()
            progress(done * self._results // min(self._results, _MOST_TASKS))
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
        if len(running.result()) != self._results:
            raise GleaneryError("A unit failed, and Spark lost its error. Run again.")
        return running.result()

    def _collect(self, plan: Callable[[], "RDD[bytes]"]) -> list[bytes]:
        self._context.setJobGroup(self._group, f"{self._results} units", interruptOnCancel=True)
        return plan().collect()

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

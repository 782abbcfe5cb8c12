"""The tasks of a harvest's DAG."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from importlib.metadata import distributions
from typing import TYPE_CHECKING, Any

from airflow.providers.apache.spark.operators.spark_submit import SparkSubmitOperator
from airflow.sdk import BaseHook, BaseOperator
from airflow.sdk.exceptions import (
    AirflowException,
    AirflowFailException,
    AirflowNotFoundException,
    AirflowSkipException,
)

from gleanery.errors import GleaneryError, HeldBack, UsageError
from gleanery_jobs.dags.assets import assets_of
from gleanery_jobs.dags.days import day_of
from gleanery_jobs.dags.secrets import mask, revealed
from gleanery_jobs.engines.spark.launch import JOB, LEAN_JVM, spark_environment
from gleanery_jobs.harvest_file import load_harvest
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import CRAWL, INGEST, stages_of

if TYPE_CHECKING:
    from gleanery.lake.runs import Event

_TOGETHER = "ran_together"
_KUBERNETES = "apache-airflow-providers-cncf-kubernetes"


class StageOperator(SparkSubmitOperator):
    """Submits the stage that its `task_id` names. Its row in `runs` has the last word on how that went."""

    # Airflow stores templated fields in clear, with the DAG and again with each run.
    template_fields = tuple(
        name for name in SparkSubmitOperator.template_fields if name not in ("env_vars", "conf")
    )

    def __init__(
        self, *, path: str, read_once: bool = False, conn_id: str = "spark_default", **options: Any
    ) -> None:
        super().__init__(conn_id=conn_id, **options)
        self.path, self.read_once = path, read_once
        self._variables: dict[str, str] = {}

    def execute(self, context: Any) -> dict[str, int]:  # type: ignore[override]
        try:
            # Not through the operator, which on YARN and Kubernetes would log them and show them in Spark.
            self._variables, self.env_vars = revealed(self, self.env_vars or {}, context), None
            self.conf = revealed(self, self.conf or {}, context)
            with (
                _environment(self._variables),
                _environment({"PYSPARK_DRIVER_PYTHON": sys.executable, **spark_environment()}),
            ):
                return self._run(load_harvest(self.path), context)
        except (UsageError, HeldBack) as error:
            raise AirflowFailException(str(error)) from None

    def _run(self, harvest: Harvest, context: Any) -> dict[str, int]:
        day, is_past = day_of(context["dag_run"], harvest.schedule)
        if is_past and self.task_id == "crawl":
            raise AirflowSkipException(f"{day} is read from its archives: a past day is never crawled.")
        is_whole_collection = harvest.date == "captured" and not is_past
        days = ["--from", str(day), "--to", str(day)] if is_past else ["--date", str(day)]
        words = ["backfill" if is_past else "run", self.path, *([] if is_whole_collection else days)]
        words += ["--force"] * bool(context["params"].get("force"))
        if self.read_once and self._ran_together(harvest, words, context):
            return {} if is_whole_collection else self._report(harvest, day, context)
        words += ["--stages", self.task_id]
        if is_whole_collection:
            self._submit(words, context)
            return {}
        before = self._newest(harvest, day)
        try:
            self._submit(words, context)
        except _JobFailed:
            event = self._newest(harvest, day)
            if event is None or event == before or not event.is_published:
                raise
            self.log.warning("spark-submit failed, but only after the stage had finished")
        return self._report(harvest, day, context)

    def _ran_together(self, harvest: Harvest, words: list[str], context: Any) -> bool:
        """Ingest's job runs the later stages too. If one does not end well, each task submits its own."""
        task = context["ti"]
        if self.task_id != INGEST.name:
            # A task that was cleared is meant to run again.
            is_first = self.task_id != CRAWL.name and task.try_number == 1
            return is_first and self.task_id in (task.xcom_pull(INGEST.name, key=_TOGETHER) or ())
        names = [name for name in stages_of(harvest) if name != CRAWL.name]
        try:
            self._submit([*words, "--stages", ",".join(names)], context)
        except GleaneryError as error:
            self.log.warning("Each stage now runs alone, since not all ended well: %s", error)
            return False
        task.xcom_push(_TOGETHER, names)
        return True

    def _submit(self, words: list[str], context: Any) -> None:
        # Set only now, so that no path is taken for a template.
        self.application, self.application_args, self._hook = str(JOB), words, None
        lean = {"spark.driver.defaultJavaOptions": LEAN_JVM} if self._master().startswith("local") else {}
        self.conf = {"spark.log.level": "WARN", **lean, **(self.conf or {})}
        try:
            super().execute(context)
        except AirflowException as error:
            if not (status := re.search(r"Error code is: (-?\d+)", str(error))):
                raise
            said = re.search(r"^gleanery: (.*)", str(error), re.M)
            cause = said[1] if said else f"spark-submit ended with status {status[1]}; its log is above."
            final = {error.exit_status: error for error in (UsageError, HeldBack)}
            raise final.get(int(status[1]), _JobFailed)(cause) from None

    def _get_hook(self) -> Any:
        mask(hook := super()._get_hook(), [*self._variables.items(), *(self.conf or {}).items()])
        return hook

    def _report(self, harvest: Harvest, day: date, context: Any) -> dict[str, int]:
        event = self._newest(harvest, day)
        if event is None or not event.is_published:
            if self.task_id == "crawl":
                raise AirflowSkipException(f"The crawl has gone beyond {day}, so nothing was fetched.")
            raise _JobFailed(
                f"The job ended, but `runs` does not say that {self.task_id} finished for {day}."
            )
        if event.state == "held":
            raise HeldBack(event.detail)
        for table, rows in event.row_counts.items():
            self.log.info("%s %s: %d rows", day, table, rows)
        for table, asset in assets_of(harvest, stages_of(harvest)[self.task_id]).items():
            rows = event.row_counts.get(table, 0)
            context["outlet_events"][asset].extra = {"harvest": harvest.name, "day": str(day), "rows": rows}
        return event.row_counts

    def _master(self) -> str:
        try:
            connection = BaseHook.get_connection(self._conn_id)
        except AirflowNotFoundException:
            raise UsageError(
                f"Airflow has no connection {self._conn_id}. Add one of type spark, whose host is "
                "the master: local[4], spark://HOST:7077, k8s://https://HOST:PORT or yarn."
            ) from None
        if "k8s" in f"{connection.conn_type} {connection.host}" and not any(distributions(name=_KUBERNETES)):
            raise UsageError(
                f"Airflow's Spark provider needs {_KUBERNETES} for the master of {self._conn_id}. "
                "Install gleanery with its `kubernetes` extra."
            )
        return connection.host or ""

    def _newest(self, harvest: Harvest, day: date) -> "Event | None":
        from gleanery.lake import Lake, reloading
        from gleanery.lake.runs import Journal
        from gleanery.storage import buckets

        with buckets.using(harvest.buckets):
            return reloading(Journal(Lake(harvest.lake), harvest.name, day, self.task_id).newest)


class CompleteOperator(BaseOperator):
    """Follows every stage, and tells the assets that they all fill that the day is whole."""

    def __init__(self, *, harvest: str, **options: Any) -> None:
        super().__init__(**options)
        self.harvest = harvest

    def execute(self, context: Any) -> None:
        for asset in self.outlets:
            context["outlet_events"][asset].extra = {
                "harvest": self.harvest,
                "day": str(day_of(context["dag_run"]).date),
            }


class BrokenHarvestOperator(BaseOperator):
    def __init__(self, *, complaint: str, **options: Any) -> None:
        super().__init__(**options)
        self.complaint = complaint

    def execute(self, context: Any) -> None:
        raise AirflowFailException(self.complaint)


class _JobFailed(GleaneryError):
    """Another try may succeed."""


@contextmanager
def _environment(variables: Mapping[str, object]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update({name: str(value) for name, value in variables.items()})
    try:
        yield
    finally:
        for name in set(variables) - set(before):
            os.environ.pop(name, None)
        os.environ.update(before)

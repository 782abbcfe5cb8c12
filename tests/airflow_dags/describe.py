"""Prints, as JSON, what Airflow makes of the project's DAG file."""

import json
import runpy
import sys
from datetime import datetime
from types import SimpleNamespace

from airflow.sdk import DAG

from gleanery_jobs.dags.days import day_of


def of_task(task):
    return {
        "after": sorted(task.upstream_task_ids),
        "kinds": [kind.__name__ for kind in type(task).__mro__],
        "assets": [asset.uri for asset in task.outlets],
        "retries": task.retries,
        "has_time_limit": bool(task.execution_timeout),
        "pool": task.pool,
    }


def of_dag(dag):
    return {
        "tags": sorted(dag.tags),
        "description": dag.description,
        "cron": getattr(dag.timetable, "expression", None),
        "tasks": {task.task_id: of_task(task) for task in dag.tasks},
    }


def of_run(kind, logical, due, began, schedule="@daily"):
    moments = (logical, due, began)
    logical_date, run_after, start_date = (moment and datetime.fromisoformat(moment) for moment in moments)
    run = SimpleNamespace(
        run_type=kind, logical_date=logical_date, run_after=run_after, start_date=start_date
    )
    return [str(day_of(run, schedule).date), day_of(run, schedule).is_past]


dags = {name: of_dag(dag) for name, dag in runpy.run_path(sys.argv[1]).items() if isinstance(dag, DAG)}
days = [of_run(*run) for run in json.loads(sys.argv[2])]
print(json.dumps({"dags": dags, "days": days, "modules": list(sys.modules)}))

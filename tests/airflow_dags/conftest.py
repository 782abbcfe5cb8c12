"""Airflow is only ever imported in other processes: it reads its settings, and writes files, on import."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support import ROOT


class Airflow:
    """An Airflow home with the project's DAG file, and Spark on this machine."""

    def __init__(self, home):
        self.home, self.harvests = home, home / "my harvests"
        self.harvests.mkdir()
        self.environment = {name: value for name, value in os.environ.items() if "AIRFLOW" not in name} | {
            "AIRFLOW_HOME": str(home),
            "AIRFLOW__CORE__DAGS_FOLDER": str(ROOT / "dags"),
            "AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT": "600",
            "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
            "AIRFLOW__GLEANERY__HARVESTS": str(self.harvests),
            "AIRFLOW_CONN_SPARK_DEFAULT": json.dumps({"conn_type": "spark", "host": "local[1]"}),
        }

    def python(self, *words):
        command = [sys.executable, *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=900)

    def run(self, name, *words):
        """Each task's state, and the log. No task has been tried twice."""
        done = self.python("-m", "airflow", "dags", "test", f"gleanery_{name}", *words)
        tasks = self.query("select task_id, state, try_number from task_instance")
        assert tasks, done.stdout + done.stderr
        assert max(tries for _, _, tries in tasks) == 1
        return {task: state for task, state, _ in tasks}, done.stdout + done.stderr

    def query(self, query):
        with closing(sqlite3.connect(self.home / "airflow.db")) as database:
            return database.execute(query).fetchall()


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    empty = Airflow(tmp_path_factory.mktemp("airflow"))
    empty.python("-m", "airflow", "db", "migrate").check_returncode()
    return empty.home


@pytest.fixture
def airflow(database, tmp_path):
    for file in database.glob("airflow.db*"):
        shutil.copy(file, tmp_path)
    return Airflow(tmp_path)


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    """Parsing needs no database."""
    return Airflow(tmp_path_factory.mktemp("parser"))

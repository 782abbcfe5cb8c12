"""Airflow on loopback, with SQLite. `airflow standalone` would serve logs on every interface."""

import json
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote

from loopback_http import ask, peek
from processes import Processes, StackError, free_ports, own_environment

USER = "admin"
_POOL = "gleanery"
_DAGS = Path(__file__).resolve().parents[1] / "dags"
_AIRFLOW = (sys.executable, "-m", "airflow")
_RUN_SECONDS = 1800


class Api:
    def __init__(self, url: str, password: str) -> None:
        self._url = f"{url}/api/v2"
        self._token = ask(f"{url}/auth/token", {"username": USER, "password": password})["access_token"]

    def get(self, path: str) -> Any:
        return peek(f"{self._url}/{path}", self._token)

    def send(self, method: str, path: str, body: object) -> Any:
        return ask(f"{self._url}/{path}", body, method, self._token)


class Airflow:
    api: Api

    def __init__(self, processes: Processes, secret: str, master: str, slots: int) -> None:
        self._processes, self._secret, self._slots = processes, secret, slots
        self._home, port = processes.folder / "airflow", free_ports(8080)[0]
        self.url = f"http://127.0.0.1:{port}"
        settings = {
            "API__BASE_URL": self.url,
            "API__HOST": "127.0.0.1",
            "API__PORT": port,
            "CORE__DAGS_FOLDER": _DAGS,
            "CORE__LOAD_EXAMPLES": False,
            "CORE__PARALLELISM": slots + 1,
            "CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": self._home / "passwords.json",
            "CORE__SIMPLE_AUTH_MANAGER_USERS": f"{USER}:admin",
            # On a busy laptop the defaults of 30 s and 5 s are too short.
            "CORE__DAGBAG_IMPORT_TIMEOUT": 180,
            "DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT": 200,
            "WORKERS__EXECUTION_API_TIMEOUT": 60,
            "GLEANERY__HARVESTS": processes.folder / "harvests",
            "GLEANERY__POOL": _POOL,
        }
        self.variables = {f"AIRFLOW__{name}": str(value) for name, value in settings.items()} | {
            "AIRFLOW_HOME": str(self._home),
            "AIRFLOW_CONN_SPARK_DEFAULT": json.dumps({"conn_type": "spark", "host": master}),
        }

    def start(self, variables: Mapping[str, str]) -> None:
        """Tasks get `variables`."""
        environment = own_environment() | dict(variables) | self.variables
        self._home.mkdir(exist_ok=True)
        (self._home / "passwords.json").write_text(json.dumps({USER: self._secret}))
        log = self._processes.log("airflow-database")
        with log.open("wb") as said:
            if subprocess.call([*_AIRFLOW, "db", "migrate"], env=environment, stdout=said, stderr=said):
                raise StackError(f"Airflow could not make its database. See {log}.")
        self._processes.start("airflow-api", [*_AIRFLOW, "api-server"], environment)
        self._processes.wait_until("Airflow", lambda: peek(f"{self.url}/api/v2/monitor/health"))
        self._processes.start("airflow-dags", [*_AIRFLOW, "dag-processor"], environment)
        self._processes.start("airflow-scheduler", [*_AIRFLOW, "scheduler", "--skip-serve-logs"], environment)
        self.api = Api(self.url, self._secret)
        if not self.api.get(f"pools/{_POOL}"):
            self.api.send("POST", "pools", {"name": _POOL, "slots": self._slots})

    def run(self, dag: str) -> None:
        """Triggers the DAG, and prints each task as it ends."""
        self._processes.wait_until(f"the DAG {dag}", lambda: self._unpause(dag))
        run_id = self.api.send("POST", f"dags/{dag}/dagRuns", {"logical_date": None})["dag_run_id"]
        run, told = f"dags/{dag}/dagRuns/{quote(run_id)}", set()

        def has_ended() -> bool:
            state = self.api.get(run).get("state")
            for task in self.api.get(f"{run}/taskInstances").get("task_instances", ()):
                name, its_state = task["task_id"], task["state"]
                if its_state in ("failed", "up_for_retry"):
                    raise StackError(f"The task {name} failed. See {self.url}/dags/{dag}.")
                if its_state in ("success", "skipped") and name not in told:
                    print(f"  {name:<9}{its_state} in {task['duration'] or 0:.0f} s", flush=True)
                    told.add(name)
            if state == "failed":
                raise StackError(f"The run failed. See {self.url}/dags/{dag}.")
            return bool(state == "success")

        self._processes.wait_until(f"the run of {dag}", has_ended, _RUN_SECONDS)

    def _unpause(self, dag: str) -> bool:
        with suppress(HTTPError):
            return not self.api.send("PATCH", f"dags/{dag}", {"is_paused": False})["is_stale"]
        return False

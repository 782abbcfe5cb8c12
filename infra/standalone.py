"""A standalone Spark cluster on loopback: a master, and two workers of one core each."""

import sys
from collections.abc import Sequence

from gleanery_jobs.engines.spark.launch import LEAN_JVM, spark_environment
from loopback_http import peek
from processes import Processes, free_ports, own_environment

WORKERS = 2


class Standalone:
    def __init__(self, processes: Processes) -> None:
        self._processes = processes
        self._port, self._pages = free_ports(7077)[0], free_ports(8090, count=1 + WORKERS)
        self.master = f"spark://127.0.0.1:{self._port}"
        self.url = f"http://127.0.0.1:{self._pages[0]}"
        self._folder = processes.folder / "spark"
        self.variables = {"SPARK_CONF_DIR": str(self._folder), "SPARK_LOCAL_IP": "127.0.0.1"}

    def start(self, cores_a_job: int, worker_prefix: Sequence[object] = ()) -> None:
        """`worker_prefix` is a command through which each worker is started."""
        settings = {
            "spark.master.rest.enabled": "false",
            "spark.cores.max": cores_a_job,
            "spark.driver.defaultJavaOptions": LEAN_JVM,
            "spark.executor.defaultJavaOptions": LEAN_JVM,
            "spark.worker.cleanup.enabled": "true",
            "spark.worker.cleanup.appDataTtl": 3600,
        }
        self._folder.mkdir(exist_ok=True)
        lines = (f"{key} {value}\n" for key, value in settings.items())
        (self._folder / "spark-defaults.conf").write_text("".join(lines))
        spark = spark_environment()
        own = {"SPARK_DAEMON_JAVA_OPTS": LEAN_JVM, "PYSPARK_PYTHON": sys.executable}
        environment = own_environment() | spark | self.variables | own
        launch, host = f"{spark['SPARK_HOME']}/bin/spark-class", ("--host", "127.0.0.1")
        master = ("org.apache.spark.deploy.master.Master", *host, "--port", self._port)
        self._processes.start("spark-master", [launch, *master, "--webui-port", self._pages[0]], environment)
        # A worker that finds no master waits for up to 15 s before it asks again.
        self._processes.wait_until("the Spark master", lambda: self.status().get("status") == "ALIVE")
        for number, page in enumerate(self._pages[1:], 1):
            worker = ("org.apache.spark.deploy.worker.Worker", *host, "--cores", 1, "--memory", "2g")
            places = ("--webui-port", page, "--work-dir", self._folder / f"worker-{number}", self.master)
            self._processes.start(
                f"spark-worker-{number}", [*worker_prefix, launch, *worker, *places], environment
            )

    def wait(self) -> None:
        self._processes.wait_until("Spark's workers", lambda: self.status().get("aliveworkers") == WORKERS)

    def status(self) -> dict[str, object]:
        return dict(peek(f"{self.url}/json/"))

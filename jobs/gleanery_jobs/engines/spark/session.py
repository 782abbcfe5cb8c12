"""Start and stop Spark: a JVM of our own, or the one of `spark-submit`."""

import logging
import os
import socket
import subprocess
import sys
import tempfile
import threading
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gleanery.errors import GleaneryError
from gleanery_jobs.engines.spark.launch import LEAN_JVM
from gleanery_jobs.engines.spark.master import Master
from gleanery_jobs.engines.spark.packing import CODE, write_code

if TYPE_CHECKING:
    from pyspark import SparkConf, SparkContext

_STOP_SECONDS = 5
_DEFAULTS = {
    # Each Python process is one worker; threads inside it would only compete with the others.
    "spark.executorEnv.OMP_NUM_THREADS": "1",
    "spark.executorEnv.OPENBLAS_NUM_THREADS": "1",
    "spark.ui.showConsoleProgress": "false",
    # The default, 15 s, is too short for a Python worker to connect on a busy machine.
    "spark.python.authenticate.socketTimeout": "120s",
}
_ON_LOOPBACK = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
}


def is_submitted() -> bool:
    return "PYSPARK_GATEWAY_PORT" in os.environ


def submitted_master() -> Master:
    from pyspark import SparkConf, SparkContext

    SparkContext._ensure_initialized()
    return Master.parse(SparkConf().get("spark.master") or "local[*]")


class Session:
    """Call `start` off the main thread, so that PySpark leaves Ctrl-C alone."""

    def __init__(self, master: Master) -> None:
        self._master = master
        self._folder = tempfile.TemporaryDirectory(prefix="gleanery-spark-")
        self._log = Path(self._folder.name, "log")
        self._launching = threading.Lock()
        self._is_stopped = False
        self._jvm: subprocess.Popen[bytes] | None = None
        self._context: SparkContext | None = None

    def start(self) -> "SparkContext":
        if self._context is None:
            self._master.check_reachable()
            logging.getLogger("py4j").setLevel(logging.CRITICAL)
            warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
            try:
                with self._launching:
                    if self._is_stopped:
                        raise GleaneryError("The run was stopped.")
                    if not is_submitted() and self._jvm is None:
                        self._launch()
                self._context = self._new_context()
            except GleaneryError:
                raise
            except Exception as error:
                said = self._last_complaint() or cause_of(error)
                raise GleaneryError(f"Spark did not start: {said}. Check its settings.") from error
        return self._context

    def stop(self) -> None:
        """From any thread. It ends the jobs in progress, and a start."""
        with self._launching:
            self._is_stopped = True
        if self._jvm and self._jvm.stdin:
            # The JVM takes this as the order to shut down, as it does when we are killed.
            self._jvm.stdin.close()
            try:
                self._jvm.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._jvm.kill()
                self._jvm.wait()
        elif self._context:
            self._context.stop()
        self._folder.cleanup()

    def _launch(self) -> None:
        from pyspark import SparkConf, SparkContext
        from pyspark.java_gateway import launch_gateway

        conf = SparkConf(loadDefaults=False).setMaster(self._master.url)
        if self._master.is_on_loopback:
            os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        if self._master.is_local:
            conf.set("spark.driver.defaultJavaOptions", LEAN_JVM)
        with self._log.open("wb") as log:
            gateway: Any = launch_gateway(conf, {"stdout": log, "stderr": log})  # type: ignore[no-untyped-call]
        self._jvm = gateway.proc
        SparkContext._ensure_initialized(gateway=gateway)

    def _new_context(self) -> "SparkContext":
        from pyspark import SparkConf, SparkContext

        conf = SparkConf().setMaster(self._master.url)
        if conf.get("spark.app.name") == "pyspark-shell":
            conf.setAppName("gleanery")
        for key, value in (_DEFAULTS | (_ON_LOOPBACK if self._master.is_on_loopback else {})).items():
            conf.setIfMissing(key, value)
        if self._master.url.startswith("k8s://") and "KUBERNETES_SERVICE_HOST" in os.environ:
            # Spark would announce the pod's name, which other pods cannot resolve.
            address = os.environ.get("SPARK_LOCAL_IP") or socket.gethostbyname(socket.gethostname())
            conf.setIfMissing("spark.driver.host", address)
        context = SparkContext(conf=conf)
        # It would print a traceback when the JVM hangs up.
        context._accumulatorServer.handle_error = lambda *details: None  # type: ignore[method-assign]
        context.pythonExec = self._python(conf)
        if not self._master.is_local and "gleanery" not in _names(conf.get("spark.submit.pyFiles") or ""):
            # So the executors run the driver's release, whichever they have installed.
            context.addPyFile(str(write_code(Path(self._folder.name, CODE))))
        return context

    def _python(self, conf: "SparkConf") -> str:
        named = conf.get("spark.pyspark.python") or os.environ.get("PYSPARK_PYTHON")
        return named if named and not self._master.is_local else sys.executable

    def _last_complaint(self) -> str | None:
        lines = self._log.read_text(errors="replace").splitlines() if self._log.exists() else []
        said = [line for line in lines if not line[:1].isspace() and ("Exception" in line or "Error" in line)]
        return said[0][:500].rstrip(".") if said else None


def cause_of(error: BaseException) -> str:
    """The line that matters in a Java stack trace, which may hold a Python one."""
    lines = [line for line in str(error).splitlines() if line and not line[0].isspace()]
    inner = [line.removeprefix("Caused by: ") for line in lines if line.startswith("Caused by: ")]
    python = [line for line in lines if line.partition(":")[0].endswith("Error")]
    return (python or inner or lines[1:2] or lines or [type(error).__name__])[0][:500].strip(": .")


def _names(files: str) -> str:
    return " ".join(map(os.path.basename, files.split(",")))

"""What a command costs, with every process that it starts. For Linux."""

import ctypes
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_PR_SET_CHILD_SUBREAPER = 36


class Cost(NamedTuple):
    cpu_seconds: float
    seconds: float
    driver_megabytes: int
    worker_megabytes: int
    """The peak of any child of the driver, together with its own children."""


def cost_of(*words):
    # Orphans come to this process, so that their CPU time is counted too.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    cpu, began = _cpu_of_children(), time.monotonic()
    with tempfile.TemporaryFile("w+") as said:
        driver = psutil.Popen(list(map(str, words)), stdout=said, stderr=said)
        sampled, *peaks = _watch(driver)
        if driver.returncode:
            said.seek(0)
            raise SystemExit(f"{words} failed:\n{said.read()}")
    seconds = time.monotonic() - began
    with suppress(ChildProcessError):
        while True:
            os.wait()
    # Nobody waits for Spark's Python workers, so only the samples have their time.
    return Cost(max(_cpu_of_children() - cpu, sampled), seconds, *peaks)


def peer_python(home, packages):
    """The Python of a new environment that has these packages."""
    uv = shutil.which("uv") or Path(__file__).parents[2] / ".tools/uv/bin/uv"
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, home], check=True)
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", home, *packages.split()],
        check=True,
    )
    return home / "bin/python"


def _watch(driver):
    driver_peak = worker_peak = 0
    cpu = {}
    while driver.poll() is None:
        with suppress(psutil.Error):
            driver_peak = max(driver_peak, driver.memory_info().rss)
            cpu[driver] = sum(driver.cpu_times()[:2])
            for worker in driver.children():
                family = (worker, *worker.children(recursive=True))
                worker_peak = max(worker_peak, sum(member.memory_info().rss for member in family))
                cpu |= {member: sum(member.cpu_times()[:2]) for member in family}
        time.sleep(0.2)
    return sum(cpu.values()), driver_peak >> 20, worker_peak >> 20


def _cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

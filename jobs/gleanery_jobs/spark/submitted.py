"""The `gleanery` command as a child of `spark-submit`."""

import os
import signal
import sys
import threading
import time

from gleanery_jobs import cli


def main() -> None:
    words = sys.argv[1:]
    if {"run", "backfill"} & set(words[:2]) and not any(word.startswith("--engine") for word in words):
        sys.argv += ["--engine", "spark"]
    threading.Thread(target=_follow, args=(os.getppid(),), daemon=True).start()
    cli.main()


def _follow(parent: int) -> None:
    """Airflow stops a task by killing the JVM. Left alone, we would crawl on, and keep our leases."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)

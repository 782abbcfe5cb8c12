"""What the tests of Spark share. Workers import the functions here, so they need `tests/` on their path."""

import os
import signal
import subprocess
import time
from pathlib import Path

from gleanery.errors import KeysExpired, UsageError
from gleanery_jobs.engines.spark.launch import spark_environment


def spark_submit(*words, status=0, env=None, **options):
    """Its output and its errors, as one text."""
    done = subprocess.run(
        ["spark-submit", "--conf", "spark.log.level=WARN", *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | spark_environment() | (env or {}),
        timeout=900,
        **options,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def refuse_first(number):
    if number == 0:
        raise UsageError("The first is wrong.")
    time.sleep(3600)


def with_keys(folder, unit):
    """The file `key` holds the key that is good. The unit 3 ends it once, and 9 outlasts every key."""
    if (unit == 3 and not (folder / "ended").exists()) or unit == 9:
        (folder / "ended").touch()
        (folder / "key").write_text(str(time.time()))
    if os.environ["CARRIED_KEY"] != (folder / "key").read_text():
        raise KeysExpired("They have expired.")
    (folder / f"done {unit}").touch(exist_ok=False)
    return unit


def die(unit):
    os.kill(os.getpid(), signal.SIGKILL)


def then_kill_executor_once(note, function, page):
    """Kills the JVM that this process descends from, and notes so."""
    rows = function(page)
    if not note.exists():
        note.touch()
        pid = os.getpid()
        while Path(f"/proc/{pid}/comm").read_text().strip() != "java":
            pid = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])
        os.kill(pid, signal.SIGKILL)
        time.sleep(60)
    return rows

"""Real parts for tests: the command, archives, a web server, an S3 server."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "gleanery_jobs"]


def gleanery(*words, status=0, env=None, **options):
    """Runs the real command, and checks its exit status unless `status` is None."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        timeout=900,
        **options,
    )
    assert status in (None, done.returncode), f"exit status {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def jsonl(*words, **options):
    return [json.loads(line) for line in gleanery(*words, "--format", "jsonl", **options).stdout.splitlines()]


def sql(lake, query):
    """Rows as tuples, from the database behind `gleanery sql`."""
    from gleanery.lake import Lake
    from gleanery.lake.sql import Database

    with Database(Lake.existing(lake)) as database:
        return list(zip(*(column.to_pylist() for column in database.query(query).columns), strict=True))


def contents(lake, without=("runs",)):
    """Every table's rows, in a form that compares equal between lakes."""
    from gleanery.lake import Lake
    from gleanery.lake.datasets import dataset

    lake = Lake.existing(lake)
    tables = {
        name: dataset(lake, name).to_table().to_pylist() for name in lake.table_names() if name not in without
    }
    return {name: sorted(rows, key=repr) for name, rows in tables.items()}


def needs(program):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    if not (found := shutil.which(program)):
        _cannot_run(f"{program} is not installed")
    return found


def needs_file(path):
    """As `needs`, for a file of a system package."""
    if not path.exists():
        _cannot_run(f"{path} is not installed")


def own_mounts():
    """The words before a command that may mount what no other process sees."""
    words = [needs("unshare"), "--user", "--map-root-user", "--mount"]
    if subprocess.call([*words, "true"]):
        _cannot_run("user namespaces are turned off")
    return words


def _cannot_run(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result

"""`make stack`, and then three days of a harvest through its scheduler, Spark cluster and S3."""

import ipaddress
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from gleanery import storage
from loopback_http import ask
from processes import Processes
from scheduler import Api
from support import EXAMPLES, ROOT, needs, sql, warcs

pytestmark = pytest.mark.slow

LAKE = "s3://gleanery/lake"
HARVEST = """name: rail
lake: s3://gleanery/rail
schedule: "{due.minute} {due.hour} * * *"
archives: s3://gleanery/dumps/{{date}}/*.warc.gz
steps:
  - {{function: "words.py:count_words", reads: articles, table: words}}
"""


class Stack:
    def __init__(self, folder):
        self.folder, self.processes = folder, Processes(folder)

    def command(self, action):
        words = [sys.executable, ROOT / "infra/stack.py", action, "--state", self.folder]
        return subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def variables(self):
        lines = map(shlex.split, (self.folder / "env").read_text().splitlines())
        return dict(words[1].split("=", 1) for words in lines if words[0] == "export" and "$" not in words[1])

    def address(self, name):
        return next(line.split()[1] for line in self.said.splitlines() if line.startswith(f"{name} "))


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    needs("weed")
    stack = Stack(tmp_path_factory.mktemp("stack"))
    try:
        done = stack.command("up")
        assert done.returncode == 0, done.stdout
        stack.said = done.stdout
        with pytest.MonkeyPatch.context() as patch:
            for name, value in stack.variables().items():
                patch.setenv(name, value)
            yield stack
    finally:
        stack.command("down")


def test_the_demo_ran_on_the_cluster_onto_s3(stack, demo):
    assert sql(LAKE, "select distinct engine from runs") == [("spark",)]
    jobs = {job["name"] for job in ask(f"{stack.address('Spark')}/json/")["completedapps"]}
    assert {"gleanery demo crawl", "gleanery demo strip"} <= jobs
    for query in ("title, text from articles", "name, price from records_products", "title, year from books"):
        rows = sorted(sql(LAKE, f"select {query}"), key=repr)
        assert rows
        assert rows == sorted(sql(demo.with_name("lake"), f"select {query}"), key=repr)


def test_three_days_by_schedule_and_by_backfill(stack):
    api = Api(stack.address("Airflow"), (stack.folder / "secret").read_text())
    # Airflow gives a DAG that is switched on within minutes of its time that run.
    due = datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(minutes=1)
    days = [due.date() - timedelta(ago) for ago in (2, 1, 0)]
    for day in days:
        pages = (("daily", f"daily {day}"), (day, f"once {day}"))
        records = (
            warcs.response(f"http://rail.example/{path}", warcs.article(name), f"{day}T00:00:00Z")
            for path, name in pages
        )
        storage.write_bytes(f"s3://gleanery/dumps/{day}/a.warc.gz", b"".join(records))
    shutil.copy(EXAMPLES / "word-counts/words.py", stack.folder / "harvests")
    (stack.folder / "harvests/rail.yaml").write_text(HARVEST.format(due=due))
    stack.processes.wait_until("the DAG", lambda: api.get("dags/gleanery_rail"))
    api.send("PATCH", "dags/gleanery_rail", {"is_paused": False})
    span = ("--from-date", str(days[0]), "--to-date", f"{days[1]}T23:59:59")
    backfill = [sys.executable, "-m", "airflow", "backfill", "create", "--dag-id=gleanery_rail", *span]
    # SQLite refuses it if the scheduler writes at that moment. Airflow then undoes it, for another try.
    for _ in range(5):
        done = subprocess.run(backfill, capture_output=True, text=True)
        if "database is locked" not in done.stderr:
            break
    assert done.returncode == 0, done.stderr

    def ended():
        time.sleep(3)
        runs = api.get("dags/gleanery_rail/dagRuns?order_by=logical_date").get("dag_runs", ())
        return [(run["run_type"], run["state"]) for run in runs if run["state"] in ("success", "failed")]

    stack.processes.wait_until("three runs", lambda: len(ended()) == 3, 2400)
    assert ended() == [("backfill", "success"), ("backfill", "success"), ("scheduled", "success")]
    rail = "s3://gleanery/rail"
    rows = sql(rail, "select harvest_date, title from articles order by all")
    assert rows == [(day, f"{name} {day}") for day in days for name in ("daily", "once")]
    latest = [title for (title,) in sql(rail, "select title from articles_latest order by title")]
    assert latest == [f"daily {days[2]}", *(f"once {day}" for day in days)]
    assert sql(rail, "select count(*) from step_words_latest where count > 100") == [(len(latest),)]
    assert sql(rail, "select engine, count(*) from runs where state = 'done' group by all") == [("spark", 15)]


def test_every_server_is_on_loopback(stack):
    listening = set()
    for process in stack.processes.with_descendants():
        with suppress(psutil.NoSuchProcess):
            listening |= {c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
    assert len(listening) >= 10
    assert [
        at for at in listening if not ipaddress.ip_address(at.ip.removeprefix("::ffff:")).is_loopback
    ] == []


def test_no_log_holds_the_s3_key(stack):
    secret = (stack.folder / "secret").read_bytes()
    logs = [*stack.folder.glob("**/*.log"), *stack.folder.glob("spark/**/stderr")]
    assert any("task_id=strip" in str(log) for log in logs)
    assert [log for log in logs if log.is_file() and secret in log.read_bytes()] == []


def test_it_is_not_started_twice_and_down_leaves_no_process(stack):
    assert "running already" in stack.command("up").stdout
    family = stack.processes.with_descendants()
    assert len(stack.processes.running()) == 8
    assert "Stopped s3" in stack.command("down").stdout
    assert [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE] == []

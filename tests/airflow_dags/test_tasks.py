"""Runs through `airflow dags test`, with real Spark jobs."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from support import EXAMPLES, free_port, gleanery, sql, warcs
from support.web import serving

RAIL = "name: rail\narchives: '{date}.warc.gz'\n"


def crawling(site):
    return f"crawl: {{seeds: ['{site}/'], allow_private: true, delay: 0}}\n"


@pytest.mark.slow
def test_a_past_day_is_read_from_its_archives_and_never_crawled(airflow):
    # A crawl of this site would fail: nothing listens there.
    (airflow.harvests / "rail.yaml").write_text(RAIL + crawling(f"http://127.0.0.1:{free_port()}"))
    warcs.articles(airflow.harvests / "2025-01-04.warc.gz", "eve")
    warcs.articles(airflow.harvests / "2025-01-05.warc.gz", "alp", "dale")
    states, log = airflow.run("rail", "2025-01-05")
    assert states == {"crawl": "skipped"} | dict.fromkeys(
        ("ingest", "classify", "strip", "books", "complete"), "success"
    )
    rows = sql(airflow.harvests / "lake", "select harvest_date::text, title from articles order by 2")
    assert rows == [("2025-01-05", "alp"), ("2025-01-05", "dale")]
    assert "2025-01-05 articles: 2 rows" in log
    events = airflow.query("select uri, e.extra from asset_event e join asset a on a.id = asset_id")
    assert len(events) == len(dict(events))
    extra = dict(events)[(airflow.harvests / "lake/articles").as_uri()]
    assert json.loads(extra) == {"harvest": "rail", "day": "2025-01-05", "rows": 2}


def test_a_wrong_setting_fails_without_retries(airflow):
    (airflow.harvests / "rail.yaml").write_text("name: rail\narchives: nowhere/*.warc.gz\n")
    states, log = airflow.run("rail")
    assert (states["ingest"], states["strip"]) == ("failed", "upstream_failed")
    assert any("AirflowFailException" in line and "nowhere" in line for line in log.splitlines())


@pytest.mark.slow
def test_with_read_once_one_job_runs_all_stages_and_each_task_tells_of_its_own(airflow):
    airflow.environment["AIRFLOW__GLEANERY__READ_ONCE"] = "true"
    (airflow.harvests / "rail.yaml").write_text(RAIL)
    warcs.articles(airflow.harvests / "2025-01-05.warc.gz", "alp", "dale")
    states, log = airflow.run("rail", "2025-01-05")
    assert set(states.values()) == {"success"}
    assert log.count("Spark-Submit cmd") == 1
    assert sql(airflow.harvests / "lake", "select count(distinct run_id) from runs") == [(1,)]
    assert "2025-01-05 articles: 2 rows" in log
    assert airflow.query("select 1 from asset_event where source_task_id = 'strip'")


@pytest.mark.slow
def test_with_read_once_a_fault_fails_its_own_task(airflow):
    airflow.environment["AIRFLOW__GLEANERY__READ_ONCE"] = "true"
    (airflow.harvests / "rail.yaml").write_text(RAIL + "books: {rules: nowhere.yaml}\n")
    warcs.articles(airflow.harvests / "2025-01-05.warc.gz", "alp")
    states, _ = airflow.run("rail", "2025-01-05")
    assert (states["strip"], states["books"]) == ("success", "failed")


@pytest.mark.slow
def test_a_run_of_today_crawls(airflow):
    warcs.write(airflow.home / "site/index.html", warcs.article("alp").encode())
    with serving(airflow.home / "site") as site:
        (airflow.harvests / "rail.yaml").write_text("name: rail\n" + crawling(site))
        before = datetime.now(UTC).date()
        states, _ = airflow.run("rail")
    assert set(states.values()) == {"success"}
    ((day, title),) = sql(airflow.harvests / "lake", "select harvest_date, title from articles")
    assert title == "alp"
    assert before <= day <= datetime.now(UTC).date()


@pytest.mark.slow
def test_held_rows_fail_their_task_without_retries(airflow):
    shutil.copy(EXAMPLES / "shop.json", airflow.harvests)
    (harvest := airflow.harvests / "rail.yaml").write_text(RAIL + "extract: {wrapper: shop.json}\n")
    # Today, since a backfill only warns. The wrapper finds no price on these pages.
    now = datetime.now(UTC)
    warcs.articles(airflow.harvests / f"{now.date()}.warc.gz", *(f"line-{n}" for n in range(40)))
    gleanery("run", harvest, "--date", now.date(), "--stages", "ingest,classify")
    states, log = airflow.run(
        "rail", now.isoformat(), "--mark-success-pattern", "ingest|classify|strip|books"
    )
    assert states["extract"] == "failed"
    assert "gleanery approve" in log
    assert not airflow.query("select 1 from asset_event where source_task_id = 'extract'")


@pytest.mark.slow
def test_a_cluster_that_is_down_is_tried_again(airflow):
    (airflow.home / "dags").mkdir()
    (airflow.home / "dags/own.py").write_text(
        "from gleanery_jobs.dags import harvest_dags  # Airflow DAGs\n"
        "globals().update(harvest_dags(retries=1, retry_delay=1, retry_exponential_backoff=0))\n"
    )
    master = {"conn_type": "spark", "host": f"spark://127.0.0.1:{free_port()}"}
    airflow.environment["AIRFLOW__CORE__DAGS_FOLDER"] = str(airflow.home / "dags")
    airflow.environment["AIRFLOW_CONN_SPARK_DEFAULT"] = json.dumps(master)
    (airflow.harvests / "rail.yaml").write_text(RAIL)
    warcs.articles(airflow.harvests / "2025-01-05.warc.gz", "alp")
    done = airflow.python("-m", "airflow", "dags", "test", "gleanery_rail", "2025-01-05")
    assert "No Spark master answers" in done.stdout + done.stderr
    assert airflow.query("select state, try_number from task_instance where task_id = 'ingest'") == [
        ("failed", 2)
    ]

import json
import shutil
from pathlib import Path

import pytest

from support import EXAMPLES, ROOT

DEMO = (EXAMPLES / "demo.yaml").read_text()
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "wide": lambda text: text.encode("utf-16"),
}
BROKEN = {
    "typo": (b"name: typo\nschedule: '0 3 * * *'\narchivs: in\n", "Did you mean `archives`"),
    "never": (b"name: never\nschedule: '0 0 31 2 *'\narchives: in\n", "names no moment"),
    "twin": (b"name: demo\narchives: in\n", "another harvest file"),
    "tangled": (b"name: [\n", "line"),
    "binary": (bytes(range(256)), "binary.yaml"),
    "empty": (b"", "holds no settings"),
    "scheme": (b"name: scheme\narchives: in\nlake: gs://bucket\n", "gs://"),
}
# A run's kind and logical date, when it was due and began, its schedule; its day, and whether that is past.
RUNS = [
    (("scheduled", "2025-01-05T02:00Z", "2025-01-05T02:00Z", "2025-01-05T02:01Z"), ["2025-01-05", False]),
    (("scheduled", "2025-01-05T23:59Z", "2025-01-05T23:59Z", "2025-01-06T00:01Z"), ["2025-01-05", False]),
    (("scheduled", "2025-01-05T02:00Z", "2025-01-05T02:00Z", "2025-01-07T09:00Z"), ["2025-01-05", True]),
    (
        ("scheduled", "2025-01-05T22:00Z", "2025-01-05T22:00Z", "2025-01-06T03:00Z", "0 22 * * *"),
        ["2025-01-05", False],
    ),
    (
        ("scheduled", "2025-01-05T00:00Z", "2025-01-05T00:00Z", "2025-01-09T03:00Z", "@weekly"),
        ["2025-01-05", False],
    ),
    (
        ("scheduled", "2025-01-05T00:00Z", "2025-01-05T00:00Z", "2025-01-12T03:00Z", "@weekly"),
        ["2025-01-05", True],
    ),
    (("manual", None, "2025-01-05T23:30-05:00", "2025-01-05T23:30-05:00"), ["2025-01-06", False]),
    (("manual", "2025-01-01T00:00Z", "2025-01-05T10:00Z", "2025-01-05T10:00Z"), ["2025-01-01", True]),
    (("asset_triggered", None, "2025-01-05T10:00Z", None), ["2025-01-05", False]),
    (("backfill", "2025-01-05T02:00Z", "2025-01-05T02:00Z", "2025-01-05T09:00Z"), ["2025-01-05", True]),
]


@pytest.fixture(scope="module")
def parsed(parser):
    (parser.harvests / "demo.yaml").write_text(DEMO.replace("./lake", "s3://bucket/lake"))
    for name, save in SAVED.items():
        text = DEMO.replace("./lake", "s3://bucket/lake").replace("name: demo", f"name: {name}")
        (parser.harvests / f"{name}.YML").write_bytes(save(text))
    for name, (content, _) in BROKEN.items():
        (parser.harvests / f"{name}.yaml").write_bytes(content)
    (parser.harvests / "plain.yaml").write_text("name: plain\narchives: in\nlake: thé lake\n")
    shutil.copy(EXAMPLES / "word-counts/words.yaml", parser.harvests)
    parser.environment["AIRFLOW__GLEANERY__POOL"] = "harvests"
    runs = json.dumps([run for run, _ in RUNS])
    done = parser.python(Path(__file__).with_name("describe.py"), ROOT / "dags/harvests.py", runs)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_each_stage_is_a_spark_job_and_three_run_side_by_side(parsed):
    tasks = dict(parsed["dags"]["gleanery_demo"]["tasks"])
    assert tasks.pop("complete")["after"] == ["books", "extract", "senses"]
    assert {name: task["after"] for name, task in tasks.items()} == {
        "crawl": [],
        "ingest": ["crawl"],
        "classify": ["ingest"],
        "strip": ["classify"],
        "extract": ["classify"],
        "books": ["classify"],
        "senses": ["strip"],
    }
    for task in tasks.values():
        assert "SparkSubmitOperator" in task["kinds"]
        assert (task["retries"], task["has_time_limit"], task["pool"]) == (2, True, "harvests")
    assert set(parsed["dags"]["gleanery_plain"]["tasks"]) == {
        "ingest",
        "classify",
        "strip",
        "books",
        "complete",
    }


def test_a_step_is_a_task_though_its_file_is_not_read(parsed):
    task = parsed["dags"]["gleanery_words"]["tasks"]["step_words"]
    assert (task["after"], task["assets"][0].rpartition("/")[2]) == (["strip"], "step_words")


def test_each_table_of_the_demos_lake_is_an_asset_of_one_task(parsed, demo):
    assets = [uri for task in parsed["dags"]["gleanery_demo"]["tasks"].values() for uri in task["assets"]]
    tables = {log.parent.name for log in demo.parent.glob("lake/*/_delta_log")} - {"runs"}
    assert sorted(assets) == sorted(f"s3://bucket/lake/{table}" for table in tables)


@pytest.mark.parametrize("name", SAVED)
def test_a_file_saved_another_way_gives_the_same_dag(parsed, name):
    dag, clean = parsed["dags"][f"gleanery_{name}"], parsed["dags"]["gleanery_demo"]
    assert (dag["cron"], dag["tasks"]) == ("0 2 * * *", clean["tasks"])


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_a_dag_that_says_why(parsed, name):
    (dag,) = [dag for dag in parsed["dags"].values() if f"{name}.yaml" in dag["description"]]
    assert "broken" in dag["tags"]
    assert BROKEN[name][1] in dag["description"]


def test_a_broken_file_keeps_its_schedule(parsed):
    assert parsed["dags"]["gleanery_typo"]["cron"] == "0 3 * * *"


def test_each_kind_of_run_picks_its_day(parsed):
    assert parsed["days"] == [day for _, day in RUNS]


def test_parsing_imports_nothing_heavy(parsed):
    assert not {"pyspark", "sklearn", "scipy", "deltalake", "duckdb", "boto3"} & set(parsed["modules"])

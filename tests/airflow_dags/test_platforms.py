"""Secrets, DAG bundles and Kubernetes."""

import json
import os

import pytest

from support import warcs
from support.files import publishing

RAIL = "name: rail\narchives: '{date}.warc.gz'\n"
ONLY_INGEST = ("2025-01-05", "--mark-success-pattern", "classify|strip|books")


def use_dag_file(airflow, options):
    (airflow.home / "dags").mkdir()
    (airflow.home / "dags/own.py").write_text(
        "import os\nfrom gleanery_jobs.dags import harvest_dags  # Airflow DAGs\n"
        f"globals().update(harvest_dags(retries=0, {options}))\n"
    )
    airflow.environment["AIRFLOW__CORE__DAGS_FOLDER"] = str(airflow.home / "dags")
    (airflow.harvests / "rail.yaml").write_text(RAIL)
    warcs.articles(airflow.harvests / "2025-01-05.warc.gz", "alp")


@pytest.mark.slow
def test_secrets_reach_the_job_and_neither_the_database_nor_the_log(airflow):
    # Prints what it was given, as a careless Spark might.
    (submit := airflow.home / "bin/spark-submit").parent.mkdir()
    submit.write_text(f'#!/bin/sh\necho "$A_PASSWORD $A_TOKEN $*" | tee "{airflow.home}/given"\nexit 2\n')
    submit.chmod(0o755)
    airflow.environment |= {
        "PATH": f"{submit.parent}{os.pathsep}{os.environ['PATH']}",
        "ONE": "hidden{{1",
        "TWO": "hidden-2",
        "AIRFLOW_VAR_THREE": "hidden-3",
    }
    use_dag_file(
        airflow,
        "env_vars={'A_PASSWORD': os.environ['ONE'], 'A_TOKEN': '{{ var.value.three }}'}, "
        "conf={'spark.kubernetes.authenticate.oauthToken': os.environ['TWO'], 'spark.day': '{{ ds }}', "
        "'spark.driver.extraJavaOptions': '-Dpassword=x -Dapi.key=' + os.environ['TWO'] + 'b'}",
    )
    _, log = airflow.run("rail", *ONLY_INGEST)
    given = (airflow.home / "given").read_text()
    assert given.startswith("hidden{{1 hidden-3 ")
    assert "oauthToken=hidden-2" in given
    assert "spark.day=2025-01-05" in log
    assert "hidden" not in log
    assert airflow.query("select 1 from serialized_dag")
    assert not any(b"hidden" in file.read_bytes() for file in airflow.home.glob("airflow.db*"))


def test_a_bundle_brings_its_harvests_and_may_not_hold_the_lake(parser):
    (harvests := parser.home / "copies/git/versions/1a2b/harvests").mkdir(parents=True)
    (harvests / "rail.yaml").write_text(RAIL + "lake: s3://bucket/lake\n")
    (harvests / "lost.yaml").write_text("name: lost\narchives: in\n")
    (dag_file := harvests.with_name("own.py")).write_text(
        "from gleanery_jobs.dags import harvest_dags\n"
        "for dag in harvest_dags().values(): print(dag.dag_id, dag.description)\n"
    )
    del parser.environment["AIRFLOW__GLEANERY__HARVESTS"]
    parser.environment["AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_STORAGE_PATH"] = str(parser.home / "copies")
    rail, lost = parser.python(dag_file).stdout.splitlines()[-2:]
    assert rail.startswith("gleanery_rail The harvest")
    assert lost.startswith("gleanery_lost BROKEN")
    assert "each version would start an empty lake" in lost


@pytest.mark.slow
def test_a_kubernetes_master_is_asked_for_executors(airflow):
    use_dag_file(
        airflow,
        "conf={'spark.kubernetes.namespace': 'harvests', 'spark.kubernetes.container.image': 'gleanery', "
        "'spark.kubernetes.driver.pod.name': 'driver', 'spark.ui.enabled': 'false'}",
    )
    with publishing({}) as api:
        master = {"conn_type": "spark", "host": f"k8s://{api.address}"}
        airflow.environment |= {"AIRFLOW_CONN_SPARK_DEFAULT": json.dumps(master), "KUBECONFIG": os.devnull}
        _, log = airflow.run("rail", *ONLY_INGEST)
    assert any("/namespaces/harvests/pods" in path for _, path, _ in api.requests), log
    assert "Spark did not start" in log

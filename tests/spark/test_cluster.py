"""A standalone cluster whose workers see neither the checkout, nor its libraries, nor the driver's files."""

import shutil
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from gleanery import storage
from gleanery_jobs.engines.spark.launch import JOB
from processes import Processes
from standalone import Standalone
from support import ROOT, contents, gleanery, needs, own_mounts, sql, warcs
from support.faults import REASONS
from support.spark import spark_submit

pytestmark = pytest.mark.slow

# In a mount namespace of its own: shows the libraries $1 at $0/lib, where no Python looks by itself,
# hides the other folders before `--`, but for Spark, and runs the rest.
HIDING = """set -e
mkdir -p "$0/spark" "$0/lib"
mount --bind "$SPARK_HOME" "$0/spark"
mount --bind "$1" "$0/lib"
shift
while [ "$1" != -- ]; do [ ! -d "$1" ] || mount -t tmpfs none "$1"; shift; done
shift
mkdir -p "$SPARK_HOME"
mount --bind "$0/spark" "$SPARK_HOME"
exec "$@"
"""
DAY = ("--date", "2025-01-01")


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """A folder of the driver's alone."""
    return tmp_path_factory.mktemp("driver")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, private):
    needs("java")
    unshare = own_mounts()
    processes = Processes(tmp_path_factory.mktemp("cluster"))
    hidden = (ROOT, sys.prefix, private)
    spark, shared = Standalone(processes), tmp_path_factory.mktemp("shared")
    venv.create(shared / "bare")
    spark.bare_python, spark.libraries = shared / "bare/bin/python", shared / "lib"
    try:
        spark.start(2, [*unshare, "sh", "-c", HIDING, shared, sysconfig.get_path("purelib"), *hidden, "--"])
        spark.wait()
        yield spark
    finally:
        processes.stop()


def submit(cluster, *words, **options):
    """To executors that have the libraries, as on the image. Unpacking them takes long."""
    settings = (
        f"--conf=spark.pyspark.python={cluster.bare_python}",
        f"--conf=spark.pyspark.driver.python={sys.executable}",
        f"--conf=spark.executorEnv.PYTHONPATH={cluster.libraries}",
    )
    return spark_submit("--master", cluster.master, *settings, *words, env=cluster.variables, **options)


def test_the_pack_carries_the_library_wrappers_models_and_steps(cluster, private, replayed, s3):
    demo, _ = replayed
    for archive in demo.parent.glob("lake/archive/**/*.warc.gz"):
        storage.write_bytes(f"{s3}/in/{archive.name}", archive.read_bytes())
    harvest = shutil.copytree(demo.parent, private / "demo") / "on-s3.yaml"
    harvest.write_text(demo.read_text().replace(f"{demo.parent}/lake/archive", f"{s3}/in"))
    gleanery("run", harvest, *DAY, "--lake", f"{s3}/local")
    gleanery("pack", "-o", pack := private / "my pack")
    settings = ("--properties-file", pack / "spark-defaults.conf", "--load-spark-defaults")
    words = (pack / "job.py", "run", harvest, *DAY, "--lake", f"{s3}/cluster")
    spark_submit("--master", cluster.master, *settings, *words, env=cluster.variables)
    assert sql(f"{s3}/cluster", "select distinct engine from runs") == [("spark",)]
    rows = contents(f"{s3}/cluster")
    assert all(rows[table] for table in ("articles", "records_products", "books", "senses", "step_words"))
    assert rows == contents(f"{s3}/local")


def test_a_killed_executor_and_bad_pages_cost_no_other_row(cluster, tmp_path):
    warcs.articles(tmp_path / "in/a.warc.gz", "first", "murder", *REASONS, "last")
    submit(
        cluster, "--py-files", zipped_support(tmp_path), Path(__file__).with_name("faulty_job.py"), tmp_path
    )
    assert (tmp_path / "executor killed").exists()
    assert sql(tmp_path / "lake", "select title from articles") == [("first",), ("murder",), ("last",)]
    assert dict(sql(tmp_path / "lake", "select split_part(url, '/', 4), reason from rejections")) == REASONS


def zipped_support(folder):
    """Without its `__init__`, which needs pytest."""
    with zipfile.ZipFile(folder / "support.zip", "w") as archive:
        archive.writestr("support/__init__.py", "")
        for name in ("days", "faults", "spark"):
            archive.write(ROOT / f"tests/support/{name}.py", f"support/{name}.py")
    return folder / "support.zip"


def test_a_path_of_the_driver_is_explained_before_any_stage(cluster, private):
    archive = warcs.articles(private / "a.warc.gz", "alp")
    words = ("run", "--input", archive, "--lake", private / "lake")
    said = submit(cluster, JOB, *words, status=2)
    assert f"cannot see what this machine has at {private / 'lake'}, {archive}" in said
    assert not (private / "lake/runs").exists()


@pytest.mark.parametrize("has_python", [True, False])
def test_executors_without_the_libraries_are_told_to_pack(cluster, tmp_path, has_python):
    python = {"PYSPARK_PYTHON": str(cluster.bare_python) if has_python else sys.executable}
    words = ("--input", warcs.articles(tmp_path / "a.warc.gz", "alp"), "--lake", tmp_path / "lake")
    said = gleanery(
        "run", *words, "--master", cluster.master, env=cluster.variables | python, status=2
    ).stderr
    assert "`gleanery pack`" in said
    assert "Traceback" not in said

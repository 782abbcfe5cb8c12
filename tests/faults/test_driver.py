"""The driver is killed, interrupted, doubled or out of disk."""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from support import COMMAND, ROOT, contents, gleanery, own_mounts, readers, sql, wait_for, warcs
from support.processes import family_at_work, is_alive, slow_harvest

HARVEST = "name: rail\narchives: '{date}.warc.gz'\nstrip: {method: shallow}\n"
DAY = ("--date", "2025-01-01")
TABLES = ("inputs", "pages", "classifications", "articles", "blocks", "rejections")
KILLS = 10 if os.environ.get("CI") == "true" else 50


def harvest_in(folder):
    (folder / "rail.yaml").write_text(HARVEST)
    return folder / "rail.yaml"


def killed_at(step, *words):
    return subprocess.run(
        [sys.executable, "-P", ROOT / "tests/support/killed.py", str(step), *words],
        capture_output=True,
        text=True,
    )


def partitions(lake):
    found = {}
    for table in TABLES:
        for row in readers.by_delta(lake, table):
            found.setdefault((table, row["harvest_date"], row.get("stage")), []).append(row)
    return found


@pytest.fixture(scope="module")
def changed_day(tmp_path_factory):
    """A lake whose day has a new archive, the lake after a clean run, and the steps of that run."""
    folder = tmp_path_factory.mktemp("killed")
    lost = warcs.response("http://rail.example/lost", "gone", status=404)
    warcs.write(
        folder / "2025-01-01.warc.gz", warcs.response("http://rail.example/old", warcs.article("old")), lost
    )
    gleanery("run", harvest_in(folder), *DAY)
    warcs.articles(folder / "2025-01-01.warc.gz", "new", "newer")
    clean = shutil.copytree(folder / "lake", folder / "clean")
    return folder, int(killed_at(0, "run", folder / "rail.yaml", *DAY, "--lake", clean).stdout.split()[-1])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(KILLS))
def test_kill_9_leaves_each_partition_old_or_new_and_a_rerun_mends_all(changed_day, tmp_path, seed):
    folder, steps = changed_day
    lake = shutil.copytree(folder / "lake", tmp_path / "lake")
    words = ("run", folder / "rail.yaml", *DAY, "--lake", lake)
    step = random.Random(7).sample(range(1, steps - 1), KILLS)[seed]
    assert killed_at(step, *words).returncode == -signal.SIGKILL
    assert_old_or_new_until_a_rerun(folder, lake)


def assert_old_or_new_until_a_rerun(folder, lake):
    old, new, now = partitions(folder / "lake"), partitions(folder / "clean"), partitions(lake)
    for partition in old | new | now:
        assert now.get(partition) in (old.get(partition), new.get(partition))
    gleanery("run", folder / "rail.yaml", *DAY, "--lake", lake)
    assert partitions(lake) == new
    for table in readers.tables_in(lake):
        assert readers.by_duckdb(lake, table) == readers.by_delta(lake, table)


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process(tmp_path, how):
    harvest = slow_harvest(tmp_path)
    with psutil.Popen([*COMMAND, "run", harvest], stderr=subprocess.PIPE, text=True) as driver:
        assert any("ingest" in line for line in driver.stderr)
        family = family_at_work(driver)
        driver.send_signal(how)
        assert driver.wait(60) in (128 + how, -signal.SIGKILL)
        wait_for(lambda: not any(map(is_alive, family)), 30)
        assert "Traceback" not in driver.stderr.read()


@pytest.mark.slow
def test_runs_at_once_leave_one_copy_of_each_day(tmp_path, place):
    for day in (1, 2):
        warcs.articles(tmp_path / f"2025-01-0{day}.warc.gz", f"a{day}", f"b{day}")
    words = [*COMMAND, "run", harvest_in(tmp_path), "--lake", place, "--stages", "ingest,classify", "--date"]
    runs = [subprocess.Popen([*words, f"2025-01-0{day}"], stdout=subprocess.DEVNULL) for day in (1, 1, 2)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    for table in ("pages", "classifications"):
        assert sql(place, f"select url[-2:] from {table} order by 1") == [("a1",), ("a2",), ("b1",), ("b2",)]
    assert sql(place, "select count(*) from runs where state = 'done'") == [(4,)]


def test_a_disk_that_takes_no_more_fails_clearly_and_keeps_earlier_rows(tmp_path):
    warcs.articles(tmp_path / "2025-01-01.warc.gz", "old")
    gleanery("run", harvest_in(tmp_path), *DAY)
    before = contents(tmp_path / "lake")
    warcs.articles(tmp_path / "2025-01-01.warc.gz", *(f"page-{n}" for n in range(900)))

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    said = gleanery("run", tmp_path / "rail.yaml", *DAY, status=1, preexec_fn=small_files).stderr
    assert "Free some space" in said
    assert "Traceback" not in said
    assert contents(tmp_path / "lake") | {"inputs": None} == before | {"inputs": None}
    gleanery("run", tmp_path / "rail.yaml", *DAY, "--stages", "ingest")
    assert sql(tmp_path / "lake", "select count(*) from pages") == [(900,)]


# Arguments: the disk, its free kB, the lake to put on it, where that is copied afterwards, and the command.
ON_A_SMALL_DISK = """set -e
disk=$0 free=$1 lake=$2 after=$3
shift 3
mount -t tmpfs -o size=8m none "$disk"
cp -a "$lake" "$disk/lake"
fallocate -l "$(($(df -k --output=avail "$disk" | tail -1) - free + 4))k" "$disk/other" || true
"$@" --lake "$disk/lake" || status=$?
cp -a "$disk/lake" "$after"
exit $status
"""


@pytest.mark.slow
@pytest.mark.parametrize("free_kb", [4, 20, 44, 72, 100])
def test_a_disk_that_fills_leaves_each_partition_old_or_new(changed_day, tmp_path, free_kb):
    folder, lake = changed_day[0], tmp_path / "lake"
    (disk := tmp_path / "disk").mkdir()
    words = ("run", folder / "rail.yaml", *DAY)
    script = [*own_mounts(), "sh", "-c", ON_A_SMALL_DISK, disk, str(free_kb), folder / "lake", lake]
    done = subprocess.run([*script, *COMMAND, *words], capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    assert "space" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
    assert_old_or_new_until_a_rerun(folder, lake)

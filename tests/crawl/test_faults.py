"""Real processes are killed, interrupted, doubled and starved of disk in the middle of a crawl."""

import json
import os
import random
import resource
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from support import COMMAND, ROOT, gleanery, readers, sql, wait_for
from support.flaky import flaky
from support.processes import is_alive
from support.sites import Web, page

pytestmark = pytest.mark.slow

A = "http://a.test"
NAMES = ["", "l", "r", "ll", "lr", "rl", "rr"]
PAGES = {f"{A}/{name}": page(f"/{name}l", f"/{name}r") for name in NAMES}
KILLS = 5 if os.environ.get("CI") == "true" else 25


def run_of(folder, web, day=1, limits=None, **settings):
    crawl = {"seeds": A, "delay": 0, "proxy": web.address, "max_pages": len(NAMES), **settings}
    (folder / "h.yaml").write_text(json.dumps({"name": "h", "crawl": crawl, "limits": limits or {}}))
    return "run", folder / "h.yaml", "--stages", "crawl,ingest", "--date", f"2025-01-0{day}"


def assert_whole(folder):
    lake = folder / "lake"
    assert sql(lake, "select url from pages order by 1") == [(url,) for url in sorted(PAGES)]
    assert sql(lake, "select state, count(*) from frontier group by 1 order by 1") == [
        ("fetched", 7),
        ("queued", 8),
    ]
    assert readers.by_duckdb(lake, "frontier") == readers.by_delta(lake, "frontier")
    assert not [file for file in lake.glob("_crawl/h/*/**/*") if file.is_file()]


def hold_at(web, url):
    """The first request for `url` gets no answer. The event tells when it has come."""
    reached = threading.Event()

    def answer(request):
        if reached.is_set():
            return PAGES[url]
        reached.set()
        web.closing.wait()
        return None

    web.pages |= PAGES | {url: answer}
    return reached


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_crawl_leaves_no_process_and_loses_only_its_round(web, tmp_path, how):
    reached, words = hold_at(web, f"{A}/lr"), run_of(tmp_path, web, timeout=3600)
    with psutil.Popen([*COMMAND, *words], stderr=subprocess.PIPE, text=True) as driver:
        assert reached.wait(120)
        family = driver.children(recursive=True)
        driver.send_signal(how)
        assert "Traceback" not in driver.communicate(timeout=120)[1]
    wait_for(lambda: not any(map(is_alive, family)))
    web.log.clear()
    gleanery(*words)
    assert web.asked == [f"{A}/{name}" for name in ("ll", "lr", "rl", "rr")]
    assert_whole(tmp_path)


@pytest.mark.parametrize("engine", ["local", "spark"])
def test_a_killed_worker_costs_no_page_and_no_delay(web, tmp_path, engine):
    reached, words = hold_at(web, f"{A}/lr"), run_of(tmp_path, web, delay=0.1)
    with psutil.Popen([*COMMAND, *words, "--engine", engine], stdout=subprocess.DEVNULL) as driver:
        assert reached.wait(300)
        for child in driver.children(recursive=True):
            if any(link.raddr == web.server_address for link in child.net_connections()):
                child.kill()
        assert driver.wait(300) == 0
    assert web.asked.count(f"{A}/ll") == 2
    assert min(web.gaps()) >= 0.1
    assert_whole(tmp_path)


def killed_at(step, words):
    script = ROOT / "tests/support/killed.py"
    return subprocess.run([sys.executable, "-P", script, str(step), *words], capture_output=True, text=True)


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    with Web(PAGES) as web:
        words = (*run_of(tmp_path_factory.mktemp("clean"), web), "--stages", "crawl")
        return int(killed_at(0, words).stdout.split()[-1])


@pytest.mark.parametrize("seed", range(KILLS))
def test_kill_9_at_any_step_then_a_rerun_gives_the_rows_of_a_clean_run(web, tmp_path, steps, seed):
    web.pages |= PAGES
    words = run_of(tmp_path, web)
    assert (
        killed_at(random.Random(5).sample(range(1, steps), KILLS)[seed], words).returncode == -signal.SIGKILL
    )
    gleanery(*words)
    assert len(web.asked) <= len(NAMES) + 4
    assert_whole(tmp_path)


def test_two_runs_at_once_fetch_each_page_once(web, tmp_path):
    web.pages |= PAGES
    words = [*COMMAND, *run_of(tmp_path, web)]
    runs = [subprocess.Popen(words, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert sorted(web.asked) == sorted(PAGES)
    assert_whole(tmp_path)


def test_a_day_that_was_cut_short_keeps_its_rounds_when_the_next_day_runs_first(web, tmp_path):
    reached = hold_at(web, f"{A}/lr")
    with subprocess.Popen([*COMMAND, *run_of(tmp_path, web)]) as driver:
        assert reached.wait(120)
        driver.kill()
    gleanery(*run_of(tmp_path, web, day=2, revisit="never", max_pages=4))
    gleanery(*run_of(tmp_path, web))
    assert_whole(tmp_path)


def test_a_full_disk_fails_clearly_and_the_rerun_goes_on(web, tmp_path):
    web.pages |= PAGES | {f"{A}/rl": PAGES[f"{A}/rl"] + random.Random(1).randbytes(200_000).hex()}
    words = run_of(tmp_path, web)

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    said = gleanery(*words, status=1, preexec_fn=small_files).stderr
    assert "Free some space" in said
    assert "Traceback" not in said
    gleanery(*words)
    assert web.asked.count(f"{A}/l") == 1
    assert_whole(tmp_path)


@pytest.mark.parametrize("fault", ["503", "drop", "lose", "outage"])
def test_a_store_that_fails_is_retried_or_the_rerun_goes_on(web, tmp_path, s3, s3_address, fault):
    web.pages |= PAGES
    words, chance, met = (*run_of(tmp_path, web), "--lake", s3), random.Random(2), []

    def sometimes(method, path):
        if f"{A}/ll" in web.asked if fault == "outage" else chance.random() < 0.06:
            met.append(path)
            return "503" if fault == "outage" else fault
        return None

    with flaky(s3_address, sometimes) as address:
        env = {"AWS_ENDPOINT_URL": address} | ({"AWS_MAX_ATTEMPTS": "2"} if fault == "outage" else {})
        assert "Traceback" not in gleanery(*words, env=env, status=int(fault == "outage")).stderr
    assert met
    gleanery(*words)
    assert web.asked.count(f"{A}/l") == 1
    assert sql(s3, "select url from pages order by 1") == [(url,) for url in sorted(PAGES)]


def test_a_page_that_exhausts_memory_is_archived_and_costs_only_its_links(web, tmp_path):
    heavy = page("/never", text="<b><a href='/x'>word</a></b>" * 500_000)
    web.pages |= {f"{A}/": page("/heavy", "/l"), f"{A}/heavy": heavy, f"{A}/l": page("/r"), f"{A}/r": page()}
    gleanery(*run_of(tmp_path, web, limits={"page_megabytes": 256}))
    rows = sql(tmp_path / "lake", "select url[15:], reason from frontier join pages using (url) order by 1")
    assert rows == [("", None), ("heavy", "out_of_memory"), ("l", None), ("r", None)]

"""A run that is busy with one page for long, and the processes that it has started."""

from contextlib import suppress

import psutil

from support import wait_for, warcs


def slow_harvest(folder):
    warcs.write(folder / "a.html", b"<html>" + b"<div><p>Word, word and word.</p></div>" * 300_000)
    (folder / "slow.yaml").write_text("name: slow\narchives: a.html\nstrip: {method: trafilatura}\n")
    return folder / "slow.yaml"


def family_at_work(driver):
    """All the driver's descendants, once a sandbox is deep in the page."""
    wait_for(lambda: any(map(_is_busy_sandbox, driver.children(recursive=True))))
    return driver.children(recursive=True)


def _is_busy_sandbox(process):
    with suppress(psutil.NoSuchProcess):
        return "engines.child" in " ".join(process.cmdline()) and process.cpu_times().user > 3


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE

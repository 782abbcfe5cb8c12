"""A stage whose pages misbehave as their URLs say. Workers need `tests/` on their path."""

import ctypes
import os
import signal
import time
from pathlib import Path

from gleanery_jobs.framework.page_stage import PageStage
from gleanery_schemas.tables.strip import ARTICLES

REASONS = {"segfault": "crashed", "hang": "timeout", "glutton": "out_of_memory", "raise": "error"}
LIMITS = {"page_seconds": 15, "page_megabytes": 400}


class Faulty(PageStage):
    """Stands in for strip. A page called `murder` kills its worker once, and notes so beside the lake."""

    def tables(self):
        return [ARTICLES]

    def page_function(self):
        return _Misbehave(Path(self.run.lake.location).with_name("murdered"))


class _Misbehave:
    def __init__(self, note):
        self.note = note

    def __call__(self, page):
        name = page.url.rpartition("/")[2]
        if name.startswith("segfault"):
            ctypes.string_at(0)
        if name == "hang":
            time.sleep(3600)
        if name == "glutton":
            hoard = b"x" * (600 << 20)
            time.sleep(len(hoard))
        if name.startswith("raise"):
            raise ValueError("a parser's bug")
        if name == "murder" and not self.note.exists():
            self.note.touch()
            os.kill(os.getppid(), signal.SIGKILL)
            time.sleep(60)
        return {ARTICLES.name: [{"title": name}]}


def rows_of(group):
    """For `regroup`, from a module that workers can import."""
    return [side.to_pylist() for side in group.sides]

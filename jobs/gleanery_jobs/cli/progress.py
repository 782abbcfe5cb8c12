"""A bar for each stage on a terminal, and a line for each elsewhere."""

import sys
import time
from datetime import date
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn

from gleanery_jobs.framework.stage import Outcome

_QUIET_SECONDS = 30


class StageProgress:
    def __init__(self) -> None:
        columns = (
            TextColumn("{task.description:<8}"),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
        )
        self._bars = Progress(
            *columns,
            console=Console(stderr=True),
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
            disable=not sys.stderr.isatty(),
        )
        self._tasks: dict[str, TaskID] = {}
        self._began = self._said = time.monotonic()

    def __enter__(self) -> Self:
        if not self._bars.disable:
            self._bars.start()
        return self

    def __exit__(self, *details: object) -> None:
        if not self._bars.disable:
            self._bars.stop()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage not in self._tasks:
            self._tasks[stage] = self._bars.add_task(stage)
        self._bars.update(self._tasks[stage], completed=done, total=total)
        if self._bars.disable and time.monotonic() - self._said > _QUIET_SECONDS:
            self._say(f"{stage}: {done:,} of {total:,}")

    def finished(self, day: date, outcome: Outcome) -> None:
        if outcome.stage in self._tasks:
            self._bars.remove_task(self._tasks.pop(outcome.stage))
        counts = ", ".join(f"{table} {rows:,}" for table, rows in outcome.row_counts.items())
        state = "skipped, up to date" if outcome.state == "skipped" and counts else outcome.state
        took = "" if outcome.state == "skipped" else f" in {time.monotonic() - self._began:.1f} s"
        carried = f"; {n:,} unchanged page{'s' * (n > 1)} carried" if (n := outcome.carried) else ""
        self._say(f"{day} {outcome.stage:<8} {state}{took}{counts and f': {counts}'}{carried}")
        self._began = time.monotonic()

    def _say(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)
        self._said = time.monotonic()

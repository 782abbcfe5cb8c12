"""The engine for one machine: a pool of processes, and no Java."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import as_completed
from functools import partial

from gleanery.errors import GleaneryError
from gleanery_jobs.engines import Blocks, Result, Unit, no_progress
from gleanery_jobs.engines.child import Child, ChildLost
from gleanery_jobs.engines.local.spill import read_blocks, write_blocks
from gleanery_jobs.engines.pool import Pool

_ATTEMPTS = 4


class LocalEngine:
    def __init__(self, workers: int | None = None) -> None:
        self._pool = Pool(workers)

    @property
    def workers(self) -> int:
        return self._pool.size

    def map(
        self,
        function: Callable[[Unit], Result],
        units: Sequence[Unit],
        progress: Callable[[int], None] = no_progress,
    ) -> list[Result]:
        task = partial(_with_retries, function)
        futures = [self._pool.submit(task, unit) for unit in units]
        try:
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                progress(done)
        except BaseException:
            self._pool.close()
            self._pool = Pool(self.workers)
            raise
        return [future.result() for future in futures]

    def shuffle(
        self,
        split: Callable[[Unit], Mapping[int, bytes]],
        units: Sequence[Unit],
        groups: int,
        gather: Callable[[int, Blocks], Result],
    ) -> list[Result]:
        with tempfile.TemporaryDirectory(prefix="gleanery-shuffle-") as folder:
            spills = self.map(partial(write_blocks, split, folder), list(enumerate(units)))
            spans = [[spill[group] for spill in spills if group in spill] for group in range(groups)]
            return self.map(partial(read_blocks, gather, folder), list(enumerate(spans)))

    def close(self) -> None:
        self._pool.close()


def _with_retries(function: Callable[[Unit], Result], child: Child, unit: Unit) -> Result:
    for _ in range(_ATTEMPTS):
        try:
            return child.call(function, unit)
        except ChildLost as lost:
            detail = lost.args[1]
    raise GleaneryError(
        f"A worker died {_ATTEMPTS} times on one unit ({detail}). If memory is short, use fewer --workers."
    )

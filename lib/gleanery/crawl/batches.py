"""Reads pages in another thread, together where several wait, since each hand-over has its cost."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor

from gleanery.crawl.leads import Fetched, Leads
from gleanery.errors import Rejected

ReadAll = Callable[[list[Fetched]], list[Leads]]

_MOST_PAGES = 16
_MOST_BYTES = 2**20


class Batches:
    def __init__(self, read_all: ReadAll, thread: Executor) -> None:
        self._read_all, self._thread = read_all, thread
        self._turn = asyncio.Lock()
        self._batch: list[Fetched] = []
        self._reading: asyncio.Task[list[Leads | Rejected]]

    async def read(self, fetched: Fetched) -> Leads:
        """Raises `Rejected` for a page that cannot be read."""
        size = sum(len(own.page.body) for own in (*self._batch, fetched))
        if not 0 < len(self._batch) < _MOST_PAGES or size > _MOST_BYTES:
            self._batch = []
            self._reading = asyncio.create_task(self._in_turn(self._batch))
        place = len(self._batch)
        self._batch.append(fetched)
        if isinstance(leads := (await self._reading)[place], Rejected):
            raise leads
        return leads

    async def _in_turn(self, batch: list[Fetched]) -> list[Leads | Rejected]:
        async with self._turn:
            if batch is self._batch:
                self._batch = []
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._outcomes, batch)

    def _outcomes(self, batch: list[Fetched]) -> list[Leads | Rejected]:
        """Where the batch fails, its pages are read one by one, so that the fault costs one page."""
        try:
            return list(self._read_all(batch))
        except Rejected as failure:
            return [failure] if len(batch) == 1 else [self._outcomes([own])[0] for own in batch]

"""One worker's part of a round: its hosts side by side, and each host's URLs in order."""

import asyncio
import time
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from gleanery import storage
from gleanery.archive.write import WarcWriter
from gleanery.crawl.batches import Batches, ReadAll
from gleanery.crawl.fetcher import Fetcher, NotYet
from gleanery.crawl.findings import Findings, Row
from gleanery.crawl.hosts import Host
from gleanery.crawl.render.renderer import Renderer
from gleanery.crawl.scope import Ban
from gleanery.crawl.secrets import Secrets
from gleanery.crawl.visit import Visitor
from gleanery_schemas.harvest.crawl import CrawlSettings


class Work(NamedTuple):
    visits: list[Row]
    findings: Findings
    requests: int
    pages: int
    lacks_sandbox: bool


@dataclass(frozen=True)
class Assignment:
    settings: CrawlSettings
    secrets: Secrets
    day: date
    lake: str
    archive: str
    """Relative to the lake."""
    rows: list[Row]
    hosts: dict[str, Host]
    """Changed in place."""
    seconds: float
    """No request starts later than this."""
    grace: float | None
    """How much longer open requests are waited for; with None, until their timeout."""
    ban: Ban | None = None

    def work(self, warc: WarcWriter, read: ReadAll) -> Work:
        """URLs whose turn does not come are left as they were."""
        return asyncio.run(self._work(warc, read))

    async def _work(self, warc: WarcWriter, read: ReadAll) -> Work:
        deadline = time.monotonic() + self.seconds
        cutoff = None if self.grace is None else deadline + self.grace
        queues, visits = defaultdict[str, deque[Row]](deque), list[Row]()
        for row in self.rows:
            queues[row["host"]].append(row)
        # In a thread, so that a page that is slow to read costs no request its time.
        with ThreadPoolExecutor(1) as thread:
            async with aclosing(Fetcher(self.settings, self.secrets, self.hosts, cutoff)) as fetcher:
                renderer = Renderer(self.settings, fetcher, self.ban) if self.settings.renders else None
                visitor = Visitor(
                    self.settings,
                    self.day,
                    fetcher,
                    warc,
                    self.archive,
                    Batches(read, thread).read,
                    cache(lambda archive: storage.stat(f"{self.lake}/{archive}") is not None),
                    Findings(),
                    renderer,
                )

                async def lane(queue: deque[Row]) -> None:
                    with suppress(NotYet):
                        while queue:
                            visits.append(await visitor.visit(queue.popleft(), deadline))

                await asyncio.gather(
                    *(lane(q) for q in queues.values() for _ in range(self.settings.connections))
                )
        return Work(
            visits,
            visitor.findings,
            visitor.requests,
            visitor.pages,
            bool(renderer and renderer.lacks_sandbox),
        )

"""What a worker does with its hosts in one round of a crawl."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import NamedTuple

from gleanery import storage
from gleanery.archive.write import WarcWriter
from gleanery.crawl.client import user_agent
from gleanery.crawl.findings import Row
from gleanery.crawl.frontier import VISITS
from gleanery.crawl.hosts import Host
from gleanery.crawl.reading import PackedReader
from gleanery.crawl.shift import Shift
from gleanery.lake.parquet import to_arrow
from gleanery_jobs.engines.child import Child, Limits
from gleanery_jobs.engines.sandbox import isolated
from gleanery_jobs.stages.crawl_shards import Changes, scatter


class Report(NamedTuple):
    changes: Changes
    hosts: dict[str, Host]
    requests: int
    pages: int
    visits: list[Row]
    """With only what the driver needs."""


_REPORTED = ("url_key", "kind", "depth", "state", "reason", "detail", "relevant", "leads_to", "redirects")


@dataclass(frozen=True)
class Worker:
    reader: PackedReader
    limits: Limits
    bounds: list[str]
    scratch: str

    def __call__(self, shift: Shift) -> Report:
        settings, name = shift.settings, f"{self.scratch}/{shift.archive.rpartition('/')[2]}"
        if storage.stat(f"{name}.begun"):
            # The worker that died on this shift may have asked these hosts a moment ago.
            for host in shift.hosts.values():
                host.rest(host.pace(settings.delay))
        storage.write_bytes(f"{name}.begun", b"")
        info = {"software": user_agent(None), "robots": "obey" if settings.obey_robots else "ignore"}
        read = partial(isolated, _sandbox(), _same(self.reader), limits=self.limits)
        with suppress(_NothingArchived), storage.writing(f"{shift.lake}/{shift.archive}") as path:
            with path.open("wb") as stream:
                work = shift.work(warc := WarcWriter(stream, info), read)
            if not warc.records:
                raise _NothingArchived
        changes = scatter(
            to_arrow(work.visits, VISITS), work.findings.table(), self.bounds, f"{name}.changes"
        )
        visits = [
            {name: row[name] for name in _REPORTED} | {"known": bool(row["warc_digest"])}
            for row in work.visits
        ]
        return Report(changes, shift.hosts, work.requests, work.pages, visits)


class _NothingArchived(Exception):
    pass


@cache
def _sandbox() -> Child:
    return Child()


@lru_cache(maxsize=1)
def _same(reader: PackedReader) -> PackedReader:
    """The sandbox keeps its reader for as long as it is given the same object."""
    return reader

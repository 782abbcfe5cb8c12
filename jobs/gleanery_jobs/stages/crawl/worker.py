"""What a worker does with its hosts in one round of a crawl."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from gleanery import storage
from gleanery.archive.write import WarcWriter
from gleanery.crawl.assignment import Assignment
from gleanery.crawl.client import user_agent
from gleanery.crawl.cookies import Cookie
from gleanery.crawl.findings import Row
from gleanery.crawl.frontier import VISITS
from gleanery.crawl.hosts import Host
from gleanery.crawl.leads import PackedLeadReader
from gleanery.lake.parquet import to_arrow
from gleanery_jobs.engines.child import Limits
from gleanery_jobs.engines.sandbox import isolated
from gleanery_jobs.stages.crawl.shards import Changes


class Fetches(NamedTuple):
    changes: Changes
    hosts: dict[str, Host]
    requests: int
    pages: int
    visits: list[Row]
    """With only what the driver needs."""
    cookies: list[Cookie]
    lacks_sandbox: bool


_REPORTED = ("url_key", "kind", "depth", "state", "reason", "detail", "relevant", "leads_to", "redirects")


@dataclass(frozen=True)
class Worker:
    reader: PackedLeadReader
    limits: Limits
    scratch: str

    def __call__(self, assignment: Assignment) -> Fetches:
        settings, name = assignment.settings, f"{self.scratch}/{assignment.archive.rpartition('/')[2]}"
        if storage.stat(f"{name}.begun"):
            # The worker that died on this assignment may have asked these hosts a moment ago.
            for host in assignment.hosts.values():
                host.rest(host.pace(settings.delay))
        storage.write_bytes(f"{name}.begun", b"")
        info = {"software": user_agent(None), "robots": "obey" if settings.obey_robots else "ignore"}
        read = partial(isolated, self.reader, limits=self.limits)
        with suppress(_NothingArchived), storage.writing(f"{assignment.lake}/{assignment.archive}") as path:
            with path.open("wb") as stream:
                work = assignment.work(warc := WarcWriter(stream, info), read)
            if not warc.records:
                raise _NothingArchived
        changes = Changes.write(to_arrow(work.visits, VISITS), work.findings.table(), name)
        visits = [
            {name: row[name] for name in _REPORTED} | {"known": bool(row["warc_digest"])}
            for row in work.visits
        ]
        return Fetches(
            changes,
            assignment.hosts,
            work.requests,
            work.pages,
            visits,
            assignment.secrets.jar.take_news(),
            work.lacks_sandbox,
        )


class _NothingArchived(Exception):
    pass

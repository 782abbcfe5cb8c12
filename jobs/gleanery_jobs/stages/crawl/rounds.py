"""The driver of a crawl: choose, fetch, merge, commit, and again."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

import pyarrow as pa

from gleanery import storage
from gleanery.crawl.assignment import Assignment
from gleanery.crawl.checkpoint import Checkpoint
from gleanery.crawl.due import Chooser, Shortlist, Turn
from gleanery.crawl.findings import Findings, Row
from gleanery.crawl.frontier import VISITS
from gleanery.crawl.hosts import Host
from gleanery.crawl.leads import PackedLeadReader
from gleanery.crawl.novelty import Memory
from gleanery.crawl.plan import LONGEST, MOST_URLS, Planner, Round
from gleanery.crawl.scope import Scope
from gleanery.crawl.secrets import Secrets
from gleanery.crawl.single import fetch_all
from gleanery.crawl.strategies import Ranking
from gleanery.lake import DataFile
from gleanery.lake.forgotten import Forgotten
from gleanery.page.urls import (
    domain_of,
    host_of,
    key_of_resolved,
    resolve,
    site_of,
    url_key,
    without_credentials,
)
from gleanery_jobs.framework.crawl_files import archive_location, checkpoint_location, state_folder
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import digest
from gleanery_jobs.stages.crawl.shards import Changes, Shards, Update
from gleanery_jobs.stages.crawl.worker import Fetches, Worker
from gleanery_schemas.harvest.crawl import CrawlSettings

if TYPE_CHECKING:
    from gleanery.topic import TopicModel

_ADMISSION = {"seeds", "scope", "include", "exclude", "max_depth", "sitemaps", "obey_robots"}
_PATIENT_EVERY = 10 * LONGEST
_URLS_FOR_A_WORKER = 16
_MAX_HOSTS = 20_000
_MAX_MEMORIES = 1000
_REFUSALS = ("http_error", "not_found", "robots_disallowed")


class Rounds:
    def __init__(
        self,
        run: Run,
        settings: CrawlSettings,
        topic: "TopicModel | None",
        checkpoint: Checkpoint,
        files: Sequence[DataFile],
        held_hosts: Mapping[str, date],
    ) -> None:
        self._held_hosts, self.new_pages = held_hosts, 0
        self._run, self._settings, self._checkpoint = run, settings, checkpoint
        self._ranking = Ranking(settings.strategy if topic else "breadth-first")
        focused = self._ranking.strategy != "breadth-first"
        self._reader = PackedLeadReader(topic.to_bytes() if topic else None, focused)
        self._secrets = Secrets(settings)
        self._forgotten = Forgotten.read(run.lake.location)
        seeds = (
            without_credentials(resolve(seed, routes=settings.renders) or seed) for seed in settings.seeds
        )
        self._seeds = {key_of_resolved(seed): seed for seed in seeds}
        self.lacks_sandbox = False
        self.reasons = Counter[str | None]()
        """How many visits of this run ended with each reason."""
        self.examples: dict[str | None, Row] = {}
        """The first visit that ended with each."""
        self._hosts: dict[str, Host] = {}
        self._planner = Planner(settings, focused, checkpoint.spent, self._hosts)
        self.shards = Shards(run.engine, files, learns=self._ranking.strategy == "learned")
        self._first_turn = self._counted_until = self._patient_at = time.monotonic()
        for name, until in checkpoint.resting.items():
            self._host(name).rest(until - time.time())

    def __iter__(self) -> Iterator[list[Row]]:
        """Gives each round's visits once they are committed. It ends with the budget or the frontier."""
        self._sign_in()
        self._add_seeds()
        while not self._planner.limit_reached:
            self._ranking = self._ranking.taught(self.shards.lessons())
            shortlist = self.shortlist()
            patient = time.monotonic() - self._patient_at > _PATIENT_EVERY
            planned = self._planner.plan(shortlist, patient)
            if not planned.places:
                return
            if planned.grace is None and planned.seconds >= LONGEST and patient:
                self._patient_at = time.monotonic()
            reports = self._fetch(shortlist, planned)
            self._checkpoint.next_order += len(planned.places)
            for report in reports:
                self._count(report)
            self._commit([report.changes for report in reports])
            yield [visit for report in reports for visit in report.visits]

    @property
    def limit_reached(self) -> str | None:
        return self._planner.limit_reached

    @property
    def next_round(self) -> int:
        return self._checkpoint.round + 1

    def add(self, findings: Findings) -> None:
        """Commits URLs that were found by other means than fetching, as a round of their own."""
        self._commit([Changes.write(VISITS.empty_table(), findings.table(), f"{self._scratch}/given")])

    def amend(self, rows: pa.Table) -> None:
        """Commits new `VISITS` rows for URLs that the frontier has, as a round of their own."""
        self._commit([Changes.write(rows, Findings().table(), f"{self._scratch}/given")])

    def hold_back(self) -> None:
        """For when any host may have been asked a moment ago."""
        self._first_turn = time.monotonic() + self._settings.delay
        for host in self._hosts.values():
            host.rest(self._settings.delay)

    def shortlist(self) -> Shortlist:
        planner = self._planner
        chooser = Chooser(
            self._run.day,
            self._checkpoint.spent.first_order,
            self._settings.revisit,
            self._ranking,
            min(max(4 * planner.size, 256), 2 * MOST_URLS),
            {name: planner.quota(host) for name, host in self._hosts.items()},
            planner.quota(Host()),
            self._checkpoint.spent.retry_order,
            self._held_hosts,
        )
        return self.shards.shortlist(chooser)

    def _sign_in(self) -> None:
        if self._settings.login and not self.limit_reached:
            self._host(host_of(url_key(self._settings.login.url)))
            fetch_all([], self._settings, self._secrets, self._hosts)
            self._secrets.jar.take_news()

    def _add_seeds(self) -> None:
        findings = Findings()
        for url in self._seeds.values():
            findings.add(url, "seed", 0)
        moved = self._checkpoint.moved_seeds
        self._checkpoint.moved_seeds = {seed: site for seed, site in moved.items() if seed in self._seeds}
        self.add(findings)

    def _fetch(self, shortlist: Shortlist, planned: Round) -> list[Fetches]:
        run, by_site = self._run, defaultdict[str, list[Row]](list)
        for order, row in enumerate(
            shortlist.rows.take(planned.places).to_pylist(), self._checkpoint.next_order
        ):
            # The robots.txt of a host often redirects to that of its twin.
            # A rendered page asks other hosts of its domain too.
            site = domain_of(row["url_key"]) if self._settings.renders else row["host"].removeprefix("www.")
            by_site[site].append(row | {"fetch_order": order})
        count = min(run.engine.workers, len(by_site), 1 + len(planned.places) // _URLS_FOR_A_WORKER)
        shares: list[list[Row]] = [[] for _ in range(count)]
        for rows in sorted(by_site.values(), key=len, reverse=True):
            min(shares, key=len).extend(rows)
        hosts = [self._host(row["host"]) for rows in by_site.values() for row in rows]
        waits = [0 if host.unavailable(self._settings.delay) else host.wait() for host in hosts]
        if min(waits) > planned.seconds / 2:
            time.sleep(min(*waits, planned.seconds))
        assignments = [
            Assignment(
                self._settings,
                self._secrets,
                run.day,
                run.lake.location,
                self._relative(archive_location(run, self.next_round, number)),
                rows,
                self._hosts_for(rows),
                planned.seconds,
                planned.grace,
                self._forgotten.refusal,
            )
            for number, rows in enumerate(shares)
        ]
        reports = run.engine.map(Worker(self._reader, run.limits, self._scratch), assignments)
        for assignment, report in zip(assignments, reports, strict=True):
            known = assignment.hosts.keys() | (report.hosts.keys() - self._hosts.keys())
            self._hosts.update((name, report.hosts[name]) for name in known)
        # A host's own worker knows more of it than one whose pages only used it.
        for rows, report in zip(shares, reports, strict=True):
            self._hosts.update((row["host"], report.hosts[row["host"]]) for row in rows)
        for report in reports:
            self._secrets.jar.add(report.cookies)
            for name, host in report.hosts.items():
                self._host(name).rest(host.wait())
        self._forget_hosts({name for assignment in assignments for name in assignment.hosts})
        return reports

    def _hosts_for(self, rows: list[Row]) -> dict[str, Host]:
        own = _twins(rows) & self._hosts.keys()
        names = own.union(*(self._hosts[name].helpers for name in own))
        return {name: self._hosts[name] for name in names if name in self._hosts}

    def _count(self, report: Fetches) -> None:
        self.lacks_sandbox |= report.lacks_sandbox
        spent = self._checkpoint.spent
        spent.requests += report.requests
        spent.pages += report.pages
        for visit in report.visits:
            self.reasons[visit["reason"]] += 1
            self.examples.setdefault(visit["reason"], visit)
            spent.revisits += visit["kind"] == Turn.REVISIT and visit["state"] == "fetched"
            spent.listings += visit["kind"] == Turn.LISTING
            spent.known_refused += visit["known"] and visit["reason"] in _REFUSALS
            self.new_pages += visit["kind"] == Turn.NEW
            if visit["depth"]:
                continue
            if visit["state"] == "redirected":
                seed = (visit["redirects"] or [visit["url_key"]])[0]
                if not self._scope().is_home(target := url_key(visit["leads_to"])):
                    self._checkpoint.moved_seeds[seed] = site_of(target)
            elif visit["state"] == "fetched" or (visit["state"] == "gone" and visit["known"]):
                spent.seeds_answered += 1
            else:
                spent.seed_failure = f"{visit['url_key']} ({visit['reason']}: {visit['detail']})"

    def _commit(self, changes: list[Changes]) -> None:
        run, checkpoint, folder = self._run, self._checkpoint, state_folder(self._run)
        rules = self._settings.model_dump(include=_ADMISSION)
        admission = digest([rules, checkpoint.moved_seeds, run.day.year, *self._forgotten.patterns])
        seeds = frozenset(self._seeds) if admission != checkpoint.scope else None
        before, scratch = self.shards.files, self._scratch
        update = Update(self._scope(), self._ranking, run.day, seeds)
        self.shards.update(update, changes, f"{folder}/shards/{run.id}-{self.next_round}")
        now = time.monotonic()
        checkpoint.spent.seconds += now - self._counted_until
        self._counted_until = now
        checkpoint.round, checkpoint.scope = self.next_round, admission
        checkpoint.shards = [
            (self._relative(file.location), file.size, file.rows) for file in self.shards.files
        ]
        checkpoint.resting = {
            name: time.time() + wait for name, h in self._hosts.items() if (wait := h.wait())
        }
        run.lake.check_leases()
        checkpoint.write(checkpoint_location(run))
        replaced = set(before) - set(self.shards.files)
        storage.delete(file.location for file in replaced if file.location.startswith(f"{folder}/"))
        storage.delete_folder(scratch)

    def _scope(self) -> Scope:
        moved = self._checkpoint.moved_seeds.values()
        return Scope(self._settings, self._run.day.year, moved, self._forgotten.refusal)

    def _host(self, name: str) -> Host:
        return self._hosts.get(name) or self._hosts.setdefault(name, Host(self._first_turn))

    def _forget_hosts(self, busy: set[str]) -> None:
        """Drops the oldest, which then cost one more request for robots.txt, and what idle ones showed."""
        for name in set(list(self._hosts)[:-_MAX_MEMORIES]) - busy:
            self._hosts[name].shown = Memory()
        for name in list(self._hosts)[:-_MAX_HOSTS]:
            if not self._hosts[name].wait():
                del self._hosts[name]

    def _relative(self, location: str) -> str:
        return location.removeprefix(f"{self._run.lake.location}/")

    @property
    def _scratch(self) -> str:
        return f"{state_folder(self._run)}/scratch/{self._run.id}-{self.next_round}"


def _twins(rows: list[Row]) -> set[str]:
    return {prefix + row["host"].removeprefix("www.") for row in rows for prefix in ("", "www.")}

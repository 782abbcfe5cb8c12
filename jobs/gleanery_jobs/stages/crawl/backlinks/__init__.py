"""Back-links: from the pages on the topic to those that link to them, and on until a page is off it."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import TYPE_CHECKING

import pyarrow as pa

from gleanery.crawl.findings import Findings
from gleanery.crawl.scope import Scope
from gleanery.lake.forgotten import Forgotten
from gleanery.lake.parquet import DataFile, Row, read_groups, slices, write_table
from gleanery.senses.link_table import check_link_table
from gleanery.storage.find import find_files
from gleanery_jobs.engines import DRIVER_ROWS
from gleanery_jobs.engines.regroup import Side, batched, regroup
from gleanery_jobs.framework.crawl_files import archive_location, state_folder
from gleanery_jobs.framework.run import Run
from gleanery_jobs.stages.crawl.backlinks import joins
from gleanery_jobs.stages.crawl.backlinks.copies import (
    BATCH_PAGES,
    Batch,
    LakePages,
    Taken,
    Taker,
    is_on_the_web,
)
from gleanery_jobs.stages.crawl.backlinks.links import link_files, of_other_harvests
from gleanery_schemas.harvest.crawl import CrawlSettings
from gleanery_schemas.tables.classify import CLASSIFICATIONS
from gleanery_schemas.tables.ingest import PAGES

if TYPE_CHECKING:
    from gleanery.topic import TopicModel
    from gleanery_jobs.stages.crawl.rounds import Rounds

# Back-links are fetched before all else, so they need a limit of their own.
_BUDGET_SHARE = 0.5
# Each look-up reads all links, so the next waits until the pages to start from have grown by this share.
_GROWTH = 0.25
_log = logging.getLogger("gleanery")


def check_backlinks(settings: CrawlSettings) -> None:
    for file in find_files(settings.backlink_table) if settings.backlink_table else ():
        check_link_table(file.location)


def with_backlinks(
    run: Run, settings: CrawlSettings, rounds: "Rounds", topic: "TopicModel | None"
) -> Iterator[Sequence[Row]]:
    """The visits of each round, as `rounds` gives them. Back-links are followed between the rounds."""
    if not (settings.backlinks or settings.backlink_table):
        yield from rounds
        return
    backlinks, pending, followed = _Backlinks(run, settings, rounds, topic), set[str](), 0
    while True:
        for visits in rounds:
            yield visits
            for visit in visits:
                if visit["relevant"] and visit["state"] == "fetched":
                    pending.update([visit["url_key"], *(visit["redirects"] or ())])
            if len(pending) > _GROWTH * followed:
                backlinks.follow(pending)
                pending, followed = set(), followed + len(pending)
        has_queued, pending = backlinks.follow(pending), set()
        if not has_queued or rounds.limit_reached:
            break
    if backlinks.outside:
        said = "%d pages that link to the topic are outside `scope: %s`; `scope: any` would take them"
        _log.warning(said, backlinks.outside, settings.scope)


class _Backlinks:
    """It needs no state from earlier nights: each starts from all that the harvest has found relevant."""

    def __init__(
        self, run: Run, settings: CrawlSettings, rounds: "Rounds", topic: "TopicModel | None"
    ) -> None:
        self._run, self._rounds = run, rounds
        self._scope = Scope(settings, run.day.year, ban=Forgotten.read(run.lake.location).refusal)
        self._taker = Taker(LakePages.of(run), topic.to_bytes() if topic else None, run.day)
        self._allowance = max(int(_BUDGET_SHARE * settings.max_pages), 1)
        self._numbers = count()
        self._links = link_files(run, settings.backlink_table)
        self._captures = of_other_harvests(run, PAGES.name)
        self._judged = run.lake.files(CLASSIFICATIONS.name, {"harvest": run.harvest.name})
        self._earlier = run.each_file(
            partial(joins.relevant, self._name()), self._judged + rounds.shards.files
        )
        self.outside = 0

    def follow(self, keys: set[str]) -> bool:
        """Takes the pages that the lake holds, and queues the others. Says whether it queued any."""
        context, self._earlier = self._earlier, []
        context += [write_table(self._name(), pa.table({"url_key": sorted(keys)}))] if keys else []
        missing = list[DataFile]()
        while context and (sources := self._sources(context)):
            taken = self._take([found.stored for found in sources])
            missing += [*(found.missing for found in sources), *(found.lost for found in taken)]
            context = [found.relevant for found in taken if found.relevant.rows]
            for files in batched(context, lambda file: file.rows, DRIVER_ROWS):
                self._enter(pa.concat_tables(read_groups(files)))
        links = (link for group in read_groups(missing) for link in group.to_pylist())
        if queued := list(islice(links, self._allowance)):
            self._rounds.add(_findings(queued, "target"))
            self._allowance -= len(queued)
        return bool(queued)

    def _enter(self, copied: pa.Table) -> None:
        on_the_web = copied.filter(pa.array(map(is_on_the_web, copied.select(["url"]).to_pylist())))
        self._rounds.add(_findings(on_the_web.to_pylist(), "found_on"))
        self._rounds.amend(on_the_web)

    def _sources(self, context: list[DataFile]) -> list[joins.Sources]:
        engine = self._run.engine
        links = joins.matching(engine, Side(self._links, joins.IN_LINKS, "target_key"), context, self._name())
        if not links.files:
            return []
        about = (
            Side(self._captures, PAGES.file_schema, "url_key"),
            Side(self._judged + self._rounds.shards.files, joins.KNOWN, "url_key"),
        )
        sides = [joins.matching(engine, side, list(links.files), self._name()) for side in about]
        sort_out = partial(joins.sort_out, self._scope)
        sources = regroup(engine, [links._replace(key="url_key"), *sides], sort_out, self._name())
        self._judged += [found.seen for found in sources if found.seen.rows]
        self.outside += sum(found.outside for found in sources)
        return sources

    def _take(self, stored: list[DataFile]) -> list[Taken]:
        """The copies count once the next round is committed."""

        def archive(part: str) -> str:
            location = archive_location(self._run, self._rounds.next_round, part)
            return location.removeprefix(f"{self._run.lake.location}/")

        batches = [
            Batch(pages, archive(f"copied{next(self._numbers)}"), self._name())
            for pages in slices(stored, BATCH_PAGES)
        ]
        return self._run.engine.map(self._taker, batches)

    def _name(self) -> str:
        return f"{state_folder(self._run)}/scratch/backlinks-{self._run.id}/{next(self._numbers)}"


def _findings(links: Sequence[Row], target: str) -> Findings:
    findings = Findings()
    for link in links:
        findings.add(link["url"], joins.VIA, joins.DEPTH, found_on=link[target], anchor=link["anchor"])
    return findings

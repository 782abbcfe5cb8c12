"""Erase pages from a lake for good. Each step can be repeated, so the next `forget` finishes a killed one."""

import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from datetime import date

from gleanery import storage
from gleanery.lake import Lake, reloading
from gleanery.lake.forgotten import Forgotten
from gleanery.lake.statistics import drop_values
from gleanery.lake.summary import folder_of
from gleanery_jobs.engines import Engine
from gleanery_jobs.forget.archives import Archives
from gleanery_jobs.forget.copies import renew_duplicates
from gleanery_jobs.forget.days import ErasedDay
from gleanery_jobs.forget.edits import edit_partition, without_pages
from gleanery_jobs.forget.frontier import erase_frontier
from gleanery_jobs.forget.lessons import erase_repairs, erase_topic
from gleanery_jobs.forget.survey import Survey, survey, tables_with_pages
from gleanery_jobs.gate.held import FOLDER
from gleanery_jobs.upkeep.journal import UPKEEP
from gleanery_schemas.stages import CRAWL
from gleanery_schemas.table import HARVEST_DATE
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.crawl import FRONTIER
from gleanery_schemas.tables.runs import RUNS

_HALF_WRITTEN = re.compile(r"/\.writing-[^/]*/file$|/\.[^/]*\.writing$")
_DAY = re.compile(r"(?:harvest_date=)?(\d{4}-\d\d-\d\d)")


class Erasure:
    """The erasing of the URLs that some patterns match, in every harvest of a lake."""

    def __init__(self, lake: Lake, engine: Engine, patterns: Sequence[str]) -> None:
        self._lake, self._engine, self._forgotten = lake, engine, Forgotten(list(patterns))
        self.archives = Archives(lake, engine, self._forgotten)

    def survey(self) -> Survey:
        return reloading(lambda: survey(self._lake, self._forgotten, self.archives))

    def carry_out(self, holders: Iterable[str]) -> None:
        """`holders` are the user's files that hold the pages. They are noted until the end."""
        lake, own = self._lake, self._forgotten.patterns
        with lake.lease("forget"):
            before = Forgotten.read(lake.location)
            patterns, unfinished = (
                list(dict.fromkeys([*old, *own])) for old in (before.patterns, before.unfinished)
            )
            # From here on, no run that starts fetches or ingests the pages.
            Forgotten(patterns, unfinished, sorted({*before.holders, *holders})).write(lake.location)
            self._erase()
            others = [pattern for pattern in unfinished if pattern not in own]
            Forgotten(patterns, others, before.holders if others else []).write(lake.location)

    def _erase(self) -> None:
        lake, harvests = self._lake, self._harvests()
        # They are deleted last, when any run that may be writing them now has been waited for.
        leftovers = self._leftovers()
        with ExitStack() as leases:
            for harvest in harvests:
                leases.enter_context(lake.lease(harvest, UPKEEP))
                leases.enter_context(lake.lease(harvest, CRAWL.name))
                self._erase_state(harvest)
            # A run that was under way may publish behind our back, so this goes on until nothing changes.
            has_changed = True
            while has_changed:
                self.archives.search()
                has_changed = sum(map(self._erase_days, harvests)) > 0
            self.archives.erase()
            storage.delete(leftovers)
            for harvest in harvests:
                renew_duplicates(lake, self._engine, harvest)
                erase_topic(lake, harvest, self._forgotten)
                erase_repairs(lake, harvest, self._forgotten)
            for name in (RUNS.name, CHECKS.name, *(table.name for table in tables_with_pages(lake))):
                drop_values(f"{lake.location}/{name}")

    def _erase_state(self, harvest: str) -> None:
        """All of a harvest that belongs to no day. What can be made again is simply deleted."""
        lake, scratch = self._lake, self._lake.staging(harvest, UPKEEP, "past")
        storage.delete_folder(folder_of(lake, harvest))
        storage.delete_folder(f"{lake.location}/_backlinks/{harvest}")
        with lake.lease(harvest, "index"):
            storage.delete_folder(f"{lake.location}/_index/{harvest}")
            storage.delete_folder(lake.staging(harvest, "index"))
        erase_frontier(lake, harvest, self._forgotten)
        for table in tables_with_pages(lake):
            if HARVEST_DATE not in table.partitions and table.name != FRONTIER.name:
                edit_partition(lake, table, {"harvest": harvest}, [without_pages(self._forgotten)], scratch)
        storage.delete_folder(scratch)

    def _erase_days(self, harvest: str) -> int:
        """Gives the number of days that changed."""
        lake = self._lake
        tables = [table for table in tables_with_pages(lake) if HARVEST_DATE in table.partitions]
        folders = [f"{name}/harvest={harvest}" for name in lake.table_names()]
        folders += [f"_staging/{harvest}", f"{FOLDER}/{harvest}"]
        names = {name for folder in folders for name in storage.list_folders(f"{lake.location}/{folder}")}
        days = sorted({date.fromisoformat(found[1]) for name in names if (found := _DAY.fullmatch(name))})
        return sum(
            ErasedDay(lake, harvest, day, self._forgotten, self.archives).erase(tables) for day in days
        )

    def _harvests(self) -> list[str]:
        """Also those whose first run was stopped before it had an event."""
        folders = (f"{self._lake.location}/{name}" for name in (RUNS.name, "_staging", "_index", "_topics"))
        names = {name.removeprefix("harvest=") for folder in folders for name in storage.list_folders(folder)}
        return sorted(name for name in names if not name.startswith("_"))

    def _leftovers(self) -> list[str]:
        """Drafts, and the files that a killed process had begun to write."""
        root = self._lake.location
        return [
            file.location
            for folder in storage.list_folders(root)
            for file in storage.list_files(f"{root}/{folder}")
            if file.location.startswith(self._lake.staging("_draft")) or _HALF_WRITTEN.search(file.location)
        ]

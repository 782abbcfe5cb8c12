"""Erase pages from one day of a harvest: its tables, its held rows and its staged work."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import date

from gleanery import storage
from gleanery.lake import Lake
from gleanery.lake.catalog import stages_in
from gleanery.lake.forgotten import Forgotten
from gleanery.lake.runs import newest_events
from gleanery_jobs.forget.archives import Archives
from gleanery_jobs.forget.copies import erased_ids, passing_on_within_day
from gleanery_jobs.forget.edits import Edit, edit_partition, edited, without_captures, without_pages
from gleanery_jobs.forget.quotes import unquoting, without_quotes
from gleanery_jobs.gate.held import FOLDER, MANIFEST, Held, held_in
from gleanery_jobs.upkeep.journal import UPKEEP
from gleanery_schemas.stages import CRAWL
from gleanery_schemas.table import Table
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import RUNS, STAGE
from gleanery_schemas.tables.strip import ARTICLES


class ErasedDay:
    """The caller holds the leases of the harvest's upkeep and crawl."""

    def __init__(self, lake: Lake, harvest: str, day: date, forgotten: Forgotten, archives: Archives) -> None:
        self._lake, self._harvest, self._day = lake, harvest, day
        self._forgotten, self._archives = forgotten, archives
        self._partition: dict[str, object] = {"harvest": harvest, "harvest_date": day}
        self._scratch = lake.staging(harvest, day, "forget")
        known = (stage.name for stage in stages_in(lake))
        self._stages = list(dict.fromkeys([*known, *newest_events(lake, harvest, day)]))

    def erase(self, tables: Sequence[Table]) -> bool:
        """Takes the tables that have a partition for each day, and says whether any row changed."""
        lake, harvest, day = self._lake, self._harvest, self._day
        with ExitStack() as leases:
            # The last stage first: a stage that runs may wait for the one before it.
            for stage in reversed([name for name in self._stages if name != CRAWL.name]):
                leases.enter_context(lake.lease(harvest, day, stage))
            held = [own for stage in self._stages for own in held_in(lake, harvest, day, stage)]
            edits = self._edits(tables, held)
            changes = [self._erase_held(own, edits) for own in held]
            # `pages` goes last, so that after a kill it still tells which captures are meant.
            for table in sorted([*tables, CHECKS], key=lambda table: table.name == PAGES.name):
                own = edits[table.name]
                changes += [
                    edit_partition(lake, table, p, own, self._scratch) for p in self._partitions(table)
                ]
            self._erase_journal()
            self._delete_leftovers()
        return any(changes)

    def _edits(self, tables: Sequence[Table], held: list[Held]) -> dict[str, list[Edit]]:
        """What becomes of the rows of each table, be they published or held."""
        forgotten, without = self._forgotten, without_pages(self._forgotten)
        erased = erased_ids(self._lake.files(PAGES.name, self._partition), forgotten)
        articles = self._lake.files(ARTICLES.name, self._partition)
        articles += [file for own in held for file in own.files.get(ARTICLES.name, ())]
        edits = {
            t.name: [without if "url" in t.file_schema.names else without_captures(erased)] for t in tables
        }
        return edits | {
            PAGES.name: [without, self._archives.moving_revisits(self._harvest)],
            ARTICLES.name: [without, passing_on_within_day(articles, erased)],
            CHECKS.name: [unquoting(forgotten, "findings")],
        }

    def _partitions(self, table: Table) -> list[dict[str, object]]:
        if STAGE not in table.partitions:
            return [self._partition]
        folders = storage.list_folders(self._folder(table))
        return [self._partition | {"stage": name} for name in self._stages if f"stage={name}" in folders]

    def _erase_held(self, held: Held, edits: dict[str, list[Edit]]) -> bool:
        forgotten = self._forgotten
        held.check_whole()
        files = {
            name: [
                f for f in edited(own, edits.get(name) or [without_pages(forgotten)], held.folder) if f.rows
            ]
            for name, own in held.files.items()
        }
        findings = [without_quotes(forgotten, finding) for finding in held.ruling.findings]
        remedies = [own for own in held.remedies if without_quotes(forgotten, own.command) == own.command]
        new = replace(held, ruling=held.ruling._replace(findings=findings), files=files, remedies=remedies)
        if new != held:
            self._lake.check_leases()
            new.save()
        return new != held

    def _erase_journal(self) -> None:
        """All stages share the partition, and one that is new to the lake may be adding to it."""
        lake, folder, log = self._lake, self._folder(RUNS), self._lake.log(RUNS.name)
        files = lake.files(RUNS.name, self._partition)
        edits = [unquoting(self._forgotten, "detail", "warnings")]
        new = edited(files, edits, self._scratch)
        placed = []
        for file in set(new) - set(files):
            placed.append(file._replace(location=f"{folder}/{UPKEEP}-{file.location.rpartition('/')[2]}"))
            storage.copy(file.location, placed[-1].location)
        if placed:
            lake.check_leases()
            log.commit(self._partition, placed, (set(files) - set(new)).__contains__)
        for writer in (UPKEEP, *self._stages):
            lake.sweep(RUNS, self._partition, f"{writer}-")

    def _delete_leftovers(self) -> None:
        lake, harvest, day = self._lake, self._harvest, self._day
        for stage in storage.list_folders(f"{lake.location}/{FOLDER}/{harvest}/{day}"):
            held = held_in(lake, harvest, day, stage)
            kept = {file.location for own in held for files in own.files.values() for file in files}
            kept |= {f"{own.folder}/{MANIFEST}" for own in held}
            found = storage.list_files(f"{lake.location}/{FOLDER}/{harvest}/{day}/{stage}")
            storage.delete(file.location for file in found if file.location not in kept)
        for folder in storage.list_folders(lake.staging(harvest, day)):
            storage.delete_folder(lake.staging(harvest, day, folder))

    def _folder(self, table: Table) -> str:
        return f"{self._lake.location}/{table.name}/harvest={self._harvest}/harvest_date={self._day}"

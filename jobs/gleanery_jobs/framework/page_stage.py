"""A stage whose inputs are the day's pages, read from their archives."""

import json
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from gleanery import storage
from gleanery.errors import Rejected
from gleanery.lake.parquet import DataFile, Slice
from gleanery.lake.stored import Stored, StoredPages
from gleanery.page import Page
from gleanery.page.shared import SharedPage
from gleanery_jobs.framework.row_stage import Plan, RowFunction, RowStage
from gleanery_jobs.framework.row_work import NOTES, Follower, Inputs, RowsByTable, RowWork
from gleanery_jobs.framework.selection import Selection, in_archive_order, pages_of, plan
from gleanery_jobs.framework.stage import AHEAD, Output, digest, make_stage
from gleanery_jobs.framework.units import units_wanted, write_units
from gleanery_schemas.stages import CLASSIFY

PageFunction = Callable[[Page], RowsByTable]
"""Gives rows by the name of their table, or raises Rejected."""


class PageStage(RowStage):
    followers: Sequence["PageStage"] = ()
    """The stages that run after it in this process. It makes their rows too, while it has a page open."""
    changes_the_tree = False
    """Whether its function changes the page's tree, and so should be the last to get the page."""

    def page_function(self) -> PageFunction:
        """It is given a `SharedPage`."""
        raise NotImplementedError

    def function(self) -> RowFunction:
        return partial(_on_stored, self.page_function())

    def pages(self, scratch: str) -> list[DataFile]:
        return pages_of(self.run, self.selection(), scratch)

    def plan(self, pages: list[DataFile], is_whole: bool, scratch: str) -> Plan:
        run, selection = self.run, self.selection()
        pages = pages if is_whole else in_archive_order(run, pages, scratch)
        portions = plan(run, pages, selection, units_wanted(run, scratch))
        read = partial(_stored_pages, run.lake.location, selection)
        return Plan([portion.rows for portion in portions], read, sum(p.inputs for p in portions))

    def write(self, work: RowWork, units: Sequence[object], scratch: str) -> Output:
        waiting = [stage for stage in self.followers if units and stage._awaits(self)]
        waiting.sort(key=lambda stage: stage.changes_the_tree)
        schemas, folders = self.schemas() | NOTES, dict[str, str]()
        for stage in waiting:
            theirs = {f"{stage.name}.{name}": schema for name, schema in (stage.schemas() | NOTES).items()}
            schemas, folders = schemas | theirs, folders | dict.fromkeys(theirs, stage._ahead_folder)
        followers = [Follower(s.name, pickle.dumps(s.function()), s.selection()) for s in waiting]
        work = replace(work, followers=followers)
        output = write_units(self.run, self.name, work, units, schemas, scratch, folders)
        for stage in waiting:
            files = {name: output.pop(f"{stage.name}.{name}") for name in stage.schemas() | NOTES}
            storage.write_bytes(f"{stage._ahead_folder}/files.json", json.dumps(files).encode())
        return output

    def made_ahead(self) -> Output:
        folder = self._ahead_folder
        with suppress(FileNotFoundError):
            listed = json.loads(storage.read_bytes(f"{folder}/files.json"))
            output = {table: [DataFile(*file) for file in files] for table, files in listed.items()}
            there = {(file.location, file.size) for file in storage.list_files(folder)}
            if all(file[:2] in there for files in output.values() for file in files):
                return output
        return {}

    def _awaits(self, leader: "PageStage") -> bool:
        """Whether it will have to open the pages that the leader opens."""
        if self.made_ahead() or (leader.declaration is not self.declaration.follows and self.is_done()):
            return False
        return not (days := self.carrier().recent_days()) or days <= leader.carrier().recent_days()

    @cached_property
    def _ahead_folder(self) -> str:
        run = self.run
        key = [self.method, make_stage(CLASSIFY, run).fingerprint(), run.limits, run.force and run.id]
        return f"{self.staging}/{AHEAD}/{digest(key)}"


@lru_cache(maxsize=1)
def opened(stored: Stored) -> tuple[Page, SharedPage]:
    """The whole capture and its content. The sandbox keeps them for the next stage."""
    page = stored.page()
    return page, SharedPage.of(page)


def _on_stored(function: PageFunction, stored: Stored) -> RowsByTable:
    return function(opened(stored)[1])


def _stored_pages(lake: str, selection: Selection, unit: Slice) -> Inputs:
    with StoredPages(lake) as archives:
        for pages in unit.read():
            wanted = selection.mask(pages)
            if not selection.explains_the_rest:
                pages, wanted = pages.filter(wanted), wanted.filter(wanted)
            for page, is_wanted in zip(pages.to_pylist(), wanted.to_pylist(), strict=True):
                try:
                    found = archives.fetch(page) if is_wanted else selection.refusal(page)
                except Rejected as rejected:
                    found = rejected
                yield page, found

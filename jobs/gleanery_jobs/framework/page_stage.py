"""A stage whose inputs are the day's pages, read from their archives."""

from collections.abc import Callable
from functools import partial

from gleanery.errors import Rejected
from gleanery.lake.parquet import Slice
from gleanery.lake.stored import Stored, StoredPages
from gleanery.page import Page
from gleanery_jobs.framework.row_stage import Inputs, Plan, RowFunction, RowsByTable, RowStage
from gleanery_jobs.framework.selection import Selection, pages_of, plan
from gleanery_jobs.framework.units import units_wanted

PageFunction = Callable[[Page], RowsByTable]
"""Gives rows by the name of their table, or raises Rejected."""


class PageStage(RowStage):
    def selection(self) -> Selection:
        return Selection(self.declaration.reads)

    def page_function(self) -> PageFunction:
        raise NotImplementedError

    def function(self) -> RowFunction:
        return partial(_on_stored, self.page_function())

    def plan(self, scratch: str) -> Plan:
        run, selection = self.run, self.selection()
        portions = plan(run, pages_of(run, selection, scratch), selection, units_wanted(run, scratch))
        read = partial(_stored_pages, run.lake.location, selection)
        return Plan([portion.rows for portion in portions], read, sum(p.inputs for p in portions))


def _on_stored(function: PageFunction, stored: Stored) -> RowsByTable:
    return function(stored.page())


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

"""A stage that turns each page into rows, one isolated call a page."""

import pickle
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from gleanery import storage
from gleanery.errors import CRASHES, GleaneryError, Rejected
from gleanery.lake.parquet import DataFile, Row, read_groups, read_slice
from gleanery.lake.stored import Stored, StoredPages
from gleanery.page import Page
from gleanery_jobs.engines.child import Child, Limits
from gleanery_jobs.engines.sandbox import isolated
from gleanery_jobs.stages.selection import PageRun, Selection, pages_of, plan
from gleanery_jobs.stages.stage import Output, Stage
from gleanery_jobs.stages.units import Rows, write_units
from gleanery_schemas.tables.runs import REJECTIONS

PageFunction = Callable[[Page], Mapping[str, Sequence[Row]]]
"""Gives rows by the name of their table, without the page's keys, or raises Rejected."""

_FEW_CRASHES = 5


class PageStage(Stage):
    def selection(self) -> Selection:
        return Selection()

    def page_function(self) -> PageFunction:
        """It is pickled. A worker keeps it from page to page, so it may load what it needs on first use."""
        raise NotImplementedError

    def produce(self, scratch: str) -> Output:
        selection, limits = self.selection(), self.run.harvest.limits
        units = plan(self.run, pages_of(self.run, selection, scratch), selection)
        work = _Work(
            pickle.dumps(self.page_function()) if units else b"",
            selection,
            self.run.lake.location,
            Limits(limits.page_seconds, limits.page_megabytes),
            self.run.force,
        )
        schemas = {table.name: table.file_schema for table in (*self.tables(), REJECTIONS)}
        output = write_units(self.run, self.name, work, units, schemas, scratch)
        self._refuse_mostly_crashes(output[REJECTIONS.name], sum(unit.pages for unit in units))
        return output

    def _refuse_mostly_crashes(self, rejections: list[DataFile], pages: int) -> None:
        if sum(file.rows for file in rejections) <= max(pages / 2, _FEW_CRASHES):
            return
        causes = Counter[str]()
        for group in read_groups(rejections, ["reason", "detail"]):
            causes.update(row["detail"] for row in group.to_pylist() if row["reason"] in CRASHES)
        if causes.total() > max(pages / 2, _FEW_CRASHES):
            # Their units are not to be taken as finished by the next run.
            storage.delete(file.location for file in rejections)
            raise GleaneryError(
                f"{causes.total()} of {pages} pages crashed in {self.name}, so nothing was published. The "
                f"commonest cause: {causes.most_common(1)[0][0]}. Check the installation and `limits`."
            )


@dataclass(frozen=True)
class _Work:
    function: bytes
    selection: Selection
    lake: str
    limits: Limits
    force: bool

    def __call__(self, unit: PageRun) -> Rows:
        with StoredPages(self.lake) as archives:
            for pages in read_slice(unit.file, unit.start, unit.stop):
                wanted = self.selection.mask(pages)
                if not self.selection.explains_the_rest:
                    pages, wanted = pages.filter(wanted), wanted.filter(wanted)
                for page, is_wanted in zip(pages.to_pylist(), wanted.to_pylist(), strict=True):
                    keys = {name: page[name] for name in ("page_id", "url", "url_key", "fetched_at")}
                    for table, rows in self._rows(archives, page, is_wanted).items():
                        yield from ((table, {**keys, **row}) for row in rows)

    def _rows(self, archives: StoredPages, page: Row, is_wanted: bool) -> Mapping[str, Sequence[Row]]:
        try:
            if not is_wanted:
                raise self.selection.refusal(page)
            return isolated(sandbox(), _on_stored(self.function), archives.fetch(page), self.limits)
        except Rejected as rejected:
            if rejected.reason in ("input_changed", "input_missing") and not self.force:
                raise GleaneryError(
                    f"Cannot read {page['url']}: {rejected.detail}. The day's rows are left as they were. "
                    f"Restore {page['archive']}, or pass --force to go on without it."
                ) from None
            return {REJECTIONS.name: [{"reason": rejected.reason, "detail": rejected.detail}]}


@cache
def sandbox() -> Child:
    """One for each worker, for as long as the worker lives."""
    return Child()


@lru_cache(maxsize=1)
def _on_stored(function: bytes) -> Callable[[Stored], Mapping[str, Sequence[Row]]]:
    """Stays pickled until it is in the sandbox, so that the worker imports none of its libraries."""
    return partial(_apply, function)


def _apply(function: bytes, stored: Stored) -> Mapping[str, Sequence[Row]]:
    return _unpickled(function)(stored.page())


@lru_cache(maxsize=1)
def _unpickled(function: bytes) -> PageFunction:
    loaded: PageFunction = pickle.loads(function)
    return loaded

"""Which of a day's pages a stage reads, and how they are cut into units."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.errors import Rejected
from gleanery.lake.parquet import DataFile, Row, read_groups, write_table
from gleanery.page import GOOD_STATUSES, HTML
from gleanery_jobs.engines.regroup import DRIVER_ROWS, regroup
from gleanery_jobs.run import Run
from gleanery_schemas.tables.ingest import PAGES

_UNITS = 48
_FEWEST_PAGES, _MOST_PAGES = 100, 10_000
# A page counts once more for each of these, so that a unit of books is no longer than one of articles.
_PAGE_BYTES = 256 << 10


@dataclass(frozen=True)
class Selection:
    """Good captures of these media types."""

    media_types: tuple[str, ...] = (HTML,)
    urls: Callable[[str], object] | None = None
    """A picklable test that the URL must pass."""
    relevant_only: bool = False
    explains_the_rest: bool = False
    """Whether each other page becomes a rejection."""

    def mask(self, pages: pa.Table) -> pa.ChunkedArray:
        good = pc.is_in(pages["status"], pa.array(GOOD_STATUSES, pa.int32()))
        has_body = pc.or_(pc.not_equal(pages["status"], 304), pages["revisit"])
        wanted = pc.and_(pc.and_(good, has_body), pc.is_in(pages["media_type"], pa.array(self.media_types)))
        if self.urls:
            wanted = pc.and_(
                wanted, pa.array([bool(self.urls(url)) for url in pages["url"].to_pylist()], pa.bool_())
            )
        return wanted

    def refusal(self, page: Row) -> Rejected:
        if page["status"] not in GOOD_STATUSES or (page["status"] == 304 and not page["revisit"]):
            return Rejected("http_status", f"the server answered {page['status']}")
        return Rejected("unsupported_type", f"it is {page['media_type']}")


class PageRun(NamedTuple):
    file: DataFile
    start: int
    stop: int
    pages: int
    """How many of those rows are selected."""


def pages_of(run: Run, selection: Selection, scratch: str) -> list[DataFile]:
    pages = run.files(PAGES.name)
    if not (selection.relevant_only and run.harvest.topic):
        return pages
    schema = PAGES.file_schema.append(pa.field("relevant", pa.bool_()))
    both = pages + run.files("classifications")
    relevant = regroup(run.engine, both, schema, "page_id", _relevant, f"{scratch}/relevant")
    return in_archive_order(run, relevant, f"{scratch}/ordered")


def in_archive_order(run: Run, pages: list[DataFile], scratch: str) -> list[DataFile]:
    """So that a unit reads one stretch of one archive."""
    return regroup(run.engine, pages, PAGES.file_schema, "archive", _ordered, scratch)


def plan(run: Run, files: list[DataFile], selection: Selection) -> list[PageRun]:
    """The units depend on the pages alone, so that a run with other workers can resume from them."""
    total = sum(file.rows for file in files)
    cut = partial(_cut, selection, min(max(total // _UNITS, _FEWEST_PAGES), _MOST_PAGES))
    return [
        unit
        for units in (map(cut, files) if total <= DRIVER_ROWS else run.engine.map(cut, files))
        for unit in units
    ]


def _relevant(rows: pa.Table, name: str) -> DataFile:
    wanted = rows.filter(rows["relevant"])["page_id"].combine_chunks()
    pages = rows.filter(pc.and_(rows["archive"].is_valid(), pc.is_in(rows["page_id"], wanted)))
    return write_table(f"{name}.parquet", pages, PAGES.file_schema)


def _ordered(pages: pa.Table, name: str) -> DataFile:
    order = [(column, "ascending") for column in ("archive", "offset", "page_id")]
    return write_table(f"{name}.parquet", pages.sort_by(order))


def _cut(selection: Selection, limit: int, file: DataFile) -> list[PageRun]:
    units: list[PageRun] = []
    start = row = pages = 0
    weight = 0.0
    for group in read_groups([file], ["url", "status", "revisit", "media_type", "size"]):
        for wanted, size in zip(selection.mask(group).to_pylist(), group["size"].to_pylist(), strict=True):
            row += 1
            if wanted:
                pages, weight = pages + 1, weight + 1 + size / _PAGE_BYTES
            if weight >= limit:
                units.append(PageRun(file, start, row, pages))
                start, pages, weight = row, 0, 0
    if pages or (selection.explains_the_rest and row > start):
        units.append(PageRun(file, start, row, pages))
    return units

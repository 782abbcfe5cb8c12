"""Which of a day's pages a stage reads, and how they are cut into units."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.errors import Rejected
from gleanery.lake.parquet import DataFile, Row, Slice, read_groups
from gleanery_jobs.engines.regroup import Group, Side, among, batched, regroup
from gleanery_jobs.framework.run import Run
from gleanery_schemas.captures import HTML, PDF, is_good
from gleanery_schemas.tables.classify import CLASSIFICATIONS
from gleanery_schemas.tables.ingest import PAGES

# Work is counted in small pages. A PDF counts for several, and any page for one more each so many bytes.
LEAST_WORK, MOST_WORK = 50, 10_000
_PAGE_BYTES = 256 << 10
_PDF_WORK = 5
_STRETCH_BYTES = 256 << 20
_IDS = pa.schema({"page_id": pa.string()})
_RELEVANCE = pa.schema(map(CLASSIFICATIONS.file_schema.field, ("page_id", "relevant")))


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
        wanted = map(is_good, pages["status"].to_pylist(), pages["revisit"].to_pylist())
        if urls := self.urls:
            wanted = map(lambda good, url: good and bool(urls(url)), wanted, pages["url"].to_pylist())
        return pc.and_(
            pc.is_in(pages["media_type"], pa.array(self.media_types)), pa.array(wanted, pa.bool_())
        )

    def takes(self, page: Row) -> bool:
        """What `mask` says of one row."""
        is_readable = page["media_type"] in self.media_types and is_good(page["status"], page["revisit"])
        return is_readable and (self.urls is None or bool(self.urls(page["url"])))

    def refusal(self, page: Row) -> Rejected:
        if not is_good(page["status"], page["revisit"]):
            return Rejected("http_status", f"the server answered {page['status']}")
        return Rejected("unsupported_type", f"it is {page['media_type']}")


class Portion(NamedTuple):
    """The rows that one unit reads, and how many of them are its inputs."""

    rows: Slice
    inputs: int
    work: float


def pages_of(run: Run, selection: Selection, scratch: str) -> list[DataFile]:
    pages = run.files(PAGES.name)
    if not selection.relevant_only:
        return pages
    sides = [
        Side(pages, PAGES.file_schema, "page_id"),
        Side(run.files(CLASSIFICATIONS.name), _RELEVANCE, "page_id"),
    ]
    return in_archive_order(run, regroup(run.engine, sides, _relevant, f"{scratch}/relevant"), scratch)


def within(run: Run, pages: list[DataFile], others: list[DataFile], scratch: str) -> list[DataFile]:
    """The rows of `pages` whose `page_id` is in the other files, in no order."""
    return regroup(run.engine, _by_id(pages, others), partial(_sifted, True), scratch)


def without(run: Run, pages: list[DataFile], others: list[DataFile], scratch: str) -> list[DataFile]:
    """The rows of `pages` whose `page_id` is not in the other files, in no order."""
    return regroup(run.engine, _by_id(pages, others), partial(_sifted, False), scratch)


def in_archive_order(run: Run, pages: list[DataFile], scratch: str) -> list[DataFile]:
    """The same rows, ordered so that a unit reads one stretch of one archive."""
    side = Side(pages, PAGES.file_schema, "stretch", _with_stretch)
    return regroup(run.engine, [side], _ordered, f"{scratch}/ordered")


def plan(run: Run, files: list[DataFile], selection: Selection, units: int) -> list[Portion]:
    """About so many units of equal work, unless those would be too small or too large."""
    grains = [grain for own in run.each_file(partial(_grains, selection), files) for grain in own]
    limit = min(sum(grain.work for grain in grains) / units, MOST_WORK)
    return [
        Portion(
            own[0].rows._replace(stop=own[-1].rows.stop), sum(g.inputs for g in own), sum(g.work for g in own)
        )
        for _, of_file in groupby(grains, lambda grain: grain.rows.file)
        for own in batched(of_file, lambda grain: grain.work, limit)
    ]


def _by_id(pages: list[DataFile], others: list[DataFile]) -> list[Side]:
    return [Side(pages, PAGES.file_schema, "page_id"), Side(others, _IDS, "page_id")]


def _sifted(keeps_them: bool, group: Group) -> DataFile:
    pages, others = group.sides
    return group.write(pages.filter(pc.equal(among(pages, others, "page_id"), keeps_them)))


def _relevant(group: Group) -> DataFile:
    pages, judged = group.sides
    return group.write(pages.filter(among(pages, judged.filter(judged["relevant"]), "page_id")))


def _with_stretch(pages: pa.Table) -> pa.Table:
    number = pc.divide(pages["offset"].fill_null(0), _STRETCH_BYTES).cast(pa.string())
    return pages.append_column("stretch", pc.binary_join_element_wise(pages["archive"], number, " "))


def _ordered(group: Group) -> DataFile:
    order = [(column, "ascending") for column in ("archive", "offset", "page_id")]
    return group.write(group.rows.sort_by(order), PAGES.file_schema)


def _grains(selection: Selection, file: DataFile) -> list[Portion]:
    """The smallest units that are worth a task."""
    grains: list[Portion] = []
    start = row = pages = 0
    work = 0.0
    for group in read_groups([file], ["url", "status", "revisit", "media_type", "size"]):
        columns = (selection.mask(group), group["media_type"], group["size"])
        for wanted, media_type, size in zip(*(column.to_pylist() for column in columns), strict=True):
            row += 1
            if wanted:
                pages, work = pages + 1, work + (_PDF_WORK if media_type == PDF else 1) + size / _PAGE_BYTES
            if work >= LEAST_WORK:
                grains.append(Portion(Slice(file, start, row), pages, work))
                start, pages, work = row, 0, 0
    if pages or (selection.explains_the_rest and row > start):
        grains.append(Portion(Slice(file, start, row), pages, work))
    return grains

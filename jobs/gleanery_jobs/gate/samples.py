"""The pages on which a wrapper or a host is examined."""

import heapq
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from gleanery.lake import DataFile
from gleanery.lake.parquet import Row, read_groups
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.selection import Selection
from gleanery_schemas.tables.ingest import PAGES

SAMPLE = 400


def sample_pages(run: Run, selection: Selection) -> list[Row]:
    """Rows of `pages`, in the order of their archives."""
    found = first_by_hash(chain(*run.each_file(partial(_sample, selection), run.files(PAGES.name))))
    return sorted(found, key=lambda page: (page["archive"], page["offset"] or 0, page["page_id"]))


def first_by_hash(rows: Iterable[Row]) -> list[Row]:
    """The newest capture of each of some URLs. Their hashes choose them, so that each night has the same."""
    chosen = {row["url_key"]: row for row in reversed(heapq.nsmallest(SAMPLE, rows, _place))}
    return list(reversed(chosen.values()))


def _place(row: Row) -> tuple[object, ...]:
    time = row.get("fetched_at")
    return (
        zlib.crc32(row["url_key"].encode()),
        row["url_key"],
        -time.timestamp() if time else 0,
        row["page_id"],
    )


def _sample(selection: Selection, file: DataFile) -> list[Row]:
    def selected() -> Iterator[Row]:
        for pages in read_groups([file]):
            yield from pages.filter(selection.mask(pages)).to_pylist()

    return first_by_hash(selected())

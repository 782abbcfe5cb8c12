"""The pages on which a wrapper is examined, and the values that their URLs had on recent nights."""

import heapq
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import chain

import pyarrow.compute as pc

from gleanery.gate.observe import VALUES, Known
from gleanery.lake import DataFile
from gleanery.lake.parquet import Row, read_groups
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.gate.files import among, files_of_day
from gleanery_schemas.tables.extract import ATTRIBUTES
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


def known_values(run: Run, wrapper: str, urls: Sequence[str], days: Iterable[date]) -> dict[str, Known]:
    """By `url_key`, from the first of `days` on which the URL had any."""
    known: dict[str, Known] = {}
    for day in days:
        if not (wanted := [url for url in urls if url not in known]):
            break
        for found in run.each_file(
            partial(_values, wrapper, wanted), files_of_day(run, ATTRIBUTES.name, day)
        ):
            known |= found
    return known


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


def _values(wrapper: str, urls: Sequence[str], file: DataFile) -> dict[str, Known]:
    """Of a URL with several captures, the last one's."""
    pages = defaultdict[tuple[str, str], dict[str, list[str]]](dict)
    for rows in read_groups([file], ["page_id", "url_key", "wrapper", "field", "value"]):
        for row in rows.filter(
            pc.and_(pc.equal(rows["wrapper"], wrapper), among(rows["url_key"], urls))
        ).to_pylist():
            values = pages[row["url_key"], row["page_id"]].setdefault(row["field"], [])
            if len(values) < VALUES:
                values.append(row["value"])
    return {url: fields for (url, _), fields in pages.items()}

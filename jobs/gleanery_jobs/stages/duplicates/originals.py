"""The table `original_bands`: how a day's originals are stored, and how a later day looks them up."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gleanery.lake.delta import day_of
from gleanery.lake.parquet import DataFile, opened
from gleanery_jobs.framework.near_copies import BANDS

URL_HASH, ID = slice(-40, -32), slice(-32, None)
"""The parts at the end of a page's name. It begins with its day."""


class Stretch(NamedTuple):
    """A file, and the least and the greatest hash in it."""

    file: DataFile
    first: int
    last: int


def stored(bands: pa.Table) -> pa.Table:
    """Rows of `BANDS` that have a `page_id`, with the table's other column."""
    return bands.append_column(
        "url_hash", pc.utf8_slice_codeunits(bands["page"], URL_HASH.start, URL_HASH.stop)
    )


def stretch_of(file: DataFile) -> Stretch:
    with opened(file) as parquet:
        firsts, lasts = zip(*_ranges(parquet), strict=True)
    return Stretch(file, min(firsts), max(lasts))


def look_up(earlier: list[Stretch], bands: pa.ChunkedArray) -> Iterator[pa.Table]:
    """The originals that have one of these hashes, as rows of `BANDS`. Other row groups are not read."""
    wanted = np.unique(bands.to_numpy())

    def between(first: int, last: int) -> pa.Array:
        return pa.array(wanted[wanted.searchsorted(first) : wanted.searchsorted(last, "right")])

    for file in (file for file, first, last in earlier if len(between(first, last))):
        with opened(file) as parquet:
            for number, (first, last) in enumerate(_ranges(parquet)):
                if not len(own := between(first, last)):
                    continue
                is_hit = pc.is_in(parquet.read_row_group(number, ["band"], use_threads=False)["band"], own)
                if pc.any(is_hit).as_py():
                    yield _named(
                        parquet.read_row_group(number, use_threads=False).filter(is_hit), day_of(file)
                    )


def _ranges(parquet: pq.ParquetFile) -> list[tuple[int, int]]:
    column = parquet.schema_arrow.get_field_index("band")
    groups = (parquet.metadata.row_group(number) for number in range(parquet.num_row_groups))
    return [(known.min, known.max) for known in (group.column(column).statistics for group in groups)]


def _named(rows: pa.Table, day: str) -> pa.Table:
    names = pc.binary_join_element_wise(day, rows["url_hash"], rows["page_id"], "")
    return pa.table([rows["band"], names, pa.nulls(len(rows)), rows["sketch"]], BANDS.names).cast(BANDS)

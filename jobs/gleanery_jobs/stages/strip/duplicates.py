"""Fill `articles.duplicate_of`, which tells the copies within one day."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.boilerplate import minhash
from gleanery.lake.parquet import DataFile, Writer, count_rows, read_groups
from gleanery_jobs.engines import Engine, fit_for
from gleanery_jobs.engines.regroup import Group, Side, regroup
from gleanery_jobs.framework.near_copies import (
    ARTICLE_ROWS,
    BANDS,
    band_rows,
    copies_among,
    for_each_file,
    to_first_originals,
)
from gleanery_schemas.tables.strip import ARTICLES

# A page is named by its URL's length and then its `page_id`, so that the shortest URL is the original.
_PREFIX = 6


def mark_duplicates(engine: Engine, articles: list[DataFile], scratch: str) -> list[DataFile]:
    """The same rows in the same order."""
    work = count_rows(articles) * ARTICLE_ROWS
    bands = fit_for(work, engine).map(partial(_sign, scratch), list(enumerate(articles)))
    copies = regroup(engine, [Side(bands, BANDS, "band")], _match, f"{scratch}/matched")
    copies = to_first_originals(engine, copies, scratch)
    marked = for_each_file(engine, copies, partial(_mark, articles), len(articles), f"{scratch}/marked", work)
    return [marked.get(number, file) for number, file in enumerate(articles)]


def _sign(scratch: str, unit: tuple[int, DataFile]) -> DataFile:
    number, file = unit
    with Writer(f"{scratch}/bands-{number}.parquet", BANDS) as writer:
        for group in read_groups([file], ["page_id", "url", "text"]):
            if rows := [row for row in group.to_pylist() if row["text"]]:
                signatures = np.array([minhash.signature(row["text"]) for row in rows])
                names = [
                    f"{min(len(row['url']), 10**_PREFIX - 1):0{_PREFIX}}{row['page_id']}" for row in rows
                ]
                writer.add_table(band_rows(signatures, names, number))
    return writer.file


def _match(group: Group) -> DataFile:
    return group.write(copies_among(group.rows))


def _mark(articles: list[DataFile], number: int, copies: pa.Table, location: str) -> DataFile:
    pages, originals = (pc.utf8_slice_codeunits(copies[end], _PREFIX) for end in ("page", "original"))
    with Writer(f"{location}.parquet", ARTICLES.file_schema) as writer:
        for rows in read_groups([articles[number]]):
            column = originals.take(pc.index_in(rows["page_id"], pages.combine_chunks()))
            writer.add_table(rows.drop_columns("duplicate_of").append_column("duplicate_of", column))
    return writer.file

"""Compare a day's articles with one another, and with the originals of earlier days."""

import hashlib
from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.boilerplate import minhash
from gleanery.lake.parquet import (
    DataFile,
    Row,
    Slice,
    Writer,
    count_rows,
    slices,
    to_arrow,
)
from gleanery_jobs.engines import fit_for
from gleanery_jobs.engines.regroup import GROUP_ROWS, Group, Side, regroup
from gleanery_jobs.framework.near_copies import (
    ARTICLE_ROWS,
    BANDS,
    COPIES,
    band_rows,
    copies_among,
    to_first_originals,
)
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Output
from gleanery_jobs.stages.duplicates.originals import ID, URL_HASH, Stretch, look_up, stored, stretch_of
from gleanery_schemas.table import PAGE_KEY_NAMES
from gleanery_schemas.tables.duplicates import DUPLICATES, ORIGINAL_BANDS
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS
from gleanery_schemas.tables.strip import ARTICLES

_KEYS = [PAGES.file_schema.field(name) for name in PAGE_KEY_NAMES]
_SIGNED = pa.schema([*_KEYS, ("signature", pa.binary())])
_TIMES = pa.schema(map(PAGES.file_schema.field, ("page_id", "fetched_at")))
_UNIT_ARTICLES = 10_000
# Looking through an earlier day's hashes costs a fraction of shuffling as many of today's.
_EARLIER_ROWS = 50


def find_duplicates(run: Run, earlier: list[DataFile], scratch: str) -> Output:
    """`earlier` has the files of `original_bands`. They are read where they lie, and never shuffled."""
    engine, articles = run.engine, run.files(ARTICLES.name)
    total = count_rows(articles)
    units = list(enumerate(slices(articles, _UNIT_ARTICLES)))
    signed = fit_for(total * ARTICLE_ROWS, engine).map(partial(_sign, f"{scratch}/signed"), units)
    sides = [Side(signed, _SIGNED, "page_id"), Side(run.files(PAGES.name), _TIMES, "page_id")]
    work, by_id = total * (minhash.BANDS + 1), max(1, total * (minhash.BANDS + 1) // GROUP_ROWS)
    bands = regroup(engine, sides, partial(_bands, run.day), f"{scratch}/bands", groups=by_id, work=work)
    load = work + count_rows(earlier) // _EARLIER_ROWS
    match = partial(_match, run.each_file(stretch_of, earlier))
    copies = regroup(
        engine, [Side(bands, BANDS, "band")], match, f"{scratch}/matched", groups=_cuts(load), work=load
    )
    copies = to_first_originals(engine, copies, scratch)
    sides = [
        Side(signed, _SIGNED, "page_id"),
        Side(copies, COPIES, "page_id", _with_id),
        Side(bands, BANDS, "page_id", _with_id),
    ]
    parts = regroup(engine, sides, _divide, f"{scratch}/divided")
    duplicates, rejections, originals = ([part[n] for part in parts] for n in range(3))
    side = Side(originals, ORIGINAL_BANDS.file_schema, "band")
    originals = regroup(engine, [side], _sorted, f"{scratch}/sorted", groups=_cuts(count_rows(originals)))
    return {DUPLICATES.name: duplicates, REJECTIONS.name: rejections, ORIGINAL_BANDS.name: originals}


def _cuts(rows: int) -> list[int]:
    """Where to cut the range of the hashes, so that a group has a worker's share of so many rows."""
    groups = rows // GROUP_ROWS + 1
    return [(number << 64) // groups - (1 << 63) for number in range(1, groups)]


def _sign(folder: str, unit: tuple[int, Slice]) -> DataFile:
    number, articles = unit
    with Writer(f"{folder}/{number}.parquet", _SIGNED) as writer:
        for row in articles.rows([*PAGE_KEY_NAMES, "text"]):
            writer.add(
                {**row, "signature": minhash.signature(row["text"]).tobytes() if row["text"] else None}
            )
    return writer.file


def _bands(day: date, group: Group) -> DataFile:
    signed, times = group.sides
    signed = signed.filter(signed["signature"].is_valid()).join(times, "page_id", use_threads=False)
    rows = signed.sort_by("page_id").to_pylist()
    if not rows:
        return group.write(BANDS.empty_table())
    signatures = np.array([np.frombuffer(row["signature"], np.uint32) for row in rows])
    return group.write(band_rows(signatures, [_name(day, row) for row in rows], 0))


def _name(day: date, page: Row) -> str:
    """The least name is the earliest: by day, by time, and then the shortest URL."""
    time = page["fetched_at"].isoformat(timespec="microseconds") if page["fetched_at"] else ""
    url_hash = hashlib.sha256(page["url_key"].encode()).hexdigest()[:8]
    return f"{day}{time:32}{len(page['url']):08}{url_hash}{page['page_id']}"


def _match(earlier: list[Stretch], group: Group) -> DataFile:
    copies = copies_among(pa.concat_tables([group.rows, *look_up(earlier, group.rows["band"])]))
    # Only today's rows have a file.
    return group.write(copies.filter(copies["file"].is_valid()))


def _with_id(rows: pa.Table) -> pa.Table:
    return rows.append_column("page_id", pc.utf8_slice_codeunits(rows["page"], ID.start))


def _divide(group: Group) -> tuple[DataFile, DataFile, DataFile]:
    """Each article is a duplicate, a rejection or an original."""
    articles, copies, bands = group.sides
    least = copies.group_by("page_id", use_threads=False).aggregate([("original", "min"), ("page", "min")])
    found = articles.select(PAGE_KEY_NAMES).join(least, "page_id", join_type="inner", use_threads=False)
    duplicates = [
        row
        | {
            "original_id": row["original_min"][ID],
            "original_date": date.fromisoformat(row["original_min"][:10]),
            "is_same_url": row["original_min"][URL_HASH] == row["page_min"][URL_HASH],
            "produced_by": "minhash",
        }
        for row in found.sort_by("page_id").to_pylist()
    ]
    no_text = {"reason": "no_rows", "detail": "it has no text to compare"}
    empty = [row | no_text for row in articles.filter(articles["signature"].is_null()).to_pylist()]
    originals = bands.filter(pc.invert(pc.is_in(bands["page_id"], least["page_id"].combine_chunks())))
    return (
        group.write(to_arrow(duplicates, DUPLICATES.file_schema)),
        group.write(to_arrow(empty, REJECTIONS.file_schema), label="empty"),
        group.write(stored(originals), ORIGINAL_BANDS.file_schema, "originals"),
    )


def _sorted(group: Group) -> DataFile:
    return group.write(group.rows.sort_by([("band", "ascending"), ("page_id", "ascending")]))

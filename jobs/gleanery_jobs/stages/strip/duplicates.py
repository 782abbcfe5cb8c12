"""Fill `articles.duplicate_of`. It is all groups and joins, so no process holds a large day."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.boilerplate import minhash
from gleanery.lake.parquet import DataFile, Writer, count_rows, read_groups
from gleanery_jobs.engines import Engine, fit_for
from gleanery_jobs.engines.regroup import Group, Side, regroup
from gleanery_schemas.tables.strip import ARTICLES

# A page is named by its URL's length and then its `page_id`, so that the least name is the original.
_PREFIX = 6
_BANDS = pa.schema(
    {"band": pa.int64(), "page": pa.string(), "file": pa.int32(), "sketch": pa.binary(minhash.HASHES)}
)
_COPIES = pa.schema({"page": pa.string(), "file": pa.int32(), "original": pa.string()})
# Reading and hashing an article's text costs as much as this many narrow rows.
_ARTICLE_ROWS = 200


def mark_duplicates(engine: Engine, articles: list[DataFile], scratch: str) -> list[DataFile]:
    """The same rows in the same order. A copy of a copy points to the first original."""
    work = count_rows(articles) * _ARTICLE_ROWS
    bands = fit_for(work, engine).map(partial(_sign, scratch), list(enumerate(articles)))
    copies = regroup(engine, [Side(bands, _BANDS, "band")], _match, f"{scratch}/matched")
    turn = moved = 1
    while moved:
        sides = [Side(copies, _COPIES, end) for end in ("original", "page")]
        followed = regroup(engine, sides, _follow, f"{scratch}/followed-{turn}")
        copies, moved, turn = [file for file, _ in followed], sum(count for _, count in followed), turn + 1
    sides, groups = [Side(copies, _COPIES, "file")], len(articles) if count_rows(copies) else 0
    marked = regroup(engine, sides, partial(_mark, articles), f"{scratch}/marked", groups=groups, work=work)
    changed = {number: file for files in marked for number, file in files.items()}
    return [changed.get(number, file) for number, file in enumerate(articles)]


def _sign(scratch: str, unit: tuple[int, DataFile]) -> DataFile:
    number, file = unit
    with Writer(f"{scratch}/bands-{number}.parquet", _BANDS) as writer:
        for group in read_groups([file], ["page_id", "url", "text"]):
            if not (rows := [row for row in group.to_pylist() if row["text"]]):
                continue
            signatures = np.array([minhash.signature(row["text"]) for row in rows])
            keys = minhash.band_keys(signatures)
            owners = np.repeat(np.arange(len(rows)), keys.shape[1])
            names = [f"{min(len(row['url']), 10**_PREFIX - 1):0{_PREFIX}}{row['page_id']}" for row in rows]
            sketches = pa.array(map(bytes, minhash.sketches(signatures)), _BANDS.field("sketch").type)
            columns = [keys.ravel(), pa.array(names).take(owners), np.full(len(owners), number)]
            writer.add_table(pa.table([*columns, sketches.take(owners)], _BANDS.names))
    return writer.file


def _match(group: Group) -> DataFile:
    """Each page is compared with the first of its band only, so that a million copies cost no more each."""
    rows = group.rows.sort_by([("band", "ascending"), ("page", "ascending")])
    _, starts, bands = np.unique(rows["band"].to_numpy(), return_index=True, return_inverse=True)
    later = np.flatnonzero(starts[bands] != np.arange(len(rows)))
    leaders = starts[bands[later]]
    data = rows["sketch"].combine_chunks().buffers()[1]
    sketches = np.frombuffer(data, np.uint8, len(rows) * minhash.HASHES).reshape(len(rows), -1)
    similar = (sketches[later] == sketches[leaders]).mean(1) >= minhash.SIMILAR
    copies = rows.select(["page", "file"]).take(later[similar])
    return group.write(_distinct(copies.append_column("original", rows["page"].take(leaders[similar]))))


def _follow(group: Group) -> tuple[DataFile, int]:
    """Moves each copy on to its original's original, and counts those that moved."""
    asking, own = group.rows, _least(group.sides[1])
    further = own["original"].take(pc.index_in(asking["original"], own["page"].combine_chunks()))
    copies = asking.drop_columns("original").append_column(
        "original", pc.coalesce(further, asking["original"])
    )
    return group.write(_distinct(copies)), len(further) - further.null_count


def _least(copies: pa.Table) -> pa.Table:
    least = copies.group_by(["page", "file"], use_threads=False).aggregate([("original", "min")])
    return least.rename_columns({"original_min": "original"})


def _distinct(copies: pa.Table) -> pa.Table:
    return copies.group_by(_COPIES.names, use_threads=False).aggregate([])


def _mark(articles: list[DataFile], group: Group) -> dict[int, DataFile]:
    copies, schema, marked = _least(group.rows), ARTICLES.file_schema, {}
    for number in pc.unique(copies["file"]).to_pylist():
        own = copies.filter(pc.equal(copies["file"], number))
        pages, originals = (pc.utf8_slice_codeunits(own[end], _PREFIX) for end in ("page", "original"))
        with Writer(f"{group.location}-{number}.parquet", schema) as writer:
            for rows in read_groups([articles[number]]):
                column = originals.take(pc.index_in(rows["page_id"], pages.combine_chunks()))
                writer.add_table(rows.drop_columns("duplicate_of").append_column("duplicate_of", column))
        marked[number] = writer.file
    return marked

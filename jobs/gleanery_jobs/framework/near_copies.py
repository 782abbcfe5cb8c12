"""Find the texts that repeat one another. It is all groups and joins, so no process holds a large day.

Each text has a name, and among copies the one with the least name is the original.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.boilerplate import minhash
from gleanery.boilerplate.letters import Array
from gleanery.lake.parquet import DataFile, count_rows
from gleanery_jobs.engines import Engine, Result
from gleanery_jobs.engines.regroup import Group, Side, regroup

BANDS = pa.schema(
    {"band": pa.int64(), "page": pa.string(), "file": pa.int32(), "sketch": pa.binary(minhash.HASHES)}
)
"""Several rows for a text: `page` is its name, and `file` the number of the caller's file that holds it."""
COPIES = pa.schema({"page": pa.string(), "file": pa.int32(), "original": pa.string()})
ARTICLE_ROWS = 200
"""Reading and hashing an article's text costs as much as this many narrow rows."""


def band_rows(signatures: Array, names: Sequence[str], file: int) -> pa.Table:
    """The rows of `BANDS` for some texts."""
    keys = minhash.band_keys(signatures)
    owners = np.repeat(np.arange(len(names)), keys.shape[1])
    sketches = pa.array(map(bytes, minhash.sketches(signatures)), BANDS.field("sketch").type)
    columns = [keys.ravel(), pa.array(names).take(owners), np.full(len(owners), file), sketches.take(owners)]
    return pa.table(columns, BANDS.names).cast(BANDS)


def copies_among(bands: pa.Table) -> pa.Table:
    """Each text is compared with the first of its band only, so that a million copies cost no more each."""
    rows = bands.sort_by([("band", "ascending"), ("page", "ascending")])
    _, starts, of_row = np.unique(rows["band"].to_numpy(), return_index=True, return_inverse=True)
    later = np.flatnonzero(starts[of_row] != np.arange(len(rows)))
    leaders = starts[of_row[later]]
    data = rows["sketch"].combine_chunks().buffers()[1] or b""
    sketches = np.frombuffer(data, np.uint8, len(rows) * minhash.HASHES).reshape(-1, minhash.HASHES)
    similar = (sketches[later] == sketches[leaders]).mean(1) >= minhash.SIMILAR
    copies = rows.select(["page", "file"]).take(later[similar])
    return _distinct(copies.append_column("original", rows["page"].take(leaders[similar])))


def to_first_originals(engine: Engine, copies: list[DataFile], scratch: str) -> list[DataFile]:
    """A copy of a copy comes to point to the first original."""
    turn = moved = 1
    while moved:
        sides = [Side(copies, COPIES, end) for end in ("original", "page")]
        followed = regroup(engine, sides, _follow, f"{scratch}/followed-{turn}")
        copies, moved, turn = [file for file, _ in followed], sum(count for _, count in followed), turn + 1
    return copies


def for_each_file(
    engine: Engine,
    copies: list[DataFile],
    function: Callable[[int, pa.Table, str], Result],
    files: int,
    scratch: str,
    work: int,
) -> dict[int, Result]:
    """Calls `function` for each file that has copies, with its number, those, and where it may write."""
    sides, groups = [Side(copies, COPIES, "file")], files if count_rows(copies) else 0
    made = regroup(engine, sides, partial(_of_files, function), scratch, groups=groups, work=work)
    return {number: result for results in made for number, result in results.items()}


def _of_files(function: Callable[[int, pa.Table, str], Result], group: Group) -> dict[int, Result]:
    copies = _least(group.rows)
    return {
        number: function(
            number, copies.filter(pc.equal(copies["file"], number)), f"{group.location}-{number}"
        )
        for number in pc.unique(copies["file"]).to_pylist()
    }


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
    return copies.group_by(COPIES.names, use_threads=False).aggregate([])

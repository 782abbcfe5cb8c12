"""Groups and joins of narrow rows, by the engine's shuffle. Every engine gives the same groups."""

import math
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.lake.parquet import DataFile, count_rows, read_table, write_table
from gleanery_jobs.engines import Blocks, Engine, Result, fit_for

Item = TypeVar("Item")

GROUP_ROWS = 500_000


class Side(NamedTuple):
    """The columns of `schema` in some files, and the one by which their rows are grouped."""

    files: Sequence[DataFile]
    schema: pa.Schema
    key: str
    prepare: Callable[[pa.Table], pa.Table] | None = None
    """Drops rows, or adds the key, before they travel."""

    def read(self) -> pa.Table:
        rows = read_table(self.files, self.schema)
        return self.prepare(rows) if self.prepare else rows


class Group(NamedTuple):
    """All the rows of many keys: a table for each side, in the order of its files."""

    number: int
    location: str
    """Where this group alone may write."""
    sides: list[pa.Table]

    @property
    def rows(self) -> pa.Table:
        return self.sides[0]

    def write(self, rows: pa.Table, schema: pa.Schema | None = None, label: str = "rows") -> DataFile:
        return write_table(f"{self.location}-{label}.parquet", rows, schema)


def regroup(
    engine: Engine,
    sides: Sequence[Side],
    function: Callable[[Group], Result],
    scratch: str,
    *,
    groups: int | Sequence[Any] | None = None,
    work: int | None = None,
) -> list[Result]:
    """What `function` makes of each group. Rows without a key may be in any.

    `groups` is their number, or the keys at which each after the first begins. By default there are as few
    as fit in a worker's memory. `work` counts the rows that `function` handles, if not just those of `sides`.
    """
    total = sum(count_rows(side.files) for side in sides)
    groups = math.ceil(total / GROUP_ROWS) if groups is None else groups
    count = groups if isinstance(groups, int) else len(groups) + 1
    engine = fit_for(total if work is None else work, engine)
    if count <= 1:
        return engine.map(partial(_whole, function, scratch), [sides] * count)
    units = [
        (number, side._replace(files=files))
        for number, side in enumerate(sides)
        for files in batched(side.files, lambda file: file.rows, GROUP_ROWS)
    ]
    empty, side_of_unit = [side._replace(files=()) for side in sides], [number for number, _ in units]
    gather = partial(_gather, function, scratch, empty, side_of_unit)
    return engine.shuffle(partial(_split, groups), [side for _, side in units], count, gather)


def among(rows: pa.Table, others: pa.Table, key: str, other_key: str | None = None) -> pa.ChunkedArray:
    """For each of the rows, whether one of the others has its key."""
    return pc.is_in(rows[key], others[other_key or key].combine_chunks())


def first_of_each(rows: pa.Table, key: str) -> pa.Table:
    keys = rows[key].combine_chunks()
    return rows.take(pc.index_in(keys.unique(), keys))


def batched(items: Iterable[Item], weight: Callable[[Item], float], limit: float) -> list[list[Item]]:
    """Runs of items, in order, each within `limit` unless it is a single item."""
    batches: list[list[Item]] = []
    filled = math.inf
    for item in items:
        if filled + weight(item) > limit:
            batches.append([])
            filled = 0
        batches[-1].append(item)
        filled += weight(item)
    return batches


def _whole(function: Callable[[Group], Result], scratch: str, sides: Sequence[Side]) -> Result:
    return function(Group(0, f"{scratch}/group-0", [side.read() for side in sides]))


def _split(groups: int | Sequence[Any], side: Side) -> dict[int, bytes]:
    rows = side.read()
    keys = rows[side.key].combine_chunks().dictionary_encode()
    if isinstance(groups, int):
        of_key = [zlib.crc32(str(key).encode()) % groups for key in keys.dictionary.to_pylist()]
    else:
        of_key = [bisect_right(groups, key) for key in keys.dictionary.to_pylist()]
    numbers = pa.array(of_key, pa.int64()).take(keys.indices)
    if numbers.null_count and isinstance(groups, int):
        numbers = pc.coalesce(numbers, pa.array(n % groups for n in range(len(rows))))
    order, blocks, start = pc.sort_indices(numbers), {}, 0
    for run in pc.value_counts(numbers.take(order)).to_pylist():
        sink, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
        with pa.ipc.new_stream(sink, rows.schema, options=options) as stream:
            stream.write_table(rows.take(order[start : start + run["counts"]]))
        blocks[run["values"]], start = sink.getvalue().to_pybytes(), start + run["counts"]
    return blocks


def _gather(
    function: Callable[[Group], Result],
    scratch: str,
    empty: list[Side],
    side_of_unit: list[int],
    number: int,
    blocks: Blocks,
) -> Result:
    parts = [[side.read()] for side in empty]
    for unit, block in blocks:
        parts[side_of_unit[unit]].append(pa.ipc.open_stream(block).read_all())
    return function(Group(number, f"{scratch}/group-{number}", list(map(pa.concat_tables, parts))))

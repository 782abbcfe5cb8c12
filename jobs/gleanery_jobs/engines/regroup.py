"""Bring rows with equal keys together, through files, so that every engine gives the same groups."""

import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from gleanery import storage
from gleanery.lake.parquet import DataFile, read_table
from gleanery_jobs.engines import Engine, Result

Item = TypeVar("Item")

GROUP_ROWS = 500_000
# Below this many rows, starting a job costs more than the work.
DRIVER_ROWS = 100_000


class _Slice(NamedTuple):
    location: str
    offset: int
    length: int


def regroup(
    engine: Engine,
    files: Sequence[DataFile],
    schema: pa.Schema,
    key: str,
    function: Callable[[pa.Table, str], Result],
    scratch: str,
    groups: int | None = None,
) -> list[Result]:
    """Calls `function(rows, name)` for each group, with the columns of `schema`, in the order of `files`.

    A group holds all the rows of many keys. `name` is a location below `scratch`, for this call alone.
    By default there are as few groups as fit in a worker's memory.
    """
    total = sum(file.rows for file in files)
    count = groups or math.ceil(total / GROUP_ROWS)
    if not total:
        return []
    if count == 1:
        task = partial(_whole, schema, function, f"{scratch}/group-0")
        return [task(files)] if total <= DRIVER_ROWS and not groups else engine.map(task, [files])
    batches = list(enumerate(batched(files, lambda file: file.rows, GROUP_ROWS)))
    split = partial(_split, schema, key, count, scratch)
    slices = list(map(split, batches)) if total <= DRIVER_ROWS else engine.map(split, batches)
    units = [
        (f"{scratch}/group-{n}", found) for n in range(count) if (found := [s[n] for s in slices if n in s])
    ]
    return engine.map(partial(_gather, function), units)


def batched(items: Iterable[Item], weight: Callable[[Item], float], limit: float) -> list[list[Item]]:
    """Runs of items, in order, each within `limit` unless it is a single item."""
    batches: list[list[Item]] = []
    held = math.inf
    for item in items:
        if held + weight(item) > limit:
            batches.append([])
            held = 0
        batches[-1].append(item)
        held += weight(item)
    return batches


def _whole(
    schema: pa.Schema, function: Callable[[pa.Table, str], Result], name: str, files: Sequence[DataFile]
) -> Result:
    return function(read_table(files, schema), name)


def _split(
    schema: pa.Schema, key: str, count: int, scratch: str, unit: tuple[int, list[DataFile]]
) -> dict[int, _Slice]:
    """Writes one file, in which each group's rows can be fetched with one request."""
    number, files = unit
    rows = read_table(files, schema)
    keys = rows[key].combine_chunks().dictionary_encode(null_encoding="encode")
    group_of_key = [zlib.crc32(str(value).encode()) % count for value in keys.dictionary.to_pylist()]
    groups = pa.array(group_of_key, pa.int32()).take(keys.indices)
    order = pc.sort_indices(groups)
    location, slices, start = f"{scratch}/shuffle-{number}", {}, 0
    with storage.writing(location) as path, pa.OSFile(str(path), "wb") as file:
        for run in pc.value_counts(groups.take(order)).to_pylist():
            offset = file.tell()
            with pa.ipc.new_stream(
                file, schema, options=pa.ipc.IpcWriteOptions(compression="zstd")
            ) as stream:
                stream.write_table(rows.take(order[start : start + run["counts"]]))
            slices[run["values"]] = _Slice(location, offset, file.tell() - offset)
            start += run["counts"]
    return slices


def _gather(function: Callable[[pa.Table, str], Result], unit: tuple[str, list[_Slice]]) -> Result:
    name, slices = unit
    return function(
        pa.concat_tables(pa.ipc.open_stream(storage.read_bytes(*part)).read_all() for part in slices), name
    )

"""A shuffle's blocks wait on this machine's own disk, so that it costs the lake's store no requests."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gleanery import storage
from gleanery_jobs.engines import Blocks, Result, Unit


class _Spilled(NamedTuple):
    unit: int
    offset: int
    length: int


def write_blocks(
    split: Callable[[Unit], Mapping[int, bytes]], folder: str, numbered: tuple[int, Unit]
) -> dict[int, _Spilled]:
    number, unit = numbered
    with open(f"{folder}/{number}", "wb") as file:
        return {group: _Spilled(number, file.tell(), file.write(data)) for group, data in split(unit).items()}


def read_blocks(
    gather: Callable[[int, Blocks], Result], folder: str, numbered: tuple[int, list[_Spilled]]
) -> Result:
    group, spans = numbered
    return gather(group, [(unit, storage.read_bytes(f"{folder}/{unit}", *span)) for unit, *span in spans])

"""Share a day's files out among units: small files together, and a large WARC file in parts."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from gleanery import storage
from gleanery.archive.boundaries import next_record
from gleanery_jobs.engines import Engine
from gleanery_jobs.engines.regroup import batched

LISTED = "listed"
"""The version of an archive that a list names. Asking a server about each would take hours."""
_LEAST_BYTES, _BATCH_BYTES = 2 << 20, 64 << 20
_UNIT_FILES = 1000


class InputFile(NamedTuple):
    location: str
    size: int
    version: str | None = None
    """What it must still have, unless its checksum is the same."""
    checksum: str | None = None
    base: str | None = None
    """For a list or an index: what its paths are relative to."""
    is_index: bool = False


def checksum_of(location: str) -> str | None:
    """None for a file that cannot be read, which ingest then reports."""
    with suppress(OSError), open(location, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None


class Part(NamedTuple):
    """The records of a file that start at `start` or later, and before `stop`."""

    file: InputFile
    start: int = 0
    stop: int | None = None


def plan(
    engine: Engine, files: Sequence[InputFile], units: int, cuts_remote: bool = True
) -> list[list[Part]]:
    """About so many units. A part of a file is a unit of its own, and so is a file of unknown size."""
    share = max(sum(size for _, size, *_ in files) // units, _LEAST_BYTES)
    searches = [
        (name, at, at + share)
        for name, size, *_ in files
        if cuts_remote or not storage.is_remote(name)
        for at in range(share, size - share, share)
    ]
    cuts = defaultdict[str, list[int]](list)
    for (location, _, _), cut in zip(searches, engine.map(_cut, searches), strict=True):
        cuts[location] += [cut] if cut else []

    def weight(part: Part) -> float:
        if part.file.version == LISTED:
            return 1
        return max(part.file.size / min(share, _BATCH_BYTES), 1 / _UNIT_FILES)

    parts = (
        Part(file, start or 0, stop)
        for file in files
        for start, stop in pairwise([0, *cuts.get(file[0], ()), None])
    )
    return batched(parts, weight, 1)


def _cut(search: tuple[str, int, int]) -> int | None:
    return next_record(*search)

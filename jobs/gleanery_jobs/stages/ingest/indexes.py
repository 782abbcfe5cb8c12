"""From indexes to the records that are wanted of them, in the order of their archives. Workers do it all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice

import pyarrow as pa

from gleanery import storage
from gleanery.archive.published import Entry, read_index
from gleanery.errors import Rejected
from gleanery.lake.parquet import DataFile, Row, Slice, Writer, slices
from gleanery_jobs.engines import Engine
from gleanery_jobs.engines.regroup import GROUP_ROWS, Group, Side, regroup
from gleanery_jobs.stages.ingest.parts import InputFile
from gleanery_jobs.stages.ingest.sieve import Sieve
from gleanery_schemas.tables.runs import REJECTIONS

_ENTRIES = pa.schema(
    zip(Entry._fields, (pa.string(), pa.string(), pa.int64(), pa.int64(), pa.string()), strict=True)
)
# The same for any number of workers, since each unit copies its records into files of its own.
_UNIT_ENTRIES = 500


@dataclass
class Sifted:
    """What some indexes come to."""

    records: int = 0
    bytes: int = 0
    archives: set[str] = field(default_factory=set)
    left_out: Counter[str] = field(default_factory=Counter)
    bad_lines: int = 0
    entries: list[DataFile] = field(default_factory=list)
    rejections: list[DataFile] = field(default_factory=list)


def count_entries(engine: Engine, indexes: Sequence[InputFile], sieve: Sieve) -> list[Sifted]:
    """Writes nothing."""
    return engine.map(partial(_count, sieve), indexes)


def plan_entries(
    engine: Engine, indexes: Sequence[InputFile], sieve: Sieve, scratch: str
) -> tuple[list[Slice], list[Sifted]]:
    """The units of work, and what became of each index."""
    sifted = engine.map(partial(_sift, sieve, scratch), list(enumerate(indexes)))
    side = Side([file for own in sifted for file in own.entries], _ENTRIES, "archive")
    return slices(regroup(engine, [side], _ordered, f"{scratch}/ordered"), _UNIT_ENTRIES), sifted


def bad_line(index: str, place: str, rejected: Rejected) -> Row:
    url = storage.as_url(index)
    return {"url": url, "url_key": url, "reason": rejected.reason, "detail": f"{place}: {rejected.detail}"}


def _wanted(sieve: Sieve, index: InputFile, sifted: Sifted, rejections: Writer | None) -> Iterator[Entry]:
    for place, entry in read_index(index.location, index.base or ""):
        if isinstance(entry, Rejected):
            sifted.bad_lines += 1
            if rejections:
                rejections.add(bad_line(index.location, place, entry))
        elif cause := (entry.language and sieve.of_language(entry.language)) or sieve.of_url(entry.url):
            sifted.left_out[cause] += 1
        else:
            yield entry


def _count(sieve: Sieve, index: InputFile) -> Sifted:
    for entry in _wanted(sieve, index, sifted := Sifted(), None):
        sifted.records, sifted.bytes = sifted.records + 1, sifted.bytes + (entry.length or 0)
        sifted.archives.add(entry.archive)
    return sifted


def _sift(sieve: Sieve, scratch: str, unit: tuple[int, InputFile]) -> Sifted:
    (number, index), sifted = unit, Sifted()
    with Writer(f"{scratch}/rejections-{number}.parquet", REJECTIONS.file_schema) as rejections:
        wanted = _wanted(sieve, index, sifted, rejections)
        for part in count():
            with Writer(f"{scratch}/entries-{number}-{part}.parquet", _ENTRIES) as writer:
                for entry in islice(wanted, GROUP_ROWS):
                    writer.add(entry._asdict())
            sifted.entries.append(writer.file)
            if writer.file.rows < GROUP_ROWS:
                break
    sifted.rejections.append(rejections.file)
    return sifted


def _ordered(group: Group) -> DataFile:
    distinct = group.rows.group_by(_ENTRIES.names, use_threads=False).aggregate([])
    return group.write(
        distinct.sort_by([(name, "ascending") for name in ("archive", "offset", "url")]), _ENTRIES
    )

"""The frontier as files that each hold a range of `url_key`. A worker holds one of them at a time."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from gleanery import storage
from gleanery.crawl import frontier
from gleanery.crawl.columns import among, with_columns
from gleanery.crawl.due import Choice, Shortlist
from gleanery.crawl.findings import FINDINGS, pool
from gleanery.crawl.link_model import LESSONS, MAX_LESSONS, lessons_in
from gleanery.crawl.scope import Scope
from gleanery.crawl.strategies import Ranking
from gleanery.errors import GleaneryError
from gleanery.lake.parquet import DataFile, read_table, write_table
from gleanery_jobs.engines import Engine, Result, Unit
from gleanery_jobs.engines.regroup import DRIVER_ROWS
from gleanery_schemas.tables.crawl import FRONTIER

SHARD_ROWS = 200_000


class Slice(NamedTuple):
    location: str
    offset: int
    length: int
    rows: int


@dataclass
class Changes:
    """What one worker has for the shards, by their number."""

    visits: dict[int, Slice] = field(default_factory=dict)
    findings: dict[int, Slice] = field(default_factory=dict)


class Shard(NamedTuple):
    file: DataFile
    first_key: str
    last_key: str
    lessons: pa.Table
    """A sample of its fetched pages, from which a ranking learns."""


class Shards:
    def __init__(self, engine: Engine, files: Sequence[DataFile], learns: bool) -> None:
        self._engine, self._learns = engine, learns
        rows = sum(file.rows for file in files)
        surveyed = self._map(partial(_survey, self._lesson_share(len(files))), files, rows)
        self._shards = sorted(surveyed, key=lambda shard: shard.first_key)
        if any(a.last_key >= b.first_key for a, b in zip(self._shards, self._shards[1:], strict=False)):
            raise GleaneryError(
                "The files of `frontier` were rearranged by another tool. Restore its last version written "
                "by gleanery, or delete this harvest's partition to crawl afresh."
            )

    @property
    def files(self) -> list[DataFile]:
        return [shard.file for shard in self._shards]

    @property
    def rows(self) -> int:
        return sum(file.rows for file in self.files)

    @property
    def bounds(self) -> list[str]:
        """The key at which each shard after the first begins."""
        return [shard.first_key for shard in self._shards[1:]]

    def lessons(self) -> pa.Table:
        return pa.concat_tables([LESSONS.empty_table(), *(shard.lessons for shard in self._shards)])

    def shortlist(self, choice: Choice) -> Shortlist:
        step = min(self._engine.workers, len(self.files)) if self.rows > DRIVER_ROWS else 1
        batches = [self.files[n::step] for n in range(step)]
        return reduce(choice.joined, self._map(partial(_shortlist, choice), batches, self.rows))

    def update(self, update: "Update", changes: Sequence[Changes], name: str) -> None:
        """Rewrites the shards that change, as new files whose locations start with `name`."""
        count = max(len(self._shards), 1)
        units = {
            n: _Unit(
                self.files[n : n + 1],
                [change.visits[n] for change in changes if n in change.visits],
                [change.findings[n] for change in changes if n in change.findings],
                f"{name}-{n}",
            )
            for n in range(count)
        }
        units = {n: u for n, u in units.items() if u.visits or u.findings or update.seeds is not None}
        rows = self.rows + sum(part.rows for unit in units.values() for part in unit.findings)
        task = partial(_rewrite, update, self._lesson_share(count))
        written = dict(zip(units, self._map(task, list(units.values()), rows), strict=True))
        self._shards = [shard for n in range(count) for shard in written.get(n, self._shards[n : n + 1])]

    def _lesson_share(self, shards: int) -> int:
        return math.ceil(MAX_LESSONS / max(shards, 1)) if self._learns else 0

    def _map(self, function: Callable[[Unit], Result], units: Sequence[Unit], rows: int) -> list[Result]:
        return list(map(function, units)) if rows <= DRIVER_ROWS else self._engine.map(function, units)


@dataclass(frozen=True)
class Update:
    scope: Scope
    ranking: Ranking
    day: date
    seeds: frozenset[str] | None = None
    """Given where the settings have changed, so that every URL is judged again."""


def scatter(visits: pa.Table, findings: pa.Table, bounds: Sequence[str], location: str) -> Changes:
    """Writes one file, in which each shard's part can be fetched with one request."""
    changes = Changes()
    with storage.writing(location) as path, pa.OSFile(str(path), "wb") as file:
        for rows, slices in ((visits.sort_by("url_key"), changes.visits), (findings, changes.findings)):
            edges = [bisect_left(rows["url_key"], bound, key=lambda key: key.as_py()) for bound in bounds]
            for number, (start, stop) in enumerate(zip([0, *edges], [*edges, len(rows)], strict=True)):
                if start < stop:
                    offset = file.tell()
                    with pa.ipc.new_stream(file, rows.schema) as stream:
                        stream.write_table(rows[start:stop])
                    slices[number] = Slice(location, offset, file.tell() - offset, stop - start)
    return changes


class _Unit(NamedTuple):
    files: list[DataFile]
    visits: list[Slice]
    findings: list[Slice]
    name: str


def _rewrite(update: Update, lessons: int, unit: _Unit) -> list[Shard]:
    rows = read_table(unit.files, FRONTIER.file_schema)
    findings = _gather(unit.findings, FINDINGS)
    findings = pool(findings) if len(unit.findings) > 1 else findings
    rows = frontier.merge(rows, _gather(unit.visits, frontier.VISITS), findings, update.scope, update.day)
    if update.seeds is not None:
        rows = frontier.readmit(rows, update.seeds, update.scope)
    queued = among(rows["state"], ["queued"])
    priorities = rows["priority"].to_numpy().copy()
    priorities[queued] = update.ranking.priorities(rows.filter(queued))
    rows = with_columns(rows, priority=pa.array(priorities, mask=np.isnan(priorities)))
    size = math.ceil(len(rows) / math.ceil(len(rows) / SHARD_ROWS))
    parts = [rows[start : start + size] for start in range(0, len(rows), size)]
    return [
        _shard(write_table(f"{unit.name}-{n}.parquet", part), part, lessons) for n, part in enumerate(parts)
    ]


def _survey(lessons: int, file: DataFile) -> Shard:
    columns = {"url_key", *(LESSONS.names if lessons else ())}
    schema = pa.schema(field for field in FRONTIER.file_schema if field.name in columns)
    return _shard(file, read_table([file], schema).sort_by("url_key"), lessons)


def _shard(file: DataFile, rows: pa.Table, lessons: int) -> Shard:
    keys = rows["url_key"]
    return Shard(file, keys[0].as_py(), keys[-1].as_py(), lessons_in(rows, lessons))


def _shortlist(choice: Choice, files: Sequence[DataFile]) -> Shortlist:
    return reduce(choice.joined, (choice.shortlist(read_table([f], FRONTIER.file_schema)) for f in files))


def _gather(slices: Iterable[Slice], schema: pa.Schema) -> pa.Table:
    parts = (pa.ipc.open_stream(storage.read_bytes(*part[:3])).read_all() for part in slices)
    return pa.concat_tables([schema.empty_table(), *parts])

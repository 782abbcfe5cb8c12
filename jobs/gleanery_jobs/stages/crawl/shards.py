"""The frontier as files that each hold a range of `url_key`. A worker holds one of them at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from gleanery.crawl import frontier
from gleanery.crawl.columns import among, with_columns
from gleanery.crawl.due import Chooser, Shortlist
from gleanery.crawl.findings import FINDINGS, pool
from gleanery.crawl.link_model import LESSONS, MAX_LESSONS, lessons_in
from gleanery.crawl.repeats import mark_repeats
from gleanery.crawl.scope import Scope
from gleanery.crawl.strategies import Ranking
from gleanery.errors import GleaneryError
from gleanery.lake.parquet import DataFile, count_rows, read_table, write_table
from gleanery_jobs.engines import Engine, fit_for
from gleanery_jobs.engines.regroup import Group, Side, regroup
from gleanery_schemas.tables.crawl import FRONTIER

SHARD_ROWS = 200_000


class Changes(NamedTuple):
    """What one worker has for the frontier."""

    visits: DataFile
    findings: DataFile

    @classmethod
    def write(cls, visits: pa.Table, findings: pa.Table, location: str) -> "Changes":
        return cls(write_table(f"{location}-visits", visits), write_table(f"{location}-findings", findings))


class Shard(NamedTuple):
    file: DataFile
    first_key: str
    last_key: str
    lessons: pa.Table
    """A sample of its fetched pages, from which a ranking learns."""


class Shards:
    def __init__(self, engine: Engine, files: Sequence[DataFile], learns: bool) -> None:
        self._engine, self._learns = engine, learns
        rows = count_rows(files)
        surveyed = fit_for(rows, engine).map(partial(_survey, self._lesson_share(len(files))), files)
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
        return count_rows(self.files)

    def lessons(self) -> pa.Table:
        return pa.concat_tables([LESSONS.empty_table(), *(shard.lessons for shard in self._shards)])

    def shortlist(self, chooser: Chooser) -> Shortlist:
        engine = fit_for(self.rows, self._engine)
        step = max(min(engine.workers, len(self.files)), 1)
        batches = [self.files[n::step] for n in range(step)]
        return reduce(chooser.joined, engine.map(partial(_shortlist, chooser), batches))

    def update(self, update: "Update", changes: Sequence[Changes], name: str) -> None:
        """Rewrites the shards that change, as new files whose locations start with `name`."""
        sides = [
            Side([own.visits for own in changes], frontier.VISITS, "url_key"),
            Side([own.findings for own in changes], FINDINGS, "url_key"),
        ]
        rewrite = partial(_rewrite, update, self._lesson_share(len(self.files)), self.files, len(changes) > 1)
        bounds = [shard.first_key for shard in self._shards[1:]]
        work = self.rows + count_rows(sides[1].files)
        written = regroup(self._engine, sides, rewrite, name, groups=bounds, work=work)
        self._shards = [shard for n, new in enumerate(written) for shard in new or self._shards[n : n + 1]]

    def _lesson_share(self, shards: int) -> int:
        return math.ceil(MAX_LESSONS / max(shards, 1)) if self._learns else 0


@dataclass(frozen=True)
class Update:
    scope: Scope
    ranking: Ranking
    day: date
    seeds: frozenset[str] | None = None
    """Given where the settings have changed, so that every URL is judged again."""


def _rewrite(update: Update, lessons: int, files: list[DataFile], pools: bool, group: Group) -> list[Shard]:
    """The shards that take the place of the group's own; none where that stays."""
    visits, findings = group.sides
    if not (len(visits) or len(findings) or update.seeds is not None):
        return []
    rows = read_table(files[group.number : group.number + 1], FRONTIER.file_schema)
    rows = frontier.merge(rows, visits, pool(findings) if pools else findings, update.scope, update.day)
    if update.seeds is not None:
        rows = frontier.readmit(rows, update.seeds, update.scope)
    rows = mark_repeats(rows)
    queued = among(rows["state"], ["queued"])
    priorities = rows["priority"].to_numpy().copy()
    priorities[queued] = update.ranking.priorities(rows.filter(queued))
    rows = with_columns(rows, priority=pa.array(priorities, mask=np.isnan(priorities)))
    size = math.ceil(len(rows) / math.ceil(len(rows) / SHARD_ROWS))
    parts = [rows[start : start + size] for start in range(0, len(rows), size)]
    return [_shard(group.write(part, label=str(n)), part, lessons) for n, part in enumerate(parts)]


def _survey(lessons: int, file: DataFile) -> Shard:
    columns = {"url_key", *(LESSONS.names if lessons else ())}
    schema = pa.schema(field for field in FRONTIER.file_schema if field.name in columns)
    return _shard(file, read_table([file], schema).sort_by("url_key"), lessons)


def _shard(file: DataFile, rows: pa.Table, lessons: int) -> Shard:
    keys = rows["url_key"]
    return Shard(file, keys[0].as_py(), keys[-1].as_py(), lessons_in(rows, lessons))


def _shortlist(chooser: Chooser, files: Sequence[DataFile]) -> Shortlist:
    return reduce(chooser.joined, (chooser.shortlist(read_table([f], FRONTIER.file_schema)) for f in files))

"""One run of a harvest for one day: all that a stage is given."""

import shlex
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from gleanery import storage
from gleanery.lake import DataFile, Lake
from gleanery.lake.parquet import count_rows
from gleanery.lake.runs import Journal
from gleanery_jobs.engines import Engine, Result, fit_for
from gleanery_jobs.engines.child import Limits

if TYPE_CHECKING:
    from gleanery_schemas.harvest import Harvest


@dataclass(frozen=True)
class Run:
    harvest: "Harvest"
    day: date
    lake: Lake
    engine: Engine
    inputs: tuple[str, ...] = ()
    """Locations given with `--input`, beside the harvest's own archives."""
    force: bool = False
    backfill: bool = False
    """A backfill never fetches."""
    last_day: date | None = None
    """The day up to which the same command goes on."""
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None
    id: str = field(default_factory=lambda: uuid.uuid4().hex[:12])
    file: str | None = None
    """The harvest file, for the commands that messages suggest."""
    warnings: list[str] = field(default_factory=list)
    """Those that no row of `runs` has yet."""

    @property
    def partition(self) -> dict[str, object]:
        return {"harvest": self.harvest.name, "harvest_date": self.day}

    @property
    def limits(self) -> Limits:
        return Limits(self.harvest.limits.page_seconds, self.harvest.limits.page_megabytes)

    def command(self, *more: str) -> str | None:
        """What runs this day again; None without a harvest file."""
        lake = (
            [] if storage.locate(self.harvest.lake) == self.lake.location else ["--lake", self.lake.location]
        )
        return self.file and shlex.join(["gleanery", "run", self.file, *lake, "--date", str(self.day), *more])

    def each_file(self, function: Callable[[DataFile], Result], files: Sequence[DataFile]) -> list[Result]:
        return fit_for(count_rows(files), self.engine).map(function, files)

    def files(self, table: str) -> list[DataFile]:
        """This day's files of a table."""
        return self.lake.files(table, self.partition)

    def journal(self, stage: str) -> Journal:
        return Journal(self.lake, self.harvest.name, self.day, stage)

"""The `runs` table: what each stage did, and whether its output can be trusted."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime
from functools import lru_cache

from gleanery.lake import DataFile, Lake, reloading
from gleanery.lake.delta import Partition, day_of
from gleanery.lake.parquet import read_table
from gleanery_schemas.tables.runs import RUNS


@dataclass(frozen=True)
class Event:
    stage: str
    state: str
    sequence: int
    run_id: str
    fingerprint: str | None = None
    row_counts: dict[str, int] = field(default_factory=dict)
    seconds: float | None = None
    engine: str | None = None
    detail: str | None = None
    recorded_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    warnings: list[str] | None = None
    harvest_file: str | None = None
    left_out: dict[str, int] | None = None
    carried: int | None = None
    basis: str | None = None
    looked_at: list[str] | None = None

    @property
    def is_published(self) -> bool:
        return self.state in ("done", "held")


class Journal:
    """The events of one stage on one day. Only the holder of the stage's lease adds to them."""

    def __init__(self, lake: Lake, harvest: str, day: date, stage: str) -> None:
        self._lake, self._stage = lake, stage
        self._partition = {"harvest": harvest, "harvest_date": day}

    def events(self) -> list[Event]:
        """The oldest first."""
        own = (event for event in _events(self._lake, self._partition) if event.stage == self._stage)
        return sorted(own, key=lambda event: event.sequence)

    def newest(self) -> Event | None:
        return next(reversed(self.events()), None)

    def add(self, event: Event) -> None:
        self._lake.append(RUNS, self._partition, [asdict(event)], writer=self._stage)

    def sweep(self) -> None:
        self._lake.sweep(RUNS, self._partition, writer=f"{self._stage}-")


def newest_events(lake: Lake, harvest: str, day: date) -> dict[str, Event]:
    """The newest event of each stage that has one on a day."""
    events = _events(lake, {"harvest": harvest, "harvest_date": day})
    return {event.stage: event for event in sorted(events, key=lambda event: event.sequence)}


def days_run(lake: Lake, harvest: str) -> list[date]:
    """The days that have events, in order."""
    return sorted(
        map(date.fromisoformat, {day_of(file) for file in lake.files(RUNS.name, {"harvest": harvest})})
    )


def _events(lake: Lake, partition: Partition) -> list[Event]:
    return reloading(lambda: [event for file in lake.files(RUNS.name, partition) for event in _in(file)])


@lru_cache(maxsize=256)
def _in(file: DataFile) -> list[Event]:
    """A file of a table never changes, so it is read once."""
    return [Event(**row) for row in read_table([file], RUNS.file_schema).to_pylist(maps_as_pydicts="strict")]

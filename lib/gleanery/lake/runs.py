"""The `runs` table: what each stage did, and whether its output can be trusted."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime

from gleanery.lake import DataFile, Lake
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

    @property
    def is_published(self) -> bool:
        return self.state in ("done", "held")


class Journal:
    """The events of one stage on one day. Only the holder of the stage's lease adds to them."""

    def __init__(self, lake: Lake, harvest: str, day: date, stage: str) -> None:
        self._lake, self._stage = lake, stage
        self._partition = {"harvest": harvest, "harvest_date": day}
        self._read: dict[DataFile, list[Event]] = {}

    def events(self) -> list[Event]:
        """The oldest first."""
        files = self._lake.files(RUNS.name, self._partition)
        own = [file for file in files if file.location.rpartition("/")[2].startswith(f"{self._stage}-")]
        for file in set(own) - set(self._read):
            rows = read_table([file], RUNS.file_schema).to_pylist(maps_as_pydicts="strict")
            self._read[file] = [Event(**row) for row in rows]
        return sorted((event for file in own for event in self._read[file]), key=lambda event: event.sequence)

    def newest(self) -> Event | None:
        return next(reversed(self.events()), None)

    def add(self, event: Event) -> None:
        self._lake.append(RUNS, self._partition, [asdict(event)], writer=self._stage)

    def sweep(self) -> None:
        self._lake.sweep(RUNS, self._partition, writer=f"{self._stage}-")

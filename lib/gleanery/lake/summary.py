"""What a harvest's earlier days come to, so that a query need not read them all.

It holds the rows of the captures that are still current, and those days' changes. It is used only while the
days' files are the ones that it was made from, so deleting it costs time and nothing else.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import date

from gleanery import storage
from gleanery.lake import DataFile, Lake
from gleanery.lake.delta import day_of
from gleanery.lake.parquet import Row, read_table
from gleanery_schemas.table import Table

FORMAT = 1
FOLDER = "_summary"

_Stored = tuple[str, int, int]


@dataclass(frozen=True)
class Summary:
    harvest: str
    last_day: str = ""
    """It stands for this day and all before it."""
    signatures: dict[str, str] = field(default_factory=dict)
    """For each table, a hash of the names of those days' files."""
    whole_days: list[str] = field(default_factory=list)
    """Days with so many current captures that they are read where they lie."""
    stored: dict[str, list[_Stored]] = field(default_factory=dict)
    """For each table and view of changes, its files here: their names, sizes and rows."""

    @classmethod
    def read(cls, lake: Lake, harvest: str) -> "Summary":
        """An empty one where there is none that this release can use."""
        try:
            stored = json.loads(storage.read_bytes(f"{folder_of(lake, harvest)}/summary.json"))
            return cls(**stored) if stored.pop("format") == FORMAT else cls(harvest)
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return cls(harvest)

    def write(self, lake: Lake) -> None:
        data = json.dumps({"format": FORMAT, **asdict(self)}).encode()
        storage.write_bytes(f"{folder_of(lake, self.harvest)}/summary.json", data)

    def stands_for(self, lake: Lake, tables: Iterable[str]) -> bool:
        """Whether its days of these tables are as they were, and its own files are there."""
        return bool(self.last_day) and all(
            self.signatures.get(table, _NO_FILES) == signature(lake, self.harvest, table, self.last_day)
            and all(storage.stat(file.location) for file in self.files(lake, table))
            for table in tables
        )

    def files(self, lake: Lake, name: str) -> list[DataFile]:
        folder = folder_of(lake, self.harvest)
        return [DataFile(f"{folder}/{file}", size, rows) for file, size, rows in self.stored.get(name, ())]

    def other_files(self, lake: Lake, table: str) -> list[DataFile]:
        """The table's own files that it does not stand for."""
        files = lake.files(table, {"harvest": self.harvest})
        return [file for file in files if day_of(file) > self.last_day or day_of(file) in self.whole_days]


def read_all_days(lake: Lake, harvest: str, table: Table) -> list[Row]:
    """The rows, each with its `harvest_date`, of a table that the summary holds whole."""
    summary = Summary.read(lake, harvest)
    summary = summary if summary.stands_for(lake, [table.name]) else Summary(harvest)
    rows: list[Row] = read_table(summary.files(lake, table.name), table.schema).to_pylist()
    for file in summary.other_files(lake, table.name):
        day = {"harvest_date": date.fromisoformat(day_of(file))}
        rows += [row | day for row in read_table([file], table.file_schema).to_pylist()]
    return rows


def folder_of(lake: Lake, harvest: str) -> str:
    return f"{lake.location}/{FOLDER}/{harvest}"


def signature(lake: Lake, harvest: str, table: str, last_day: str) -> str:
    files = lake.files(table, {"harvest": harvest})
    names = (file.location.rpartition("/harvest_date=")[2] for file in files if day_of(file) <= last_day)
    return hashlib.sha256("\n".join(names).encode()).hexdigest()[:24]


_NO_FILES = hashlib.sha256().hexdigest()[:24]

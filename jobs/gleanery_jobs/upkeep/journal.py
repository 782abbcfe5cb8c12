"""Each event of `runs` is a file of its own at first. Once its day is over, they become one."""

import uuid
from collections import defaultdict
from datetime import date

from gleanery import storage
from gleanery.lake import DataFile, Lake
from gleanery.lake.catalog import table_of
from gleanery.lake.delta import day_of
from gleanery.lake.parquet import read_table, write_table
from gleanery_schemas.tables.runs import RUNS

UPKEEP = "upkeep"
"""The name of its lease, and what the names of its files start with."""


def compact_journal(lake: Lake, harvest: str, today: date) -> None:
    """A note says which files are in play, so that after a kill none is left for plain readers to count."""
    note, partition = lake.staging(harvest, UPKEEP, "files"), {"harvest": harvest}
    _clear_up(lake, harvest, note)
    days = defaultdict[str, list[DataFile]](list)
    for file in lake.files(RUNS.name, partition):
        days[day_of(file)].append(file)
    folder, name = (
        f"{lake.location}/{RUNS.name}/harvest={harvest}",
        f"{UPKEEP}-{uuid.uuid4().hex[:12]}.parquet",
    )
    merges = {
        f"{folder}/harvest_date={day}/{name}": own
        for day, own in days.items()
        if day < str(today) and own[1:]
    }
    if not merges:
        return
    replaced, schema = (
        {file for own in merges.values() for file in own},
        table_of(lake, RUNS.name).file_schema,
    )
    names = [location.removeprefix(folder) for location in (*merges, *(file.location for file in replaced))]
    storage.write_bytes(note, "\n".join(names).encode())
    merged = [write_table(location, read_table(own, schema)) for location, own in merges.items()]
    lake.log(RUNS.name).prepare(RUNS)
    lake.check_leases()
    lake.log(RUNS.name).commit(partition, merged, replaced.__contains__)
    _clear_up(lake, harvest, note)


def _clear_up(lake: Lake, harvest: str, note: str) -> None:
    if storage.stat(note):
        folder = f"{lake.location}/{RUNS.name}/harvest={harvest}"
        noted = {folder + name for name in storage.read_bytes(note).decode().splitlines()}
        storage.delete(noted - {file.location for file in lake.files(RUNS.name, {"harvest": harvest})})
        storage.delete([note])

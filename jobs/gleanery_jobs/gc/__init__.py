"""Free space in a lake: what stopped runs left, and what old days hold beyond `_latest`."""

from collections.abc import Iterator
from datetime import date

from gleanery import storage
from gleanery.lake import Lake, partition_of
from gleanery.lake.parquet import to_arrow, write_table
from gleanery.lake.runs import days_run
from gleanery.lake.sql import Database
from gleanery_jobs.gc.leftovers import Removal, orphans, stale_staging
from gleanery_jobs.gc.old_days import OldDays
from gleanery_jobs.upkeep import keep_up
from gleanery_jobs.upkeep.journal import UPKEEP
from gleanery_schemas.tables.changes import TRIMMED
from gleanery_schemas.tables.runs import RUNS


def harvests_in(lake: Lake) -> list[str]:
    return sorted({partition_of(file)["harvest"] for file in lake.files(RUNS.name)})


def collect(lake: Lake, harvest: str, before: date, dry_run: bool) -> Iterator[Removal]:
    """Days from `before` on are kept whole."""
    yield from stale_staging(lake, harvest, dry_run)
    days = days_run(lake, harvest)
    with lake.lease(harvest, UPKEEP):
        yield from orphans(lake, harvest, dry_run)
        if old := [day for day in days if day < before]:
            if not dry_run:
                _fix_changes(lake, harvest, old[-1])
            with Database(lake) as database:
                old_days = OldDays(lake, database, harvest, before, dry_run)
                yield from old_days.trim()
                yield from old_days.drop_archives()
                yield from old_days.drop_records()
    if days and not dry_run:
        keep_up(lake, harvest, days[-1])
        for table in lake.table_names():
            logs = lake.log(table).trim()
            yield Removal("old commits of the logs", len(logs), sum(file.size for file in logs))


def _fix_changes(lake: Lake, harvest: str, last: date) -> None:
    """Stores the changes up to a day, which cannot be told any more once their captures are gone."""
    partition, scratch = {"harvest": harvest}, lake.staging(harvest, UPKEEP, "past")
    if any(day >= last for day in lake.read(TRIMMED, partition)["last_date"].to_pylist()):
        return
    with Database(lake) as database:
        for view in database.views.values():
            if view.past:
                query = f"FROM {view.name} WHERE harvest = ? AND harvest_date <= ? ORDER BY harvest_date"
                file = database.write(query, [harvest, last], f"{scratch}/{view.name}", view.past.file_schema)
                lake.replace(view.past, partition, [file])
    mark = write_table(f"{scratch}/{TRIMMED.name}", to_arrow([{"last_date": last}], TRIMMED.file_schema))
    lake.replace(TRIMMED, partition, [mark])
    storage.delete_folder(scratch)

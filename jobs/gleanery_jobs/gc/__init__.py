"""Free space in a lake: what stopped runs left, and what old days hold beyond `_latest`."""

from collections.abc import Iterator
from datetime import date

from gleanery.lake import Lake, partition_of
from gleanery.lake.sql import Database
from gleanery_jobs.gc.leftovers import Removal, orphans, stale_staging
from gleanery_jobs.gc.old_days import OldDays
from gleanery_schemas.tables.runs import RUNS


def harvests_in(lake: Lake) -> list[str]:
    return sorted({partition_of(file)["harvest"] for file in lake.files(RUNS.name)})


def collect(lake: Lake, harvest: str, before: date, dry_run: bool) -> Iterator[Removal]:
    """Days from `before` on are kept whole."""
    yield from stale_staging(lake, harvest, dry_run)
    yield from orphans(lake, harvest, dry_run)
    with Database(lake) as database:
        old_days = OldDays(lake, database, harvest, before, dry_run)
        yield from old_days.trim()
        yield from old_days.drop_archives()

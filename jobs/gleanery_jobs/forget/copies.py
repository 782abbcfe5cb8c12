"""The copies of an erased article get a new original: the one that would have been chosen without it."""

from collections.abc import Sequence

import pyarrow as pa

from gleanery import storage
from gleanery.crawl.columns import among, with_columns
from gleanery.lake import DataFile, Lake
from gleanery.lake.delta import day_of
from gleanery.lake.forgotten import Forgotten
from gleanery.lake.sql import Database
from gleanery_jobs.engines import Engine
from gleanery_jobs.forget.edits import Edit, is_forgotten, read_rows
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.units import compact
from gleanery_jobs.stages.duplicates.search import find_duplicates
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.tables.duplicates import DUPLICATES, ORIGINAL_BANDS

_ORPHANED = """SELECT DISTINCT d.harvest_date FROM duplicates d ANTI JOIN pages p
ON p.harvest = d.harvest AND p.harvest_date = d.original_date AND p.page_id = d.original_id
WHERE d.harvest = ? ORDER BY 1"""


def erased_ids(pages: Sequence[DataFile], forgotten: Forgotten) -> set[str]:
    groups = read_rows(pages, ["page_id", "url"])
    return {
        own
        for rows in groups
        for own in rows["page_id"].filter(is_forgotten(rows["url"], forgotten)).to_pylist()
    }


def passing_on_within_day(articles: Sequence[DataFile], erased: set[str]) -> Edit:
    """For `articles.duplicate_of`, whose original is the copy with the shortest URL."""
    columns, heirs = ["page_id", "url", "duplicate_of"], dict[str, tuple[int, str]]()
    for rows in read_rows(articles if erased else [], columns):
        for row in rows.filter(
            among(rows["duplicate_of"], erased) & ~among(rows["page_id"], erased)
        ).to_pylist():
            own = len(row["url"]), row["page_id"]
            heirs[row["duplicate_of"]] = min(own, heirs.get(row["duplicate_of"], own))

    def pass_on(rows: pa.Table) -> pa.Table:
        originals = (heirs[old][1] if old in heirs else old for old in rows["duplicate_of"].to_pylist())
        pairs = zip(rows["page_id"].to_pylist(), originals, strict=True)
        return with_columns(rows, duplicate_of=[None if new == own else new for own, new in pairs])

    return Edit(columns, pass_on)


def renew_duplicates(lake: Lake, engine: Engine, harvest: str) -> None:
    """Searches again the days of `duplicates` that name an original which is gone, the earliest first."""
    if not lake.files(DUPLICATES.name, {"harvest": harvest}):
        return
    with Database(lake) as database:
        days = database.query(_ORPHANED, [harvest])["harvest_date"].to_pylist()
    for day in days:
        run, scratch = Run(Harvest(name=harvest), day, lake, engine), lake.staging(harvest, day, "forget")
        with lake.lease(harvest, day, DUPLICATES.name):
            bands = lake.files(ORIGINAL_BANDS.name, {"harvest": harvest})
            found = find_duplicates(run, [file for file in bands if day_of(file) < str(day)], scratch)
            found = compact(engine, found, f"{scratch}/compacted")
            # `duplicates` goes last, so that after a kill it still names what is gone.
            for table in (ORIGINAL_BANDS, DUPLICATES):
                lake.replace(table, run.partition, found.get(table.name, []))
            storage.delete_folder(scratch)

"""Trim old days to the captures that are still needed, and drop the archives that no row points to."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import date
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gleanery import storage
from gleanery.lake import DataFile, Lake
from gleanery.lake.catalog import table_of
from gleanery.lake.delta import day_of
from gleanery.lake.parquet import Writer, count_rows, read_groups, read_table
from gleanery.lake.sql import Database
from gleanery.lake.views import current_captures
from gleanery_jobs.engines.local import LocalEngine
from gleanery_jobs.framework.units import compact
from gleanery_jobs.gc.leftovers import Removal, is_stale, removed
from gleanery_jobs.stages.ingest.scan import repacked_folder
from gleanery_schemas.stages import CRAWL, owner_of
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS, RUNS

_IDS = pa.schema([("page_id", pa.string())])
_CAPTURES = """CREATE TEMP TABLE gc_captures AS
WITH needed AS (
  {shown} UNION FROM gc_baseline
  UNION SELECT harvest, harvest_date, page_id FROM rejections WHERE reason = 'held'),
wanted AS (
  -- An original stays for as long as a copy of it does.
  FROM needed UNION SELECT harvest, original_date, original_id FROM duplicates d
  WHERE harvest_date >= $2 OR EXISTS (FROM needed n
    WHERE n.harvest = d.harvest AND n.harvest_date = d.harvest_date AND n.page_id = d.page_id)),
marked AS (
  SELECT p.*, p.harvest_date >= $2 OR w.page_id IS NOT NULL AS is_wanted
  FROM pages p LEFT JOIN wanted w USING (harvest, harvest_date, page_id) WHERE p.harvest = $1)
SELECT harvest_date, page_id, archive, revisit, is_wanted OR (NOT revisit AND (
  -- The original of a revisit, past or future.
  bool_or(is_wanted AND revisit) OVER (PARTITION BY archive, "offset")
  OR EXISTS (FROM frontier f WHERE f.harvest = $1 AND f.url_key = m.url_key AND f.archive = m.archive)
)) AS is_kept FROM marked m"""
_INGESTED = """SELECT harvest_date FROM runs WHERE harvest = ? AND harvest_date < ? AND stage = 'ingest'
GROUP BY 1 HAVING arg_max(state, sequence) = 'done'"""
_GATE_NIGHTS = 30
_POINTED_AT = """SELECT archive FROM gc_captures WHERE is_kept
UNION SELECT archive FROM pages WHERE harvest <> $1
UNION SELECT archive FROM frontier UNION SELECT location FROM inputs"""


class OldDays:
    def __init__(self, lake: Lake, database: Database, harvest: str, before: date, dry_run: bool) -> None:
        self._lake, self._database, self._harvest = lake, database, harvest
        self._before, self._dry_run = before, dry_run
        self._attach_baseline()
        self._stages = [stage for stage in database.stages if stage is not CRAWL]
        database.query(_CAPTURES.replace("{shown}", current_captures(self._stages)), [harvest, before])

    def trim(self) -> Iterator[Removal]:
        for day in self._column(
            "SELECT DISTINCT harvest_date FROM gc_captures WHERE harvest_date < ?", self._before
        ):
            query = "SELECT page_id FROM gc_captures WHERE harvest_date = ? AND NOT is_kept"
            superseded = self._database.query(query, [day])["page_id"].combine_chunks().cast(pa.string())
            with ExitStack() as leases:
                # The last stage first: a stage that runs may wait for the one before it.
                for stage in reversed(self._stages):
                    leases.enter_context(self._lake.lease(self._harvest, day, stage.name))
                yield from self._trim_day(day, superseded)

    def drop_archives(self) -> Iterator[Removal]:
        """Only those that gleanery wrote: a crawl's, and the copies of files that have no offsets."""
        root = self._lake.location
        needed = {f"{root}/{name}" for name in self._column(_POINTED_AT, self._harvest)}
        needed |= set(self._column("SELECT location FROM inputs"))
        # A revisit's own record lies in some file of its day, and a day not yet ingested has no rows at all.
        query = f"{_INGESTED} EXCEPT SELECT harvest_date FROM gc_captures WHERE is_kept AND revisit"
        days = self._column(query, self._harvest, self._before)
        unused = [
            file
            for day in days
            for file in storage.list_files(f"{root}/archive/{self._harvest}/{day}")
            if file.location.rpartition("/")[2].startswith("round-") and file.location not in needed
        ]
        waiting = (self._lake.staging(self._harvest), f"{root}/_index/{self._harvest}")
        if not any(next(storage.list_files(folder), None) for folder in waiting):
            repacked = storage.list_files(f"{root}/{repacked_folder(self._harvest)}")
            unused += [file for file in repacked if is_stale([file]) and file.location not in needed]
        yield removed("archives", unused, self._dry_run)

    def drop_records(self) -> Iterator[Removal]:
        """A day of which no capture is left needs no rows in the tables about runs either."""
        nights = {day_of(file) for file in self._lake.files(CHECKS.name, {"harvest": self._harvest})}
        needed = {*map(str, self._column("SELECT DISTINCT harvest_date FROM gc_captures WHERE is_kept"))}
        needed |= {
            *sorted(nights)[-_GATE_NIGHTS:],
            *storage.list_folders(f"{self._lake.location}/_held/{self._harvest}"),
        }
        # Only a day that was finished: a later run may still publish what a killed one fetched.
        days = {*map(str, self._column(_INGESTED, self._harvest, self._before))} - needed
        for name in (REJECTIONS.name, CHECKS.name, RUNS.name):
            going = {
                file for file in self._lake.files(name, {"harvest": self._harvest}) if day_of(file) in days
            }
            if going and going != set(self._lake.files(name)):
                if not self._dry_run:
                    self._lake.log(name).commit({"harvest": self._harvest}, [], going.__contains__)
                    storage.delete(file.location for file in going)
                yield Removal(name, len(going), sum(file.size for file in going), count_rows(going))

    def _attach_baseline(self) -> None:
        """What was current when the first whole day began. That day's changes are told against it."""
        current = current_captures(self._database.stages)
        query = f"WITH runs AS (FROM runs WHERE harvest_date < ?) FROM ({current})"
        self._database.query(f"CREATE TEMP TABLE gc_baseline AS {query}", [self._before])

    def _trim_day(self, day: date, superseded: pa.Array) -> Iterator[Removal]:
        """`pages` goes first, so that the views are right wherever this stops."""
        partition = {"harvest": self._harvest, "harvest_date": day}
        ids = read_table(self._lake.files(PAGES.name, partition), _IDS)["page_id"].combine_chunks()
        kept = ids.filter(pc.invert(pc.is_in(ids, superseded)))
        filled = [name for name in self._lake.table_names() if owner_of(name, self._stages)]
        for table in dict.fromkeys([PAGES.name, *filled]):
            yield self._keep_only(kept, table, partition)
        for stage in self._stages:
            yield self._keep_only(kept, REJECTIONS.name, partition | {"stage": stage.name})

    def _keep_only(self, ids: pa.Array, name: str, partition: dict[str, object]) -> Removal:
        files = self._lake.files(name, partition)
        are_rejections = name == REJECTIONS.name
        groups = read_groups(files, ["page_id", "reason"] if are_rejections else ["page_id"])
        going = sum(len(group) - len(_with(ids, group, are_rejections)) for group in groups)
        if not going:
            return Removal(name)
        size = sum(file.size for file in files)
        if self._dry_run:
            return Removal(name, bytes=size * going // sum(file.rows for file in files), rows=going)
        table, scratch = (
            table_of(self._lake, name),
            self._lake.staging(self._harvest, partition["harvest_date"], "gc"),
        )
        trimmed: list[DataFile] = []
        for number, file in enumerate(files):
            with Writer(f"{scratch}/{number}.parquet", table.file_schema) as writer:
                for group in read_groups([file]):
                    writer.add_table(_with(ids, group, are_rejections))
            trimmed.append(writer.file)
        with closing(LocalEngine()) as engine:
            merged = compact(engine, {name: trimmed}, scratch)[name]
        self._lake.replace(table, partition, merged)
        storage.delete_folder(scratch)
        return Removal(name, bytes=max(size - sum(file.size for file in merged if file.rows), 0), rows=going)

    def _column(self, query: str, *parameters: object) -> list[Any]:
        return list(self._database.query(query, parameters).column(0).to_pylist())


def _with(ids: pa.Array, rows: pa.Table, are_rejections: bool) -> pa.Table:
    """The gate's own rejections stay too, since the next night goes on from them."""
    return rows.filter(
        pc.or_(pc.is_in(rows["page_id"], ids), pc.equal(rows["reason"], "held") if are_rejections else False)
    )

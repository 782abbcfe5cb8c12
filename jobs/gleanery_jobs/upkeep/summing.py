"""Fold a harvest's earlier days into its summary."""

import uuid
from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

from gleanery import storage
from gleanery.lake import DataFile, Lake
from gleanery.lake.catalog import stages_in, table_of
from gleanery.lake.delta import day_of
from gleanery.lake.parquet import Writer, count_rows, read_groups
from gleanery.lake.runs import days_run
from gleanery.lake.summary import Summary, folder_of, signature
from gleanery.lake.views import current_captures
from gleanery_schemas.stages import TABLES, owner_of
from gleanery_schemas.tables.ingest import INPUTS, PAGES
from gleanery_schemas.tables.runs import REJECTIONS, RUNS

if TYPE_CHECKING:
    from gleanery.lake.sql import Database

DAYS = 10
"""So many days gather before they are folded."""
_WHOLE_DAY = 10_000
_LARGE_DAYS = "SELECT harvest_date FROM current GROUP BY 1 HAVING count(*) > ?"
_FEW_PAGES, _MOST_PAGES = 100_000, 20_000_000


def is_due(lake: Lake, harvest: str, today: date) -> bool:
    """A large harvest also waits until it has grown by a quarter, so that folding it costs linear time."""
    days = [str(day) for day in days_run(lake, harvest) if day < today]
    if len(days) < DAYS:
        return False
    # Whatever changes a day's rows adds to `runs`.
    summary = _standing(lake, harvest, today, [RUNS.name])
    pages = [file for file in summary.other_files(lake, PAGES.name) if day_of(file) < str(today)]
    new = count_rows(file for file in pages if day_of(file) > summary.last_day)
    has_grown = count_rows(pages) <= max(4 * new, _FEW_PAGES)
    return sum(day > summary.last_day for day in days) >= DAYS and has_grown


def sum_up(lake: Lake, harvest: str, today: date) -> None:
    from gleanery.lake.sql import Database

    stages, last_day = stages_in(lake), str(today - timedelta(1))
    names = [name for name in dict.fromkeys([*TABLES, *lake.table_names()]) if owner_of(name, stages)]
    names += [REJECTIONS.name, RUNS.name, INPUTS.name]
    # Taken first, so that a day which changes meanwhile makes the new summary void.
    signatures = {name: signature(lake, harvest, name, last_day) for name in names}
    old = _standing(lake, harvest, today, [*names, *Summary.read(lake, harvest).stored])
    if count_rows(old.other_files(lake, PAGES.name)) > _MOST_PAGES:
        return
    with Database(lake, is_frugal=True) as database:
        attach_days(database, lake, old, names, last_day)
        new = _Folding(lake, database, old).fold(names)
    lake.check_leases()
    replace(new, last_day=last_day, signatures=signatures).write(lake)
    kept = {file.location for name in new.stored for file in new.files(lake, name)}
    found = (file.location for file in storage.list_files(folder_of(lake, harvest)))
    storage.delete(location for location in found if location.endswith(".parquet") and location not in kept)


def attach_days(database: "Database", lake: Lake, summary: Summary, names: list[str], last_day: str) -> None:
    """Lets these tables mean one harvest's rows up to a day."""
    from gleanery.lake.datasets import in_place

    for name in names:
        files = in_place(file for file in summary.other_files(lake, name) if day_of(file) <= last_day)
        files += [(file, {"harvest": summary.harvest}) for file in summary.files(lake, name)]
        database.attach(name, table_of(lake, name).schema, files)


def _standing(lake: Lake, harvest: str, today: date, tables: list[str]) -> Summary:
    """The stored summary if it can be built on, and else an empty one."""
    summary = Summary.read(lake, harvest)
    is_usable = summary.last_day < str(today) and summary.stands_for(lake, tables)
    return summary if is_usable else Summary(harvest)


class _Folding:
    def __init__(self, lake: Lake, database: "Database", old: Summary) -> None:
        self._lake, self._database, self._old = lake, database, old

    def fold(self, names: list[str]) -> Summary:
        query = self._database.query
        query(f"CREATE TEMP TABLE current AS {current_captures(self._database.stages)}")
        query(f"CREATE TEMP TABLE whole AS {_LARGE_DAYS}", [_WHOLE_DAY])
        kept = {
            name: [self._kept(name)]
            for name in names
            if self._lake.files(name, {"harvest": self._old.harvest})
        }
        for view in self._database.views.values():
            if view.past:
                new = (
                    f"FROM ({view.query}) WHERE harvest = ? AND harvest_date::TEXT > ? ORDER BY harvest_date"
                )
                given = [self._old.harvest, self._old.last_day]
                file = self._database.write(new, given, self._location(view.name), view.past.file_schema)
                kept[view.name] = self._merged(view.name, [*self._old.files(self._lake, view.name), file])
        stored = {
            name: [(file.location.rpartition("/")[2], file.size, file.rows) for file in files if file.rows]
            for name, files in kept.items()
        }
        whole_days = sorted(map(str, query("FROM whole")["harvest_date"].to_pylist()))
        return Summary(self._old.harvest, whole_days=whole_days, stored=stored)

    def _kept(self, name: str) -> DataFile:
        keys = {RUNS.name: "harvest_date"}.get(name, "harvest_date, page_id")
        current = "" if name == INPUTS.name else f"SEMI JOIN current USING ({keys})"
        schema = table_of(self._lake, name).schema
        query = f"FROM {name} {current} ANTI JOIN whole USING (harvest_date)"
        return self._database.write(
            query, (), self._location(name), schema.remove(schema.get_field_index("harvest"))
        )

    def _merged(self, name: str, files: list[DataFile]) -> list[DataFile]:
        """Each file stays twice as large as the next, so there are few, and a row is seldom copied."""
        files = [file for file in files if file.rows]
        while files[1:] and files[-2].rows < 2 * files[-1].rows:
            with Writer(self._location(name), TABLES[f"past_{name}"].file_schema) as writer:
                for rows in read_groups(files[-2:]):
                    writer.add_table(rows)
            files[-2:] = [writer.file]
        return files

    def _location(self, name: str) -> str:
        return f"{folder_of(self._lake, self._old.harvest)}/{name}-{uuid.uuid4().hex[:12]}.parquet"

"""The views over a lake's tables, in SQL that DuckDB, Spark and Trino all take."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from gleanery.lake import changes
from gleanery.lake.readings import NEWEST, readings
from gleanery_schemas.stages import EXTRACT, FACTS, STRIP, Declaration, owner_of
from gleanery_schemas.table import Table
from gleanery_schemas.tables.changes import PAST_ARTICLE_CHANGES, PAST_CHANGES, TRIMMED

_EVIDENCE = ("runs", "pages", "rejections")


class View(NamedTuple):
    name: str
    description: str
    query: str
    tables: tuple[str, ...]
    """Those of its tables that have a partition for each day."""
    past: Table | None = None
    """For a view of each day's changes: where `gc` keeps its rows, and so what its columns are."""


def views(tables: Collection[str], declared: Sequence[Declaration]) -> list[View]:
    """The views of a lake that has these tables."""
    found = [_latest(table, stage) for table in tables if (stage := owner_of(table, declared))]
    if valued := [stage for stage in (EXTRACT, FACTS) if stage.main_table in tables]:
        said = (
            "A value that `appeared`, `changed` or `went` since its URL, or its record's `key`, was last "
            "read on `previous_date`. Only a field with one value on both days has `changed`."
        )
        queries = (f"SELECT * FROM ({changes.value_changes(stage)}) of_{stage.name}" for stage in valued)
        found.append(_daily(PAST_CHANGES, said, "\nUNION ALL\n".join(queries), valued, tables))
    if STRIP.main_table in tables:
        said = (
            "An article that `appeared`, `changed` in title or text, or `went` since its URL was last read."
        )
        found.append(_daily(PAST_ARTICLE_CHANGES, said, changes.article_changes(), [STRIP], tables))
    return found


def current_captures(declared: Sequence[Declaration]) -> str:
    """The query for the captures that `_latest` shows, or on which it and later days' changes depend."""
    keys = "harvest, harvest_date, page_id"
    parts = [
        f"WITH {readings(stage)}, {NEWEST} SELECT {keys} FROM newest" for stage in declared if stage.follows
    ]
    parts += (
        f"""WITH {changes.holders(stage)} SELECT {keys} FROM holders JOIN (
          SELECT harvest, site, wrapper, record_key, max(place) AS place FROM moves
          GROUP BY ALL HAVING sum(step) > 0
        ) USING (harvest, site, wrapper, record_key, place)"""
        for stage in (EXTRACT, FACTS)
    )
    return " UNION ".join(f"FROM ({part})" for part in parts)


def _latest(table: str, stage: Declaration) -> View:
    query = f"""WITH {readings(stage)}, {NEWEST}
SELECT t.* FROM {table} t JOIN newest n
ON t.harvest = n.harvest AND t.harvest_date = n.harvest_date AND t.page_id = n.page_id AND n.is_gone = 0"""
    query += " AND t.wrapper = n.wrapper" * (stage.gate == "wrapper")
    said = f"The rows of `{table}` for the newest good capture of each URL."
    return View(f"{table}_latest", said, query, tuple(dict.fromkeys((*_EVIDENCE, stage.main_table, table))))


def _daily(past: Table, said: str, query: str, stages: list[Declaration], tables: Collection[str]) -> View:
    if TRIMMED.name in tables:
        is_past = (
            "EXISTS (SELECT 1 FROM trimmed t WHERE t.harvest = c.harvest AND c.harvest_date <= t.last_date)"
        )
        columns = ", ".join(["harvest", *past.file_schema.names])
        query = f"""SELECT {columns} FROM ({query}) c WHERE NOT {is_past}
UNION ALL
SELECT {columns} FROM {past.name} c WHERE {is_past}"""
    own = (*_EVIDENCE, *(stage.main_table for stage in stages))
    return View(past.name.removeprefix("past_"), said, query, own, past)

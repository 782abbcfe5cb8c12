"""The views over a lake's tables, in SQL that DuckDB, Spark and Trino all take."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gleanery.errors import CRASHES
from gleanery.lake import changes
from gleanery_schemas.captures import GONE, GOOD_SQL
from gleanery_schemas.stages import CRAWL, Declaration, owner_of

# These say nothing about the page, so an earlier capture stands in for it.
OUR_FAULTS = (*CRASHES, "held", "input_changed", "input_missing")
_NEWEST_FIRST = (
    "coalesce(p.fetched_at, CAST(p.harvest_date AS timestamp)) DESC, p.harvest_date DESC, p.page_id"
)


class View(NamedTuple):
    name: str
    description: str
    query: str


def views(tables: Iterable[str], declared: Sequence[Declaration]) -> list[View]:
    """In an order in which they can be created."""
    stages = {table: stage for table in tables if (stage := owner_of(table, declared))}
    latest = [_latest(table, stage) for table, stage in stages.items()]
    if "attributes" not in stages:
        return latest
    return [*latest, View("changes", changes.DESCRIPTION, changes.query(_list(OUR_FAULTS)))]


def newest_captures(stage: Declaration) -> str:
    """For each URL, the newest capture that the stage has read and that is good or says that it is gone."""
    return f"""SELECT harvest, harvest_date, page_id, status FROM (
    SELECT p.harvest, p.harvest_date, p.page_id, p.status, row_number() OVER (
      PARTITION BY p.harvest, p.url_key
      ORDER BY {_NEWEST_FIRST}
    ) AS recency
    FROM pages p
    WHERE {_is_read(stage)}
      AND NOT EXISTS (
        SELECT 1 FROM rejections x WHERE x.harvest = p.harvest AND x.harvest_date = p.harvest_date
          AND x.page_id = p.page_id AND {_is_fault(stage)})
  ) captures WHERE recency = 1"""


def _newest_by_wrapper(table: str, stage: Declaration) -> str:
    """A page that is held back for one wrapper still counts for another that has rows of it."""
    return f"""SELECT harvest, harvest_date, page_id, wrapper, status FROM (
    SELECT p.harvest, p.harvest_date, p.page_id, w.wrapper, p.status, row_number() OVER (
      PARTITION BY p.harvest, p.url_key, w.wrapper
      ORDER BY {_NEWEST_FIRST}
    ) AS recency
    FROM pages p
    JOIN (SELECT DISTINCT harvest, url_key, wrapper FROM {table}) w
      ON w.harvest = p.harvest AND w.url_key = p.url_key
    LEFT JOIN (SELECT DISTINCT harvest, harvest_date, page_id, wrapper FROM {table}) f
      ON f.harvest = p.harvest AND f.harvest_date = p.harvest_date AND f.page_id = p.page_id
      AND f.wrapper = w.wrapper
    LEFT JOIN (
      SELECT DISTINCT harvest, harvest_date, page_id FROM rejections x WHERE {_is_fault(stage)}
    ) faults ON faults.harvest = p.harvest AND faults.harvest_date = p.harvest_date
      AND faults.page_id = p.page_id
    WHERE {_is_read(stage)}
      AND (faults.page_id IS NULL OR f.page_id IS NOT NULL)
  ) captures WHERE recency = 1"""


def _is_read(stage: Declaration) -> str:
    return f"""({GOOD_SQL} OR p.status IN {GONE})
      AND EXISTS (
        SELECT 1 FROM runs r WHERE r.harvest = p.harvest AND r.harvest_date = p.harvest_date
          AND r.stage = '{stage.name}' AND r.state IN ('done', 'held'))"""


def _is_fault(stage: Declaration) -> str:
    readers = [name for name in stage.lineage if name != CRAWL.name]
    return f"""x.stage IN ({_list(readers)})
          AND x.reason IN ({_list(OUR_FAULTS)})"""


def _latest(table: str, stage: Declaration) -> View:
    by_wrapper = stage.gate == "wrapper"
    query = f"""SELECT t.* FROM {table} t JOIN (
  {_newest_by_wrapper(table, stage) if by_wrapper else newest_captures(stage)} AND status NOT IN {GONE}
) newest
ON t.harvest = newest.harvest AND t.harvest_date = newest.harvest_date AND t.page_id = newest.page_id"""
    query += " AND t.wrapper = newest.wrapper" * by_wrapper
    return View(f"{table}_latest", f"The rows of `{table}` for the newest good capture of each URL.", query)


def _list(values: Iterable[object]) -> str:
    return ", ".join(map(repr, values))

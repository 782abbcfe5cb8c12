"""Which captures count for a stage, in SQL that DuckDB, Spark and Trino all take.

A *reading* is a capture of which it is known what the stage makes of it, be that nothing. A fetch that
failed, a page that crashed and a page held back are no readings, so the one before them stands.
"""

from collections.abc import Iterable

from gleanery_schemas.captures import GONE_SQL, GOOD_SQL, HTML, PDF
from gleanery_schemas.stages import INGEST, Declaration
from gleanery_schemas.tables.facts import BROKEN, NO_FACTS, OVER_LIMIT

# These rejections say that the page has nothing for the stage. All others say nothing about the page.
_STATEMENTS = ("no_values", "no_keywords", "no_rows", NO_FACTS, BROKEN, OVER_LIMIT)
_CAPTURE = "harvest, harvest_date, page_id"


def readings(stage: Declaration) -> str:
    """The parts of a WITH clause, of which the last is `readings`.

    It has a row for each wrapper that ever found something at the URL; the wrapper is '' for other stages.
    """
    if stage.gate != "wrapper":
        return f"""{_captures(stage)}, readings AS (
  SELECT {_CAPTURE}, url, url_key, '' AS wrapper, taken_at, is_gone, is_blank
  FROM captures WHERE has_rows = 1 OR is_read
)"""
    return f"""{_captures(stage)}, found AS (
  SELECT DISTINCT {_CAPTURE}, url_key, wrapper FROM {stage.main_table}
), readings AS (
  SELECT c.harvest, c.harvest_date, c.page_id, c.url, c.url_key, w.wrapper, c.taken_at, c.is_gone,
    CASE WHEN f.page_id IS NULL THEN c.is_blank ELSE 0 END AS is_blank
  FROM captures c
  JOIN (SELECT DISTINCT harvest, url_key, wrapper FROM found) w
    ON w.harvest = c.harvest AND w.url_key = c.url_key
  LEFT JOIN found f ON f.harvest = c.harvest AND f.harvest_date = c.harvest_date AND f.page_id = c.page_id
    AND f.wrapper = w.wrapper
  WHERE f.page_id IS NOT NULL OR c.is_read
)"""


NEWEST = """newest AS (
  SELECT * FROM (
    SELECT readings.*, row_number() OVER (
      PARTITION BY harvest, url_key, wrapper ORDER BY is_blank, taken_at DESC, harvest_date DESC, page_id
    ) AS recency FROM readings
  ) ranked WHERE recency = 1
)"""
"""After `readings`: the newest of each URL. A blank page stands only where there is nothing better."""

STEPS = """daily AS (
  SELECT readings.*,
    row_number() OVER (
      PARTITION BY harvest, url_key, wrapper, harvest_date ORDER BY taken_at DESC, page_id) AS recency,
    max(taken_at) OVER (PARTITION BY harvest, url_key, wrapper ORDER BY harvest_date) AS newest_at
  FROM readings WHERE is_blank = 0
), steps AS (
  SELECT harvest, harvest_date, page_id, url, url_key, wrapper, taken_at,
    lag(harvest_date) OVER days AS previous_date, lag(page_id) OVER days AS previous_page_id,
    lead(harvest_date) OVER days AS next_date, lead(page_id) OVER days AS next_page_id
  FROM daily WHERE recency = 1 AND taken_at = newest_at
  WINDOW days AS (PARTITION BY harvest, url_key, wrapper ORDER BY harvest_date)
)"""
"""After `readings`: those that were the newest of their URL on their day, unlike one that came late."""


def _captures(stage: Declaration) -> str:
    """What is known of each capture on the days that the stage has published.

    A page may have no rows because it is off the topic, or matches no wrapper. That counts only if the stage
    ran after the page came. A time that lies after the ingest is a slip, and so is a day years after it.
    A partial capture counts as older than any whole one.
    """
    pages = tuple(kind for kind in stage.reads if kind in (HTML, PDF))
    is_its_kind = f"media_type IN ({_list(pages)})" if pages else str(stage is INGEST)
    is_statement = f"stage = '{stage.name}' AND reason IN ({_list(_STATEMENTS)})"
    is_fault = f"stage IN ({_list(stage.lineage)}) AND reason NOT IN ({_list(_STATEMENTS)})"
    own_rows = f"""UNION ALL
    SELECT DISTINCT {_CAPTURE}, url, url_key, CAST(NULL AS timestamp), 0, 0, 0, 0, 1, 0, 0, 0
    FROM {stage.main_table}"""
    return f"""events AS (
  SELECT harvest, harvest_date, stage, min(recorded_at) AS first_at, max(recorded_at) AS last_at FROM runs
  WHERE stage IN ('ingest', '{stage.name}') AND state IN ('done', 'held')
  GROUP BY harvest, harvest_date, stage, fingerprint
), published AS (
  SELECT harvest, harvest_date, max(CASE WHEN stage = '{stage.name}' THEN last_at END) AS read_at,
    max(CASE WHEN stage = 'ingest' THEN first_at END) AS changed_at,
    max(CASE WHEN stage = 'ingest' THEN last_at END) AS ingested_at
  FROM events GROUP BY harvest, harvest_date
), days AS (
  SELECT harvest, harvest_date, read_at >= changed_at AS is_fresh, ingested_at,
    CAST(CASE WHEN CAST(harvest_date AS timestamp) <= ingested_at + INTERVAL '3' YEAR THEN harvest_date
      ELSE DATE '1970-01-01' END AS timestamp) AS day_at
  FROM published WHERE read_at IS NOT NULL
), marks AS (
  SELECT {_CAPTURE}, max(url) AS url, max(url_key) AS url_key, max(fetched_at) AS fetched_at,
    max(is_gone) AS is_gone, max(is_its) AS is_its, max(is_blank) AS is_blank, max(has_rows) AS has_rows,
    max(has_none) AS has_none, max(has_fault) AS has_fault, max(is_held) AS is_held,
    max(is_partial) AS is_partial
  FROM (
    SELECT {_CAPTURE}, url, url_key, fetched_at, {_flag(GONE_SQL)} AS is_gone,
      {_flag(f"{GOOD_SQL} AND {is_its_kind}")} AS is_its,
      {_flag(f"{GOOD_SQL} AND coalesce(blank, size = 0)")} AS is_blank,
      {_flag(f"{GOOD_SQL} AND truncated")} AS is_partial,
      0 AS has_rows, 0 AS has_none, 0 AS has_fault, 0 AS is_held
    FROM pages
    UNION ALL
    SELECT {_CAPTURE}, url, url_key, fetched_at, 0, 0, 0, 0, 0, {_flag(is_statement)}, {_flag(is_fault)},
      {_flag("reason = 'held'")}
    FROM rejections WHERE page_id IS NOT NULL
    {own_rows * (stage is not INGEST)}
  ) evidence GROUP BY {_CAPTURE}
), timed AS (
  SELECT m.*,
    CASE WHEN m.fetched_at <= greatest(d.ingested_at, d.day_at) + INTERVAL '2' DAY THEN m.fetched_at
      ELSE d.day_at END AS made_at,
    (is_gone = 1 AND is_held = 0)
      OR (has_fault = 0 AND (has_rows = 1 OR has_none = 1 OR (is_its = 1 AND is_fresh))) AS is_read
  FROM marks m JOIN days d ON d.harvest = m.harvest AND d.harvest_date = m.harvest_date
), captures AS (
  SELECT timed.*, CASE WHEN is_partial = 1 THEN made_at - INTERVAL '200' YEAR ELSE made_at END AS taken_at
  FROM timed
)"""


def _flag(condition: str) -> str:
    return f"CASE WHEN {condition} THEN 1 ELSE 0 END"


def _list(texts: Iterable[str]) -> str:
    return ", ".join(map(repr, texts))

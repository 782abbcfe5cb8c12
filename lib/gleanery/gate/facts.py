"""Counts how each host's facts differ from what the same URLs had before, in DuckDB's SQL.

It reads `pages` and `fact_values` of recent nights, tonight's `pages` and `new_fact_values`, and `nights`,
which has each host's last published nights. Its parameter is tonight's date.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from gleanery.gate.drift import fact_drift
from gleanery.gate.losses import HOST, IS_PAGE
from gleanery.gate.observe import SCALE, quoted
from gleanery.gate.summary import Summary

# A sale brings and takes the regular price, and variants come and go.
_IS_JUDGED = "field NOT IN ('regular_price', 'variant_price', 'variant_availability')"
_AMOUNTS = "('price', 'salary_min', 'salary_max')"
_WORDED = "('name', 'title', 'currency', 'availability', 'sku')"
_OF_PAGE = f"""SELECT page_id, field, split_part(min(produced_by), '+', 1) AS source,
    min(value) FILTER (key IS NULL) AS value FROM {{}} WHERE {_IS_JUDGED} GROUP BY ALL"""
_CASES = ("scaled", "reworded", "resourced")
_CASE = "count(*) FILTER ({0}) AS {0}, min([old_value, new_value]) FILTER ({0}) AS {0}_case"

COUNTS = f"""WITH captures AS (
  SELECT {HOST} AS subject, harvest_date, url_key, page_id, fetched_at FROM pages WHERE {IS_PAGE}
), tonight AS (
  SELECT subject, url_key, arg_max(page_id, (fetched_at, page_id)) AS page_id FROM captures
  WHERE harvest_date = $1 AND subject <> '' GROUP BY ALL
), before AS (
  SELECT url_key, arg_max(page_id, (harvest_date, fetched_at, page_id)) AS old_id
  FROM captures SEMI JOIN nights USING (subject, harvest_date) GROUP BY ALL
), new AS (
  FROM tonight JOIN ({_OF_PAGE.format("new_fact_values")}) USING (page_id)
), old AS (
  SELECT tonight.*, o.* EXCLUDE (page_id)
  FROM tonight JOIN before USING (url_key) JOIN ({_OF_PAGE.format("fact_values")}) o ON o.page_id = old_id
), known AS (
  SELECT DISTINCT subject, url_key, page_id FROM old
), hosts AS (
  SELECT subject, count(*) AS pages, bit_xor(md5_number_lower(page_id))::varchar AS sample
  FROM known GROUP BY ALL
), pairs AS (
  SELECT subject, url_key, field, old.value AS old_value, new.value AS new_value,
    old.source IS NOT NULL AS had, new.source IS NOT NULL AND url_key IN (SELECT url_key FROM known) AS has,
    old_value <> new_value AS changed,
    field IN {_AMOUNTS} AND abs(ln(
      nullif(try_cast(new_value AS double), 0) / nullif(try_cast(old_value AS double), 0))) >= ln({SCALE})
      AS scaled,
    field IN {_WORDED} AND NOT contains(lower(new_value), lower(old_value)) AS reworded,
    field IN {_AMOUNTS} AND changed AND old.source <> new.source AS resourced
  FROM old FULL JOIN new USING (subject, url_key, field)
), alike AS (
  SELECT subject, field, max(n) FILTER (NOT is_new) AS alike_before, max(n) FILTER (is_new) AS alike
  FROM (
    SELECT subject, field, false AS is_new, count(*) AS n FROM pairs WHERE changed IS NOT NULL
    GROUP BY subject, field, old_value
    UNION ALL
    SELECT subject, field, true, count(*) FROM pairs WHERE changed IS NOT NULL
    GROUP BY subject, field, new_value
  ) WHERE field IN ('name', 'title', 'price', 'sku') GROUP BY ALL
), counts AS (
  SELECT subject, field, count(*) FILTER (had) AS filled_before, count(*) FILTER (has) AS filled,
    count(changed) AS compared, count(*) FILTER (changed) AS changed, mode(new_value) AS commonest,
    min(url_key) FILTER (had AND (NOT has OR changed)) AS example,
    {", ".join(map(_CASE.format, _CASES))}
  FROM pairs GROUP BY ALL
)
SELECT * REPLACE (coalesce(pages, 0) AS pages)
FROM counts LEFT JOIN hosts USING (subject) LEFT JOIN alike USING (subject, field)"""


def tonight_of(row: Mapping[str, Any]) -> Summary:
    """Sums up a row of `COUNTS`."""
    names = ("pages", "filled", "compared", "changed", "alike", *_CASES)
    summary = Summary(Counter({name: row[name] or 0 for name in names}), sample=row["sample"] or "")
    summary.examples = {name: " became ".join(map(quoted, row[f"{name}_case"] or ())) for name in _CASES}
    summary.examples["filled"] = quoted(row["commonest"] or "")
    return summary


def findings_of(row: Mapping[str, Any]) -> list[str]:
    had = row["filled_before"]
    before = Counter(pages=row["pages"], filled=had, compared=had, alike=row["alike_before"] or 0)
    return fact_drift(tonight_of(row), Summary(before))

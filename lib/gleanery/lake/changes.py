"""The query of the view `changes`, in SQL that DuckDB, Spark and Trino all take.

A *reading* is a capture of which it is known what a wrapper finds on it, be that nothing. A fetch that
failed, a page that crashed and a page held back are no readings, so no value goes because of them.
"""

DESCRIPTION = (
    "A value that `appeared`, `changed` or `went` since the URL was last read, on `previous_date`. "
    "Only a field with one value on both days has `changed`."
)


def query(faults: str) -> str:
    """`faults` lists, in SQL, the reasons for a rejection that say nothing about the page."""
    return f"""WITH found AS (
  SELECT DISTINCT harvest, harvest_date, page_id, url_key, wrapper FROM attributes
), read_in_full AS (
  SELECT harvest, harvest_date, page_id FROM (
    SELECT harvest, harvest_date, page_id, 0 AS fault FROM found
    UNION ALL
    SELECT harvest, harvest_date, page_id, CASE WHEN reason = 'no_values' THEN 0 ELSE 1 END
    FROM rejections WHERE stage = 'extract' AND reason IN ('no_values', {faults})
    UNION ALL
    SELECT p.harvest, p.harvest_date, p.page_id, 0 FROM pages p
    WHERE p.status IN (404, 410) AND EXISTS (
      SELECT 1 FROM runs r WHERE r.harvest = p.harvest AND r.harvest_date = p.harvest_date
        AND r.stage = 'extract' AND r.state IN ('done', 'held'))
  ) outcomes GROUP BY harvest, harvest_date, page_id HAVING max(fault) = 0
), readings AS (
  SELECT p.harvest, p.harvest_date, p.page_id, p.url, p.url_key, w.wrapper, row_number() OVER (
    PARTITION BY p.harvest, p.harvest_date, p.url_key, w.wrapper
    ORDER BY p.fetched_at DESC NULLS LAST, p.page_id
  ) AS recency
  FROM pages p
  JOIN (SELECT DISTINCT harvest, url_key, wrapper FROM found) w
    ON w.harvest = p.harvest AND w.url_key = p.url_key
  LEFT JOIN found f ON f.harvest = p.harvest AND f.harvest_date = p.harvest_date AND f.page_id = p.page_id
    AND f.wrapper = w.wrapper
  LEFT JOIN read_in_full r
    ON r.harvest = p.harvest AND r.harvest_date = p.harvest_date AND r.page_id = p.page_id
  WHERE f.page_id IS NOT NULL OR r.page_id IS NOT NULL
), steps AS (
  SELECT harvest, harvest_date, page_id, url, url_key, wrapper,
    lag(harvest_date) OVER (PARTITION BY harvest, url_key, wrapper ORDER BY harvest_date) AS previous_date,
    lag(page_id) OVER (PARTITION BY harvest, url_key, wrapper ORDER BY harvest_date) AS previous_page_id
  FROM readings WHERE recency = 1
), numbered AS (
  SELECT harvest, harvest_date, page_id, wrapper, field, value,
    row_number() OVER (PARTITION BY harvest, harvest_date, page_id, wrapper, field, value ORDER BY value)
      AS nth
  FROM attributes
), sides AS (
  SELECT s.*, a.field, a.value, a.nth, 1 AS is_old, 0 AS is_new FROM steps s JOIN numbered a
    ON a.harvest = s.harvest AND a.harvest_date = s.previous_date AND a.page_id = s.previous_page_id
    AND a.wrapper = s.wrapper
  UNION ALL
  SELECT s.*, a.field, a.value, a.nth, 0, 1 FROM steps s JOIN numbered a
    ON a.harvest = s.harvest AND a.harvest_date = s.harvest_date AND a.page_id = s.page_id
    AND a.wrapper = s.wrapper
), sized AS (
  SELECT sides.*, CASE WHEN
    sum(is_old) OVER (PARTITION BY harvest, harvest_date, page_id, wrapper, field) = 1 AND
    sum(is_new) OVER (PARTITION BY harvest, harvest_date, page_id, wrapper, field) = 1
  THEN '' ELSE value END AS slot
  FROM sides
), paired AS (
  SELECT harvest, harvest_date, previous_date, page_id, url, url_key, wrapper, field,
    max(CASE WHEN is_old = 1 THEN value END) AS old_value,
    max(CASE WHEN is_new = 1 THEN value END) AS new_value
  FROM sized GROUP BY harvest, harvest_date, previous_date, page_id, url, url_key, wrapper, field, slot, nth
)
SELECT harvest, harvest_date, previous_date, page_id, url, url_key, wrapper, field,
  CASE WHEN old_value IS NULL THEN 'appeared' WHEN new_value IS NULL THEN 'went' ELSE 'changed' END AS change,
  old_value, new_value
FROM paired WHERE old_value IS DISTINCT FROM new_value"""

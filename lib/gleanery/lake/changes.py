"""The queries of the views `changes` and `article_changes`: how `_latest` moved on each day.

Spark plans a part of a WITH clause anew wherever it is named, so each is named as seldom as can be.
"""

from gleanery.lake.readings import STEPS, readings
from gleanery_schemas.stages import STRIP, Declaration

_ITEM = "harvest, harvest_date, item"
_RECORD = "harvest, site, wrapper, record_key"


def holders(stage: Declaration) -> str:
    """The parts of a WITH clause that follow each record with a key from page to page.

    In `standing`, a record is there while the newest reading of any page has it, with the values of the
    newest of all that had it.
    """
    newest = ", ".join(
        f"CASE WHEN sum(step) OVER so_far > 0 THEN max_by({column}, place) OVER so_far END AS held_{column}"
        for column in ("harvest_date", "page_id", "url", "url_key")
    )
    return f"""{readings(stage)}, {STEPS}, holders AS (
  SELECT s.*, split_part(s.url_key, '/', 3) AS site, k.record_key, row_number() OVER (
    PARTITION BY s.harvest, split_part(s.url_key, '/', 3), s.wrapper, k.record_key
    ORDER BY s.taken_at, s.harvest_date, s.url_key DESC) AS place
  FROM steps s JOIN (
    SELECT DISTINCT harvest, harvest_date, page_id, wrapper, key AS record_key FROM {_values(stage)} v
    WHERE key IS NOT NULL
  ) k ON k.harvest = s.harvest AND k.harvest_date = s.harvest_date AND k.page_id = s.page_id
    AND k.wrapper = s.wrapper
), moves AS (
  SELECT {_RECORD}, harvest_date, sum(step) AS step, max(place) AS place, max_by(page_id, place) AS page_id,
    max_by(url, place) AS url, max_by(url_key, place) AS url_key, min(left_id) AS left_id,
    min_by(url, left_id) AS left_url, min_by(url_key, left_id) AS left_key
  FROM (
    SELECT {_RECORD}, step, page_id, url, url_key,
      CASE WHEN step = 1 THEN harvest_date ELSE next_date END AS harvest_date,
      CASE WHEN step = 1 THEN place ELSE 0 END AS place, CASE WHEN step = -1 THEN next_page_id END AS left_id
    FROM holders CROSS JOIN (SELECT 1 AS step UNION ALL SELECT -1) steps_of
    WHERE step = 1 OR next_date IS NOT NULL
  ) ends GROUP BY {_RECORD}, harvest_date
), standing AS (
  SELECT moves.*, {newest}
  FROM moves WINDOW so_far AS (PARTITION BY {_RECORD} ORDER BY harvest_date)
)"""


def value_changes(stage: Declaration) -> str:
    """The values of wrappers that came to a page or left it are pooled, so a new name is no change.

    Nor is it one when the same values of a page gain or lose a key.
    """
    named = "wrapper" if stage.gate == "wrapper" else f"'{stage.name}' AS wrapper"
    return f"""WITH {holders(stage)}, items AS (
  SELECT harvest, harvest_date, previous_date, page_id, url, url_key, wrapper, '' AS record_key,
    url_key AS item, previous_page_id, harvest_date AS new_date, page_id AS new_page_id
  FROM steps
  UNION ALL
  SELECT harvest, harvest_date, lag(held_harvest_date) OVER days, coalesce(held_page_id, left_id),
    coalesce(held_url, left_url), coalesce(held_url_key, left_key), wrapper, record_key,
    site || ' ' || record_key, lag(held_page_id) OVER days, held_harvest_date, held_page_id
  FROM standing WINDOW days AS (PARTITION BY {_RECORD} ORDER BY harvest_date)
), sides AS (
  SELECT i.*, a.field, a.value FROM (
    SELECT items.*, 1 - is_new AS is_old, is_new,
      CASE WHEN is_new = 1 THEN new_date ELSE previous_date END AS side_date,
      CASE WHEN is_new = 1 THEN new_page_id ELSE previous_page_id END AS side_id
    FROM items CROSS JOIN (SELECT 0 AS is_new UNION ALL SELECT 1) sides_of
  ) i JOIN {_values(stage)} a ON a.harvest = i.harvest AND a.harvest_date = i.side_date
    AND a.page_id = i.side_id AND a.wrapper = i.wrapper AND coalesce(a.key, '') = i.record_key
), owned AS (
  SELECT sides.*, CASE WHEN max(is_old) OVER own = max(is_new) OVER own THEN wrapper ELSE '' END AS owner
  FROM sides WINDOW own AS (PARTITION BY {_ITEM}, wrapper)
), slotted AS (
  SELECT owned.*,
    row_number() OVER (PARTITION BY {_ITEM}, owner, field, value, is_old ORDER BY wrapper) AS nth,
    CASE WHEN sum(is_old) OVER own = 1 AND sum(is_new) OVER own = 1 THEN '' ELSE value END AS slot
  FROM owned WINDOW own AS (PARTITION BY {_ITEM}, owner, field)
), paired AS (
  SELECT harvest, harvest_date, max(previous_date) AS previous_date, max_by(page_id, is_new) AS page_id,
    max_by(url, is_new) AS url, max_by(url_key, is_new) AS url_key, max_by(wrapper, is_new) AS wrapper, field,
    max(CASE WHEN is_old = 1 THEN value END) AS old_value,
    max(CASE WHEN is_new = 1 THEN value END) AS new_value,
    max(record_key) AS record_key, sum(is_new) - sum(is_old) AS gain
  FROM slotted GROUP BY {_ITEM}, owner, field, slot, nth
), differing AS (
  SELECT paired.*, gain <> 0 AND sum(gain) OVER own = 0 AND min(record_key) OVER own = ''
    AND max(record_key) OVER own <> '' AS is_rekeyed
  FROM paired WHERE old_value IS DISTINCT FROM new_value
  WINDOW own AS (PARTITION BY harvest, harvest_date, page_id, field, coalesce(old_value, new_value))
)
SELECT harvest, harvest_date, previous_date, page_id, url, url_key, {named}, field,
  CASE WHEN gain > 0 THEN 'appeared' WHEN gain < 0 THEN 'went' ELSE 'changed' END AS change,
  old_value, new_value, nullif(record_key, '') AS key
FROM differing WHERE NOT is_rekeyed"""


def _values(stage: Declaration) -> str:
    """Facts have no wrapper, and their readings have an empty name for it."""
    table = stage.main_table
    return table if stage.gate == "wrapper" else f"(SELECT f.*, '' AS wrapper FROM {table} f)"


def article_changes() -> str:
    """A page without content is no article."""
    return f"""WITH {readings(STRIP)}, {STEPS}, written AS (
  SELECT harvest, harvest_date, page_id, title, md5(text) AS text_hash FROM articles WHERE has_content
)
SELECT s.harvest, s.harvest_date, s.previous_date, s.page_id, s.url, s.url_key,
  CASE WHEN o.page_id IS NULL THEN 'appeared' WHEN n.page_id IS NULL THEN 'went' ELSE 'changed' END AS change,
  CASE WHEN n.page_id IS NULL THEN o.title ELSE n.title END AS title, s.previous_page_id
FROM steps s
LEFT JOIN written o
  ON o.harvest = s.harvest AND o.harvest_date = s.previous_date AND o.page_id = s.previous_page_id
LEFT JOIN written n ON n.harvest = s.harvest AND n.harvest_date = s.harvest_date AND n.page_id = s.page_id
WHERE o.text_hash IS DISTINCT FROM n.text_hash OR o.title IS DISTINCT FROM n.title"""

"""Values that the gate holds back, beside those that are published for the same pages."""

from collections.abc import Mapping, Sequence

from gleanery.explain.queries import HarvestDay, rows
from gleanery.lake import DataFile
from gleanery.lake.parquet import Row
from gleanery.lake.sql import Database
from gleanery_schemas.tables.extract import ATTRIBUTES
from gleanery_schemas.tables.facts import FACT_VALUES
from gleanery_schemas.tables.strip import ARTICLES

ROWS = 5

_VALUES = {
    ATTRIBUTES: "SELECT url_key, url, wrapper, field, string_agg(value, '; ' ORDER BY start_offset) AS value",
    FACT_VALUES: "SELECT url_key, url, '' AS wrapper, field, string_agg(value, '; ' ORDER BY value) AS value",
    ARTICLES: """SELECT url_key, url, '' AS wrapper, 'content' AS field,
        min(CASE WHEN has_content THEN text[:200] ELSE 'none: ' || reason END) AS value""",
}


def held_beside_published(
    database: Database, day: HarvestDay, subject: str, files: Mapping[str, Sequence[DataFile]]
) -> list[Row]:
    """Some rows of `url`, `field`, `published` and `held` for the fields that drifted, differences first."""
    table = next((table for table in _VALUES if files.get(table.name)), None)
    if table is None:
        return []
    database.attach("held_rows", table.file_schema, [(file, {}) for file in files[table.name]])
    query = f"""WITH held AS ({_VALUES[table]} FROM held_rows GROUP BY ALL),
        published AS ({_VALUES[table]} FROM {table.name}_latest WHERE harvest = $1 GROUP BY ALL),
        drifted AS (SELECT field FROM checks
          WHERE harvest = $1 AND harvest_date = $2 AND subject = $3 AND len(findings) > 0)
        SELECT p.url, field, published.value AS published, held.value AS held
        FROM (SELECT url_key, wrapper, min(url) AS url FROM held GROUP BY ALL) p CROSS JOIN drifted
        LEFT JOIN held USING (url_key, wrapper, field) LEFT JOIN published USING (url_key, wrapper, field)
        WHERE field IS NOT NULL
        ORDER BY published.value IS NOT DISTINCT FROM held.value, published.value IS NULL, p.url, field
        LIMIT {ROWS}"""
    return rows(database, query, *day, subject)

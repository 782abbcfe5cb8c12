"""Which sites and wrappers have lost most of their pages tonight, in DuckDB's SQL.

It reads `pages` and `rejections` of tonight and recent nights, and three views that a stage defines:
`had` and `has`, with the `subject` and `url_key` of what gave it rows on those nights and tonight, and
`waiting`, with the URLs whose loss is held back.
"""

from gleanery_schemas.captures import GONE_SQL, GOOD_SQL

FEW_LOST = 3
"""A wrapper or a site that loses fewer pages than this is never held for it."""
REGULAR_NIGHTS = 3

HOST = "regexp_extract(url_key, '^https?://([^/]+)', 1)"
IS_PAGE = f"{GOOD_SQL} AND NOT coalesce(blank, size = 0)"

# Its parameters are tonight's date, and whether pages that came on every recent night must come again.
FATES = f"""WITH tried AS (
  SELECT harvest_date, page_id, url, url_key, fetched_at, {IS_PAGE} AS is_page, {GONE_SQL} AS is_gone, CASE
    WHEN {IS_PAGE} AND media_type = 'text/html' THEN 'match no pattern of `urls`'
    WHEN {IS_PAGE} THEN 'are ' || media_type
    WHEN {GOOD_SQL} THEN 'answer with nothing, or with an error in JSON'
    WHEN status IN (301, 308) AND redirects_to IS NOT NULL THEN 'have moved for good'
    WHEN redirects_to IS NOT NULL THEN 'redirect to ' || split_part(redirects_to, '?', 1)
    ELSE 'answer ' || status END AS cause, redirects_to
  FROM pages
  UNION ALL
  SELECT harvest_date, NULL, url, url_key, fetched_at, false, false,
    CASE WHEN reason = 'robots_disallowed' THEN 'are forbidden by robots.txt'
    WHEN reason = 'server_error' AND detail LIKE '% status ___' THEN 'answer ' || detail[-3:]
    ELSE 'fail with ' || reason END, NULL
  FROM rejections WHERE stage = 'ingest' AND fetched_at IS NOT NULL
), before AS (
  SELECT url_key, max(harvest_date) AS tried_on, max(harvest_date) FILTER (is_page OR is_gone) AS read_on
  FROM tried WHERE harvest_date < $1 GROUP BY 1
), tonight AS (
  FROM tried WHERE harvest_date = $1
), nights AS (
  SELECT harvest_date, row_number() OVER (ORDER BY harvest_date DESC) AS ago
  FROM (SELECT DISTINCT harvest_date FROM pages WHERE harvest_date < $1)
), known AS (
  SELECT subject, url_key, min(ago) = 1 AS came_last, max(harvest_date) < max(tried_on) AS was_failing,
    count(DISTINCT ago) FILTER (ago <= {REGULAR_NIGHTS}) AS times
  FROM had LEFT JOIN nights USING (harvest_date) LEFT JOIN before USING (url_key)
  GROUP BY ALL HAVING max(harvest_date) >= coalesce(max(read_on), max(harvest_date))
), fates AS (
  SELECT subject, {HOST} AS host, url_key, came_last, CASE
    WHEN k.subject IS NULL OR (was_failing AND h.subject IS NOT NULL) THEN 'new'
    WHEN h.subject IS NOT NULL THEN 'kept'
    WHEN was_failing THEN 'failing'
    WHEN url_key IN (SELECT url_key FROM tonight) THEN 'lost'
    WHEN (subject, url_key) IN (SELECT (subject, url_key) FROM waiting) THEN 'lost'
    WHEN $2 AND times = {REGULAR_NIGHTS} AND EXISTS (FROM tonight) THEN 'lost'
    ELSE 'untried' END AS fate
  FROM known k FULL JOIN (SELECT DISTINCT subject, url_key FROM has) h USING (subject, url_key)
  WHERE host <> ''
), elsewhere AS (
  SELECT {HOST} AS host, count(*) AS pages, min(url) AS url FROM tonight ANTI JOIN before USING (url_key)
  WHERE is_page AND url_key NOT IN (SELECT url_key FROM has) GROUP BY 1
), moved AS (
  SELECT subject, host, url FROM fates JOIN elsewhere USING (host) GROUP BY subject, host, url, pages
  HAVING NOT bool_or(fate IN ('new', 'kept')) AND 2 * pages >= count(*) FILTER (came_last)
)
SELECT subject, host, url_key, page_id, coalesce(t.url, url_key) AS url, fetched_at,
  CASE WHEN fate = 'untried' AND came_last AND m.url IS NOT NULL THEN 'lost' ELSE fate END AS fate,
  coalesce(cause, 'did not come, while the site has new pages outside `urls`, such as ' || m.url,
    'did not come') AS cause, redirects_to
FROM fates LEFT JOIN moved m USING (subject, host) LEFT JOIN tonight t USING (url_key)"""
"""A row for each URL of each subject, and for each of its captures tonight.

A page that was `failing` already is no news, but its last good rows stay with those of the lost ones.
"""


def losses(is_host: bool) -> str:
    """From the table `fates`: the sites on which a subject has lost most pages, less those that it gained.

    On a night that visits only some of the pages, nearly all of those count as most. A host's new pages count
    once for each path, since a sign-in page has a new query for each page that leads to it.
    """
    gain = "split_part(url_key, '?', 1)" if is_host else "url_key"
    return f"""SELECT subject, host, known, lost, lost - gained AS net FROM (
  SELECT subject, host, count(DISTINCT url_key) FILTER (fate NOT IN ('new', 'failing')) AS known,
    count(DISTINCT url_key) FILTER (fate = 'kept') AS kept,
    count(DISTINCT url_key) FILTER (fate = 'lost') AS lost,
    count(DISTINCT {gain}) FILTER (fate = 'new') AS gained
  FROM fates GROUP BY ALL
) WHERE (2 * net > known OR (net >= 5 AND net > 4 * (kept + gained)))
  AND net >= {FEW_LOST if is_host else 1}"""

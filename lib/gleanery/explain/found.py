"""The crawl's part of a page's explanation, from its row of `frontier`."""

from collections.abc import Iterator

from gleanery.explain.queries import cause, counted, moment, rows, shortened
from gleanery.lake.parquet import Row
from gleanery.lake.sql import Database
from gleanery.page.urls import url_key

_TRAIL = 6
_WAYS = {
    "seed": "as a seed",
    "former seed": "as a seed, which it is no longer",
    "link": "by a link on {}",
    "nofollow": "by a nofollow link on {}",
    "redirect": "by a redirect from {}",
    "canonical": "as the canonical URL of {}",
    "listing": "in the sitemap or feed {}",
    "robots.txt": "as a sitemap named by {}",
    "sitemap index": "in the sitemap index {}",
    "feed link": "as a feed of {}",
    "back-link": "as a page that links to {}",
}
_NOT_FETCHED = {
    "queued": "Seen, and not fetched yet: it waits in the frontier.",
    "disallowed": "Not fetched: {}.",
    "excluded": "Not fetched: {}.",
    "failed": "The fetch failed: {}.",
    "gone": "Gone: {}.",
}


def frontier_row(database: Database, harvest: str, key: str) -> Row | None:
    query = """SELECT * EXCLUDE (evidence, cues, redirects, etag, last_modified, archive, warc_digest)
        FROM frontier WHERE harvest = ? AND url_key = ?"""
    return next(iter(rows(database, query, harvest, key)), None)


def crawl_verdict(row: Row) -> str:
    """For a URL of which nothing is stored."""
    if row["state"] == "queued" and row["reason"]:
        return f"Seen, and put last in the frontier: {cause(row)}."
    if row["state"] in _NOT_FETCHED:
        return _NOT_FETCHED[row["state"]].format(cause(row))
    if row["listing"]:
        return "Read as a sitemap or a feed, which is no page."
    return f"Fetched on {row['fetch_date']}, and not ingested yet. Run the harvest for that day."


def crawl_steps(database: Database, row: Row) -> Iterator[tuple[str, list[str]]]:
    yield "found", _found(database, row)
    if row["priority"] is not None and row["state"] != "excluded":
        yield "priority", [_priority(database, row)]
    if row["robots_rule"]:
        yield (
            "robots",
            [f"{'forbidden' if row['state'] == 'disallowed' else 'decided'} by “{row['robots_rule']}”"],
        )
    elif row["state"] == "disallowed":
        yield "robots", [f"forbidden: {cause(row)}"]
    elif row["status"]:
        yield "robots", ["no rule stood in its way"]


def last_attempt(row: Row) -> list[str]:
    if not row["fetched_at"] or row["state"] in ("disallowed", "excluded"):
        return []
    answer = f"status {row['status']}" if row["status"] else "no answer"
    return [f"{moment(row['fetched_at'])}: {answer}" + (f"; {cause(row)}" if row["reason"] else "")]


def next_visit(row: Row) -> list[str]:
    if not row["next_visit"] or row["state"] in ("queued", "excluded"):
        return []
    is_failing = (row["failures"] or 0) > 1 and row["state"] != "redirected"
    failures = f", after {row['failures']:,} failures in a row" if is_failing else ""
    return [f"due again on {row['next_visit']}{failures}"]


def _found(database: Database, row: Row) -> list[str]:
    way = _WAYS.get(row["via"], f"by {row['via']} from {{}}").replace("{}", row["found_on"] or "another page")
    lines = [f"on {row['found_date']} {way}"]
    if row["anchor"]:
        lines.append(f"with the text “{shortened(row['anchor'])}”")
    if row["depth"]:
        lines.append(f"{counted(row['depth'], 'link')} from a seed")
    trail, query = [row["found_on"]], "SELECT found_on FROM frontier WHERE harvest = ? AND url_key = ?"
    while trail[-1] and trail[-1] not in trail[:-1] and len(trail) <= _TRAIL:
        before = rows(database, query, row["harvest"], url_key(trail[-1]))
        trail.append(before[0]["found_on"] if before else None)
    return lines + [f"  ← {url}" for url in trail[:-1] if len(trail) > 2]


def _priority(database: Database, row: Row) -> str:
    if row["state"] != "queued":
        return f"{row['priority']:.2f} of 1, when it was chosen"
    query = """SELECT count(*) AS waiting,
          count(*) FILTER (priority > ? OR (priority = ? AND found_order < ?)) AS ahead
        FROM frontier WHERE harvest = ? AND state = 'queued'"""
    (queue,) = rows(database, query, row["priority"], row["priority"], row["found_order"], row["harvest"])
    return (
        f"{row['priority']:.2f} of 1: number {queue['ahead'] + 1:,} of {queue['waiting']:,} waiting. "
        "Raise `max_pages`, or make it a seed, to have it sooner"
    )

"""One run in figures. DuckDB counts, and every list has a bound, whatever the lake's size."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from gleanery.errors import UsageError
from gleanery.explain.queries import OF_DAY, HarvestDay, harvested_days, newest_events, rows
from gleanery.lake.parquet import Row
from gleanery.lake.sql import Database
from gleanery_schemas.captures import GOOD_SQL
from gleanery_schemas.stages import CLASSIFY, TABLES
from gleanery_schemas.table import PAGE_KEY_NAMES

HOSTS = 12
CURVE_POINTS = 120
SAMPLE_ROWS = 5
NIGHTS = 30
FIELDS = 100
FINDINGS = 30

_UNANSWERED = "stage = 'ingest' AND fetched_at IS NOT NULL"
_FAILED_FETCH = f"{_UNANSWERED} AND reason NOT LIKE 'robots%'"
_HOST = "CASE WHEN url_key LIKE 'http%' THEN split_part(url_key, '/', 3) ELSE 'files' END"
_DETAILS = "min_by({count: n, detail: detail, url: url}, (-n, url), 4) AS details"
_SAMPLES = {
    "articles": ("title, author, published, url", "has_content"),
    "books": ("title, authors, publisher, year, isbn13, url", "is_book"),
}
_NOT_SHOWN = (*PAGE_KEY_NAMES, "produced_by", "harvest", "harvest_date")


class Funnel(NamedTuple):
    """Counts of pages. None stands for a step that the harvest does not have."""

    found: int | None
    requested: int
    fetched: int
    relevant: int | None
    articles: int | None
    extracted: int | None
    books: int | None
    held: int | None


@dataclass(frozen=True)
class RunReport:
    day: HarvestDay
    events: dict[str, Row]
    """For each stage, its newest row of `runs`."""
    funnel: Funnel
    curve: list[tuple[int, int]]
    """Pages fetched, and how many of them were relevant; only for a crawl with a topic."""
    hosts: list[Row]
    host_count: int
    rejections: list[Row]
    unfetched: list[Row]
    """The URLs of the frontier that gave no page, by reason."""
    nights: list[date]
    fields: list[Row]
    """For each field of each wrapper, its `checks` on those nights. Those that drifted come first."""
    drift: list[Row]
    """The rows of `checks` with findings."""
    checked: int
    """How many fields and hosts the gate looked at."""
    samples: dict[str, list[Row]]
    last_night: date | None
    counts: dict[str, tuple[int | None, int | None]]
    """Fetches and each table's rows, tonight and on the last night."""

    @property
    def warnings(self) -> list[str]:
        """Release 0.1 kept a stage's warning as its detail."""
        told = (
            event["warnings"] or [event["detail"]] * (event["state"] == "done")
            for event in self.events.values()
        )
        return list(dict.fromkeys(warning for own in told for warning in own if warning))

    @property
    def row_counts(self) -> dict[str, int]:
        return _row_counts(self.events)


def report_of(database: Database, harvest: str | None = None, when: date | None = None) -> RunReport:
    """By default, of the newest day."""
    days = harvested_days(database, harvest)
    day = _chosen(days, when)
    nights = sorted(night for name, night in days if name == day.harvest and night <= day.date)[-NIGHTS:]
    found_events = newest_events(database, day)
    order = [*(stage.name for stage in database.stages), *found_events]
    events = {name: found_events[name] for name in order if name in found_events}
    counts, crawls = _row_counts(events), "crawl" in events
    has_topic = bool(
        rows(database, f"SELECT 1 FROM classifications WHERE {OF_DAY} AND score >= 0 LIMIT 1", *day)
    )
    hosts, total = _hosts(database, day)
    found = "SELECT count(*) AS n FROM frontier WHERE harvest = ? AND found_date <= ? AND listing IS NOT TRUE"
    funnel = Funnel(
        rows(database, found, *day)[0]["n"] if crawls else None,
        total["requested"],
        total["fetched"],
        total["relevant"] if has_topic else None,
        total["articles"] if "strip" in events else None,
        total["extracted"] if "extract" in events else None,
        total["books"] if counts.get("books") else None,
        total["held"] or None,
    )
    last = HarvestDay(day.harvest, nights[-2]) if nights[1:] else None
    tonight, before = _counts(database, day), _counts(database, last) if last else {}
    return RunReport(
        day,
        events,
        funnel,
        _curve(database, day, funnel.fetched) if crawls and has_topic else [],
        hosts,
        total["hosts"],
        _rejections(database, day),
        _unfetched(database, day) if crawls else [],
        nights,
        _fields(database, day, nights[0]),
        _drift(database, day),
        rows(database, f"SELECT count(*) AS n FROM checks WHERE {OF_DAY}", *day)[0]["n"],
        _samples(database, day, counts),
        last.date if last else None,
        {name: (tonight.get(name), before.get(name)) for name in tonight | before},
    )


def _chosen(days: list[HarvestDay], when: date | None) -> HarvestDay:
    if day := next((day for day in days if when in (None, day.date)), None):
        return day
    nearest = min(days, key=lambda day: abs(day.date - (when or day.date)))
    raise UsageError(f"Nothing ran for {when}. The nearest day with a run is {nearest.date}.")


def _row_counts(events: dict[str, Row]) -> dict[str, int]:
    counts = (event["row_counts"] or {} for event in events.values())
    return {table: rows for of_stage in counts for table, rows in of_stage.items() if table != "rejections"}


def _counts(database: Database, day: HarvestDay) -> dict[str, int]:
    query = f"""SELECT count(*) FILTER ({GOOD_SQL}) AS good,
          count(*) - good + (SELECT count(*) FROM rejections WHERE {OF_DAY} AND {_UNANSWERED}) AS other
        FROM pages WHERE {OF_DAY}"""
    (fetches,), tables = rows(database, query, *day, *day), _row_counts(newest_events(database, day))
    own = {name: n for name, n in tables.items() if name not in ("pages", "checks", "frontier")}
    return {"pages fetched": fetches["good"], "fetches without a page": fetches["other"]} | own


def _hosts(database: Database, day: HarvestDay) -> tuple[list[Row], Row]:
    """The busiest hosts, and the sums over all. Each table is counted apart, since a join would cost more."""
    measures = (
        (
            "pages",
            f"count(*) AS requested, count(*) FILTER ({GOOD_SQL}) AS fetched, sum(size) AS bytes",
            "true",
        ),
        ("rejections", "count(*) AS requested", _FAILED_FETCH),
        ("classifications", "count(*) AS relevant", "relevant"),
        ("articles", "count(*) AS articles", "has_content"),
        ("attributes", "count(DISTINCT hash(page_id)) AS extracted", "true"),
        ("books", "count(*) AS books", "is_book"),
        ("rejections", "count(DISTINCT hash(page_id)) AS held", "reason = 'held'"),
    )
    names = ("requested", "fetched", "bytes", "relevant", "articles", "extracted", "books", "held")
    counted = " UNION ALL BY NAME ".join(
        f"SELECT {_HOST} AS host, {counts} FROM {table} WHERE {OF_DAY} AND {condition} GROUP BY 1"
        for table, counts, condition in measures
    )
    sums = ", ".join(f"coalesce(sum({name}), 0)::BIGINT AS {name}" for name in names)
    query = f"""SELECT host, count(DISTINCT host) AS hosts, {sums} FROM ({counted}) GROUP BY ROLLUP (host)
        ORDER BY grouping(host) DESC, requested DESC, host LIMIT {HOSTS + 1}"""
    total, *hosts = rows(database, query, *day * len(measures))
    return hosts, total


def _curve(database: Database, day: HarvestDay, fetched: int) -> list[tuple[int, int]]:
    query = f"""SELECT max(place), sum(count(*) FILTER (relevant)) OVER (ORDER BY max(place))::BIGINT
        FROM (
          SELECT row_number() OVER (ORDER BY fetched_at, p.id) AS place, c.id IS NOT NULL AS relevant
          FROM (SELECT hash(page_id) AS id, fetched_at FROM pages WHERE {OF_DAY} AND {GOOD_SQL}) p
          LEFT JOIN (SELECT hash(page_id) AS id FROM classifications WHERE {OF_DAY} AND relevant) c
            ON p.id = c.id
        ) GROUP BY (place - 1) * {CURVE_POINTS} // {max(fetched, 1)} ORDER BY 1"""
    return [tuple(row.values()) for row in rows(database, query, *day, *day)]


def _rejections(database: Database, day: HarvestDay) -> list[Row]:
    """A row for each reason. It has its commonest `details`, each with its own count and one URL."""
    query = f"""SELECT stage, reason, sum(n)::BIGINT AS count, {_DETAILS} FROM (
          SELECT stage, reason, detail, count(*) AS n, min(url) AS url FROM rejections WHERE {OF_DAY}
          GROUP BY ALL
        ) GROUP BY ALL ORDER BY count DESC, stage, reason"""
    return rows(database, query, *day)


def _unfetched(database: Database, day: HarvestDay) -> list[Row]:
    """Less those tried on this day, which are among its rejections."""
    query = f"""SELECT 'frontier' AS stage, reason, sum(n)::BIGINT AS count, {_DETAILS} FROM (
          SELECT coalesce(reason, state) AS reason, detail, count(*) AS n, min(url) AS url FROM frontier
          WHERE harvest = ? AND found_date <= ? AND state IN ('queued', 'disallowed', 'excluded')
            AND listing IS NOT TRUE AND fetch_date IS DISTINCT FROM ? GROUP BY ALL
        ) GROUP BY ALL ORDER BY count DESC, reason"""
    return rows(database, query, *day, day.date)


def _fields(database: Database, day: HarvestDay, since: date) -> list[Row]:
    query = f"""SELECT subject AS wrapper, field, count(*) OVER () AS total,
          list({{night: harvest_date, pages: pages, filled: filled, drifted: len(findings) > 0}}) AS checks
        FROM checks WHERE harvest = ? AND harvest_date BETWEEN ? AND ? AND stage = 'extract'
          AND field IS NOT NULL
        GROUP BY subject, field
        ORDER BY bool_or(harvest_date = ? AND len(findings) > 0) DESC, 1, 2 LIMIT {FIELDS}"""
    return rows(database, query, day.harvest, since, day.date, day.date)


def _drift(database: Database, day: HarvestDay) -> list[Row]:
    query = f"""SELECT stage, subject, field, verdict, findings, count(*) OVER () AS total
        FROM checks WHERE {OF_DAY} AND len(findings) > 0
        ORDER BY verdict <> 'held', stage, pages DESC, subject, field LIMIT {FINDINGS}"""
    return rows(database, query, *day)


def _samples(database: Database, day: HarvestDay, counts: dict[str, int]) -> dict[str, list[Row]]:
    """Some rows of each stage's main table, or of those that the user named. `classify` only prepares."""
    samples = {}
    for stage in (stage for stage in database.stages if stage.name not in CLASSIFY.lineage):
        named = [table for table in sorted(counts) if stage.owns(table) and table not in TABLES]
        hidden = (*_NOT_SHOWN, *("wrapper", "record") * (stage.gate == "wrapper"))
        for table in filter(counts.get, named or [table.name for table in stage.tables[:1]]):
            columns, only = _SAMPLES.get(table, (f"COLUMNS(lambda c: c NOT IN {hidden}), url", "true"))
            query = f'SELECT {columns} FROM "{table}" WHERE {OF_DAY} AND {only} LIMIT {SAMPLE_ROWS}'
            samples[table] = rows(database, query, *day)
    return {table: found for table, found in samples.items() if found}

"""How one URL was found and fetched, and what became of it."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from itertools import dropwhile

from gleanery.explain.found import crawl_steps, crawl_verdict, frontier_row, last_attempt, next_visit
from gleanery.explain.lookup import Known, look_up, neighbours, spellings
from gleanery.explain.queries import cause, counted, harvested_days, moment, rows, shortened
from gleanery.explain.staged import Staged
from gleanery.lake.parquet import Row
from gleanery.lake.sql import Database
from gleanery.page.urls import resolve, url_key
from gleanery_schemas.captures import GONE, is_good

_REDIRECTS = 10
_HISTORY = 5
_NO_TIME = datetime.min.replace(tzinfo=UTC)


@dataclass
class Explanation:
    url: str
    harvest: str | None
    verdict: str = ""
    steps: dict[str, list[str]] = field(default_factory=dict)
    capture: Row | None = None
    """The row of `pages` that the stages' steps are about."""
    redirects_to: str | None = None


def explain_url(
    database: Database, typed: str, harvest: str | None = None, day: date | None = None
) -> list[Explanation]:
    """An explanation for each harvest that knows the URL, each followed by those of its redirects."""
    harvests = list(dict.fromkeys(name for name, _ in harvested_days(database, harvest)))
    explanations: list[Explanation] = []
    for known in look_up(database, typed, harvests):
        seen: set[str] = set()
        while (
            known.key not in seen
            and len(seen) <= _REDIRECTS
            and (explanation := _explanation(database, known, day))
        ):
            if not (seen or known.page_id) and known.key != url_key(typed.strip()):
                explanation.steps = {
                    "asked": [f"{typed.strip()}, which the lake knows in this form"]
                } | explanation.steps
            seen.add(known.key)
            explanations.append(explanation)
            known = known._replace(key=url_key(explanation.redirects_to or known.key))
    return explanations or [_never_seen(database, typed, harvest)]


def _explanation(database: Database, known: Known, day: date | None) -> Explanation | None:
    crawled, attempts = frontier_row(database, known.harvest, known.key), _attempts(database, known)
    if not (crawled or attempts):
        return None
    explanation = Explanation((crawled or attempts[0])["url"], known.harvest)
    steps = explanation.steps = dict(crawl_steps(database, crawled)) if crawled else {}
    wanted = [attempt for attempt in attempts if day is None or attempt["harvest_date"] <= day]
    if known.page_id:
        wanted = list(dropwhile(lambda attempt: attempt["page_id"] != known.page_id, wanted))
    is_current = wanted == attempts
    if crawled and is_current and crawled["state"] == "redirected":
        explanation.redirects_to = crawled["leads_to"]
    if wanted:
        steps["fetch"] = [_attempt(wanted[0]), *(next_visit(crawled) if crawled and is_current else [])]
        steps["before"] = _history(wanted[1:])
        _add_capture(database, explanation, wanted)
    elif attempts:
        explanation.verdict = f"Not fetched by {day}: its first day is {attempts[-1]['harvest_date']}."
    elif crawled:
        explanation.verdict = crawl_verdict(crawled)
        steps["fetch"] = last_attempt(crawled) + next_visit(crawled)
    if explanation.redirects_to:
        explanation.verdict = f"It redirects to {explanation.redirects_to}"
    elif crawled and is_current and crawled["state"] in ("disallowed", "excluded"):
        explanation.verdict = crawl_verdict(crawled)
    if crawled and crawled["leads_to"] and crawled["state"] == "fetched":
        steps["canonical"] = [f"the page names {crawled['leads_to']} as its canonical URL"]
    explanation.steps = {name: lines for name, lines in steps.items() if lines}
    return explanation


def _attempts(database: Database, known: Known) -> list[Row]:
    """Rows of `pages`, and of `rejections` for fetches and files that gave none. The newest first."""
    where, url = "WHERE harvest = ? AND url_key = ?", (known.harvest, known.key)
    found = rows(database, f"SELECT * FROM rejections {where} AND stage IN ('crawl', 'ingest')", *url)
    found += rows(database, f"SELECT * FROM pages {where} ORDER BY page_id", *url)
    found.sort(key=lambda row: (row["harvest_date"], row["fetched_at"] or _NO_TIME))
    digest = None
    for at, row in enumerate(found):
        if _is_good(row):
            found[at] = {**row, "change": digest and ("unchanged" if row["digest"] == digest else "changed")}
            digest = row["digest"]
    return found[::-1]


def _add_capture(database: Database, explanation: Explanation, attempts: list[Row]) -> None:
    """A fetch that failed says nothing of the page, so the capture before it is told."""
    newest = attempts[0]
    captures = [attempt for attempt in attempts if "status" in attempt]
    telling = (capture for capture in captures if _is_good(capture) or capture["status"] in GONE)
    explanation.capture = capture = next(telling, captures[0] if captures else None)
    fault = f"the server answered {newest['status']}" if "status" in newest else cause(newest)
    if capture is None or not _is_good(capture):
        explanation.verdict = f"No page on {newest['harvest_date']}: {fault}."
        return
    staged = Staged(database, capture)
    explanation.steps |= staged.steps()
    if staged.tables:
        explanation.verdict = (
            f"Harvested on {capture['harvest_date']}, with rows in {', '.join(staged.tables)}."
        )
        explanation.verdict += f" But {' and '.join(staged.troubles)}." if staged.troubles else ""
    else:
        obstacles = dict.fromkeys([*staged.obstacles[:1], *staged.troubles])
        obstacle = "; ".join(obstacles) or "no stage made rows of it"
        explanation.verdict = (
            f"Stored on {capture['harvest_date']}, and not harvested: {obstacle.rstrip('.')}."
        )
    if capture is not newest:
        explanation.verdict += f" The fetch of {newest['harvest_date']} gave no page: {fault}."


def _is_good(attempt: Row) -> bool:
    return is_good(attempt.get("status"), attempt.get("revisit", False))


def _attempt(row: Row) -> str:
    time, day = row["fetched_at"], row["harvest_date"]
    when = f"{day}" if not time else moment(time) if time.date() == day else f"{moment(time)}, for {day}"
    if "status" not in row:
        return f"{when}: {cause(row)}"
    facts = (f"status {row['status']}" if time else "a file", row["media_type"], counted(row["size"], "byte"))
    return f"{when}: {', '.join(filter(None, (*facts, row.get('change'))))}"


def _history(earlier: list[Row]) -> list[str]:
    lines = [_attempt(row) for row in earlier[:_HISTORY]]
    if len(earlier) > _HISTORY:
        lines.append(f"and {len(earlier) - _HISTORY:,} more since {earlier[-1]['harvest_date']}")
    return lines


def _never_seen(database: Database, typed: str, harvest: str | None) -> Explanation:
    keys = spellings(typed)
    key = keys[-1] if keys[-1].startswith("file:") and not resolve(keys[0]) else keys[0]
    query = f"""SELECT DISTINCT url, anchor FROM links WHERE harvest = coalesce(?, harvest)
        AND target_key IN ({", ".join("?" * len(keys))}) ORDER BY ALL LIMIT {_HISTORY}"""
    links = [
        f"{row['url']}" + (f", with the text “{shortened(row['anchor'])}”" if row["anchor"] else "")
        for row in rows(database, query, harvest, *keys)
    ]
    known, near = neighbours(database, key, harvest)
    site = f"the lake knows {counted(known, 'other URL')} there" if known else "the lake knows no URL there"
    steps = {
        "linked from": links,
        "site": [site, "to have it, add it to `seeds`, or a file that holds it to `archives`"],
        "similar": near,
    }
    verdict = (
        "Seen as a link, and never fetched: no crawl has queued it, and no archive holds it."
        if links
        else "Never seen: no archive holds it, and no crawl has found it."
    )
    return Explanation(
        typed.strip(), harvest, verdict, {name: lines for name, lines in steps.items() if lines}
    )

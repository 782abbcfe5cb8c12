"""Settings that are allowed, and almost surely do not say what was meant."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from difflib import get_close_matches

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.page.urls import host_of, resolve
from gleanery_schemas.harvest import DATE_IN_PATH, Harvest
from gleanery_schemas.harvest.crawl import CrawlSettings
from gleanery_schemas.tables.runs import RUNS

_ODD_LAKES = {
    r"\$\{?\w+\}?": "variables are not read there; write the path out, or pass --lake",
    r"(?i)(?<=/)s3a?:(?=/|$)": "that is a folder on this machine; for S3, write s3://bucket/prefix",
    f"(?i){DATE_IN_PATH.pattern}": "one lake holds every day; leave the date out",
}


def check_lake(location: str, name: str, day: date) -> Iterator[str]:
    """Refuses to start a lake or a harvest under a mistaken name. Of one that exists, it gives a warning."""
    # Airflow parses DAGs with this module, and should not load Delta for that.
    from gleanery.lake.forgotten import Forgotten

    harvests = [folder.removeprefix("harvest=") for folder in storage.list_folders(f"{location}/{RUNS.name}")]
    for pattern, remedy in _ODD_LAKES.items():
        if found := re.search(pattern, location):
            said = f"The lake {location} has {found[0]} in its path: {remedy}."
            if not harvests:
                raise UsageError(said)
            yield said
    for twin in (other for other in harvests if other != name and other.lower() == name.lower()):
        said = f"The lake has a harvest named {twin}, and this one is named {name}."
        if name not in harvests:
            raise UsageError(f"{said} Write `name: {twin}` to go on with it, or choose another name.")
        yield f"{said} They share no rows."
    if day > datetime.now(UTC).date() + timedelta(1):
        yield f"{day} lies in the future. Check --date."
    if Forgotten.read(location).unfinished:
        yield (
            "A `gleanery forget` is under way or was stopped, so the lake may still hold those pages. "
            "Running it again finishes it; _forgotten/patterns.json has its pattern."
        )


def likely_slips(harvest: Harvest) -> Iterator[str]:
    """A warning for each, which never repeats a secret."""
    for phrase in harvest.topic.keywords if harvest.topic else ():
        if re.search(r"[,;]\s|\D[,;]\D", phrase):
            listed = ", ".join(re.split(r"\s*[,;]\s*", phrase))
            yield f"`keywords` takes {phrase!r} as one phrase. For several, write keywords: [{listed}]"
    for pattern in (pattern for entry in harvest.extract for pattern in entry.urls):
        if not re.match(r"\*|[a-z][a-z0-9]*(?::|\*)", pattern, re.I) or re.match(r"localhost:", pattern):
            yield f"`urls` must match the whole URL, so {pattern!r} matches none. Did you mean '*{pattern}'?"
    if harvest.crawl:
        yield from _of_crawl(harvest.crawl)
        if is_more_than_daily(harvest.schedule):
            yield (
                f"`schedule: {harvest.schedule}` runs several times a day, but a crawl fetches only once "
                "a day. The later runs do nothing."
            )


def is_more_than_daily(schedule: str | None) -> bool:
    minute_and_hour = (schedule or "").split()[:2]
    return schedule == "@hourly" or (len(minute_and_hour) == 2 and not "".join(minute_and_hour).isdigit())


def _of_crawl(crawl: CrawlSettings) -> Iterator[str]:
    seeds = sorted({host_of(resolve(seed) or seed) for seed in crawl.seeds})
    for key, by_host in (("headers", crawl.headers), ("cookies", crawl.cookies)):
        for where, values in by_host.items():
            host = host_of(resolve(where if "://" in where else f"http://{where}") or where)
            is_below = crawl.scope == "domain" and any(
                host.endswith(f".{s.removeprefix('www.')}") for s in seeds
            )
            if crawl.scope != "any" and host not in seeds and not is_below:
                yield (
                    f"`{key}` are sent only to {where}, and the crawl starts on {', '.join(seeds[:3])}. "
                    f"Did you mean {get_close_matches(host, seeds, 1, 0)[0]}?"
                )
            for name, value in values.items():
                if re.search(r"(?<![^\s=])\$[A-Z_][A-Z0-9_]*(?![^\s;])", value):
                    yield f"In `{key}`, {name} is sent as typed. For a variable, write ${{NAME}}."

"""From a URL as someone typed it to the key under which the lake knows it."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from gleanery import storage
from gleanery.explain.queries import rows
from gleanery.lake.sql import Database
from gleanery.page.urls import origin_of, resolve, site_of, url_key

_PAGE_ID = re.compile(r"[0-9a-f]{32}")
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.I)
_KNOWN = "(SELECT harvest, url_key FROM frontier UNION ALL SELECT harvest, url_key FROM pages)"
_NEIGHBOURS = 50


class Known(NamedTuple):
    harvest: str
    key: str
    page_id: str | None = None
    """Where one capture was asked for."""


def spellings(typed: str) -> list[str]:
    """The keys that it may mean: first itself, then with another scheme, `www.` or final slash."""
    text = typed.strip().strip("<>\"'")
    if text.lower().startswith(("file:", "s3:", "s3a:")) or text.startswith(("/", ".", "~")):
        return list(dict.fromkeys([text, storage.as_url(storage.locate(text))]))
    has_scheme = _HAS_SCHEME.match(text)
    url = resolve(text if has_scheme else f"https://{text}")
    keys = [url_key(text)] if has_scheme or not url else []
    if url:
        scheme, _, rest = url_key(url).partition("://")
        path, mark, query = rest.partition("?")
        slashed = path.removesuffix("/") if path.endswith("/") else f"{path}/"
        keys += [
            url_key(f"{either}://{place}{mark}{query}")
            for ending in (path, slashed)
            for place in (
                ending,
                ending.removeprefix("www.") if ending.startswith("www.") else f"www.{ending}",
            )
            for either in (scheme, "http" if scheme == "https" else "https")
        ]
    if not has_scheme:
        keys += [text, storage.as_url(storage.locate(text.replace("://", ":/")))]
    return list(dict.fromkeys(keys))


def look_up(database: Database, typed: str, harvests: list[str]) -> list[Known]:
    """For each harvest that knows it, the closest spelling."""
    if _PAGE_ID.fullmatch(page_id := typed.strip()):
        query = "SELECT DISTINCT harvest, url_key, page_id FROM pages WHERE page_id = ? ORDER BY ALL"
        return [Known(*row.values()) for row in rows(database, query, page_id) if row["harvest"] in harvests]
    keys = spellings(typed)
    marks = ", ".join("?" * len(keys))
    found = {
        tuple(row.values())
        for table in ("frontier", "pages", "rejections")
        for row in rows(
            database, f"SELECT DISTINCT harvest, url_key FROM {table} WHERE url_key IN ({marks})", *keys
        )
    }
    closest = (next((Known(name, key) for key in keys if (name, key) in found), None) for name in harvests)
    return [known for known in closest if known]


def neighbours(database: Database, key: str, harvest: str | None) -> tuple[int, list[str]]:
    """How many URLs of the same site are known, and the few that are most like it."""
    site = site_of(key)
    starts = [f"{scheme}://{www}{site}/" for scheme in ("http", "https") for www in ("", "www.")]
    starts = starts if site else [key.rpartition("/")[0] + "/"]
    there = " OR ".join(["starts_with(url_key, ?)"] * len(starts))
    query = f"""SELECT count(*) AS urls,
          max_by(url_key, jaro_similarity(right(url_key, 120), right(?, 120)), {_NEIGHBOURS}) AS near
        FROM (SELECT DISTINCT url_key FROM {_KNOWN}
          WHERE harvest = coalesce(?, harvest) AND ({there}))"""
    (found,) = rows(database, query, key, harvest, *starts)
    paths = {_path(near): near for near in found["near"] or ()}
    return found["urls"], [paths[path] for path in get_close_matches(_path(key), paths)]


def _path(key: str) -> str:
    return key.removeprefix(origin_of(key))[-300:].lower()

"""Finds the one page that a command is to show: in files, in archives or in a lake."""

import os
from collections.abc import Sequence
from itertools import islice

from gleanery.errors import UsageError
from gleanery.page import Page
from gleanery.page.urls import url_key
from gleanery_jobs.cli.inputs import each_page


def choose_page(paths: Sequence[str], url: str | None, media_types: Sequence[str]) -> Page:
    """Gives the only page of `paths`, or with `url` the newest good capture of that address."""
    lakes = [path for path in paths if _is_lake(path)]
    if url is None:
        pages = (
            [] if lakes else list(islice(each_page(paths, _itself, media_types=media_types, workers=1), 2))
        )
        if len(pages) != 1:
            raise UsageError(
                "--explain shows one page, and these paths hold more. Choose one with --url URL."
            )
        return pages[0][1]
    from gleanery.explain.lookup import spellings

    keys = spellings(url)
    found = [page for lake in lakes for page in _in_lake(lake, keys)]
    if others := [path for path in paths if path not in lakes]:
        read = each_page(others, _itself, media_types=media_types, workers=1)
        found += [page for own, page in read if url_key(own) in keys]
    if not found:
        raise UsageError(f"There is no good capture of {url} in {', '.join(paths)}. Check the address.")
    return max(
        found,
        key=lambda page: (
            -keys.index(url_key(page.url)),
            page.fetched_at.timestamp() if page.fetched_at else 0,
        ),
    )


def _itself(page: Page) -> Page:
    return page


def _is_lake(path: str) -> bool:
    if not path.startswith(("s3://", "s3a://")):
        return os.path.isdir(os.path.join(path, "pages", "_delta_log"))
    from gleanery.lake import Lake

    return Lake(path).log("pages").table() is not None


def _in_lake(location: str, keys: list[str]) -> list[Page]:
    from gleanery.lake.opened import open_lake
    from gleanery_schemas.captures import GOOD_SQL

    lake = open_lake(location)
    query = (
        f"SELECT arg_max(page_id, (fetched_at, harvest_date)) AS id FROM pages WHERE {GOOD_SQL} "
        f"AND url_key IN ({', '.join('?' * len(keys))}) GROUP BY url_key"
    )
    return [lake.page(row["id"]) for row in lake.sql(query, keys).to_pylist()]

"""Chooses the pages that a wrapper is taught on, and names them."""

import os
import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from urllib.parse import unquote

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.page.urls import url_pattern
from gleanery.pds.learning.pages import open_page, unlabelled
from gleanery.pds.source import Source

MAX_PAGES = 40
# Some pages are megabytes long, and each is extracted from after every click.
_ENOUGH_CHARACTERS = 10_000_000


def choose_pages(paths: Sequence[str], urls: Sequence[str], needed: Collection[str]) -> list[Source]:
    """Gives the first pages of one sort, HTML if there is any, and those whose URLs are `needed`."""
    pattern, size = url_pattern(urls or ["*"]), 0
    sorts: dict[str, dict[str, Source]] = {"html": {}, "pdf": {}, "text": {}, "json": {}}
    html = sorts["html"]
    taught = {url: Source(open_page(url)) for url in needed if _is_file(url)}
    for source in unlabelled(list(paths), [*urls, *needed] if urls else ()):
        url, chosen = source.page.url, sorts[source.sort]
        if url in needed:
            taught.setdefault(url, source)
        if not pattern.match(url):
            continue
        if len(chosen) < MAX_PAGES and (size < _ENOUGH_CHARACTERS or len(chosen) < 3) and url not in chosen:
            chosen[url] = source
            size += len(source.text) * source.is_html
        elif url not in chosen and chosen is html and len(taught) == len(needed):
            break
    pages = next((chosen for chosen in sorts.values() if chosen), None)
    if not pages:
        other = next(unlabelled(list(paths)), None)
        raise UsageError(
            f"No URL matches --urls. The pages have URLs such as {other.page.url}"
            if other
            else "These paths hold no HTML, PDF, text or JSON page. Name some pages of one site."
        )
    return sorted((pages | taught).values(), key=lambda source: _natural(source.page.url))


def short_names(pages: Sequence[Source]) -> list[str]:
    """Gives the pages' URLs without the folders that all of them share."""
    urls = [source.page.url for source in pages]
    folders = zip(*(url.partition("?")[0].rstrip("/").split("/")[:-1] for url in urls), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return [unquote(url.split("/", shared)[-1]).lstrip("/") for url in urls]


def example_name(url: str, wrapper: str) -> str:
    """Names a page as that wrapper does: a file by its relative path, so that both can be moved."""
    if not url.startswith("file:") or storage.is_s3(wrapper):
        return url
    return os.path.relpath(os.path.realpath(storage.locate(url)), os.path.dirname(wrapper))


def example_url(name: str, wrapper: str) -> str:
    if "://" in name:
        return name
    path = os.path.join(os.path.dirname(wrapper), os.path.expanduser(name))
    return storage.as_url(storage.locate(path))


def _is_file(url: str) -> bool:
    return url.startswith(("file:", "s3:")) and storage.stat(storage.locate(url)) is not None


def _natural(url: str) -> list[str]:
    """Gives a key by which `item-2` is sorted before `item-10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", url)]

"""Reads the pages that a user names for teaching: files, folders, archives, lakes and URLs."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gleanery import storage
from gleanery.archive import read_pages
from gleanery.errors import UsageError
from gleanery.page import HTML, JSON, PDF, TEXT, Page
from gleanery.page.urls import url_pattern
from gleanery.pds.source import MAX_BYTES, Source

PageLike = Page | str | os.PathLike[str]
MEDIA_TYPES = (HTML, JSON, TEXT, PDF)

_TYPE_BY_ENDING = {".html": HTML, ".htm": HTML, ".xhtml": HTML, ".json": JSON}
_ARCHIVE_ENDINGS = (".warc", ".gz", ".arc", ".wacz", ".zst", ".zip", ".tar", ".tgz", ".parquet")


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def holds_pages(name: str) -> bool:
    """Tells an archive, a folder, a glob or a lake from one page."""
    if name.lower().endswith(_ARCHIVE_ENDINGS) or is_url(name):
        return name.lower().endswith(_ARCHIVE_ENDINGS)
    location = storage.locate(name)
    return not storage.stat(location) and ("*" in name or any(storage.list_files(location)) or _is_lake(name))


def open_page(name: str, folder: str = "", among: Sequence[PageLike] = ()) -> Page:
    """Gives one page. A URL is looked for `among` stored pages before it is fetched."""
    if is_url(name):
        stored = [p for p in among if isinstance(p, Page) or holds_pages(os.fspath(p))]
        found = next((own.page for own in unlabelled(stored, [name]) if own.page.url == name), None)
        return found or _fetched(name)
    location = storage.locate(name if "://" in name else os.path.join(folder, os.path.expanduser(name)))
    if not storage.stat(location):
        # As Windows writes it.
        location = location.replace("\\", "/")
    if not storage.stat(location):
        raise UsageError(f"the page {location} does not exist. A path is relative to the examples file.")
    if location.lower().endswith(_ARCHIVE_ENDINGS):
        raise UsageError(f"{name} is an archive. Name a page by its URL, and the archive with --pages.")
    body = storage.read_bytes(location, 0, None if location.lower().endswith(".pdf") else MAX_BYTES + 1)
    media_type = _TYPE_BY_ENDING.get(Path(location).suffix.lower())
    return Page(storage.as_url(location), body, {"content-type": media_type} if media_type else {})


def unlabelled(pages: Iterable[PageLike], urls: Sequence[str] = ()) -> Iterator[Source]:
    """Reads the pages whose URLs match, as they are asked for. A path that matches nothing raises at once."""
    given, urls = [pages] if isinstance(pages, str | os.PathLike) else pages, urls or ["*"]
    streams = (_stream(page, urls) for page in given)
    found = (
        page for stream in (list(streams) if isinstance(given, Sequence) else streams) for page in stream
    )
    wanted = url_pattern(urls).match
    good = (page for page in found if wanted(page.url) and page.is_good and len(page.body) <= MAX_BYTES)
    return (Source(page) for page in good if page.media_type in MEDIA_TYPES)


def _stream(page: PageLike, urls: Sequence[str]) -> Iterable[Page]:
    if isinstance(page, Page):
        return [page]
    name = os.fspath(page)
    if is_url(name) and not holds_pages(name):
        return map(_fetched, [name])
    if _is_lake(name):
        from gleanery.lake.newest import newest_pages

        return newest_pages(name, urls, MEDIA_TYPES)
    return read_pages(name)


def _is_lake(name: str) -> bool:
    return not is_url(name) and any(storage.list_files(f"{storage.locate(name)}/pages/_delta_log"))


def _fetched(url: str) -> Page:
    from gleanery.crawl import fetch_pages

    (found,) = fetch_pages([url])
    if not isinstance(found, Page) or not found.is_good:
        cause = f"the server answered {found.status}" if isinstance(found, Page) else found.detail
        raise UsageError(f"cannot fetch {url}: {cause}. Save the page and name the file.")
    return found

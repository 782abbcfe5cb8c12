"""Fetch the bytes at which rows of `pages` point."""

import hashlib
from dataclasses import replace
from datetime import datetime
from typing import BinaryIO, NamedTuple, Self

from gleanery import storage
from gleanery.archive.captures import loose_page, stored_page
from gleanery.errors import Rejected
from gleanery.lake.parquet import Row
from gleanery.page import Page

# Reading through a gap this small is cheaper than a new request.
_GAP = 1 << 20


def body_digest(body: bytes) -> str:
    return f"sha256:{hashlib.sha256(body).hexdigest()}"


def archive_location(lake: str, archive: str) -> str:
    """Archives inside the lake are named relative to it, so that a lake can be moved."""
    return archive if archive.startswith("/") or storage.is_remote(archive) else f"{lake}/{archive}"


class Stored(NamedTuple):
    """A page as its archive holds it."""

    data: bytes
    is_loose: bool
    url: str
    status: int
    fetched_at: datetime | None
    digest: str

    def page(self) -> Page:
        try:
            page = loose_page(self.url, self.data) if self.is_loose else stored_page(self.data)
        except Rejected:
            page = None
        if page is None or body_digest(page.body) != self.digest:
            raise Rejected("input_changed", "its file has changed since it was ingested")
        return replace(page, url=self.url, status=self.status, fetched_at=self.fetched_at)


class StoredPages:
    """Fastest when rows come in the order of `pages`, by archive and offset."""

    def __init__(self, lake: str) -> None:
        self._lake = lake
        self._open: tuple[str, BinaryIO] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._close()

    def fetch(self, row: Row) -> Stored:
        location = archive_location(self._lake, row["archive"])
        try:
            if row["offset"] is None:
                data = storage.read_bytes(location, 0, row["length"] + 1)
            else:
                data = self._read(location, row["offset"], row["length"])
        except FileNotFoundError:
            raise Rejected("input_missing", f"{location} is gone") from None
        return Stored(
            data, row["offset"] is None, row["url"], row["status"], row["fetched_at"], row["digest"]
        )

    def _read(self, location: str, offset: int, length: int) -> bytes:
        if self._open is None or self._open[0] != location:
            self._close()
            self._open = location, storage.open_input(location)
        stream = self._open[1]
        if storage.is_remote(location) and 0 <= (gap := offset - stream.tell()) <= _GAP:
            stream.read(gap)
        else:
            stream.seek(offset)
        return stream.read(length)

    def _close(self) -> None:
        if self._open:
            self._open[1].close()
            self._open = None

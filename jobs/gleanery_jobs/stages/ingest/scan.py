"""One unit of ingest: read some files, and note where each capture lies."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import pyarrow as pa

from gleanery import storage
from gleanery.archive.captures import Capture, PassedOver, read_captures
from gleanery.archive.repack import PART_BYTES, Part
from gleanery.archive.revisits import revisit_keys, revisit_status
from gleanery.errors import GleaneryError
from gleanery.lake.parquet import Row
from gleanery.lake.stored import body_digest
from gleanery.page import TEXT
from gleanery.page.urls import url_key
from gleanery_jobs.engines.sandbox import as_rejection
from gleanery_jobs.stages.units import Rows
from gleanery_schemas.table import STRINGS
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS

REVISITS = pa.schema(
    [
        *(PAGES.file_schema.field(name) for name in ("url", "url_key", "fetched_at", "status")),
        ("names", STRINGS),
    ]
)
SCHEMAS = {PAGES.name: PAGES.file_schema, REJECTIONS.name: REJECTIONS.file_schema, "revisits": REVISITS}

Listed = tuple[str, int, str | None]
"""A file's location and size, and the version that it must still have."""


def page_id(url: str, fetched_at: datetime | None, digest: str) -> str:
    time = f"{fetched_at:%Y-%m-%dT%H:%M:%S.%f}" if fetched_at else ""
    return hashlib.sha256(f"{url}\n{time}\n{digest}".encode("utf-8", "surrogatepass")).hexdigest()[:32]


def repacked_folder(harvest: str) -> str:
    return f"archive/{harvest}/repacked"


@dataclass(frozen=True)
class Scan:
    lake: str
    repacked: str

    def __call__(self, files: list[Listed]) -> Rows:
        for location, size, version in files:
            found = storage.stat(location)
            if found is None or version not in (None, found.version):
                raise GleaneryError(
                    f"{location} {'has changed' if found else 'is gone'} since it was listed for this day. "
                    "Its rows are left as they were. Run again; if that fails, restore it or pass --force."
                )
            yield from self._rows(location, size)

    def _rows(self, location: str, size: int) -> Rows:
        part, repacked = Part(), list[dict[str, Any]]()
        archive = location.removeprefix(f"{self.lake}/")
        for found in _captures(location):
            if isinstance(found, PassedOver):
                yield REJECTIONS.name, {**vars(found), "url_key": url_key(found.url)}
            elif found.is_revisit:
                named = {"status": revisit_status(found), "names": revisit_keys(found)}
                yield "revisits", _keys(found) | named
            elif found.record is None:
                yield PAGES.name, _page(found) | {"archive": archive, "length": size}
            elif found.record.span:
                yield PAGES.name, _page(found) | {"archive": archive} | found.record.span._asdict()
            else:
                repacked.append(_page(found) | part.add(found.record)._asdict())
                if len(part.data) >= PART_BYTES:
                    yield from self._stored(part, repacked)
                    part, repacked = Part(), []
        if repacked:
            yield from self._stored(part, repacked)

    def _stored(self, part: Part, rows: list[dict[str, Any]]) -> Iterator[tuple[str, Row]]:
        storage.write_bytes(location := f"{self.repacked}/{part.name}", bytes(part.data))
        archive = location.removeprefix(f"{self.lake}/")
        return ((PAGES.name, row | {"archive": archive}) for row in rows)


def _captures(location: str) -> Iterator[Capture | PassedOver]:
    url = storage.as_url(location)
    if not storage.is_utf8(location):
        yield PassedOver(url, "unreadable", "its name is not UTF-8; rename it")
        return
    try:
        for found in read_captures(location):
            if isinstance(found, Capture) and found.record is None and found.page.media_type == TEXT:
                yield PassedOver(url, "unsupported_type", f"it is {TEXT}, not HTML, PDF, WARC, ARC or WACZ")
            else:
                yield found
    except (GleaneryError, OSError):
        raise
    except Exception as error:
        rejected = as_rejection(error)
        yield PassedOver(url, rejected.reason, f"the rest of the file was not read: {rejected.detail}")


def _keys(capture: Capture) -> dict[str, Any]:
    return {
        "url": capture.page.url,
        "url_key": url_key(capture.page.url),
        "fetched_at": capture.page.fetched_at,
    }


def _page(capture: Capture) -> dict[str, Any]:
    page, fields = capture.page, capture.record.fields if capture.record else {}
    digest = body_digest(page.body)
    return _keys(capture) | {
        "page_id": page_id(page.url, page.fetched_at, digest),
        "status": page.status,
        "revisit": False,
        "media_type": page.media_type,
        "digest": digest,
        "size": len(page.body),
        "warc_digest": fields.get("warc-payload-digest", "").lower() or None,
        "warc_record_id": fields.get("warc-record-id"),
    }

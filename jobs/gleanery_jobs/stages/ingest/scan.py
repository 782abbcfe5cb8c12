"""One unit of ingest: read some files, and note where each capture lies."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import pyarrow as pa

from gleanery import storage
from gleanery.archive.captures import Capture, PassedOver, read_captures
from gleanery.archive.repack import PART_BYTES, RepackedFile
from gleanery.archive.revisits import CaptureNames, revisit_keys, revisit_status
from gleanery.errors import CRASHES, GleaneryError
from gleanery.lake.parquet import Row
from gleanery.lake.stored import body_digest
from gleanery.page import TEXT, Page
from gleanery.page.blank import is_blank
from gleanery.page.urls import resolve, url_key
from gleanery_jobs.engines.sandbox import as_rejection
from gleanery_jobs.framework.units import Rows
from gleanery_jobs.stages.ingest.parts import Part, checksum_of
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS

REVISITS = pa.schema(
    [
        *map(PAGES.file_schema.field, ("url", "url_key", "fetched_at", "status")),
        *((n, pa.string()) for n in CaptureNames._fields),
    ]
)
UNSURE = "unsure"
"""A part of a file has a row here if its end may lie inside a record."""
SCHEMAS = {
    PAGES.name: PAGES.file_schema,
    REJECTIONS.name: REJECTIONS.file_schema,
    "revisits": REVISITS,
    UNSURE: pa.schema({"url": pa.string()}),
}


def page_id(url: str, fetched_at: datetime | None, digest: str) -> str:
    time = f"{fetched_at:%Y-%m-%dT%H:%M:%S.%f}" if fetched_at else ""
    return hashlib.sha256(f"{url}\n{time}\n{digest}".encode("utf-8", "surrogatepass")).hexdigest()[:32]


def repacked_folder(harvest: str) -> str:
    return f"archive/{harvest}/repacked"


@dataclass(frozen=True)
class Scan:
    lake: str
    repacked: str

    def __call__(self, parts: list[Part]) -> Rows:
        for part in parts:
            location, _, version, checksum = part.file
            found = storage.stat(location)
            if found is None or not (
                version in (None, found.version) or (checksum and checksum == checksum_of(location))
            ):
                raise GleaneryError(
                    f"{location} {'has changed' if found else 'is gone'} since it was listed for this day. "
                    "Its rows are left as they were. Run again; if that fails, restore it or pass --force."
                )
            yield from self._rows(part)

    def _rows(self, part: Part) -> Rows:
        copy, repacked, (location, size, *_) = RepackedFile(), list[dict[str, Any]](), part.file
        archive, found = location.removeprefix(f"{self.lake}/"), None
        for found in _captures(part):
            if part.stop and _is_unsure(found):
                yield UNSURE, {}
                return
            if isinstance(found, PassedOver):
                yield REJECTIONS.name, {**vars(found), "url_key": url_key(found.url)}
            elif found.is_revisit:
                yield (
                    "revisits",
                    _keys(found) | revisit_keys(found)._asdict() | {"status": revisit_status(found)},
                )
            elif found.record is None:
                yield PAGES.name, _page(found) | {"archive": archive, "length": size}
            elif found.record.span:
                yield PAGES.name, _page(found) | {"archive": archive} | found.record.span._asdict()
            else:
                repacked.append(_page(found) | copy.add(found.record)._asdict())
                if len(copy.data) >= PART_BYTES:
                    yield from self._stored(copy, repacked)
                    copy, repacked = RepackedFile(), []
        if repacked:
            yield from self._stored(copy, repacked)
        if found is None and part == Part(part.file):
            url = storage.as_url(location)
            yield (
                REJECTIONS.name,
                {"url": url, "url_key": url, "reason": "empty", "detail": "it holds no capture"},
            )

    def _stored(self, copy: RepackedFile, rows: list[dict[str, Any]]) -> Iterator[tuple[str, Row]]:
        storage.write_bytes(location := f"{self.repacked}/{copy.name}", bytes(copy.data))
        archive = location.removeprefix(f"{self.lake}/")
        return ((PAGES.name, row | {"archive": archive}) for row in rows)


def _is_unsure(found: Capture | PassedOver) -> bool:
    """Damage may be a wrong cut, and the copies of records without offsets must not depend on the cuts."""
    if isinstance(found, PassedOver):
        return found.reason in ("damaged_archive", *CRASHES)
    return not (found.record and found.record.span)


def _captures(part: Part) -> Iterator[Capture | PassedOver]:
    url = storage.as_url(location := part.file[0])
    if not storage.is_utf8(location):
        yield PassedOver(url, "unreadable", "its name is not UTF-8; rename it")
        return
    try:
        for found in read_captures(location, part.start, part.stop):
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


def _redirect_of(page: Page) -> str | None:
    location = page.headers.get("location") if 300 <= page.status < 400 else None
    target = resolve(location, page.url) if location else None
    return target if target and url_key(target) != url_key(page.url) else None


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
        "redirects_to": _redirect_of(page),
        "blank": is_blank(page),
    }

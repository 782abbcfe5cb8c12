"""One unit of ingest: read some files, and note where each capture lies."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import pyarrow as pa

from gleanery import storage
from gleanery.archive.captures import Capture, PassedOver
from gleanery.archive.files import KINDS, read_captures
from gleanery.archive.published import Entry, read_list
from gleanery.archive.ranges import read_entries
from gleanery.archive.repack import PART_BYTES, RepackedFile, record_of
from gleanery.archive.revisits import CaptureNames, revisit_keys, revisit_status
from gleanery.errors import CRASHES, GleaneryError, Rejected
from gleanery.lake.parquet import Row, Slice
from gleanery.lake.stored import body_digest
from gleanery.page import TEXT, Page
from gleanery.page.blank import is_blank
from gleanery.page.shared import header_digest
from gleanery.page.urls import resolve, url_key
from gleanery_jobs.engines.sandbox import as_rejection
from gleanery_jobs.framework.units import Rows
from gleanery_jobs.stages.ingest.indexes import bad_line
from gleanery_jobs.stages.ingest.parts import LISTED, Part, checksum_of
from gleanery_jobs.stages.ingest.sieve import Sieve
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
LEFT_OUT = "left_out"
SCHEMAS = {
    LEFT_OUT: pa.schema({"cause": pa.string(), "captures": pa.int64()}),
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
    sieve: Sieve

    def __call__(self, unit: list[Part] | Slice) -> Rows:
        """A unit is some files, or some entries of an index."""
        if isinstance(unit, Slice):
            found = read_entries([Entry(**row) for row in unit.rows()])
            yield from self._rows(_Found(own, entry.archive, bool(entry.language)) for entry, own in found)
            return
        for part in unit:
            location, _, version, checksum, base, _ = part.file
            there = storage.stat(location)
            if version == LISTED and there is None:
                yield _rejection(
                    PassedOver(
                        storage.as_url(location), "input_missing", "a list names it, and it does not exist"
                    )
                )
            elif there is None or not (
                version in (None, LISTED, there.version) or (checksum and checksum == checksum_of(location))
            ):
                raise GleaneryError(
                    f"{location} {'has changed' if there else 'is gone'} since it was listed for this day. "
                    "Its rows are left as they were. Run again; if that fails, restore it or pass --force."
                )
            elif base:
                for place, line in read_list(location, base):
                    if isinstance(line, Rejected):
                        yield REJECTIONS.name, bad_line(location, place, line)
            else:
                yield from self._of_part(part, there.size)

    def _of_part(self, part: Part, size: int) -> Rows:
        location, unsure = part.file.location, list[object]()
        # Later stages would otherwise fetch a whole remote archive again for the few pages that are wanted.
        copies = storage.is_remote(location) and self.sieve.selects

        def sure() -> Iterator[_Found]:
            for found in _captures(part):
                if part.stop and _is_unsure(found):
                    unsure.append(found)
                    return
                yield _Found(found, location, place=None if copies else _place(found, location, size))

        yield from self._rows(sure())
        if unsure:
            yield UNSURE, {}

    def _rows(self, captures: Iterable["_Found"]) -> Rows:
        copy, repacked, left_out = RepackedFile(), list[dict[str, Any]](), Counter[str]()
        for found, location, knows_language, place in captures:
            if cause := self._cause_to_leave_out(found, location, knows_language):
                left_out[cause] += 1
            elif isinstance(found, PassedOver):
                yield _rejection(found)
            elif found.is_revisit:
                yield (
                    "revisits",
                    _keys(found) | revisit_keys(found)._asdict() | {"status": revisit_status(found)},
                )
            elif place:
                yield PAGES.name, _page(found) | place | {"archive": location.removeprefix(f"{self.lake}/")}
            else:
                span = copy.add(found.record or record_of(found.page))
                repacked.append(_page(found) | span._asdict() | {"copied_from": location})
                if len(copy.data) >= PART_BYTES:
                    yield from self._stored(copy, repacked)
                    copy, repacked = RepackedFile(), []
        if repacked:
            yield from self._stored(copy, repacked)
        yield from ((LEFT_OUT, {"cause": cause, "captures": n}) for cause, n in left_out.items())

    def _cause_to_leave_out(
        self, found: Capture | PassedOver, location: str, knows_language: bool
    ) -> str | None:
        if isinstance(found, PassedOver):
            # What is wrong with the file itself must be seen, whatever the filter says of its name.
            is_of_file = found.url.startswith(storage.as_url(location)) and not self.sieve.forgotten.has(
                found.url
            )
            return None if is_of_file else self.sieve.of_url(found.url)
        cause = self.sieve.of_url(found.page.url)
        return cause if cause or knows_language or found.is_revisit else self.sieve.of_page(found.page)

    def _stored(self, copy: RepackedFile, rows: list[dict[str, Any]]) -> Iterator[tuple[str, Row]]:
        storage.write_bytes(location := f"{self.repacked}/{copy.name}", bytes(copy.data))
        archive = location.removeprefix(f"{self.lake}/")
        return ((PAGES.name, row | {"archive": archive}) for row in rows)


class _Found(NamedTuple):
    capture: Capture | PassedOver
    location: str
    knows_language: bool = False
    """Whether an index has told the language already."""
    place: dict[str, int] | None = None
    """Its `offset` and `length` in that file; None if it is to be copied into the lake."""


def _place(found: Capture | PassedOver, location: str, size: int) -> dict[str, int] | None:
    if isinstance(found, PassedOver):
        return None
    if found.record:
        return found.record.span._asdict() if found.record.span else None
    return {"length": size} if found.page.url == storage.as_url(location) else None


def _rejection(passed: PassedOver) -> tuple[str, Row]:
    return REJECTIONS.name, {**vars(passed), "url_key": url_key(passed.url)}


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
    found = None
    try:
        for found in read_captures(location, part.start, part.stop):
            if isinstance(found, Capture) and found.record is None and found.page.media_type == TEXT:
                yield PassedOver(found.page.url, "unsupported_type", f"it is {TEXT}, not {KINDS}")
            else:
                yield found
        if found is None and part == Part(part.file):
            yield PassedOver(url, "empty", "it holds no capture")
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
        "truncated": capture.is_partial,
        "rendered": capture.is_rendered,
        "etag": page.headers.get("etag"),
        "header_digest": header_digest(page),
    }

"""What records hold: captures of pages, and the reasons for passing the rest over."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from gleanery.archive.http import parse_response
from gleanery.archive.methods import with_methods
from gleanery.archive.pieces import GZIP, Damage
from gleanery.archive.records import MAX_RECORD, Record, parse_fields, read_records
from gleanery.archive.write import ROLE
from gleanery.errors import Rejected
from gleanery.page import HTML, JSON, PDF, TEXT, Page

_BOOKKEEPING = ("warcinfo", "metadata")
_TYPE_BY_ENDING = {
    "html": HTML,
    "htm": HTML,
    "xhtml": HTML,
    "pdf": PDF,
    "txt": TEXT,
    "md": "text/markdown",
    "json": JSON,
}
_TOO_LARGE = f"it is over {MAX_RECORD >> 20} MiB"


@dataclass(frozen=True)
class Capture:
    page: Page
    record: Record | None = None
    """None for a loose file, and for a row of a table."""
    is_partial: bool = False
    """Whether the body is only the start of the page."""

    @property
    def is_revisit(self) -> bool:
        return self.record is not None and self.record.type == "revisit"

    @property
    def is_rendered(self) -> bool:
        return self.record is not None and _role(self.record) == "rendered"


@dataclass(frozen=True)
class PassedOver:
    url: str
    reason: str
    detail: str
    fetched_at: datetime | None = None


def stored_page(data: bytes) -> Page:
    """The page in the bytes of one record's span."""
    record = next(read_records(io.BytesIO(data)), None)
    if not isinstance(record, Record):
        raise Rejected("damaged_archive", "there is no record at this offset")
    return _capture(record).page


def loose_page(url: str, data: bytes) -> Page:
    """A file of its own, gzipped or not."""
    if data.startswith(GZIP):
        with suppress(OSError, EOFError, zlib.error):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_RECORD + 1)
    if len(data) > MAX_RECORD:
        raise Rejected("too_large", _TOO_LARGE)
    media_type = _TYPE_BY_ENDING.get(url.lower().removesuffix(".gz").rpartition(".")[2])
    return Page(url, data, {"content-type": media_type} if media_type else {})


def captures_in(records: Iterator[Record | Damage], url: str) -> Iterator[Capture | PassedOver]:
    for record, method in with_methods(records):
        if isinstance(record, Damage):
            yield PassedOver(url, "damaged_archive", f"at byte {record.offset}: {record.detail}")
            continue
        try:
            if method != "GET":
                yield PassedOver(record.url, "not_a_capture", f"it answers a {method} request, not a GET")
            elif record.type not in _BOOKKEEPING and _role(record) != "shell":
                yield _capture(record)
            elif record.type == "metadata" and record.block and b"gleanery-reason:" in record.block:
                failure = parse_fields(record.block)
                raise Rejected(
                    failure.get("gleanery-reason", "fetch_failed"), failure.get("gleanery-detail", "")
                )
        except Rejected as rejected:
            yield PassedOver(
                record.url or url, rejected.reason, rejected.detail, capture_time(record, "warc-date")
            )


def capture_time(record: Record, field: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(record.fields.get(field, ""))
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _role(record: Record) -> str | None:
    return record.fields.get(ROLE.lower())


def _capture(record: Record) -> Capture:
    if record.type not in ("response", "resource", "revisit") and _role(record) != "rendered":
        raise Rejected("not_a_capture", f"a record of type {record.type!r} does not hold the page itself")
    if not record.url.lower().startswith(("http:", "https:", "ftp:", "file:", "s3:")):
        raise Rejected("not_a_capture", "it is a note or log of the tool that wrote the archive")
    if record.block is None:
        raise Rejected("too_large", _TOO_LARGE)
    time = capture_time(record, "warc-date")
    is_partial = "warc-truncated" in record.fields or "warc-segment-number" in record.fields
    if record.type == "resource":
        headers = {"content-type": record.fields.get("content-type", "")}
        return Capture(Page(record.url, record.block, headers, 200, time), record, is_partial)
    status, headers, body, cut = parse_response(record.block)
    return Capture(Page(record.url, body, headers, status, time), record, is_partial or cut)

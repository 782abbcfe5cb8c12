"""What one input file holds: captures of pages, and the reasons for passing the rest over."""

import gzip
import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import BinaryIO

from gleanery import storage
from gleanery.archive.boundaries import records_between
from gleanery.archive.http import parse_response
from gleanery.archive.pieces import GZIP, Damage, Span, inflated_start
from gleanery.archive.records import MAX_RECORD, Record, parse_fields, read_damaged_gzip, read_records
from gleanery.errors import Rejected
from gleanery.page import HTML, PDF, TEXT, Page

_USUAL_FILE = 1 << 20
_SAMPLE = 4096
_ARCHIVE_STARTS = (b"WARC/", b"filedesc:")
_ARCHIVE_NAMES = (".warc", ".warc.gz", ".arc", ".arc.gz")
_BOOKKEEPING = ("warcinfo", "request", "metadata")
_TYPE_BY_ENDING = {"html": HTML, "htm": HTML, "xhtml": HTML, "pdf": PDF, "txt": TEXT, "md": "text/markdown"}
_TEXT_NAME = re.compile(r"\.(txt|log)(\.\d+)?(\.gz)?$")
_TOO_LARGE = f"it is over {MAX_RECORD >> 20} MiB"


@dataclass(frozen=True)
class Capture:
    page: Page
    record: Record | None = None
    """None for a loose file."""

    @property
    def is_revisit(self) -> bool:
        return self.record is not None and self.record.type == "revisit"


@dataclass(frozen=True)
class PassedOver:
    url: str
    reason: str
    detail: str
    fetched_at: datetime | None = None


def read_captures(location: str, start: int = 0, stop: int | None = None) -> Iterator[Capture | PassedOver]:
    """Streams one file, whose kind is told from its bytes. A revisit's body is left empty.

    `start` and `stop` are offsets of records, where only a part of a WARC file is to be read.
    """
    url = storage.as_url(location)
    try:
        with storage.open_input(location) as stream:
            is_whole = not start and stop is None
            yield from (
                _read_file(stream, url)
                if is_whole
                else _read_archive(records_between(stream, start, stop), url)
            )
    except PermissionError:
        yield PassedOver(url, "unreadable", "permission to read the file is denied")


def stored_page(data: bytes) -> Page:
    """The page in the bytes of one record's span."""
    record = next(read_records(io.BytesIO(data)), None)
    if not isinstance(record, Record):
        raise Rejected("damaged_archive", "there is no record at this offset")
    return _page(record)


def loose_page(url: str, data: bytes) -> Page:
    """A file of its own, gzipped or not."""
    if data.startswith(GZIP):
        with suppress(OSError, EOFError, zlib.error):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_RECORD + 1)
    if len(data) > MAX_RECORD:
        raise Rejected("too_large", _TOO_LARGE)
    media_type = _TYPE_BY_ENDING.get(url.lower().removesuffix(".gz").rpartition(".")[2])
    return Page(url, data, {"content-type": media_type} if media_type else {})


def _read_file(stream: BinaryIO, url: str) -> Iterator[Capture | PassedOver]:
    start = stream.read(_SAMPLE)
    stream.seek(0)
    name, inner = url.lower(), inflated_start(start).lstrip()
    if start.startswith(b"PK\x03\x04") and (name.endswith((".wacz", ".zip")) or "." not in name[-6:]):
        yield from _read_wacz(stream, url)
    elif inner.startswith(_ARCHIVE_STARTS):
        yield from _read_archive(read_records(stream), url)
    elif start and name.endswith(_ARCHIVE_NAMES) and Page(url, inner).media_type not in (HTML, PDF):
        yield from _read_archive((read_damaged_gzip if name.endswith(".gz") else read_records)(stream), url)
    elif not start:
        yield PassedOver(url, "empty", "the file has no bytes")
    elif (kind := loose_page(url, inner).media_type) in (HTML, PDF) or _TEXT_NAME.search(name):
        try:
            yield Capture(loose_page(url, _whole(stream)))
        except Rejected as rejected:
            yield PassedOver(url, rejected.reason, rejected.detail)
    else:
        yield PassedOver(url, "unsupported_type", f"it is {kind}, not HTML, PDF, WARC, ARC or WACZ")


def _whole(stream: BinaryIO) -> bytes:
    """Or enough to know it is too large. A read allocates all that it asks for, so the first is small."""
    start = stream.read(_USUAL_FILE)
    return start if len(start) < _USUAL_FILE else start + stream.read(MAX_RECORD)


def _read_wacz(stream: BinaryIO, url: str) -> Iterator[Capture | PassedOver]:
    try:
        package = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, ValueError):
        # The directory at the end is lost, but the archives inside are stored as they are.
        yield PassedOver(
            url, "damaged_archive", "the zip directory is missing; the records were searched for"
        )
        for read in (read_damaged_gzip, read_records):
            stream.seek(0)
            yield from _read_archive((found for found in read(stream) if isinstance(found, Record)), url)
        return
    members = [member for member in package.infolist() if member.filename.lower().endswith(_ARCHIVE_NAMES)]
    if not members:
        yield PassedOver(url, "unsupported_type", "the zip file holds no WARC or ARC file; unpack it")
    for member in members:
        try:
            yield from _read_archive(_member_records(stream, package, member), url)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, struct.error) as error:
            yield PassedOver(url, "damaged_archive", f"{member.filename}: {error}")


def _member_records(
    stream: BinaryIO, package: zipfile.ZipFile, member: zipfile.ZipInfo
) -> Iterator[Record | Damage]:
    stream.seek(member.header_offset + 26)
    base = member.header_offset + 30 + sum(struct.unpack("<HH", stream.read(4)))
    stored = member.compress_type == zipfile.ZIP_STORED
    with package.open(member) as inner:
        if stored:
            # The zip's checksum would cost the last good records of a damaged member.
            inner._expected_crc = None  # type: ignore[attr-defined]
        for found in read_records(inner):  # type: ignore[arg-type]
            if isinstance(found, Record) and found.span:
                found = replace(
                    found, span=Span(base + found.span.offset, found.span.length) if stored else None
                )
            yield found


def _read_archive(records: Iterator[Record | Damage], url: str) -> Iterator[Capture | PassedOver]:
    for record in records:
        if isinstance(record, Damage):
            yield PassedOver(url, "damaged_archive", f"at byte {record.offset}: {record.detail}")
            continue
        try:
            if record.type not in _BOOKKEEPING:
                yield Capture(_page(record), record)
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


def _page(record: Record) -> Page:
    if record.type not in ("response", "resource", "revisit"):
        raise Rejected("not_a_capture", f"a record of type {record.type!r} does not hold the page itself")
    if not record.url.lower().startswith(("http:", "https:", "ftp:", "file:")):
        raise Rejected("not_a_capture", "it is a note or log of the tool that wrote the archive")
    if record.block is None:
        raise Rejected("too_large", _TOO_LARGE)
    time = capture_time(record, "warc-date")
    if record.type == "resource":
        return Page(
            record.url, record.block, {"content-type": record.fields.get("content-type", "")}, 200, time
        )
    status, headers, body, _ = parse_response(record.block)
    return Page(record.url, body, headers, status, time)

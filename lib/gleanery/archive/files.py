"""What one input file holds, whatever its kind."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO
from urllib.parse import quote

from gleanery import storage
from gleanery.archive.boundaries import records_between
from gleanery.archive.captures import Capture, PassedOver, captures_in, loose_page
from gleanery.archive.containers import BROKEN, Member, tar_members, within_limit, zip_members
from gleanery.archive.page_tables import read_json_lines, read_parquet
from gleanery.archive.pieces import ZSTD, ZSTD_DICTIONARY, Span, inflated_start
from gleanery.archive.records import MAX_RECORD, Record, read_damaged_gzip, read_records
from gleanery.errors import Rejected
from gleanery.page import HTML, PDF, Page

KINDS = "HTML, PDF, text, an archive, or a table of pages"

_USUAL_FILE = 1 << 20
_SAMPLE = 4096
_ARCHIVE_STARTS = (b"WARC/", b"filedesc:")
_ARCHIVE_NAMES = (".warc", ".warc.gz", ".warc.zst", ".arc", ".arc.gz")
_TEXT_NAME = re.compile(r"\.(txt|log|json|md|markdown|mdown|mkd|mdx)(\.\d+)?(\.gz)?$")
_TAR_NAME = re.compile(r"\.(tar\.(bz2|xz|zst)|tbz2?|txz|tzst)$")
_LINES_NAME = re.compile(r"\.(jsonl|ndjson)(\.gz|\.zst)?$")
_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|__MACOSX/)")

Found = Iterator[Capture | PassedOver]


def read_captures(location: str, start: int = 0, stop: int | None = None) -> Found:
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
                else captures_in(records_between(stream, start, stop), url)
            )
    except PermissionError:
        yield PassedOver(url, "unreadable", "permission to read the file is denied")


def _read_file(stream: BinaryIO, url: str, is_member: bool = False) -> Found:
    start = stream.read(_SAMPLE)
    stream.seek(0)
    name, inflated = url.lower().partition("?")[0], inflated_start(start)
    inner = inflated.lstrip()
    is_zip = start.startswith(b"PK\x03\x04") and (name.endswith((".wacz", ".zip")) or "." not in name[-6:])
    is_tar = inflated[257:262] == b"ustar" or _TAR_NAME.search(name)
    if not start:
        yield PassedOver(url, "empty", "the file has no bytes")
    elif (is_zip or is_tar) and is_member:
        yield PassedOver(url, "unsupported_type", "it is a zip or tar inside another; unpack the outer one")
    elif is_zip:
        yield from _read_zip(stream, url)
    elif is_tar:
        yield from _read_members(within_limit(tar_members(stream), stream), url)
    elif start.startswith(b"PAR1"):
        yield from read_parquet(stream, url)
    elif _LINES_NAME.search(name):
        yield from read_json_lines(stream, url)
    elif inner.startswith(_ARCHIVE_STARTS) or start.startswith((ZSTD, ZSTD_DICTIONARY)):
        yield from captures_in(read_records(stream), url)
    elif name.endswith(_ARCHIVE_NAMES) and Page(url, inner).media_type not in (HTML, PDF):
        yield from captures_in((read_damaged_gzip if name.endswith(".gz") else read_records)(stream), url)
    elif (kind := loose_page(url, inner).media_type) in (HTML, PDF) or _TEXT_NAME.search(name):
        try:
            yield Capture(loose_page(url, _whole(stream)))
        except Rejected as rejected:
            yield PassedOver(url, rejected.reason, rejected.detail)
    else:
        yield PassedOver(url, "unsupported_type", f"it is {kind}, not {KINDS}")


def _whole(stream: BinaryIO) -> bytes:
    """Or enough to know it is too large. A read allocates all that it asks for, so the first is small."""
    start = stream.read(_USUAL_FILE)
    return start if len(start) < _USUAL_FILE else start + stream.read(MAX_RECORD)


def _read_zip(stream: BinaryIO, url: str) -> Found:
    try:
        package = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, ValueError):
        # The directory at the end is lost, but the archives inside a WACZ are stored as they are.
        yield PassedOver(
            url, "damaged_archive", "the zip directory is missing; the records were searched for"
        )
        for read in (read_damaged_gzip, read_records):
            stream.seek(0)
            yield from captures_in((found for found in read(stream) if isinstance(found, Record)), url)
        return
    members = zip_members(stream, package)
    if url.lower().endswith(".wacz") or "datapackage.json" in package.namelist():
        members = (member for member in members if member.name.lower().endswith(_ARCHIVE_NAMES))
    yield from _read_members(within_limit(members, stream), url)


def _read_members(members: Iterator[Member], url: str) -> Found:
    try:
        for member in (member for member in members if not _HIDDEN.search(member.name)):
            yield from _read_member(member, url)
    except Rejected as rejected:
        yield PassedOver(url, rejected.reason, f"{rejected.detail}, so the rest was not read")
    except BROKEN as error:
        yield PassedOver(url, "damaged_archive", f"the rest was not read: {error}")


def _read_member(member: Member, container: str) -> Found:
    path = "/".join(part for part in member.name.split("/") if part not in ("", ".", ".."))
    url = f"{container}/{quote(path, errors='surrogateescape')}"
    try:
        with member.open() as stream:
            for found in _read_file(stream, url, is_member=True):
                if isinstance(found, Capture) and found.record and (span := found.record.span):
                    moved = None if member.offset is None else Span(member.offset + span.offset, span.length)
                    found = replace(found, record=replace(found.record, span=moved))
                yield found
    except BROKEN as error:
        yield PassedOver(url, "damaged_archive", str(error))

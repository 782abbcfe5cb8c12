"""Copy records that cannot be read by offset into WARC files in which they can."""

import hashlib
from uuid import UUID

from isal import isal_zlib

from gleanery.archive.pieces import Span
from gleanery.archive.records import Record, parse_fields
from gleanery.page import Page

PART_BYTES = 64 << 20


class RepackedFile:
    """One such file. It is named for its content, so a rerun writes the same one."""

    def __init__(self) -> None:
        self.data = bytearray()
        self._hash = hashlib.sha256()

    @property
    def name(self) -> str:
        return f"{self._hash.hexdigest()[:32]}.warc.gz"

    def add(self, record: Record) -> Span:
        whole = b"".join((_warc_head(record), record.block or b"", b"\r\n\r\n"))
        self._hash.update(whole)
        start = len(self.data)
        self.data += isal_zlib.compress(whole, 2, 31)
        return Span(start, len(self.data) - start)


def record_of(page: Page) -> Record:
    """A record for a page that came without one."""
    head = "".join(
        [f"HTTP/1.1 {page.status} \r\n", *(f"{n}: {v}\r\n" for n, v in page.headers.items()), "\r\n"]
    )
    block, time = head.encode() + page.body, page.fetched_at.isoformat() if page.fetched_at else None
    head_of_record = _head(page.url, time, len(block), f"{page.url} {time}".encode() + block)
    return Record(parse_fields(head_of_record), head_of_record, block)


def _warc_head(record: Record) -> bytes:
    if record.head.startswith(b"WARC/"):
        return record.head
    stamp = record.fields["warc-date"].rstrip("Z").ljust(15, "0")
    time = f"{stamp[:4]}-{stamp[4:6]}-{stamp[6:11]}:{stamp[11:13]}:{stamp[13:]}Z"
    return _head(record.url, time, int(record.fields["content-length"]), record.head)


def _head(url: str, time: str | None, length: int, identity: bytes) -> bytes:
    fields = {
        "WARC-Type": "response",
        "WARC-Record-ID": f"<{UUID(bytes=hashlib.sha256(identity).digest()[:16], version=4).urn}>",
        "WARC-Target-URI": url,
        "WARC-Date": time and time.replace("+00:00", "Z"),
        "Content-Type": "application/http; msgtype=response",
        "Content-Length": str(length),
    }
    lines = (f"{name}: {value}\r\n" for name, value in fields.items() if value)
    return "".join(["WARC/1.1\r\n", *lines, "\r\n"]).encode()

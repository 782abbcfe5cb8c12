"""Copy records that cannot be read by offset into WARC files in which they can."""

import hashlib
from uuid import UUID

from isal import isal_zlib

from gleanery.archive.pieces import Span
from gleanery.archive.records import Record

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


def _warc_head(record: Record) -> bytes:
    if record.head.startswith(b"WARC/"):
        return record.head
    stamp = record.fields["warc-date"].rstrip("Z").ljust(15, "0")
    fields = {
        "WARC-Type": "response",
        "WARC-Record-ID": f"<{UUID(bytes=hashlib.sha256(record.head).digest()[:16], version=4).urn}>",
        "WARC-Target-URI": record.url,
        "WARC-Date": f"{stamp[:4]}-{stamp[4:6]}-{stamp[6:11]}:{stamp[11:13]}:{stamp[13:]}Z",
        "Content-Type": "application/http; msgtype=response",
        "Content-Length": record.fields["content-length"],
    }
    return "".join(
        ["WARC/1.1\r\n", *(f"{name}: {value}\r\n" for name, value in fields.items()), "\r\n"]
    ).encode()

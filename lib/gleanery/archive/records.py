"""Cut WARC and ARC files into records.

The framing is ours because the public readers stop at the first damage, and do not say where a record ends.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from gleanery.archive.pieces import (
    GZIP,
    ZSTD,
    ZSTD_DICTIONARY,
    Damage,
    Piece,
    Span,
    gzip_pieces,
    plain_pieces,
    zstd_pieces,
)

MAX_RECORD = 256 << 20
_MAX_HEAD = 1 << 18
_ARC_LINE = (
    rb"([a-z][a-z0-9+.-]{1,15}:[^\n]{1,8192}?) [\d.:a-f-]* (\d{12,14})\d{0,4} [^\n]{0,8192} (\d{1,15})\r?\n"
)
_ARC_HEAD = re.compile(_ARC_LINE)
_WARC_HEAD = re.compile(rb"WARC/[01]\.\d+\r?\n((?>(?:[^\r\n][^\n]*+\n)*))\r?\n")
_NEXT_WARC = re.compile(rb"(?=WARC/[01]\.\d+\r?\n)")
_NEXT_ARC = re.compile(rb"\n(?=" + _ARC_LINE + rb")")
_LINE_ENDS = re.compile(rb"[\r\n]*")
_RECORD_END = re.compile(rb"[\r\n]*(?:WARC/|\Z)|\r?\n\r?\n")


@dataclass(frozen=True)
class Record:
    """An ARC record has the fields of a WARC response."""

    fields: dict[str, str]
    head: bytes
    block: bytes | None
    """None if it is larger than `MAX_RECORD`."""
    span: Span | None = None
    """The bytes of the file that hold this record alone, if there are such."""

    @property
    def type(self) -> str:
        return self.fields.get("warc-type", "").lower()

    @property
    def url(self) -> str:
        return self.fields.get("warc-target-uri", "").removeprefix("<").removesuffix(">")


def parse_fields(lines: bytes) -> dict[str, str]:
    """WARC or HTTP header lines, by lower-case name. Repeated fields are joined with commas."""
    try:
        text = lines.decode()
    except UnicodeDecodeError:
        text = lines.decode("latin-1")
    fields: dict[str, str] = {}
    name = ""
    for line in text.split("\n"):
        if line[:1] in (" ", "\t") and name:
            fields[name] += f" {line.strip()}"
        elif ":" in line:
            name, _, value = line.partition(":")
            name, value = name.strip().lower(), value.strip()
            fields[name] = value if fields.get(name, value) == value else f"{fields[name]}, {value}"
    return fields


def read_records(stream: BinaryIO) -> Iterator[Record | Damage]:
    """Every good record, before and after any damage."""
    start = stream.read(len(ZSTD))
    stream.seek(0)
    if start in (ZSTD, ZSTD_DICTIONARY):
        return _Reader(zstd_pieces(stream)).records()
    is_gzip = start.startswith(GZIP)
    return _Reader((gzip_pieces if is_gzip else plain_pieces)(stream), is_gzip).records()


def read_damaged_gzip(stream: BinaryIO) -> Iterator[Record | Damage]:
    """The same, for a gzipped archive whose very start is lost."""
    return _Reader(gzip_pieces(stream)).records()


class _Reader:
    def __init__(self, pieces: Iterator[Piece | Damage], compressed: bool = True) -> None:
        self._pieces, self._compressed = pieces, compressed
        self._data, self._at = b"", 0
        self._dropped = 0
        self._member: Span | None = None
        self._damage: Damage | None = None
        self._next_record = _NEXT_WARC

    def records(self) -> Iterator[Record | Damage]:
        lost = False
        while self._find_start() or self._damage:
            found = self._record() if self._at < len(self._data) else None
            if isinstance(found, Record):
                lost = False
                yield found
                continue
            damage = found
            if self._damage and self._at >= len(self._data):
                damage, self._damage = self._damage, None
            if damage and not lost:
                yield damage
            lost = True

    def _find_start(self) -> bool:
        while True:
            self._at = _end_of(_LINE_ENDS, self._data, self._at)
            if self._at < len(self._data):
                return True
            if not self._fill(1):
                return False

    def _fill(self, size: int) -> bool:
        """Reads on until `size` bytes lie ahead. False where damage or the file's end comes first."""
        ahead = len(self._data) - self._at
        if ahead >= size:
            return True
        parts = [self._data[self._at :]] if ahead else []
        member = None
        while ahead < size and not self._damage and (piece := next(self._pieces, None)) is not None:
            if isinstance(piece, Piece):
                parts.append(piece.data)
                ahead += len(piece.data)
                member = piece.member if len(parts) == 1 else None
            else:
                self._damage = piece
        self._dropped += self._at
        self._data, self._at, self._member = b"".join(parts), 0, member
        return ahead >= size

    def _record(self) -> Record | Damage:
        offset = self._member.offset if self._member else self._dropped + self._at
        fields, head = self._head()
        length = fields.get("content-length", "")
        if not (length.isascii() and length.isdigit() and len(length) < 18):
            return self._skip_damage(offset, "these bytes are not a WARC or ARC record")
        size, url = len(head) + int(length), fields.get("warc-target-uri", "no URL")
        if size > MAX_RECORD:
            return self._skip_large(offset, size, Record(fields, head, None))
        # A gzip member that ends with the record needs no look at what follows.
        whole = self._fill(size if self._member else size + 8) or len(self._data) - self._at >= size
        start, end = self._at, self._at + size
        if not whole or (self._next_record is _NEXT_WARC and not _RECORD_END.match(self._data, end)):
            return self._skip_damage(offset, f"the record of {url} is cut short, or its length is wrong")
        self._at = _end_of(_LINE_ENDS, self._data, end)
        alone = self._at == len(self._data) and _end_of(_LINE_ENDS, self._data, 0) == start
        span = (self._member if alone else None) if self._compressed else Span(offset, size)
        return Record(fields, head, self._data[start + len(head) : end], span)

    def _head(self) -> tuple[dict[str, str], bytes]:
        while True:
            if warc := _WARC_HEAD.match(self._data, self._at, self._at + _MAX_HEAD):
                self._next_record = _NEXT_WARC
                return {} if _runs_into_the_next(warc[1]) else parse_fields(warc[1]), warc[0]
            if arc := _ARC_HEAD.match(self._data, self._at):
                self._next_record = _NEXT_ARC
                return _arc_fields(*(part.decode(errors="replace") for part in arc.groups())), arc[0]
            ahead = len(self._data) - self._at
            if ahead >= _MAX_HEAD or not self._fill(ahead + 1):
                return {}, b""

    def _skip_large(self, offset: int, size: int, record: Record) -> Record | Damage:
        """Passes over the block in little memory. Its length is believed while no record shows inside."""
        end = self._dropped + self._at + size
        self._skip_damage(offset, "")
        if self._dropped + self._at >= end:
            return record
        return Damage(offset, f"the record of {record.url} is cut short, or its length is wrong")

    def _skip_damage(self, offset: int, detail: str) -> Damage:
        self._at += 1
        while not (found := self._next_record.search(self._data, self._at)):
            self._at = max(self._at, len(self._data) - _MAX_HEAD // 8)
            if not self._fill(len(self._data) - self._at + 1):
                self._at = len(self._data)
                return Damage(offset, detail)
        self._at = found.end()
        return Damage(offset, detail)


def _runs_into_the_next(lines: bytes) -> bool:
    """Whether a head was cut, and these lines hold the next record's too."""
    start = b"WARC/" in lines and _NEXT_WARC.search(lines)
    return bool(start and parse_fields(lines[: start.end()]).keys() & parse_fields(lines[start.end() :]))


def _end_of(pattern: re.Pattern[bytes], data: bytes, start: int) -> int:
    found = pattern.match(data, start)
    return found.end() if found else start


def _arc_fields(url: str, stamp: str, length: str) -> dict[str, str]:
    return {
        "warc-type": "warcinfo" if url.startswith("filedesc:") else "response",
        "warc-target-uri": url,
        "warc-date": f"{stamp[:8]}T{stamp[8:]}Z",
        "content-length": length,
    }

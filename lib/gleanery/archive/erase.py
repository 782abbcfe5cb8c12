"""Erase records from a WARC file that is gzipped by record, so that no other record moves."""

import math
import re
import shutil
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from uuid import uuid4

from gleanery import storage
from gleanery.archive.pieces import GZIP, Damage, Span, gzip_pieces
from gleanery.archive.records import Record, parse_fields

_GZIP_HEAD = GZIP + bytes(6) + b"\xff"
_GZIP_TAIL, _BLOCK_HEAD = struct.Struct("<II"), struct.Struct("<?HH")
_BLOCK = 0xFFFF
_HEAD_END = re.compile(rb"\r?\n\r?\n|\Z")
_TARGET = re.compile(rb"^WARC-Target-URI:[^\r\n]*", re.I | re.M)


def find_records(location: str, is_wanted: Callable[[str], bool]) -> Iterator[Span | Damage]:
    """Where the records of the wanted URLs lie, whatever their type and size, and what cannot be read."""
    url = None
    with storage.open_input(location) as stream:
        for piece in gzip_pieces(stream):
            if isinstance(piece, Damage):
                url = None
                yield piece
            elif piece.data or piece.ends:
                url = _url_of(piece.data) if url is None else url
                if piece.ends:
                    if is_wanted(url):
                        yield piece.ends
                    url = None


def erase_records(location: str, spans: Iterable[Span]) -> None:
    """Puts a filler in the place of each. The file is replaced whole or not at all."""
    with storage.writing(location) as path, path.open("wb") as copy:
        with storage.open_input(location) as stream:
            shutil.copyfileobj(stream, copy)
        for span in spans:
            copy.seek(span.offset)
            copy.write(filler(span.length))


def filler(length: int) -> bytes:
    """A gzip member of exactly this length, with a blank `metadata` record, which readers pass over."""
    room = length - len(_GZIP_HEAD) - _GZIP_TAIL.size
    blocks = math.ceil(room / (_BLOCK + _BLOCK_HEAD.size))
    record = _blank_record(room - blocks * _BLOCK_HEAD.size)
    # Deflate's stored blocks, since no compressor can be told what length to give.
    stored = (
        _BLOCK_HEAD.pack(number == blocks, len(part := record[start:stop]), len(part) ^ _BLOCK) + part
        for number, (start, stop) in enumerate(pairwise(range(0, (blocks + 1) * _BLOCK, _BLOCK)), 1)
    )
    return b"".join([_GZIP_HEAD, *stored, _GZIP_TAIL.pack(zlib.crc32(record), len(record))])


def with_url(record: Record, url: str) -> Record:
    """The same record, as the capture of another URL."""
    line = f"WARC-Target-URI: {' '.join(url.splitlines())}".encode()
    return replace(record, head=_TARGET.sub(lambda _: line, record.head))


def _url_of(start: bytes) -> str:
    head = _HEAD_END.split(start, maxsplit=1)[0]
    return Record(parse_fields(head), head, None).url


def _blank_record(size: int) -> bytes:
    fields = f"WARC-Type: metadata\r\nWARC-Record-ID: <{uuid4().urn}>\r\nWARC-Date: 1970-01-01T00:00:00Z\r\n"
    form = "WARC/1.1\r\n{}Content-Length: {:010}\r\n\r\n{}\r\n\r\n"
    # Only a record that lacked these fields itself is too short for them.
    fields = fields if len(form.format(fields, 0, "")) <= size else ""
    blanks = size - len(form.format(fields, 0, ""))
    return form.format(fields, blanks, " " * blanks).encode()

"""An archive's bytes, uncompressed, with the places where they are damaged."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from isal import isal_zlib

GZIP = b"\x1f\x8b\x08"
_BLOCK = 1 << 16
_PLAIN_BLOCK = 1 << 20
_WHOLE_MEMBER = 32 << 20


class Span(NamedTuple):
    offset: int
    length: int


class Piece(NamedTuple):
    data: bytes
    member: Span | None = None
    """Where it lies in the file, if it is one whole gzip member."""


class Damage(NamedTuple):
    offset: int
    detail: str


def inflated_start(start: bytes, most: int = 4096) -> bytes:
    """The first bytes that a gzip member holds; the bytes themselves if they start none."""
    with suppress(zlib.error):
        return zlib.decompressobj(31).decompress(start, most)
    return start


def plain_pieces(stream: BinaryIO) -> Iterator[Piece | Damage]:
    while data := stream.read(_PLAIN_BLOCK):
        yield Piece(data)


def gzip_pieces(stream: BinaryIO) -> Iterator[Piece | Damage]:
    """A member is given out once its checksum holds, unless it is too large to wait for."""
    start, unused, lost = 0, b"", False
    while data := unused or stream.read(_BLOCK):
        inflater, read, streamed = isal_zlib.decompressobj(31), len(data), False
        parts: list[bytes] = []
        size = 0
        try:
            while True:
                parts.append(inflater.decompress(data))
                size += len(parts[-1])
                if inflater.eof:
                    break
                if size > _WHOLE_MEMBER:
                    yield Piece(b"".join(parts))
                    parts, size, streamed = [], 0, True
                if not (data := stream.read(_BLOCK)):
                    raise EOFError("the file ends inside a compressed record")
                read += len(data)
        except (isal_zlib.error, EOFError) as error:  # type: ignore[misc]  # its stub is wrong
            yield Piece(_before_last_record(b"".join(parts)))
            if not lost:
                yield Damage(start, str(error) if isinstance(error, EOFError) else "the gzip data is corrupt")
            start, unused, lost = _next_member(stream, start + 1), b"", True
        else:
            unused = inflater.unused_data
            length = read - len(unused)
            yield Piece(b"".join(parts), None if streamed else Span(start, length))
            start, lost = start + length, False


def _before_last_record(data: bytes) -> bytes:
    """What a broken member gave last may be garbled; in a file gzipped as a whole, the rest is good."""
    boundary = b"\nhttp" if data.startswith(b"filedesc:") else b"\r\n\r\nWARC/"
    return data[: max(data.rfind(boundary), 0)]


def _next_member(stream: BinaryIO, position: int) -> int:
    """Moves the stream to the next gzip header, or to its end."""
    stream.seek(position)
    window = b""
    while data := stream.read(_BLOCK):
        window = window[-2:] + data
        position += len(data)
        if (found := window.find(GZIP)) >= 0:
            return stream.seek(position - len(window) + found)
    return position

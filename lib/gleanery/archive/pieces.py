"""An archive's bytes, uncompressed, with the places where they are damaged."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO, NamedTuple

import zstandard
from isal import isal_zlib

GZIP = b"\x1f\x8b\x08"
ZSTD, ZSTD_DICTIONARY = b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18"
_BLOCK = 1 << 16
# Its decoder has no limit of output, but so many bytes give at most 64 MiB.
_ZSTD_BLOCK = 2048
_MAX_DICTIONARY = 32 << 20
_PLAIN_BLOCK = 1 << 20
_WHOLE_MEMBER = 32 << 20


class Span(NamedTuple):
    offset: int
    length: int


class Piece(NamedTuple):
    data: bytes
    member: Span | None = None
    """Where it lies in the file, if it is one whole gzip member or zstd frame."""
    ends: Span | None = None
    """Where the member lies whose last piece it is."""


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
    return _members(stream, _Codec("gzip", GZIP, _BLOCK, partial(isal_zlib.decompressobj, 31)), 0)


def zstd_pieces(stream: BinaryIO) -> Iterator[Piece | Damage]:
    """A frame that needs the file's dictionary cannot be read alone, so its place is not given."""
    frame = dictionary_frame(stream.read(8), stream.read)
    stream.seek(len(frame))
    try:
        data = frame[8:]
        if data.startswith(ZSTD):
            data = zstandard.ZstdDecompressor().stream_reader(data).read(_MAX_DICTIONARY)
        decoder = zstandard.ZstdDecompressor(zstandard.ZstdCompressionDict(data) if data else None)
    except zstandard.ZstdError:
        yield Damage(0, "the zstd dictionary is corrupt")
        return
    for piece in _members(stream, _Codec("zstd", ZSTD, _ZSTD_BLOCK, decoder.decompressobj), len(frame)):
        yield Piece(piece.data) if frame and isinstance(piece, Piece) else piece


def dictionary_frame(head: bytes, read: Callable[[int], bytes]) -> bytes:
    """From the first eight bytes of a `.warc.zst` and what follows: the frame of its dictionary, if any."""
    size = int.from_bytes(head[4:], "little")
    return head + read(min(size, _MAX_DICTIONARY)) if head.startswith(ZSTD_DICTIONARY) else b""


class _Codec(NamedTuple):
    name: str
    signature: bytes
    block: int
    inflater: Callable[[], Any]


def _members(stream: BinaryIO, codec: _Codec, start: int) -> Iterator[Piece | Damage]:
    """A member is given out once its checksum holds, unless it is too large to wait for."""
    unused, lost = b"", False
    while data := unused or stream.read(codec.block):
        inflater, read, streamed = codec.inflater(), len(data), False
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
                if not (data := stream.read(codec.block)):
                    raise EOFError("the file ends inside a compressed record")
                read += len(data)
        except (isal_zlib.error, zstandard.ZstdError, EOFError) as error:  # type: ignore[misc]  # its stub is wrong
            yield Piece(_before_last_record(b"".join(parts)))
            if not lost:
                is_cut = isinstance(error, EOFError)
                yield Damage(start, str(error) if is_cut else f"the {codec.name} data is corrupt")
            start, unused, lost = _next_member(stream, start + 1, codec.signature), b"", True
        else:
            unused = inflater.unused_data
            length = read - len(unused)
            yield Piece(b"".join(parts), None if streamed else Span(start, length), Span(start, length))
            start, lost = start + length, False


def _before_last_record(data: bytes) -> bytes:
    """What a broken member gave last may be garbled; in a file gzipped as a whole, the rest is good."""
    boundary = b"\nhttp" if data.startswith(b"filedesc:") else b"\r\n\r\nWARC/"
    return data[: max(data.rfind(boundary), 0)]


def _next_member(stream: BinaryIO, position: int, signature: bytes) -> int:
    """Moves the stream to the next member, or to its end."""
    stream.seek(position)
    window = b""
    while data := stream.read(_BLOCK):
        window = window[1 - len(signature) :] + data
        position += len(data)
        if (found := window.find(signature)) >= 0:
            return stream.seek(position - len(window) + found)
    return position

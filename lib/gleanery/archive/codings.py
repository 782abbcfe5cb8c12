"""The one decoder of HTTP's content codings, for live answers and stored ones alike."""

import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

import brotli
import zstandard

from gleanery.errors import Rejected

MAX_CODINGS = 5

_GZIP = b"\x1f\x8b"
_BARE_GZIP, _BARE_GZIP_HEAD = b"\x1f\x8b\x08\x00", 10
_ZSTD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
# zstandard's streaming decoder has no limit of output, but so many bytes give at most 32 MiB.
_ZSTD_STEP = 1024
_STEP = 1 << 16
_LEAST_OF_A_PAGE = 256
_LOOKS_DECODED = re.compile(rb"(?:\xef\xbb\xbf)?[^\x00-\x08\x0e-\x1a\x1c-\x1f]{0,256}")


class Decoded(NamedTuple):
    body: bytes
    cut: bool = False
    """Whether the compressed data ended early, so that `body` is only the start of the page."""


def decode(body: bytes, codings: str, limit: int, may_be_plain: bool = False) -> Decoded:
    """Undoes the codings that a Content-Encoding header lists. Names that are no coding are passed over.

    Raises `Rejected` as `too_large` beyond `limit` bytes, and as `bad_encoding` where too little can be read.
    `may_be_plain` is for archives, since many writers store the decoded body and keep the header.
    """
    names = [name for name in map(str.strip, codings.lower().split(",")) if name in _DECODERS]
    if len(names) > MAX_CODINGS:
        raise Rejected("bad_encoding", f"the body is compressed more than {MAX_CODINGS} times")
    cut = False
    for name in reversed(names if body else []):
        try:
            decoded = _DECODERS[name](body, limit + 1)
        except (zlib.error, brotli.error, zstandard.ZstdError):
            decoded = None
        if decoded and len(decoded.body) > limit:
            raise Rejected("too_large", f"the body is over {limit / 2**20:g} MiB once decompressed")
        # Brotli and raw deflate have no signature, so plain text can pass for the start of a stream.
        if may_be_plain and (decoded is None or decoded.cut) and _is_plain(body):
            continue
        if decoded is None:
            raise Rejected("bad_encoding", f"the body is not valid {name}")
        if decoded.cut and len(decoded.body) < _LEAST_OF_A_PAGE:
            raise Rejected(
                "bad_encoding", f"the {name} data is cut short, and next to none of it can be read"
            )
        body, cut = decoded.body, cut or decoded.cut
    return Decoded(body, cut)


def _is_plain(body: bytes) -> bool:
    return bool(_LOOKS_DECODED.fullmatch(body[:256])) or body.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8"))


def _inflate(body: bytes, room: int) -> Decoded:
    """Reads gzip, zlib or raw deflate, which servers send under each other's names."""
    try:
        decoded = _members(body, room, zlib.MAX_WBITS | 32)
    except zlib.error:
        return _members(body, room, -zlib.MAX_WBITS)
    if decoded.cut and body.startswith(_BARE_GZIP):
        # Some servers leave out only the checksum at the end.
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        inflater.decompress(body[_BARE_GZIP_HEAD:], room)
        return Decoded(decoded.body, not inflater.eof or len(inflater.unused_data) >= 8)
    return decoded


def _members(body: bytes, room: int, window: int) -> Decoded:
    data, at = bytearray(), 0
    while True:
        inflater = zlib.decompressobj(window)
        while not inflater.eof and at < len(body) and len(data) < room:
            data += inflater.decompress(body[at : at + _STEP], room - len(data))
            at = min(at + _STEP, len(body)) - len(inflater.unused_data)
        if not inflater.eof or not body.startswith(_GZIP, at):
            return Decoded(bytes(data), not inflater.eof)


def _unbrotli(body: bytes, room: int) -> Decoded:
    decoder = brotli.Decompressor()
    data = bytearray(decoder.process(body, output_buffer_limit=room))
    # Of a stream that is cut, the decoder gives what it holds only piece by piece.
    while not decoder.is_finished() and len(data) < room:
        if not (more := decoder.process(b"", output_buffer_limit=room - len(data))):
            break
        data += more
    return Decoded(bytes(data), not decoder.is_finished())


def _unzstd(body: bytes, room: int) -> Decoded:
    data, at, decompressor = bytearray(), 0, zstandard.ZstdDecompressor()
    while True:
        frame = decompressor.decompressobj()
        while not frame.eof and at < len(body) and len(data) < room:
            data += frame.decompress(body[at : at + _ZSTD_STEP])
            at = min(at + _ZSTD_STEP, len(body)) - len(frame.unused_data)
        if not frame.eof or not _ZSTD.match(body, at):
            return Decoded(bytes(data), not frame.eof)


_DECODERS: dict[str, Callable[[bytes, int], Decoded]] = {
    "gzip": _inflate,
    "x-gzip": _inflate,
    "deflate": _inflate,
    "br": _unbrotli,
    "zstd": _unzstd,
}

"""A stored HTTP response, freed of its transfer and content encodings."""

import io
import re
import zlib
from typing import NamedTuple

import brotli
import zstandard

from gleanery.archive.records import MAX_RECORD, parse_fields
from gleanery.errors import Rejected

_STATUS_LINE = re.compile(rb"\s{0,8}HTTP/[\d.]+ +(\d{3})[^\n]*\n")
_HEAD_END = re.compile(rb"\n\r?\n")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\n]*)?\r?\n")
_LOOKS_DECODED = re.compile(rb"(?:\xef\xbb\xbf)?[^\x00-\x08\x0e-\x1a\x1c-\x1f]{0,256}")


class ParsedResponse(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


def parse_response(block: bytes) -> ParsedResponse:
    status, start, headers = 100, 0, dict[str, str]()
    while status < 200 and (line := _STATUS_LINE.match(block, start)):
        end = _HEAD_END.search(block, line.end() - 1)
        status, start = int(line[1]), end.end() if end else len(block)
        headers = parse_fields(block[line.end() : start])
    if not start:
        return ParsedResponse(200, {}, block)  # HTTP/0.9 had no head.
    body = block[start:]
    transfer = headers.get("transfer-encoding", "").lower()
    if "chunked" in transfer:
        body = _join_chunks(body)
    for coding in reversed(f"{headers.get('content-encoding', '')},{transfer}".lower().split(",")):
        body = _decompress(body, coding.strip())
    return ParsedResponse(status, headers, body)


def _join_chunks(body: bytes) -> bytes:
    """Many writers join the chunks and keep the header; such a body is left as it is."""
    chunks, at = list[bytes](), 0
    while size := _CHUNK_SIZE.match(body, at):
        at = size.end() + int(size[1], 16)
        if at == size.end():
            return b"".join(chunks)
        chunks.append(body[size.end() : at])
    return b"".join(chunks) if chunks and at >= len(body) - 8 else body


def _decompress(body: bytes, coding: str) -> bytes:
    if not body or coding not in _DECODERS:
        return body
    try:
        decoded = _DECODERS[coding](body)
    except (zlib.error, brotli.error, zstandard.ZstdError):
        decoded = b""
    if len(decoded) > MAX_RECORD:
        raise Rejected("too_large", f"the body is over {MAX_RECORD >> 20} MiB once decompressed")
    # Many writers store the decoded body and keep the header.
    if not decoded and (
        _LOOKS_DECODED.fullmatch(body[:256]) or body.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8"))
    ):
        return body
    if not decoded and len(body) > 32:
        raise Rejected("bad_encoding", f"the body is not valid {coding}")
    return decoded


def _inflate(body: bytes) -> bytes:
    """Gzip, zlib or raw deflate, which servers send under each other's names."""
    try:
        parts, room = list[bytes](), MAX_RECORD + 1
        while room and (not parts or body.startswith(b"\x1f\x8b")):
            inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
            parts.append(inflater.decompress(body, room))
            body, room = inflater.unused_data, room - len(parts[-1])
        return b"".join(parts)
    except zlib.error:
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        data = inflater.decompress(body, MAX_RECORD + 1)
        return data if inflater.eof else b""


def _unbrotli(body: bytes) -> bytes:
    decoder = brotli.Decompressor()
    data: bytes = decoder.process(body, output_buffer_limit=MAX_RECORD + 1)
    # Brotli has no signature, so plain text can pass for the start of a stream.
    return data if decoder.is_finished() or not _LOOKS_DECODED.fullmatch(body[:256]) else b""


def _unzstd(body: bytes) -> bytes:
    reader = zstandard.ZstdDecompressor().stream_reader(io.BytesIO(body), read_across_frames=True)
    data = bytearray()
    while len(data) <= MAX_RECORD and (part := reader.read(1 << 20)):
        data += part
    return bytes(data)


_DECODERS = {"gzip": _inflate, "x-gzip": _inflate, "deflate": _inflate, "br": _unbrotli, "zstd": _unzstd}

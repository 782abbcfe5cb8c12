"""A stored HTTP response, freed of its transfer and content encodings."""

import re
from typing import NamedTuple

from gleanery.archive.codings import decode
from gleanery.archive.records import MAX_RECORD, parse_fields

_STATUS_LINE = re.compile(rb"\s{0,8}HTTP/[\d.]+ +(\d{3})[^\n]*\n")
_HEAD_END = re.compile(rb"\n\r?\n")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\n]*)?\r?\n")


class ParsedResponse(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes
    cut: bool = False
    """Whether the body ended early: its chunks, its compressed data, or before its stated length."""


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
        body, is_short = _join_chunks(body)
    else:
        length = headers.get("content-length", "")
        is_short = length.isdecimal() and len(length) < 18 and len(body) < int(length)
    codings = f"{headers.get('content-encoding', '')},{transfer}"
    body, cut = decode(body, codings, MAX_RECORD, may_be_plain=True)
    return ParsedResponse(status, headers, body, cut or is_short)


def _join_chunks(body: bytes) -> tuple[bytes, bool]:
    """The body, and whether it was cut. Many writers join the chunks and keep the header."""
    chunks, at = list[bytes](), 0
    while size := _CHUNK_SIZE.match(body, at):
        at = size.end() + int(size[1], 16)
        if at == size.end():
            return b"".join(chunks), False
        chunks.append(body[size.end() : at])
    return (b"".join(chunks), True) if chunks and at >= len(body) - 8 else (body, False)

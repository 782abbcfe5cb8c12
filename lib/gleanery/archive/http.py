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
    """Whether the body's compressed data ended early."""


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
    codings = f"{headers.get('content-encoding', '')},{transfer}"
    return ParsedResponse(status, headers, *decode(body, codings, MAX_RECORD, may_be_plain=True))


def _join_chunks(body: bytes) -> bytes:
    """Many writers join the chunks and keep the header; such a body is left as it is."""
    chunks, at = list[bytes](), 0
    while size := _CHUNK_SIZE.match(body, at):
        at = size.end() + int(size[1], 16)
        if at == size.end():
            return b"".join(chunks)
        chunks.append(body[size.end() : at])
    return b"".join(chunks) if chunks and at >= len(body) - 8 else body

"""Read a text file of any size line by line, compressed or not."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

import zstandard

from gleanery.archive.pieces import GZIP, ZSTD
from gleanery.errors import Rejected

BROKEN_DATA = (EOFError, zlib.error, gzip.BadGzipFile, zstandard.ZstdError)


def unpacked(stream: BinaryIO) -> io.BufferedReader:
    """What a gzip or zstd file holds; the bytes of any other."""
    start = stream.read(len(ZSTD))
    stream.seek(0)
    inner: Any = gzip.GzipFile(fileobj=stream) if start.startswith(GZIP) else stream
    if start == ZSTD:
        inner = zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True)
    return io.BufferedReader(inner)


def numbered_lines(stream: BinaryIO, longest: int) -> Iterator[tuple[int, str | Rejected]]:
    """The lines that are not blank, trimmed. Bytes that are no text stay in them as surrogates."""
    number = 0
    try:
        data = unpacked(stream)
        text = io.TextIOWrapper(data, json.detect_encoding(data.peek(4)[:4]), "surrogateescape")
        while line := text.readline(longest):
            number += 1
            if len(line) == longest and not line.endswith("\n"):
                yield number, Rejected("too_large", f"it is over {longest:,} characters long")
                while (line := text.readline(longest)) and not line.endswith("\n"):
                    pass
            elif line := line.strip():
                yield number, line
    except (*BROKEN_DATA, UnicodeError) as error:
        yield number + 1, Rejected("damaged_archive", f"the file cannot be read from here on: {error}")

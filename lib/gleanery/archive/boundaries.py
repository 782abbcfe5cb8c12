"""Read a part of a large WARC file, so that several workers can share it."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, BinaryIO

from gleanery import storage
from gleanery.archive.pieces import GZIP, Damage, Span, inflated_start
from gleanery.archive.records import Record, read_records

_BLOCK, _OVERLAP = 1 << 20, 1 << 12
_START = re.compile(rb"WARC/[01]\.\d+\r?\n")
_IN_PLAIN = re.compile(rb"(?<=\r\n\r\n)" + _START.pattern)
_IN_GZIP = re.compile(re.escape(GZIP))


def next_record(location: str, start: int, stop: int) -> int | None:
    """The first offset in this range at which a record seems to start; None also for other kinds of file.

    A record may hold a WARC file, so only reading up to the offset without damage proves it right.
    A request and its response are never parted.
    """
    with suppress(OSError), storage.open_input(location) as stream:
        head = stream.read(_OVERLAP)
        if not _START.match(inflated_start(head)):
            return None
        for at in range(start, stop, _BLOCK):
            stream.seek(at)
            block = stream.read(_BLOCK + _OVERLAP)
            for found in (_IN_GZIP if head.startswith(GZIP) else _IN_PLAIN).finditer(block):
                if at + found.start() < stop and _START.match(
                    inflated_start(block[found.start() :][:_OVERLAP])
                ):
                    return _of_another_url(records_between(stream, at + found.start(), stop))
    return None


def _of_another_url(records: Iterator[Record | Damage]) -> int | None:
    whole = (record for record in records if isinstance(record, Record))
    first = next(whole, None)
    return next((r.span.offset for r in whole if first and r.span and r.url != first.url), None)


def records_between(stream: BinaryIO, start: int, stop: int | None) -> Iterator[Record | Damage]:
    """The records of a part, with their offsets in the whole file."""
    for found in read_records(io.BufferedReader(_Window(stream, start, stop))):
        if isinstance(found, Damage):
            yield found._replace(offset=start + found.offset)
        else:
            yield replace(found, span=found.span and Span(start + found.span.offset, found.span.length))


class _Window(io.RawIOBase):
    """A range of a stream, as a stream of its own."""

    def __init__(self, stream: BinaryIO, start: int, stop: int | None) -> None:
        self._stream, self._start, self._stop = stream, start, stop
        stream.seek(start)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset + self._start * (whence == io.SEEK_SET), whence) - self._start

    def readinto(self, buffer: Any) -> int:
        left = len(buffer) if self._stop is None else max(self._stop - self._stream.tell(), 0)
        data = self._stream.read(min(len(buffer), left))
        buffer[: len(data)] = data
        return len(data)

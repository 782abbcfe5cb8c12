"""Read only the records that an index names, with few requests and few bytes beyond theirs."""

import io
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial

from gleanery import storage
from gleanery.archive.captures import Capture, PassedOver, captures_in
from gleanery.archive.pieces import dictionary_frame
from gleanery.archive.published import Entry
from gleanery.archive.records import MAX_RECORD, Record, read_records
from gleanery.page.urls import url_key

_REQUESTS = 4
_LONGEST_RANGE = 16 << 20
_FIRST_GUESS = 1 << 15
_SPARE = 0.15
"""A request may take this share of bytes beyond those of its records, to span the gaps between them."""


def read_entries(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Capture | PassedOver]]:
    """What each entry holds. Neighbours are read together if they come in the order of their offsets."""
    ranges = list(_neighbours(entries))
    with ThreadPoolExecutor(_REQUESTS) as threads:
        for start in range(0, len(ranges), 4 * _REQUESTS):
            for found in threads.map(_read_range, ranges[start : start + 4 * _REQUESTS]):
                yield from ((entry, _capture(entry, record)) for entry, record in found)


def _neighbours(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    run, wanted = list[Entry](), 0
    for entry in entries:
        if run and entry.length and run[-1].length and entry.archive == run[0].archive:
            span = entry.offset + entry.length - run[0].offset
            if span <= min((1 + _SPARE) * (wanted + entry.length), _LONGEST_RANGE):
                run.append(entry)
                wanted += entry.length
                continue
        if run:
            yield run
        run, wanted = [entry], entry.length or 0
    if run:
        yield run


def _read_range(run: list[Entry]) -> list[tuple[Entry, Record | PassedOver]]:
    first, end = run[0], max(entry.offset + (entry.length or 0) for entry in run)
    if end - first.offset > MAX_RECORD:
        return [(first, PassedOver(first.url, "too_large", f"it is over {MAX_RECORD >> 20} MiB"))]
    try:
        if first.length is None:
            return [(first, _of_unknown_length(first))]
        data = storage.read_bytes(first.archive, first.offset, end - first.offset)
        return [(e, _record(e, data[(at := e.offset - first.offset) : at + (e.length or 0)])) for e in run]
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return [(e, PassedOver(e.url, "input_missing", f"{e.archive} does not exist")) for e in run]


def _of_unknown_length(entry: Entry) -> Record | PassedOver:
    data = b""
    while True:
        more = storage.read_bytes(entry.archive, entry.offset + len(data), max(len(data), _FIRST_GUESS))
        found = _record(entry, data := data + more)
        if isinstance(found, Record) or not more or len(data) >= _LONGEST_RANGE:
            return found


def _record(entry: Entry, data: bytes) -> Record | PassedOver:
    frame = _dictionary(entry.archive) if entry.archive.endswith(".zst") else b""
    record = next(read_records(io.BytesIO(frame + data)), None)
    if isinstance(record, Record) and url_key(record.url) == url_key(entry.url):
        return record
    found = f"the record of {record.url}" if isinstance(record, Record) else "no whole record"
    return PassedOver(entry.url, "damaged_archive", f"{entry.archive} has {found} at byte {entry.offset}")


def _capture(entry: Entry, record: Record | PassedOver) -> Capture | PassedOver:
    if isinstance(record, PassedOver):
        return record
    no_page = PassedOver(entry.url, "not_a_capture", f"the index names a record of type {record.type!r}")
    return next(captures_in(iter([record]), entry.url), no_page)


@lru_cache(maxsize=8)
def _dictionary(archive: str) -> bytes:
    return dictionary_frame(storage.read_bytes(archive, 0, 8), partial(storage.read_bytes, archive, 8))

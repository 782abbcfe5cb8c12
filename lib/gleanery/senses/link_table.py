"""A user's table of links: CSV or Parquet, with a column of source URLs and one of targets."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.page.urls import resolve, without_credentials

# In order of preference, less "url", "page" and the like. The last source is that of this lake's `links`.
_SOURCES = ("source", "from", "src", "referring", "referrer", "referer", "url")
_TARGETS = ("target", "to", "dst", "dest", "destination")
_FILLER = re.compile("url|uri|page|link|[^a-z]")
_SEPARATORS = ",\t;| "
_MAX_LINE = 1 << 20
_CHECKED_ROWS = 100

Pair = tuple[str, str]


def read_link_table(location: str) -> Iterator[Pair | None]:
    """Each row's source and target, or None where either is no http(s) URL. The file is streamed."""
    try:
        with storage.open_input(location) as stream:
            start = stream.read(4)
            stream.seek(0)
            if start == b"PAR1":
                cells = _parquet(stream, location)
            else:
                cells = _csv(gzip.GzipFile(fileobj=stream) if start[:2] == b"\x1f\x8b" else stream, location)
            for pair in cells:
                source, target = (resolve(cell.strip()) if isinstance(cell, str) else None for cell in pair)
                yield (without_credentials(source), target) if source and target else None
    except (pa.ArrowInvalid, csv.Error, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UsageError(f"{location} cannot be read as CSV or Parquet ({error}). Save it again.") from error


def check_link_table(location: str) -> None:
    if (rows := list(islice(read_link_table(location), _CHECKED_ROWS))) and not any(rows):
        raise UsageError(
            f"None of the first {len(rows)} rows of {location} has two URLs. "
            "Write them whole, like https://example.org/page."
        )


def _parquet(stream: IO[bytes], location: str) -> Iterator[tuple[object, object]]:
    file = pq.ParquetFile(stream)
    names = file.schema_arrow.names
    source, target = (names[place] for place in _columns(names, location))
    for batch in file.iter_batches(columns=[source, target]):
        yield from zip(batch[source].to_pylist(), batch[target].to_pylist(), strict=True)


def _csv(stream: IO[bytes] | gzip.GzipFile, location: str) -> Iterator[tuple[object, object]]:
    """A title may stand above the header."""
    lines = (line for line in _lines(stream, location) if line.strip(_SEPARATORS + '"\n\x1a'))
    top = list(islice(lines, _CHECKED_ROWS))
    if not top:
        return
    start = next((n for n, line in enumerate(top) if _places(next(_rows([line], line)))), 0)
    rows = _rows(chain(top[start:], lines), top[start])
    header = next(rows)
    has_no_header = len(header) > 1 and all(resolve(cell.strip()) for cell in header[:2])
    source, target = (0, 1) if has_no_header else _columns(header, location)
    for row in chain([header] * has_no_header, rows):
        yield (row[source], row[target]) if max(source, target) < len(row) else (None, None)


def _rows(lines: Iterable[str], first: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=_separator(first), skipinitialspace=True)


def _separator(line: str) -> str:
    """URLs have commas too, so a line of them takes the separator that stands before the second."""
    if between := re.search(rf'([{_SEPARATORS}]) *"?https?://', line.strip(), re.I):
        return between[1]
    return next((mark for mark in _SEPARATORS if mark in line), ",")


def _lines(stream: IO[bytes] | gzip.GzipFile, location: str) -> Iterator[str]:
    start = stream.read(4)
    stream.seek(0)
    wide = {b"\xff\xfe\0\0": "utf-32", b"\0\0\xfe\xff": "utf-32"}.get(start)
    if not wide and (start[:2] in (b"\xff\xfe", b"\xfe\xff") or 0 in start):
        wide = "utf-16" if 0 not in start[:2] else "utf-16-le" if start[0] else "utf-16-be"
    text = io.TextIOWrapper(stream, wide or "latin-1", "replace")
    while line := text.readline(_MAX_LINE):
        if len(line) == _MAX_LINE:
            raise UsageError(
                f"{location} has a line of over {_MAX_LINE:,} characters. Write one link a line."
            )
        if not wide and not line.isascii():
            try:
                line = line.encode("latin-1").decode()
            except UnicodeDecodeError:
                line = line.encode("latin-1").decode("windows-1252", "replace")
        yield line.removeprefix("\ufeff")


def _places(header: Sequence[str]) -> tuple[int, int] | None:
    names = [_FILLER.sub("", name) or name.strip() for name in map(str.lower, header)]
    source, target = (
        next((names.index(n) for n in known if n in names), None) for known in (_SOURCES, _TARGETS)
    )
    return None if source is None or target is None else (source, target)


def _columns(header: Sequence[str], location: str) -> tuple[int, int]:
    if places := _places(header):
        return places
    raise UsageError(
        f"{location} needs the columns `source` and `target`, and has: {', '.join(header)[:200]}. "
        "Rename them."
    )

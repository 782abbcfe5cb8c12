"""Reads a user's table of links: CSV or Parquet, with a column of source URLs and one of targets."""

import codecs
import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.page.urls import resolve, without_credentials
from gleanery.user_files import csv_rows, unzipped

# In order of preference, less "url", "page" and the like. The last source is that of this lake's `links`.
_SOURCES = ("source", "from", "src", "referring", "referrer", "referer", "url")
_TARGETS = ("target", "to", "dst", "dest", "destination")
_FILLER = re.compile("url|uri|page|link|[^a-z]")
_SEPARATORS = ",\t;| "
_MAX_LINE = 1 << 20
_CHECKED_ROWS = 100


def _as_windows_1252(error: Any) -> tuple[str, int]:
    """Reads the bytes that are not UTF-8. In a streamed table, the first may come after a million rows."""
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def read_link_table(location: str) -> Iterator[tuple[str, str] | None]:
    """Streams each row's source and target, or None where either is no http(s) URL."""
    try:
        with storage.open_input(location) as stream:
            is_parquet = stream.read(4) == b"PAR1"
            stream.seek(0)
            for pair in _parquet(stream, location) if is_parquet else _csv(unzipped(stream), location):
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


def _csv(stream: IO[bytes], location: str) -> Iterator[tuple[object, object]]:
    rows = (row for _, row in csv_rows(_lines(stream, location), _SEPARATORS, _places))
    if header := next(rows):
        has_no_header = len(header) > 1 and all(resolve(cell.strip()) for cell in header[:2])
        source, target = (0, 1) if has_no_header else _columns(header, location)
        for row in chain([header] * has_no_header, rows):
            yield (row[source], row[target]) if max(source, target) < len(row) else (None, None)


def _lines(stream: IO[bytes], location: str) -> Iterator[str]:
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    text = io.TextIOWrapper(stream, encoding, "windows-1252")
    while line := text.readline(_MAX_LINE):
        if len(line) == _MAX_LINE:
            raise UsageError(f"{location} has a line of over a megabyte. Write one link a line.")
        if line.strip(_SEPARATORS + '"\n\x1a\ufeff'):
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

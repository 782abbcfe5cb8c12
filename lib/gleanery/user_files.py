"""Reads the gzip and CSV files that users bring."""

import csv
import gzip
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, cast

_TITLE_LINES = 100
# The sniffer would find separators inside URLs, and it takes minutes over a line of many quotes.
_MISLEADING = re.compile(r"""https?://.*?(?=[,\t;| ] {0,9}"?https?://|$)|["']""", re.I)


def unzipped(stream: IO[bytes]) -> IO[bytes]:
    """Gives the content of a seekable file, which may be compressed with gzip under any name."""
    is_gzip = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    return cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if is_gzip else stream


def csv_rows(
    lines: Iterator[str], separators: str, is_header: Callable[[list[str]], object]
) -> Iterator[tuple[int, list[str]]]:
    """Yields each row with its line number, starting at the header if a title stands above it."""
    top = list(islice(lines, _TITLE_LINES)) or [""]
    start = next((n for n, line in enumerate(top) if is_header(next(_reader([line], line, separators)))), 0)
    reader = _reader(chain(top[start:], lines), top[start], separators)
    return ((start + reader.line_num, row) for row in reader)


def _reader(lines: Iterable[str], header: str, separators: str) -> Any:
    """The sniffer is shown only the header, since the cells below it often hold other separators."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(separators)
    # The least preferred separator is added so that a header of one column has one too.
    dialect = sniffer.sniff(_MISLEADING.sub("", header).rstrip("\n") + separators[-1], separators)
    return csv.reader(lines, delimiter=dialect.delimiter, skipinitialspace=True)

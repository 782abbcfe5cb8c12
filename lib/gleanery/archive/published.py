"""Archives as they are published: lists of their paths, and indexes of their records."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple, TypeVar
from urllib.parse import unquote

from gleanery import storage
from gleanery.archive.lines import numbered_lines
from gleanery.errors import Rejected

_LONGEST_LINE = 1 << 20
_LEAVES = re.compile(r"^/|^[a-z][a-z0-9+.-]*://|(?:^|[/\\])\.\.(?:$|[/\\;?#])", re.I)
# The fields of a CDX file that has no line to name them, by their number.
_LEGENDS = {11: "NbamskrMSVg", 9: "NbamskrVg"}
_LETTERS = {"a": "url", "g": "filename", "V": "offset", "S": "length"}
_COLUMNS = {
    **{name: name for name in ("url", "filename", "offset", "length", "languages", "method")},
    "warc_filename": "filename",
    "warc_record_offset": "offset",
    "warc_record_length": "length",
    "content_languages": "languages",
}

Item = TypeVar("Item")
Place = str
"""Such as `line 7`."""


class Entry(NamedTuple):
    """A record that an index names."""

    url: str
    archive: str
    offset: int
    length: int | None
    language: str | None
    """The code of the page's main language, as the index has it."""


def inside(base: str, path: str) -> str:
    """The location of a path below `base`, which ends with a slash."""
    path = path.removeprefix(base).removeprefix("./")
    if not path or not path.isprintable() or _LEAVES.search(path) or _LEAVES.search(unquote(unquote(path))):
        raise Rejected("bad_line", f"{path[:200]!r} is no path inside {base}")
    return base + path


def read_list(location: str, base: str) -> Iterator[tuple[Place, str | Rejected]]:
    """Streams the locations of the archives that a list names."""
    return _or_empty(_listed(location, base))


def read_index(location: str, base: str) -> Iterator[tuple[Place, Entry | Rejected]]:
    """Streams a CDX, CDXJ or Parquet file."""
    return _or_empty(_indexed(location, base))


def _or_empty(found: Iterator[tuple[Place, Item | Rejected]]) -> Iterator[tuple[Place, Item | Rejected]]:
    yield next(found, ("the whole file", Rejected("empty_list", "it names no archive")))
    yield from found


def _listed(location: str, base: str) -> Iterator[tuple[Place, str | Rejected]]:
    with storage.open_input(location) as stream:
        for number, line in numbered_lines(stream, _LONGEST_LINE):
            try:
                if isinstance(line, Rejected):
                    raise line
                if not line.startswith("#"):
                    yield f"line {number}", inside(base, line)
            except Rejected as rejected:
                yield f"line {number}", rejected


def _indexed(location: str, base: str) -> Iterator[tuple[Place, Entry | Rejected]]:
    with storage.open_input(location) as stream:
        is_parquet = stream.read(4) == b"PAR1"
        stream.seek(0)
        for place, fields in (_rows if is_parquet else _lines)(stream):
            try:
                yield place, fields if isinstance(fields, Rejected) else _entry(fields, base)
            except Rejected as rejected:
                yield place, rejected


def _entry(fields: Mapping[str, Any], base: str) -> Entry:
    url, path, languages = fields.get("url"), fields.get("filename"), fields.get("languages")
    offset, length = _number(fields.get("offset")), _number(fields.get("length"))
    if not (isinstance(url, str) and isinstance(path, str) and offset is not None):
        raise Rejected("bad_line", "it does not give a URL, a file name and an offset")
    if not length and fields.get("length") not in (None, "-"):
        raise Rejected("bad_line", "its length is no number above 0")
    if (method := str(fields.get("method") or "GET").upper()) != "GET":
        raise Rejected("not_a_capture", f"{url} answers a {method} request, not a GET")
    language = languages.partition(",")[0] if isinstance(languages, str) else None
    return Entry(url, inside(base, path), offset, length, language or None)


def _number(value: object) -> int | None:
    return int(text) if (text := str(value)).isdecimal() and len(text) < 18 else None


def _lines(stream: BinaryIO) -> Iterator[tuple[Place, Mapping[str, Any] | Rejected]]:
    legend = ""
    for number, line in numbered_lines(stream, _LONGEST_LINE):
        if isinstance(line, Rejected):
            yield f"line {number}", line
        elif line.startswith(("CDX ", "CDX\t")):
            legend = "".join(line.split()[1:])
        elif not line.startswith(("!", "@", "#")):
            yield f"line {number}", _fields(line, legend)


def _fields(line: str, legend: str) -> Mapping[str, Any] | Rejected:
    block = line if line.startswith("{") else line.split(None, 2)[-1]
    if block.startswith("{"):
        try:
            return dict(json.loads(block))
        except (ValueError, RecursionError):
            return Rejected("bad_line", "its JSON is broken")
    words = line.split()
    if len(letters := legend or _LEGENDS.get(len(words), "")) != len(words):
        return Rejected("bad_line", "it is neither CDX nor CDXJ")
    return {_LETTERS.get(letter, ""): word for letter, word in zip(letters, words, strict=True)}


def _rows(stream: BinaryIO) -> Iterator[tuple[Place, Mapping[str, Any] | Rejected]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    number = 0
    try:
        file = pq.ParquetFile(stream)
        columns = [name for name in file.schema_arrow.names if name.lower() in _COLUMNS]
        names = [_COLUMNS[name.lower()] for name in columns]
        if not {"url", "filename", "offset"} <= set(names):
            raise pa.ArrowInvalid("it needs the columns url, warc_filename and warc_record_offset")
        for batch in file.iter_batches(columns=columns, use_threads=False):
            for row in batch.select(columns).rename_columns(names).to_pylist():
                yield f"row {(number := number + 1)}", row
    except (pa.ArrowException, OSError) as error:
        yield (
            f"row {number + 1}",
            Rejected("damaged_archive", f"the index cannot be read from here on: {error}"),
        )

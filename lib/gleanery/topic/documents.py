"""Reads documents to train on or to classify, from JSON Lines or from folders named for labels."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from gzip import BadGzipFile
from typing import Any

from gleanery import storage
from gleanery.archive import read_pages
from gleanery.errors import Rejected, UsageError
from gleanery.page.decode import decode_file
from gleanery.storage.find import find_files
from gleanery.topic.sample import Sample
from gleanery.user_files import unzipped

NO_LABEL = "irrelevant"
"""Pages in a folder of this name have no label."""

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_TEXTS = ("text", "title", "headings", "url", "anchors")
_RECORD_START = re.compile(r"[^ \t\n\[\],\ufeff\x1a]")


def is_documents(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith(_SUFFIXES)


def read_documents(path: str, labelled: bool = False) -> Iterator[tuple[object, Sample]]:
    """Yields each document's `id`, or else its `url` or line number, with its sample."""
    for file in find_files(path):
        for line, record in _records(file.location):
            try:
                if not isinstance(record, dict):
                    raise UsageError('it is no object. Write each as {"text": "...", "labels": ["..."]}.')
                fields = {name.strip().lower(): value for name, value in record.items()}
                yield fields.get("id", fields.get("url", line)), sample_of(fields, labelled)
            except UsageError as error:
                raise UsageError(f"{file.location}, line {line}: {error}") from error


def read_labelled(paths: Sequence[str], warn: Callable[[str], None]) -> list[Sample]:
    samples: list[Sample] = []
    filed: dict[Sample, set[str]] = {}
    for path in paths:
        if is_documents(path):
            samples += (sample for _, sample in read_documents(path, labelled=True))
        else:
            for sample, label in _filed_pages(path, warn):
                filed.setdefault(sample, set()).update([] if label.lower() == NO_LABEL else [label])
    samples += (replace(sample, labels=tuple(sorted(labels))) for sample, labels in filed.items())
    if not samples:
        raise UsageError(f"{', '.join(paths)} holds no document. Give a .jsonl file or folders of pages.")
    return samples


def sample_of(fields: Mapping[str, Any], labelled: bool = True) -> Sample:
    if "text" not in fields:
        raise UsageError(f"a document has no `text`, only: {', '.join(fields) or 'nothing'}. Add that key.")
    texts = {name: "\n".join(_strings(fields.get(name), name)) for name in _TEXTS}
    if not labelled:
        return Sample(**texts, labels=())
    labels = fields.get("labels", fields.get("label"))
    if labels is None:
        raise UsageError("a document has no `labels`. Write [] where none applies.")
    return Sample(**texts, labels=tuple(filter(None, map(str.strip, _strings(labels, "labels")))))


def _strings(value: object, name: str) -> list[str]:
    items = [] if value is None else value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int) for item in items):
        raise UsageError(f"`{name}` holds {str(value)[:60]}. Write a string or a list of strings.")
    return list(map(str, items))


def _records(location: str) -> Iterator[tuple[int, object]]:
    """Yields each object with its line number. Objects may also span lines, or stand in one array."""
    with storage.open_input(location) as stream:
        try:
            text = decode_file(unzipped(stream).read())
        except (BadGzipFile, EOFError, zlib.error) as error:
            raise UsageError(f"{location} cannot be unpacked ({error}). Save it again.") from error
    decoder, start, end, line = json.JSONDecoder(strict=False), 0, 0, 1
    while found := _RECORD_START.search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            record, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            said = getattr(error, "msg", error)
            raise UsageError(
                f"{location}, line {line} is not JSON: {said}. Write one object a line."
            ) from None
        yield line, record


def _filed_pages(path: str, warn: Callable[[str], None]) -> Iterator[tuple[Sample, str]]:
    """Yields each page with its label: the folder just below `path`, or else the one that it lies in."""
    root = storage.locate(path).rstrip("/") + "/"
    for file in find_files(path):
        below = file.location.removeprefix(root).split("/")
        is_below = file.location.startswith(root) and len(below) > 1
        label = below[0] if is_below else file.location.split("/")[-2]
        for page in read_pages(file.location):
            try:
                if page.is_good:
                    yield Sample.of(page), label
            except Rejected as rejected:
                warn(f"{page.url}: {rejected}")

"""A book's metadata and contents, read from its first and last pages by rules and layout."""

import os
from collections.abc import Iterable

from gleanery import storage
from gleanery.archive.captures import loose_page
from gleanery.books.book import Book
from gleanery.books.reader import BookReader, Path
from gleanery.errors import UsageError
from gleanery.page import Page

__all__ = ["Book", "read_book"]


def read_book(
    source: Path | bytes | Page,
    *,
    rules: Path | Iterable[Path] = (),
    corrections: Path | None = None,
    ocr: bool = False,
    model: Path | None = None,
) -> Book:
    """Read a PDF, or text with a form feed between pages, from a path, an `s3://` URI, bytes or a page.

    `rules` are YAML files of cues and patterns, `corrections` is a CSV file, and `model` is a file from
    `gleanery books --fit`. A file that cannot be read raises GleaneryError. The PDF is parsed in this
    process; `gleanery books` isolates each file.
    """
    rule_files = [rules] if isinstance(rules, str | os.PathLike) else rules
    reader = BookReader.load(rule_files, corrections, ocr, model)
    if isinstance(source, Page):
        return reader(source)
    if isinstance(source, bytes):
        return reader(Page("", source))
    location = storage.locate(source)
    if storage.stat(location) is None:
        raise UsageError(f"{os.fspath(source)} does not exist, or is a folder. Give the path of a PDF.")
    return reader(loose_page(storage.as_url(location), storage.read_bytes(location)))

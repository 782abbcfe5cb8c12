"""Front matter composed in the styles of many kinds of publisher. The books and their people are invented."""

from pathlib import Path

import pytest
import yaml

from gleanery import read_book
from support.books import as_pdf, as_text, isbns_of, pages_of

FIELDS = ("title", "subtitle", "authors", "editors", "publisher", "year", "edition", "doi", "isbns")
CASES = [
    pytest.param(case, form, id=f"{file.stem}-{name}-{form}")
    for file in sorted(Path(__file__).with_name("styles").glob("*.yaml"))
    for name, case in yaml.safe_load(file.read_bytes()).items()
    for form in ("pdf", "text")
    if form == "pdf" or not case.get("needs_layout")
]


def found_in(case, form):
    """The fields in the notation of the cases, where what a book does not say is left out."""
    pages = pages_of(case["pages"], body_pages=16) + pages_of(case.get("back", ""))
    book = read_book(as_pdf(pages, case.get("info")) if form == "pdf" else as_text(pages))
    found = vars(book) | {
        "authors": "; ".join(book.authors),
        "editors": "; ".join(book.editors),
        "isbns": isbns_of(book),
    }
    assert book.is_book == case.get("is_book", True)
    return {field: str(found[field]) for field in FIELDS if found[field]}


def comparable(fields, form):
    """A page may be set in capitals, and plain text does not always show where a subtitle starts."""
    fields = {name: str(fields[name]) for name in FIELDS if name in fields}
    if form == "text" and "subtitle" in fields:
        fields["title"] += f" {fields.pop('subtitle')}"
    return fields | {
        name: fields[name].lower() for name in ("title", "subtitle", "publisher") if name in fields
    }


@pytest.mark.parametrize(("case", "form"), CASES)
def test_a_style_is_read(case, form):
    assert comparable(found_in(case, form), form) == comparable(case, form)

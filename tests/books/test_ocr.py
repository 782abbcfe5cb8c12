import io

import pypdfium2
import pytest

from gleanery import read_book
from gleanery.errors import UsageError
from support import gleanery, needs
from support.books import as_pdf, isbns_of, pages_of

FRONT = """\
30b| Branch Lines
16| A History of Slow Trains

16| Marian Oakhollow
---
11| Published by Fishplate Press
11| Copyright © 1987 Marian Oakhollow
11| ISBN {A}"""


@pytest.fixture(scope="module")
def scan():
    pytest.importorskip("PIL")
    first, *rest = (
        page.render(scale=2.5).to_pil() for page in pypdfium2.PdfDocument(as_pdf(pages_of(FRONT)))
    )
    file = io.BytesIO()
    first.save(file, "PDF", save_all=True, append_images=rest, resolution=180)
    return file.getvalue()


def test_a_scan_is_flagged_and_nothing_is_guessed(scan, tmp_path):
    book = read_book(scan)
    assert (book.needs_ocr, book.title, book.authors) == (True, None, ())
    (tmp_path / "scan.pdf").write_bytes(scan)
    assert "Pass --ocr" in gleanery("books", tmp_path / "scan.pdf").stderr


def test_a_picture_on_the_cover_does_not_make_a_scan(scan):
    pdf, file = pypdfium2.PdfDocument(as_pdf(pages_of(FRONT, body_pages=20))), io.BytesIO()
    pdf.import_pages(pypdfium2.PdfDocument(scan), [0], 0)
    pdf.save(file)
    book = read_book(file.getvalue())
    assert (book.needs_ocr, book.title) == (False, "Branch Lines")


def test_tesseract_reads_a_scan(scan):
    needs("tesseract")
    book = read_book(scan, ocr=True)
    assert (book.title, book.subtitle) == ("Branch Lines", "A History of Slow Trains")
    assert (book.authors, book.publisher, book.year) == (("Marian Oakhollow",), "Fishplate Press", 1987)
    assert isbns_of(book) == "A"


def test_without_tesseract_the_error_names_the_package(scan, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UsageError, match="tesseract-ocr"):
        read_book(scan, ocr=True)

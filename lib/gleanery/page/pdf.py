"""The one reader of a PDF's text. `pdf_lines` adds fonts and positions."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from gleanery.errors import Rejected
from gleanery.page.mend import whole_words

_FIRST_PAGES = 12


def load_pdf(data: bytes) -> Any:
    """Gives PDFium's document, which the caller closes. Raises `Rejected` with the cause and the remedy."""
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Rejected("encrypted_pdf", "it needs a password or a key; save a copy without one") from None
        if b"%%EOF" not in data[-2048:]:
            raise Rejected(
                "truncated_pdf", f"it ends early, after {len(data):,} bytes; fetch it again"
            ) from None
        raise Rejected("damaged_pdf", "it has no pages that can be read; fetch the file again") from None


def page_texts(data: bytes, max_pages: int | None = None) -> Iterator[str]:
    """Yields each page's text and a form feed. Raises `Rejected`: `unreadable_pdf` or `too_large`.

    Saved wrappers count on these very characters, so PDFium's marks for hyphens are left to `whole_words`.
    """
    try:
        pdf = load_pdf(data)
    except Rejected as error:
        raise Rejected("unreadable_pdf", error.detail) from None
    with pdf:
        if max_pages and len(pdf) > max_pages:
            raise Rejected("too_large", f"{len(pdf):,} pages; the limit is {max_pages:,}")
        try:
            yield from (page.get_textpage().get_text_bounded().replace("\r\n", "\n") + "\f" for page in pdf)
        except pdfium.PdfiumError as error:
            raise Rejected("unreadable_pdf", str(error)) from error


def pdf_text(data: bytes, enough: int) -> str:
    """Gives up to `enough` characters of the first pages, with broken words made whole."""
    text = ""
    for page in islice(page_texts(data), _FIRST_PAGES):
        if len(text := text + page) >= enough:
            break
    return whole_words(text[:enough])

"""Read a PDF's first and last pages with their fonts and positions, and its Info, XMP and outline."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from gleanery.books.file import BookFile, ContentsEntry, Sheet, pages_to_read
from gleanery.books.xmp import read_xmp
from gleanery.errors import Rejected
from gleanery.page.mend import MAX_LINE_CHARACTERS, mend, mend_lines
from gleanery.page.pdf import load_pdf
from gleanery.page.pdf_lines import PageText

MAX_OUTLINE_ENTRIES = 10_000
MAX_OUTLINE_DEPTH = 15


@contextmanager
def open_pdf(data: bytes) -> Iterator[tuple[BookFile, Any]]:
    """The document, and PDFium's handle on it, which last as long as the block."""
    pdf = load_pdf(data)
    try:
        sheet = cache(lambda number: _read_sheet(pdf, number))
        front, back = (tuple(map(sheet, numbers)) for numbers in pages_to_read(len(pdf)))
        if not any(page.width for page in front):
            raise Rejected("damaged_pdf", "none of its first pages can be read; fetch the file again")
        keys = ("Title", "Author", "CreationDate")
        info = {key: _string(raw.FPDF_GetMetaText, pdf, key.encode()) for key in keys}
        label = cache(lambda number: _string(raw.FPDF_GetPageLabel, pdf, number - 1))
        yield BookFile(len(pdf), front, back, sheet, info, read_xmp(data), _outline(pdf), label), pdf
    finally:
        pdf.close()


def _string(function: Any, *arguments: object) -> str:
    length = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(length)
    function(*arguments, buffer, length)
    return mend(buffer.raw[: 2 * MAX_LINE_CHARACTERS].decode("utf-16-le", "ignore"))


def _outline(pdf: Any) -> tuple[ContentsEntry, ...]:
    entries: list[ContentsEntry] = []
    seen: set[int] = set()
    waiting = [(raw.FPDFBookmark_GetFirstChild(pdf, None), 1)]
    while waiting and len(seen) < MAX_OUTLINE_ENTRIES:
        mark, level = waiting.pop()
        if not mark or level > MAX_OUTLINE_DEPTH or (address := ctypes.addressof(mark.contents)) in seen:
            continue
        seen.add(address)
        target = raw.FPDFBookmark_GetDest(pdf, mark)
        index = raw.FPDFDest_GetDestPageIndex(pdf, target) if target else -1
        if title := _string(raw.FPDFBookmark_GetTitle, mark):
            entries.append(ContentsEntry(title, level, index + 1 if 0 <= index < len(pdf) else None))
        waiting.append((raw.FPDFBookmark_GetNextSibling(pdf, mark), level))
        waiting.append((raw.FPDFBookmark_GetFirstChild(pdf, mark), level + 1))
    return tuple(entries)


def _read_sheet(pdf: Any, number: int) -> Sheet:
    try:
        page = pdf[number - 1]
    except pdfium.PdfiumError:
        return Sheet(number, ())
    try:
        width, height = page.get_size()
        text = PageText(page)
        lines = mend_lines(text.lines())
        is_picture = len(lines) < 3 and _has_large_image(page, width * height)
        return Sheet(number, lines, width, height, is_picture, text.unknown > max(10, len(text.text) / 25))
    except pdfium.PdfiumError:
        return Sheet(number, ())
    finally:
        page.close()


def _has_large_image(page: Any, area: float) -> bool:
    """Tells whether images cover a third of the page. Some scanners store a page as many strips."""
    images = islice(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=3), 200)
    boxes = (image.get_bounds() for image in images)
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > area / 3)

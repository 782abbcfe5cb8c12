"""Read a PDF's first and last pages with their fonts and positions, and its Info, XMP and outline."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice, pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from gleanery.books.document import (
    MAX_LINE_CHARACTERS,
    MAX_PAGE_CHARACTERS,
    Document,
    Entry,
    Line,
    Sheet,
    pages_to_read,
)
from gleanery.books.mend import ACCENTS, mend, mend_lines
from gleanery.books.xmp import read_xmp
from gleanery.errors import Rejected

MAX_OUTLINE_ENTRIES = 10_000
MAX_OUTLINE_DEPTH = 15

# A page with less text may be a title page, and is measured word by word.
_SPARSE = 1200
# PDFium marks a hyphen that ends a line, and leaves the line break out.
_ROW = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
# The same mark stands for a character without a meaning.
_UNKNOWN = re.compile(r"[\x02\ufffe](?:(?<![^\W_].)|(?![^\W_]))")
_ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
_WORD = re.compile(r"\S+")


@contextmanager
def open_pdf(data: bytes) -> Iterator[tuple[Document, Any]]:
    """The document, and PDFium's handle on it, which last as long as the block."""
    pdf = _load(data)
    try:
        sheet = cache(lambda number: _read_sheet(pdf, number))
        front, back = (tuple(map(sheet, numbers)) for numbers in pages_to_read(len(pdf)))
        if not any(page.width for page in front):
            raise Rejected("damaged_pdf", "none of its first pages can be read; fetch the file again")
        info = {
            key: _string(raw.FPDF_GetMetaText, pdf, key.encode()) for key in ("Title", "Author", "Creator")
        }
        yield (
            Document(
                len(pdf),
                front,
                back,
                sheet,
                info=info,
                xmp=read_xmp(data),
                outline=_outline(pdf),
                label=lambda number: _string(raw.FPDF_GetPageLabel, pdf, number - 1),
            ),
            pdf,
        )
    finally:
        pdf.close()


def _load(data: bytes) -> Any:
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


def _string(function: Any, *arguments: object) -> str:
    length = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(length)
    function(*arguments, buffer, length)
    return mend(buffer.raw[: 2 * MAX_LINE_CHARACTERS].decode("utf-16-le", "ignore"))


def _outline(pdf: Any) -> tuple[Entry, ...]:
    entries: list[Entry] = []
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
            entries.append(Entry(title, level, index + 1 if 0 <= index < len(pdf) else None))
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
        text = _PageText(page)
        lines = mend_lines(text.lines())
        is_picture = len(lines) < 3 and _has_large_image(page, width * height)
        return Sheet(number, lines, width, height, is_picture, text.unknown > max(10, len(text.text) / 25))
    except pdfium.PdfiumError:
        return Sheet(number, ())
    finally:
        page.close()


def _has_large_image(page: Any, area: float) -> bool:
    """Some scanners store a page as many strips."""
    boxes = (
        image.get_bounds() for image in islice(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=3), 200)
    )
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > area / 3)


class _PageText:
    def __init__(self, page: Any) -> None:
        self.owner = page.get_textpage()
        self.handle = self.owner.raw
        self.top = page.get_bbox()[3]
        count = min(max(self.owner.count_chars(), 0), MAX_PAGE_CHARACTERS)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        raw.FPDFText_GetText(self.handle, 0, count, buffer)
        self.text = bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
        if len(self.text) != count:
            # Characters that the bulk call leaves out would shift every position after them.
            codes = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        self.text, self.unknown = _UNKNOWN.subn("\ufffd", self.text)
        self.accented = self._place_accents() if len(self.text) < _SPARSE else {}

    def lines(self) -> Iterator[Line]:
        for row in _ROW.finditer(self.text):
            start, end = row.start(), min(row.end(), row.start() + MAX_LINE_CHARACTERS)
            if len(self.text) < _SPARSE:
                yield from self._split(start, end)
            elif words := self.text[start:end].strip():
                first = self.text.index(words[0], start)
                yield self._measure(first, first + len(words))

    def _place_accents(self) -> dict[int, str]:
        """An accent that is drawn on its own may come words after its letter: its position tells which."""
        changes: dict[int, str] = {}
        for accent in islice(_ACCENT.finditer(self.text), 40):
            place = accent.start()
            left, bottom, right, _ = self.owner.get_charbox(place)
            for near in sorted(
                range(max(place - 60, 0), min(place + 3, len(self.text))), key=lambda near: abs(near - place)
            ):
                if self.text[near].isalpha() and self.text[near] not in ACCENTS:
                    box = self.owner.get_charbox(near, loose=True)
                    if box[0] <= (left + right) / 2 <= box[2] and abs(bottom - box[1]) < 1.5 * (
                        box[3] - box[1]
                    ):
                        changes |= {near: self.text[near].replace("ı", "i") + ACCENTS[accent[0]], place: ""}
                        break
        return changes

    def _split(self, start: int, end: int) -> Iterator[Line]:
        """A row's parts: names set side by side, and lines that PDFium ran together, come apart."""
        run: list[Line] = []
        for found in _WORD.finditer(self.text, start, end):
            word = self._measure(*found.span())
            if not word.text:
                continue
            if run:
                last, size = run[-1], max(run[-1].size, word.size)
                if self.accented and abs(word.left - last.right) < 0.12 * size:
                    run[-1] = last._replace(text=last.text + word.text, right=word.right)
                    continue
                apart = word.left - last.right > 1.6 * size and not word.text.isdigit()
                if apart or abs(word.baseline - last.baseline) > 0.8 * size:
                    yield _merge(run)
                    run = []
            run.append(word)
        if run:
            yield _merge(run)

    def _measure(self, start: int, end: int) -> Line:
        text = self.text[start:end]
        if self.accented:
            text = "".join(self.accented.get(place, letter) for place, letter in enumerate(text, start))
            while end > start + 1 and self.accented.get(end - 1) == "":
                end -= 1
        matrix, box, name = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.create_string_buffer(96)
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(self.handle, start, matrix)
        size = abs(raw.FPDFText_GetFontSize(self.handle, start)) * math.hypot(matrix.c, matrix.d)
        raw.FPDFText_GetFontInfo(self.handle, start, name, len(name), None)
        raw.FPDFText_GetCharOrigin(self.handle, start, x, y)
        raw.FPDFText_GetLooseCharBox(self.handle, end - 1, box)
        font = name.value.decode("latin-1").rpartition("+")[2]
        return Line(text, round(size, 1) or 1, font, x.value, box.right, self.top - y.value)


def _merge(words: list[Line]) -> Line:
    styles: Counter[tuple[float, str]] = Counter()
    for word in words:
        styles[word.size, word.font] += len(word.text)
    size, font = styles.most_common(1)[0][0]
    texts = [word.text for word in words]
    if len(words) > 3 and sum(len(text) == 1 and text.isalnum() for text in texts) > 0.7 * len(words):
        # Letter-spaced type: only the wider gaps part words.
        gaps = [after.left - before.right for before, after in pairwise(words)]
        usual = sorted(gaps)[len(gaps) // 2]
        parts = (" " * (gap > usual + 0.15 * size) + text for gap, text in zip(gaps, texts[1:], strict=True))
        texts = [texts[0] + "".join(parts)]
    baseline = next(word.baseline for word in words if word.size == size)
    return Line(" ".join(texts), size, font, words[0].left, words[-1].right, baseline)

"""The lines of a PDF's page, each with its font, size and position."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

import pypdfium2.raw as raw

from gleanery.page.mend import ACCENTS, MAX_LINE_CHARACTERS, MAX_PAGE_CHARACTERS, UNKNOWN, Line

# A page with less text may be a title page, and is measured word by word.
_SPARSE = 1200
_ROW = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
_WORD = re.compile(r"\S+")
_FontName = ctypes.c_char * 96


class PageText:
    """Reads one of PDFium's pages. `unknown` counts the characters that their font does not explain."""

    def __init__(self, page: Any, most_characters: int = MAX_PAGE_CHARACTERS) -> None:
        self.owner = page.get_textpage()
        self.handle = self.owner.raw
        self.top = page.get_bbox()[3]
        count = min(max(self.owner.count_chars(), 0), most_characters)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        raw.FPDFText_GetText(self.handle, 0, count, buffer)
        self.text = bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
        if len(self.text) != count:
            # Characters that the bulk call leaves out would shift every position after them.
            codes = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        self.text, self.unknown = UNKNOWN.subn("\ufffd", self.text)
        self.accented = self._place_accents() if len(self.text) < _SPARSE else {}

    def lines(self) -> Iterator[Line]:
        for row in _ROW.finditer(self.text):
            start, end = row.start(), min(row.end(), row.start() + MAX_LINE_CHARACTERS)
            if len(self.text) < _SPARSE:
                yield from self._split(start, end)
            elif words := self.text[start:end].strip():
                first = self.text.index(words[0], start)
                yield self._measure(first, first + len(words))

    def rows(self) -> Iterator[tuple[list[Line], bool]]:
        """Yields the words of each row in the order of the file, and whether the row stands upright."""
        for row in _ROW.finditer(self.text):
            found = list(_WORD.finditer(self.text, *row.span()))
            matrix = raw.FS_MATRIX()
            if found and raw.FPDFText_GetMatrix(self.handle, found[0].start(), matrix):
                words = [word for own in found if (word := self._measure(*own.span())).text]
                yield words, matrix.a > 4 * abs(matrix.b)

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
        matrix, box, name = raw.FS_MATRIX(), raw.FS_RECTF(), _FontName()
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

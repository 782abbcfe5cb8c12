"""What the rules see of a book: its first and last pages as lines, and what its file says of itself."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from gleanery.errors import Rejected
from gleanery.page.mend import MAX_LINE_CHARACTERS, MAX_PAGE_CHARACTERS, Line, mend_lines, unwrap

FRONT_PAGES = 20
BACK_PAGES = 4

_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")


class ContentsEntry(NamedTuple):
    """An entry of the contents. Levels start at 1; `page` counts the file's pages from 1."""

    title: str
    level: int
    page: int | None


@dataclass(frozen=True, eq=False)
class Sheet:
    """A page of the file. `number` counts from 1."""

    number: int
    lines: tuple[Line, ...]
    width: float = 0
    height: float = 0
    is_picture: bool = False
    """Whether it is an image with little or no text."""
    is_garbled: bool = False
    """Whether many of its characters come from a font that does not say what they are."""

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def prose(self) -> str:
        """The text, with the words that a line's end broke made whole."""
        return unwrap(self.text)

    @cached_property
    def words(self) -> int:
        """The number of words. Where a script puts no spaces, three characters count as one."""
        return len(self.text.split()) + len(_UNSPACED.findall(self.text)) // 3


@dataclass(frozen=True)
class BookFile:
    """A book's file. `sheet` reads one more page by its number, and `label` gives its declared label."""

    page_count: int
    front: tuple[Sheet, ...]
    back: tuple[Sheet, ...]
    sheet: Callable[[int], Sheet]
    info: Mapping[str, str] = field(default_factory=dict)
    xmp: Mapping[str, list[str]] = field(default_factory=dict)
    outline: tuple[ContentsEntry, ...] = ()
    label: Callable[[int], str] = lambda number: ""

    @property
    def needs_ocr(self) -> bool:
        """Whether most pages that are not blank are pictures. A cover may be a picture in any book."""
        used = [sheet for sheet in self.front if sheet.lines or sheet.is_picture]
        return sum(sheet.is_picture for sheet in used) > 0.6 * len(used)


def pages_to_read(page_count: int) -> tuple[range, range]:
    front = min(FRONT_PAGES, page_count)
    return range(1, front + 1), range(max(front, page_count - BACK_PAGES) + 1, page_count + 1)


def sheet_of_text(number: int, text: str) -> Sheet:
    rows = text[:MAX_PAGE_CHARACTERS].splitlines()
    lines = (Line(row[:MAX_LINE_CHARACTERS], after_gap=not up.strip()) for up, row in pairwise(["-", *rows]))
    return Sheet(number, mend_lines(lines))


def from_text(text: str) -> BookFile:
    """A book as text with a form feed between pages, as `pdftotext` writes it."""
    if not text.strip():
        raise Rejected("empty", "the file holds no text")
    pages = text.removesuffix("\f").split("\f")

    def sheet(number: int) -> Sheet:
        return sheet_of_text(number, pages[number - 1])

    front, back = pages_to_read(len(pages))
    return BookFile(len(pages), tuple(map(sheet, front)), tuple(map(sheet, back)), sheet)

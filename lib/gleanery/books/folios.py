"""From the number printed on a page to its place in the file."""

import re
from bisect import bisect_left
from functools import cache
from itertools import pairwise

from gleanery.books.file import BookFile, Sheet

MAX_EXTRA_PAGES = 60

_ROMAN = re.compile(r"(?=[ivxlc])c?(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_NUMERALS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_AT_EDGE = re.compile(
    r"^\W{0,2}(\d{1,4}|[ivxl]+(?![a-z])|[IVXL]+(?![\w.]))|(\d{1,4}|\b[ivxl]+|\b[IVXL]+)\W{0,2}$"
)

Folio = tuple[bool, int]
"""A printed page number: whether it is in Arabic numerals, and its value. Front matter sorts first."""


def parse_folio(text: str) -> Folio | None:
    if text.isascii() and text.isdigit():
        return True, int(text)
    if not _ROMAN.fullmatch(text.lower()):
        return None
    values = [_NUMERALS[letter] for letter in text.lower()]
    return False, sum(-one if one < later else one for one, later in pairwise([*values, 0]))


class Folios:
    """A number at a page's head or foot is believed if a neighbouring page continues it.

    Blank pages are often left out of a file, so an offset holds only between two pages that have the same.
    """

    def __init__(self, file: BookFile, contents: range) -> None:
        self.file = file
        self.contents = contents
        self.seen: dict[int, set[Folio]] = {}
        self.extra_pages = 0
        self._known = cache(self._believed)
        self.trusts_labels = self._labels_agree()
        for sheet in (*file.front, *file.back):
            self.seen[sheet.number] = self._on(sheet)
        after = max(contents.stop, len(file.front) + 1)
        for number in (after, after + 2, file.page_count // 2, file.page_count * 7 // 8):
            self._look_at(number)

    def page_of(self, folio: Folio) -> int | None:
        is_arabic, value = folio
        while known := self._known(is_arabic):
            place = bisect_left(known, (value, 0))
            around = known[max(place - 1, 0) : place + 1]
            offsets = {page - printed for printed, page in around}
            exact = [page for printed, page in around if printed == value]
            if exact:
                return exact[0]
            if len(offsets) == 1:
                page = value + offsets.pop()
                if not 1 <= page <= self.file.page_count:
                    return None
                if len(around) == 2 or abs(page - around[0][1]) < 3 or self._is_complete():
                    return page
                if not self._look_at(page):
                    return None
                continue
            (low, low_page), (high, high_page) = around
            guess = low_page + round((value - low) * (high_page - low_page) / (high - low))
            if not any(self._look_at(page) for page in (guess, guess - 2, guess + 2)):
                # A chapter's first page often prints no number, but the page after it does.
                return high_page - 1 if high == value + 1 else None
        return None

    def _is_complete(self) -> bool:
        """Whether an offset may be carried past the pages that show it: no page seems to be left out."""
        roman, arabic = self._known(False), self._known(True)
        is_steady = all(len({page - value for value, page in known}) < 2 for known in (roman, arabic))
        starts_in_front_matter = bool(roman and arabic) and arabic[0][1] - arabic[0][0] < roman[-1][1]
        return is_steady and not starts_in_front_matter and all(page >= value for value, page in roman)

    def _believed(self, is_arabic: bool) -> list[tuple[int, int]]:
        """Printed numbers with their pages, rising."""
        believed = [
            (value, page)
            for page, folios in sorted(self.seen.items())
            for arabic, value in sorted(folios)
            if arabic == is_arabic
            and any((arabic, value + step) in self.seen.get(page + step, ()) for step in (-2, -1, 1, 2))
            and -self.file.page_count < page - value
        ]
        offsets = [page - value for value, page in believed]
        rising: list[tuple[int, int]] = []
        for value, page in believed:
            # A chapter's number in a running head can mimic a page number for two pages.
            rivals = [other for other, same in believed if same == page]
            is_best = value == max(rivals, key=lambda other: offsets.count(page - other))
            if is_best:
                while rising and rising[-1][0] >= value:
                    rising.pop()
                rising.append((value, page))
        return rising

    def _look_at(self, number: int) -> bool:
        """Reads this page and the next. False if that told nothing new."""
        new = [n for n in (number, number + 1) if 1 <= n <= self.file.page_count and n not in self.seen]
        if self.extra_pages >= MAX_EXTRA_PAGES:
            return False
        for page in new:
            self.extra_pages += 1
            self._known.cache_clear()
            self.seen[page] = self._on(self.file.sheet(page))
        return any(self.seen[page] for page in new)

    def _labels_agree(self) -> bool:
        """Tells whether declared labels match the printed numbers. They may predate an added cover."""
        pairs = ((self._declared(one), self._printed(one)) for one in (*self.file.front, *self.file.back))
        votes = [declared in printed for declared, printed in pairs if declared and printed]
        return len(votes) < 4 or sum(votes) > len(votes) / 4

    def _on(self, sheet: Sheet) -> set[Folio]:
        declared = self._declared(sheet) if self.trusts_labels else None
        return {declared} if declared else self._printed(sheet)

    def _declared(self, sheet: Sheet) -> Folio | None:
        label = self.file.label(sheet.number)
        return parse_folio(label) if label != str(sheet.number) else None

    def _printed(self, sheet: Sheet) -> set[Folio]:
        lines = sorted(sheet.lines, key=lambda line: line.baseline)
        edges = (*lines[:2], *lines[-2:])
        if sheet.number in self.contents:
            outer = (*lines[:1], *lines[-1:])
            edges = tuple(line for line in outer if len(line.text) < 5 or not line.text[-1].isdigit())
        texts = (found[1] or found[2] for line in edges for found in _AT_EDGE.finditer(line.text))
        return {folio for text in texts if (folio := parse_folio(text)) and folio[1] < 1900}

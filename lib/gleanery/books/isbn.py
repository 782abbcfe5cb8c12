"""ISBNs as books print them, and the format that a label beside each gives it."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gleanery.books.file import Sheet
from gleanery.books.rules import Rules

PRINT, ELECTRONIC = "print", "electronic"
MAX_ISBNS_ON_A_PAGE = 40

_GAP = r"[-–—−‒ .]{0,3}"
_NUMBER = re.compile(
    rf"(?<!\d)(?=(9{_GAP}7{_GAP}[89](?:{_GAP}\d){{10}})|(\d(?:{_GAP}\d){{8}}{_GAP}[\dXx])(?!\d))"
)
_MAY_HOLD = re.compile(r"ISBN|97[89]|9 7[89]|[Ii]sbn|I\. ?S\. ?B|Standard Book")
_LABEL = re.compile(r"(?:\b[ep]-?)?i\.? ?s\.? ?b\.? ?n\.?(?:[- ]?1[03](?![-\d]))?|standard book number", re.I)
_OTHER_NUMBER = re.compile(r"\b(?:tel|phone|fax|issn|lccn|control number|telefon\w*|t[eé]l[eé]\w+)\b", re.I)
_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org|\b10\.\d{4,9}/)\S*")
_BRACKETED = re.compile(r"[\s.]*[(\[][^()\[\]]*[)\]]?")


class Printed(NamedTuple):
    number: str
    """The ISBN, in 13 digits."""
    format: str | None
    line: int
    column: int
    is_labelled: bool


def to_isbn13(text: str) -> str | None:
    """None unless the checksum holds.

    >>> to_isbn13("0-7645-8961-X")
    '9780764589614'
    """
    digits = re.sub(r"[^0-9X]", "", text.upper())
    if re.fullmatch(r"\d{9}[\dX]", digits) and digits[9] == _check10(digits[:9]) and len(set(digits)) > 1:
        return f"978{digits[:9]}{_check13('978' + digits[:9])}"
    # 979-0 is the range of printed music, whose numbers are not ISBNs.
    is_valid = re.fullmatch(r"97(?:8\d|9[1-9])\d{9}", digits) and digits[12] == _check13(digits[:12])
    return digits if is_valid else None


def to_isbn10(isbn13: str) -> str | None:
    return isbn13[3:12] + _check10(isbn13[3:12]) if isbn13.startswith("978") else None


def format_in(text: str, rules: Rules) -> str | None:
    cue = rules[PRINT, ELECTRONIC].search(text)
    return None if cue is None else ELECTRONIC if cue[0] in rules[ELECTRONIC] else PRINT


@lru_cache(maxsize=64)
def printed_isbns(sheet: Sheet, rules: Rules) -> tuple[Printed, ...]:
    """Gives all ISBNs that a page prints, whichever book they belong to."""
    if not _MAY_HOLD.search(sheet.text):
        return ()
    texts = _rejoined([_ADDRESS.sub(lambda found: " " * len(found[0]), text) for text in _rows(sheet)])
    found: list[Printed] = []
    rows = [row for row, text in enumerate(texts) if text]
    for before, row in pairwise([-1, *rows]):
        text, above = texts[row], texts[before] if before >= 0 else ""
        continues = bool(found and found[-1].line == before) or bool(_LABEL.search(above[-30:]))
        numbers = _numbers(text, continues)
        formats = _formats(text, [span for _, span, _ in numbers], rules) if numbers else []
        if formats == [None]:
            is_taken = bool(found) and (found[-1].line == before or above.startswith("("))
            below = "".join(texts[row + 1 : row + 2])
            formats = [_lone_format(below, rules) if below.startswith("(") else None]
            formats = [formats[0] or (None if is_taken else _lone_format(above, rules))]
        for (number, span, is_labelled), format in zip(numbers, formats, strict=True):
            found.append(Printed(number, format, row, span[0], is_labelled))
        if len(found) >= MAX_ISBNS_ON_A_PAGE:
            break
    return tuple(found)


def _rows(sheet: Sheet) -> list[str]:
    """In a table, a label joins the number on its level, wherever it is drawn. Lines keep their places."""
    texts = [line.text for line in sheet.lines]
    for row, line in enumerate(sheet.lines):
        if line.size and len(line.text) < 60 and _NUMBER.search(line.text):
            for place, other in enumerate(sheet.lines):
                is_label = len(other.text) < 25 and not re.search(r"\d{3}", other.text)
                if is_label and abs(other.baseline - line.baseline) < 1 and texts[place]:
                    pair = (texts[place], texts[row])[:: 1 if other.left < line.left else -1]
                    texts[row], texts[place] = " ".join(pair), ""
    return texts


def _rejoined(texts: list[str]) -> list[str]:
    """A number that a line's end broke moves to the line on which it starts."""
    for row in range(len(texts) - 1):
        start = re.search(r"\d[\d–-]*[–-]$", texts[row][-20:])
        rest = re.match(r"[\dX–-]+( \(.*?\))?", texts[row + 1])
        if start and rest and to_isbn13(start[0] + rest[0].partition(" ")[0]):
            texts[row], texts[row + 1] = texts[row] + rest[0], texts[row + 1][rest.end() :]
    return texts


def _numbers(text: str, continues: bool) -> list[tuple[str, tuple[int, int], bool]]:
    """Finds the ISBNs in a line. A phone number may pass the checksum, so ten digits need a label."""
    numbers, end = [], 0
    bare = _LABEL.sub(lambda found: "#" * len(found[0]), text)
    for found in _NUMBER.finditer(bare):
        start, stop = found.span(1 if found[1] else 2)
        if start < end or not (number := to_isbn13(bare[start:stop])):
            continue
        label = max((one.end() for one in _LABEL.finditer(text, 0, start)), default=None)
        is_labelled = (label is not None or continues) and not _OTHER_NUMBER.search(text, label or 0, start)
        is_whole = not re.search(r"\d[-–.]?$", bare[max(start - 2, 0) : start])
        if (is_labelled and is_whole) or (found[1] and not bare[stop : stop + 1].isdigit()):
            numbers.append((number, (start, stop), is_labelled))
            end = stop
    return numbers


def _formats(text: str, spans: list[tuple[int, int]], rules: Rules) -> list[str | None]:
    """Gives each ISBN's format. A word between two is the first's if in brackets, or if labels trail here."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    gaps = [text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    before = re.split(r"[;|]|(?<=\w{4})\. ", gaps[0])[-1][-45:]
    before = rules["printed_in"].without(before)
    labels_lead = format_in(before, rules) is not None
    formats: list[str | None] = []
    for place, gap in enumerate(gaps[1:], 1):
        label = _LABEL.search(gap)
        if bracketed := _BRACKETED.match(gap):
            cut = bracketed.end()
        elif separator := re.search(r"[;|•·]|, | / ", gap):
            cut = separator.start()
        elif place == len(spans):
            cut = len(gap)
        else:
            is_next = label and format_in(gap[: label.start()], rules) and not format_in(gaps[-1], rules)
            cut = 0 if labels_lead or is_next else label.start() if label else len(gap)
        after = rules["printed_in"].without(re.split(r"(?<=\w{4})\. |ISSN", gap[:cut])[0][:45])
        # "Hardcover: vol. 1 A; vol. 2 B" labels both.
        is_next_volume = formats and labels_lead and rules["numbering"].search(before)
        inherited = formats[-1] if is_next_volume else None
        formats.append(format_in(before, rules) or format_in(after, rules) or inherited)
        before = gap[cut:][-45:]
    return formats


def _lone_format(text: str, rules: Rules) -> str | None:
    """Gives the format that a line names, if it is a label and nothing else."""
    if len(text) > 45 or re.search(r"\d{3}", text):
        return None
    rest = rules[PRINT, ELECTRONIC, "edition", "version", "small_words", "and"].without(_LABEL.sub("", text))
    return format_in(text, rules) if sum(map(str.isalpha, rest)) < 5 else None


def _check10(digits: str) -> str:
    return "0123456789X"[sum(place * int(digit) for place, digit in enumerate(digits, 1)) % 11]


def _check13(digits: str) -> str:
    return str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits)) % 10)

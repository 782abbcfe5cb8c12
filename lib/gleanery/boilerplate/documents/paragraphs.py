"""Joins the rows of a PDF's columns into paragraphs, headings and listings."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from gleanery.boilerplate.documents.wrapping import BULLET
from gleanery.page.mend import Line

_BOLD = re.compile(r"bold|black|heavy|demi|-medi|bx\d|cmb\d|sfbx|[a-z]TB$|-B$|-Bd", re.I)
_MONOSPACED = re.compile(r"mono(?!type)|courier|consol|menlo|tt\d|txtt|typewriter|nimbusmon|sourcecode", re.I)
_ENDS_SENTENCE = re.compile(r"[.!?:。！？][\"'”’)\]]*(?:\^\d+)?$")
_LEADERS = re.compile(r"(?: ?\.){5,} ?")
_ASIDES = 12
"""How many notes and captions may interrupt a paragraph that goes on in the next column."""


@dataclass
class Paragraph:
    page: int
    lines: list[Line]
    is_code: bool
    is_bold: bool

    @property
    def size(self) -> float:
        return self.lines[0].size


def usual_style(lines: Iterable[Line]) -> tuple[float, str]:
    """Gives the size and the font of most of the characters."""
    styles = Counter[tuple[float, str]]()
    for line in lines:
        styles[line.size, line.font] += len(line.text)
    return max(styles, key=styles.__getitem__, default=(0, ""))


def is_monospaced(font: str) -> bool:
    return bool(_MONOSPACED.search(font))


def joined(parts: list[Line]) -> Line:
    """Makes one line of words or of parts of a row. It counts as code or as bold only if all of it is."""
    size, font = usual_style(parts)
    main = next(part for part in parts if part.size == size)
    texts = [parts[0].text]
    for before, part in pairwise(parts):
        spaces = 1
        if is_monospaced(font) and before.right > before.left:
            spaces = round((part.left - before.right) * len(before.text) / (before.right - before.left))
        texts += " " * min(max(spaces, 1), 40), part.text
    for pattern in (_MONOSPACED, _BOLD):
        others = [
            part
            for part in parts
            if not pattern.search(part.font) and len(part.text) > 1 and part.text[0].isalpha()
        ]
        if others and pattern.search(font):
            font = others[0].font
    left, right = min(part.left for part in parts), max(part.right for part in parts)
    return Line("".join(texts), size, font, left, right, main.baseline)


def paragraphs_of(columns: list[tuple[int, list[Line]]], body: tuple[float, str]) -> list[Paragraph]:
    """Takes each column with the number of its page. `body` is the usual size and font."""
    steps = Counter(
        round((line.baseline - before.baseline) / line.size, 1)
        for _, lines in columns
        for before, line in pairwise(lines)
        if line.size == before.size == body[0] and not _ENDS_SENTENCE.search(before.text)
    )
    leading = min(max(steps, key=steps.__getitem__, default=1.2), 2.5)
    found: list[Paragraph] = []
    for page, lines in columns:
        right = sorted(line.right for line in lines)[len(lines) * 9 // 10]
        for at, line in enumerate(lines):
            is_code = is_monospaced(line.font) and not is_monospaced(body[1]) and line.size < 1.3 * body[0]
            is_bold = bool(_BOLD.search(line.font)) and not _BOLD.search(body[1])
            new = Paragraph(page, [line._replace(text=_LEADERS.sub(" … ", line.text))], is_code, is_bold)
            if at and _follows(found[-1], new, max(leading, 1.2), right, body[0]):
                found[-1].lines += new.lines
            elif not at and (unfinished := _unfinished(found, new, body[0])) is not None:
                found.append(found.pop(unfinished))
                found[-1].lines += new.lines
            else:
                found.append(new)
    return found


def _looks_alike(one: Paragraph, other: Paragraph) -> bool:
    return abs(one.size - other.size) < 0.07 * one.size and (one.is_code, one.is_bold) == (
        other.is_code,
        other.is_bold,
    )


def _follows(paragraph: Paragraph, new: Paragraph, leading: float, right: float, body_size: float) -> bool:
    before, line = paragraph.lines[-1], new.lines[0]
    step = (line.baseline - before.baseline) / line.size
    has_room = right - before.right > 0.55 * line.size * (len(line.text.partition(" ")[0]) + 4)
    is_ended = bool(_ENDS_SENTENCE.search(before.text))
    if not _looks_alike(paragraph, new):
        # A full line of prose may be followed by one that is all code, or all bold.
        is_prose = (
            not (paragraph.is_code or paragraph.is_bold)
            and abs(paragraph.size - line.size) < 0.15 * line.size
        )
        return is_prose and step < 1.1 * leading and not has_room and not is_ended
    if paragraph.is_code:
        return step < 3.2 * leading
    if step > 1.25 * leading or " … " in before.text:
        return False
    if line.size > 1.15 * body_size or before.text.endswith("-"):
        return True
    if (bullet := BULLET.match(line.text)) and (
        is_ended or has_room or not bullet[0].isascii() or BULLET.match(paragraph.lines[0].text)
    ):
        return False
    if line.text[0].islower() and not is_ended:
        return True
    is_indented = line.left - before.left > 0.7 * line.size and not BULLET.match(before.text)
    is_outdented = before.left - line.left > 0.7 * line.size and len(paragraph.lines) > 1
    return not (has_room or is_outdented or (is_indented and is_ended))


def _unfinished(found: list[Paragraph], new: Paragraph, body_size: float) -> int | None:
    """Gives the place of the paragraph that the last column broke off, if this line goes on with it."""
    for place in range(len(found) - 1, max(len(found) - _ASIDES, 0) - 1, -1):
        paragraph, text = found[place], new.lines[0].text
        if _looks_alike(paragraph, new):
            last = paragraph.lines[-1].text
            is_open = not _ENDS_SENTENCE.search(last) and " … " not in last and not BULLET.match(text)
            is_prose = not (new.is_code or new.is_bold) and new.size < 1.15 * body_size
            is_full = len(paragraph.lines) > 1 and len(last) > 0.8 * len(paragraph.lines[-2].text)
            return place if is_prose and is_open and (text[0].islower() or is_full) else None
        if paragraph.size > 0.97 * new.size:
            break
    return None

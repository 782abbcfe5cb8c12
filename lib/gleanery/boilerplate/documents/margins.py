"""Takes running heads, running feet and page numbers off a PDF's pages."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gleanery.boilerplate.documents.columns import rows_of
from gleanery.page.mend import Line

_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_FOLIO = re.compile(
    rf"[-–—|\[( ]*(?:(?:page|seite|p[áa]gina|p\.) )?(?:\d{{1,4}}|{_ROMAN})"
    r"(?: ?(?:/|of|von|de|sur) ?\d+)?[-–—|\]) ]*",
    re.I,
)
_NUMBERS = re.compile(rf"\d+|\b{_ROMAN}\b|\W")
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
_GAP = 1.7
"""A margin's row stands this many times its size from the text."""


class _Edge(NamedTuple):
    page: int
    lines: list[Line]
    place: int
    wording: str
    offsets: frozenset[int]
    """How far the numbers at its ends are from the page's number."""
    is_folio: bool


def without_margins(pages: list[list[Line]], body_size: float) -> list[list[Line]]:
    """Leaves out the outer rows that are a page number, or that recur or count upwards in one place."""
    edges = [edge for number, lines in enumerate(pages) for edge in _edges(number, lines, body_size)]
    wordings = Counter((edge.place + near, edge.wording) for edge in edges for near in (-1, 0, 1))
    offsets = Counter(
        (edge.place + near, own) for edge in edges for own in edge.offsets for near in (-1, 0, 1)
    )
    enough = 2 if len(pages) < 6 else 3

    def recurs(edge: _Edge) -> bool:
        counts = [wordings[edge.place, edge.wording], *(offsets[edge.place, own] for own in edge.offsets)]
        return edge.is_folio or max(counts) >= enough

    # A head that names a short section does not recur, but it stands where the others do.
    at_place, running = Counter(edge.place for edge in edges), Counter(e.place for e in edges if recurs(e))
    gone = {
        id(line)
        for edge in edges
        if recurs(edge) or running[edge.place] >= max(3, 0.6 * at_place[edge.place])
        for line in edge.lines
    }
    return [[line for line in lines if id(line) not in gone] for lines in pages]


def _edges(page: int, lines: list[Line], body_size: float) -> Iterator[_Edge]:
    rows = rows_of(lines)
    for inwards in (rows[:4], rows[:-5:-1]) if len(rows) > 1 else ():
        gaps = [abs(row[0].baseline - inner[0].baseline) for row, inner in pairwise(inwards)]
        for depth, row in enumerate(inwards[: min(len(gaps), 2)]):
            text, size = " ".join(line.text for line in row), max(line.size for line in row)
            is_folio = depth == 0 and bool(_FOLIO.fullmatch(text))
            if size > 1.25 * body_size or max(gaps[depth:2]) < _GAP * min(size, body_size):
                break
            # A sentence of the text may recur with other numbers, and so may a heading.
            is_text = size > 0.97 * body_size and (
                (len(text) > 60 and text.endswith(".")) or size > 1.12 * body_size
            )
            if is_folio or not is_text:
                offsets = frozenset(int(number) - page for number in _OUTER_NUMBER.findall(text))
                yield _Edge(page, row, round(row[0].baseline / 3), _NUMBERS.sub("", text), offsets, is_folio)
            if gaps[depth] > 2.2 * _GAP * size and depth == 0 and not is_folio:
                break

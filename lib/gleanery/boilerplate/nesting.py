"""The lists, quotations and tables around the blocks that are written out."""

from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.page.blocks import HEADINGS, Document, Element

_DEEPEST = 12
_WIDEST_SPAN = 32
_MOST_BLOCKS_A_CELL = 4
_LONGEST_CELL = 1000
_SPANS = frozenset({"colspan", "rowspan"})
_CELLS = ("td", "th")


class Enclosure(NamedTuple):
    containers: tuple[Element, ...] = ()
    """List items and quotations, outermost first."""
    heading: int = 0
    cell: Element | None = None
    """The cell around the block, in a table of data. A table that lays a page out does not count."""


class Nesting:
    def __init__(self, document: Document, chosen: list[int]) -> None:
        self._document = document
        self._span = (chosen[0], chosen[-1]) if chosen else (0, 0)
        self._places: dict[Element | None, Enclosure] = {None: Enclosure()}
        self._holds_data: dict[Element, bool] = {}

    def place(self, element: Element) -> Enclosure:
        if element.tag == "p" and (known := self._places.get(element.parent)):
            return known
        unknown = []
        ancestor: Element | None = element
        while (place := self._places.get(ancestor)) is None and ancestor:
            unknown.append(ancestor)
            ancestor = ancestor.parent
        place = place or Enclosure()
        for inner in reversed(unknown):
            place = self._places[inner] = self._enter(place, inner)
        return place

    def _enter(self, place: Enclosure, element: Element) -> Enclosure:
        tag = element.tag
        if place.cell:
            return place
        if tag in HEADINGS:
            return Enclosure(place.containers, int(tag[1]))
        if tag in ("li", "blockquote") and len(place.containers) < _DEEPEST:
            holds_all = element.first <= self._span[0] < self._span[1] < element.end
            return (
                place if holds_all and tag == "li" else Enclosure((*place.containers, element), place.heading)
            )
        if tag in _CELLS and (table := table_of(element)):
            if table not in self._holds_data:
                self._holds_data[table] = holds_data(self._document, table)
            return Enclosure(place.containers, 0, element) if self._holds_data[table] else place
        return place


def holds_data(document: Document, table: Element) -> bool:
    """Tells a table of data from one that lays a page out."""
    blocks, elements = document.blocks, document.elements
    rows = cells = 0
    has_heads = is_crowded = False
    for index in range(table.index + 1, len(elements)):
        inner = elements[index]
        if inner.first >= table.end:
            break
        if inner.tag in ("table", "pre", "h1", "h2"):
            return False
        rows += inner.tag == "tr"
        if inner.tag in _CELLS:
            cells += 1
            is_long = len(blocks[inner.first].text) > _LONGEST_CELL
            is_crowded = is_crowded or is_long or inner.end - inner.first > _MOST_BLOCKS_A_CELL
            has_heads = has_heads or inner.tag == "th"
    return cells > rows > 1 - has_heads and (has_heads or not is_crowded)


def table_of(cell: Element) -> Element | None:
    ancestor = cell.parent
    for _ in range(3):
        if ancestor is None or ancestor.tag == "table":
            return ancestor
        ancestor = ancestor.parent
    return None


def find_columns(table: Element) -> dict[int, int]:
    """The column of each cell, by its node's `mem_id`. Empty cells and spans count."""
    columns: dict[int, int] = {}
    taken_until: dict[int, int] = {}
    for number, row in enumerate(table.node.css("tr")):
        column = 0
        for cell in row.iter():
            if cell.tag in _CELLS:
                while taken_until.get(column, 0) > number:
                    column += 1
                columns[cell.mem_id] = column
                if not cell.attributes.keys() & _SPANS:
                    column += 1
                    continue
                width = min(whole_number(cell, "colspan"), _WIDEST_SPAN) or 1
                height = whole_number(cell, "rowspan")
                if height > 1:
                    taken_until.update(
                        dict.fromkeys(range(column, min(column + width, _WIDEST_SPAN)), number + height)
                    )
                column += width
    return columns


def whole_number(node: LexborNode, attribute: str) -> int:
    """Reads an attribute as a number, which is 1 where it is missing or is no number."""
    value = (node.attrs.get(attribute) or "").strip()
    return int(value[:8]) if value.isdecimal() else 1

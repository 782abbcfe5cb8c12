"""Write the chosen blocks as plain text and as Markdown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter

from gleanery.boilerplate.images import Picture
from gleanery.boilerplate.inline import Inline, escape, escape_line_starts, fence_for
from gleanery.boilerplate.nesting import Enclosure, Nesting, find_columns, table_of, whole_number
from gleanery.boilerplate.reading.listings import language_of
from gleanery.page.blocks import Block, Document, Element

_MOST_EMPTY_CELLS = 8

_Item = int | Picture
"""A block's index, or an image that stands between blocks."""
_Placed = tuple[_Item, Enclosure]


def write(
    document: Document, base: str, title: str, chosen: list[int], pictures: Sequence[Picture] = ()
) -> tuple[str, str]:
    """Gives the text and the Markdown. The text has no title, and parts table cells by a tab."""
    texts: list[str] = []
    marked = [_heading(1, escape(title))] if title else []
    if chosen:
        writer = _Writer(document, base, chosen, pictures)
        for is_tight, text, markdown in writer.parts():
            gap = "\n" if is_tight else "\n\n"
            texts += gap, text
            marked += gap, markdown
    return "".join(texts[1:]), "".join(marked).lstrip("\n")


class _Writer:
    def __init__(self, document: Document, base: str, chosen: list[int], pictures: Sequence[Picture]) -> None:
        self._blocks = document.blocks
        self._items: list[_Item] = [*chosen, *(picture for picture in pictures if not picture.is_inline)]
        if pictures:
            self._items.sort(key=partial(_first_piece, self._blocks))
        inline = defaultdict[int, str](str)
        for picture in pictures:
            if picture.is_inline:
                inline[picture.piece] += picture.markdown
        self._inline = Inline(document, base, chosen[0], chosen[-1], inline)
        self._nesting = Nesting(document, chosen)
        self._open: tuple[Element, ...] = ()
        self._indents: dict[Element, str] = {}
        self._numbers: dict[Element, int] = {}

    def parts(self) -> Iterator[tuple[bool, str, str]]:
        """Each paragraph or table: whether it follows without an empty line, its text and its Markdown."""
        blocks, place_of = self._blocks, self._nesting.place
        placed = [
            (item, place_of((blocks[item] if isinstance(item, int) else item).element))
            for item in self._items
        ]
        for table, group in groupby(placed, lambda item: item[1].cell and table_of(item[1].cell)):
            if table:
                cells = list(group)
                text, markdown = self._table(table, cells)
                yield False, text, self._contained(markdown, cells[0][1].containers)[1]
                continue
            for item, place in group:
                markdown = self._paragraph(item, place) if isinstance(item, int) else item.markdown
                is_tight, markdown = self._contained(markdown, place.containers)
                yield is_tight, blocks[item].text if isinstance(item, int) else "", markdown

    def _paragraph(self, index: int, place: Enclosure) -> str:
        if (block := self._blocks[index]).preformatted:
            fence = fence_for(block.text, 3)
            return f"{fence}{language_of(block.element.node)}\n{block.text}\n{fence}".replace("\r", "\n")
        if place.heading:
            return _heading(place.heading, self._inline.write(index))
        return escape_line_starts(self._inline.write(index)).replace("\n", "  \n")

    def _contained(self, markdown: str, containers: tuple[Element, ...]) -> tuple[bool, str]:
        before, self._open = self._open, containers
        if not containers:
            return False, markdown
        shared = sum(old is new for old, new in zip(before, containers, strict=False))
        kept = "".join([self._indents[container] for container in containers[:shared]])
        markers = [self._marker(container) for container in containers[shared:]]
        indent = "".join([self._indents[container] for container in containers])
        markdown = kept + "".join(markers) + markdown.replace("\n", f"\n{indent}")
        if markers and containers[shared].tag == "li":
            is_sibling = shared < len(before) and before[shared].parent is containers[shared].parent
            # Only these may interrupt a paragraph.
            if is_sibling or (shared and markers[0] in ("- ", "1. ")):
                return True, markdown
        return (True, f"{kept.rstrip()}\n{markdown}") if ">" in kept else (False, markdown)

    def _marker(self, container: Element) -> str:
        marker, parent = "- ", container.parent
        if container.tag != "li":
            marker = "> "
        elif parent and parent.tag == "ol":
            marker = f"{self._number(container, parent)}. "
        self._indents[container] = marker if marker == "> " else " " * len(marker)
        return marker

    def _number(self, item: Element, ordered: Element) -> int:
        """Gives the number that a browser shows for the next item of a list."""
        said = ordered.node.attributes
        if "value" in item.node.attributes:
            number = whole_number(item.node, "value")
        elif ordered in self._numbers:
            number = max(self._numbers[ordered] + (-1 if "reversed" in said else 1), 0)
        elif "reversed" in said and "start" not in said:
            number = sum(child.tag == "li" for child in ordered.node.iter())
        else:
            number = whole_number(ordered.node, "start")
        self._numbers[ordered] = number
        return number

    def _table(self, table: Element, placed: list[_Placed]) -> tuple[str, str]:
        columns = find_columns(table)
        cells = [
            (cell.parent, columns.get(cell.node.mem_id, 0), [index for index, _ in inside])
            for cell, inside in groupby(placed, lambda item: item[1].cell)
            if cell
        ]
        rows = [{column: inside for _, column, inside in row} for _, row in groupby(cells, itemgetter(0))]
        used = sorted({column for row in rows for column in row})
        if len(used) * len(rows) > _MOST_EMPTY_CELLS * len(cells):
            grid = [list(row.values()) for row in rows]
        else:
            grid = [[row.get(column, []) for column in used] for row in rows]
        width = max(map(len, grid))
        grid[0] += [[]] * (width - len(grid[0]))
        texts = ["\t".join([self._cell_text(cell) for cell in row]).strip("\t") for row in grid]
        lines = ["| " + " | ".join([self._cell(cell) for cell in row]) + " |" for row in grid]
        lines.insert(1, "|" + " --- |" * width)
        return "\n".join(texts), "\n".join(lines)

    def _cell_text(self, cell: list[_Item]) -> str:
        return " ".join([self._blocks[item].text for item in cell if isinstance(item, int)]).replace(
            "\n", " "
        )

    def _cell(self, cell: list[_Item]) -> str:
        parts = [self._inline.write(item) if isinstance(item, int) else item.markdown for item in cell]
        return " ".join(parts).replace("\n", " ").replace("|", "\\|")


def _heading(level: int, words: str) -> str:
    words = words.replace("\n", " ")
    return "#" * level + " " + (words[:-1] + "\\#" if words.endswith("#") else words)


def _first_piece(blocks: list[Block], item: int | Picture) -> tuple[int, bool]:
    return (blocks[item].first_piece, True) if isinstance(item, int) else (item.piece, False)

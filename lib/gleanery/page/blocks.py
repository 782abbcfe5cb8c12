"""The one pass that cuts a page into blocks of text. Each text node comes out at most once, in order."""

import re
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.page import Page
from gleanery.page.parse import MAX_DEPTH, parse, too_deep

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BREAK = "\0"
"""Stands for `<br>` among a document's pieces. The parser lets no NUL into text."""

# The first two are block edges.
_BLOCK, _PRE, _INLINE, _LINK, _STYLE, _BR, _SKIP, _LINE, _IMAGE = range(9)
_TAGS = {
    _BLOCK: "address article aside blockquote button caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main marquee menu nav "
    "noscript ol p search section summary table tbody td tfoot th thead tr ul",
    _PRE: "pre listing plaintext xmp",
    _LINK: "a",
    _STYLE: "b strong i em code kbd samp tt del s strike sup sub math",
    _BR: "br",
    _IMAGE: "img",
    _SKIP: "annotation-xml audio canvas datalist embed iframe input link meta noembed noframes "
    "rp rt script select style svg template textarea title video",
}
_TEXT_ID, _COMMENT_ID = 2, 4
_MAYBE_HIDDEN = "[hidden],[style*=none i],[style*=hidden i]"
_HIDING = re.compile(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)


_MENU_NAME = re.compile("menu|nav", re.I)
_FEWEST_MENU_LINKS = 5
_LONGEST_MENU_LINK = 32


def _by_tag_id() -> tuple[dict[int, int], dict[int, str]]:
    tree = LexborHTMLParser("")
    ids = {tag: tree.create_node(tag).tag_id for tags in _TAGS.values() for tag in tags.split()}
    kinds = {ids[tag]: kind for kind, tags in _TAGS.items() for tag in tags.split()}
    return kinds | {_COMMENT_ID: _SKIP}, {tag_id: tag for tag, tag_id in ids.items()}


_KINDS, _NAMES = _by_tag_id()
BLOCK_TAGS = frozenset(f"{_TAGS[_BLOCK]} {_TAGS[_PRE]} body html".split())


@dataclass(slots=True, eq=False)
class Element:
    """A block-level element that holds text: `Document.blocks[first:end]`. The body has no parent."""

    node: LexborNode
    parent: "Element | None"
    index: int
    first: int
    hidden: bool
    tag: str
    end: int = 0


@dataclass(slots=True, eq=False)
class Block:
    """A run of text between two block edges. White space is folded unless it is `preformatted`."""

    element: Element
    first_node: LexborNode
    inline: LexborNode | None
    """The innermost inline element around its first text."""
    first_piece: int
    preformatted: bool
    link_length: int = 0
    text: str = ""

    @property
    def tag(self) -> str:
        return self.element.tag

    @property
    def hidden(self) -> bool:
        return self.element.hidden


@dataclass(slots=True)
class InlineSpan:
    """A link or an inline style around `Document.pieces[first:end]`."""

    node: LexborNode
    first: int
    end: int


@dataclass(slots=True)
class Image:
    """An `<img>` that stands before `Document.pieces[piece]`."""

    node: LexborNode
    piece: int
    element: Element
    follows_text: bool
    """Whether it stands in a block, after some of its text."""


@dataclass(frozen=True)
class Document:
    tree: LexborHTMLParser
    blocks: list[Block]
    elements: list[Element]
    pieces: list[str]
    anchors: list[InlineSpan]
    styles: list[InlineSpan]
    images: list[Image]

    @cached_property
    def title(self) -> str:
        """The text of `<title>`, as the page has it."""
        node = self.tree.css_first("title")
        in_drawing = node is not None and node.parent is not None and node.parent.tag == "svg"
        return "" if node is None or in_drawing else " ".join(node.text().split())

    @property
    def headings(self) -> list[str]:
        return [block.text for block in self.blocks if block.tag in HEADINGS and not block.hidden]

    @property
    def text(self) -> str:
        """All that a reader sees, boilerplate too, a block to a line."""
        return "\n".join([block.text for block in self.blocks if not block.element.hidden])

    def piece_range(self, index: int) -> tuple[int, int]:
        end = self.blocks[index + 1].first_piece if index + 1 < len(self.blocks) else len(self.pieces)
        return self.blocks[index].first_piece, end


def read_document(page: Page, *, whole_menus: bool = False) -> Document:
    """Parse a page and cut it into blocks. Raises `Rejected` over the limits of `parse`.

    With `whole_menus`, a navigation list is one block and has no anchors, which spares a third of the work.
    """
    return cut(parse(page), whole_menus=whole_menus)


def cut(
    tree: LexborHTMLParser,
    *,
    whole_menus: bool = False,
    hidden: Set[int] | None = None,
    apart: Set[int] = frozenset(),
) -> Document:
    """Cuts a tree into blocks. The sets hold `mem_id`s; elements `apart` are blocks whatever their tag."""
    document = Document(tree, [], [], [], [], [], [])
    body = tree.body or tree.root
    if body is not None:
        if hidden is None:
            hidden = {node.mem_id for node in body.css(_MAYBE_HIDDEN) if is_hidden(node.attributes)}
        _walk(body, document, whole_menus, hidden, apart)
    pieces, end = document.pieces, len(document.pieces)
    for block in reversed(document.blocks):
        first = block.first_piece
        raw = pieces[first] if first + 1 == end else "".join(pieces[first:end])
        block.text, end = trim_code(raw) if block.preformatted else fold(raw), first
    return document


def fold(raw: str) -> str:
    """Make each run of white space one space, and each `BREAK` a line end."""
    if (text := raw.strip()).isprintable() and "  " not in text:
        return text
    if BREAK not in raw:
        return " ".join(raw.split())
    return "\n".join(filter(None, [" ".join(line.split()) for line in raw.split(BREAK)]))


def trim_code(raw: str) -> str:
    indented = len(raw) - len(raw.lstrip())
    return raw[raw.rfind("\n", 0, indented) + 1 :].rstrip()


def is_hidden(attributes: dict[str, str | None]) -> bool:
    """Tells whether an element's own attributes hide it."""
    hides = attributes.get("hidden", "until-found") != "until-found"
    return hides or bool(_HIDING.search(attributes.get("style") or ""))


def _menu_text(element: Element) -> str:
    """All the text of a list that is marked as navigation and holds only short links; else nothing."""
    node, around, is_marked = element.node, element.parent, False
    for _ in range(8):
        if around is None or around.tag in ("main", "article"):
            break
        is_marked = is_marked or around.tag in ("nav", "footer")
        around = around.parent
    if not is_marked and not _MENU_NAME.search(f"{node.id} {node.attrs.get('class')}"):
        return ""
    inner = node.css("a, h1, script, style, pre")
    if (links := len(inner)) < _FEWEST_MENU_LINKS or {part.tag for part in inner} != {"a"}:
        return ""
    text = " ".join(node.text(separator=" ").split())
    return text if len(text) < _LONGEST_MENU_LINK * links else ""


def _walk(body: LexborNode, document: Document, whole_menus: bool, hidden: Set[int], apart: Set[int]) -> None:
    """Fills the document in one loop: it is a harvest's hottest code, and pages nest too deep to recurse."""
    blocks, elements, pieces = document.blocks, document.elements, document.pieces
    kind_of = _KINDS.get
    element = Element(body, None, 0, 0, False, body.tag or "")
    elements.append(element)
    block: Block | None = None  # None between a block edge and the next text
    stack: list[tuple[LexborNode, int, int]] = []
    in_link = in_pre = 0
    outer_list: Element | None = None  # Only the outermost is tried as a menu, or cost would be quadratic.
    indent = ""
    last_break = -1
    node = body.first_child
    while True:
        if node is None:
            if not stack:
                break
            node, kind, first = stack.pop()
            if kind <= _PRE:
                block = None
                if kind == _PRE:
                    in_pre, indent = 0, ""
                element.end = len(blocks)
                if element.end == element.first:
                    elements.pop()
                if element is outer_list:
                    outer_list = None
                element = element.parent or element
            elif kind == _LINK:
                in_link -= 1
                document.anchors.append(InlineSpan(node, first, len(pieces)))
            elif kind == _STYLE:
                document.styles.append(InlineSpan(node, first, len(pieces)))
            elif kind == _LINE and block is not None and not pieces[-1].endswith("\n"):
                pieces.append("\n")
        elif (tag_id := node.tag_id) == _TEXT_ID:
            text = node.text_content or ""
            if block is not None:
                pieces.append(text)
                if in_link:
                    block.link_length += len(text.strip())
            elif text and not text.isspace():
                inline = stack[-1][0] if stack and stack[-1][1] > _PRE else None
                block = Block(element, node, inline, len(pieces), in_pre > 0, in_link and len(text.strip()))
                blocks.append(block)
                pieces.append(indent + text)
            elif in_pre:
                indent += text
        elif (kind := kind_of(tag_id, _INLINE)) == _BR:
            if block is None:
                indent = ""
            elif in_pre:
                pieces.append("\n")
            elif last_break > block.first_piece and not "".join(pieces[last_break + 1 :]).strip():
                block = None
            else:
                last_break = len(pieces)
                pieces.append(BREAK)
        elif kind == _IMAGE:
            document.images.append(Image(node, len(pieces), element, block is not None))
        elif kind != _SKIP:
            child = node.first_child
            if child is None and kind != _LINK and not in_pre:
                if kind <= _PRE:
                    block = None
                node = node.next
                continue
            hides = node.mem_id in hidden
            if hides and (in_pre or (block is not None and kind > _PRE)):
                # Hidden words in a sentence must not cut it in two.
                document.anchors.extend(InlineSpan(link, len(pieces), len(pieces)) for link in node.css("a"))
                node = node.next
                continue
            if hides and kind == _LINK:
                document.anchors.append(InlineSpan(node, len(pieces), len(pieces)))
            if kind <= _PRE or hides or (apart and node.mem_id in apart):
                if in_pre:
                    kind = _LINE
                else:
                    block = None
                    kind, in_pre = (_PRE, 1) if kind == _PRE else (_BLOCK, 0)
                    tag = _NAMES.get(tag_id) or node.tag or ""
                    element = Element(node, element, len(elements), len(blocks), hides or element.hidden, tag)
                    elements.append(element)
                    if whole_menus and tag == "ul" and outer_list is None:
                        outer_list = element
                        if text := _menu_text(element):
                            blocks.append(Block(element, node, None, len(pieces), False, len(text)))
                            pieces.append(text)
                            child = None
            elif kind == _LINK:
                in_link += 1
            stack.append((node, kind, len(pieces)))
            if len(stack) > MAX_DEPTH:
                raise too_deep()
            node = child
            continue
        node = node.next
    element.end = len(blocks)

"""The headings above each block, and the fragment of a link that leads there."""

from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from gleanery.page.blocks import HEADINGS, Block, Element

Section = tuple[str, ...]
_LONGEST_HEADING = 300
_LONGEST_ANCHOR = 500
_NEAR = 4


def place_blocks(
    blocks: list[Block], chosen: list[int], body: list[bool], headline: int | None
) -> Iterator[tuple[Section, str | None]]:
    """Yields the section and the anchor of each chosen block. Only headings of the body open sections."""
    levels, section, anchor = list[int](), Section(), None
    terms: list[tuple[int, str | None]] = []
    for index in chosen:
        element = blocks[index].element
        while terms and terms[-1][0] <= index:
            terms.pop()
        heading = element if element.tag in HEADINGS else element.parent
        if index == headline or (
            body[index] and heading and heading.tag in HEADINGS and heading.first == index
        ):
            level = int(heading.tag[1]) if heading and index != headline else 0
            depth = sum(above < level for above in levels)
            levels = [*levels[:depth], level]
            section = (*section[:depth], " ".join(blocks[index].text[:_LONGEST_HEADING].split()))
            anchor, terms = _anchor_of(heading if heading and heading.tag in HEADINGS else element), []
        elif element.tag == "dt" and body[index] and element.parent:
            if terms and terms[-1][0] == element.parent.end:
                terms.pop()
            if own := _own_anchor(element.node):
                terms.append((element.parent.end, own))
        yield section, terms[-1][1] if terms else anchor


def _anchor_of(heading: Element) -> str | None:
    """Looks in the heading, then just before it, then at the elements that start with it."""
    element: Element | None = heading
    if own := _own_anchor(heading.node):
        return own
    for _ in range(_NEAR + 2):
        if element is None or element.parent is None or element.first != heading.first:
            break
        parent = element.parent
        if parent.tag == "section" and parent.first == heading.first and (name := _name(parent.node)):
            return name
        if name := _name(element.node) or _target_before(element.node):
            return name
        element = parent
    return None


def _own_anchor(node: LexborNode) -> str | None:
    inner = node.css("[id], a[name], a[href^='#']")
    links = (
        unquote(href[1:])
        for part in inner
        if (href := part.attributes.get("href") or "")[:1] == "#" and not part.first_child
    )
    return next(filter(None, [*map(_name, inner), *links]), None)


def _target_before(node: LexborNode) -> str | None:
    before = node.prev
    for _ in range(_NEAR):
        if (
            before is None
            or before.tag not in ("-text", "-comment", "a", "span")
            or (before.text() or "").strip()
        ):
            break
        if before.is_element_node and (name := _name(before)):
            return name
        before = before.prev
    return None


def _name(node: LexborNode) -> str | None:
    attributes = node.attributes
    name = attributes.get("id") or (attributes.get("name") if node.tag == "a" else None)
    return name if name and len(name) <= _LONGEST_ANCHOR else None

"""A document's links, each with its place in a block."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from gleanery.page.blocks import BREAK, Document, fold


class Anchor(NamedTuple):
    """An `<a href>`. `Document.blocks[block].text[start:end]` is what that block holds of its text.

    A link without text (an image, say) has `start == end`, the image's `alt` as its text, and the block
    before it, or else the first. Only on a page without any text is `block` None.
    """

    href: str
    rel: str
    text: str
    block: int | None
    start: int
    end: int


def find_anchors(document: Document) -> list[Anchor]:
    """Finds all links in the page's order, hidden ones too. `href` is as written, `rel` in lower case."""
    blocks, pieces = document.blocks, document.pieces
    firsts = [block.first_piece for block in blocks]
    links = []
    at, offsets = -1, [0]
    for mark in sorted(document.anchors, key=lambda mark: mark.first):
        node, first, end = mark.node, mark.first, mark.end
        attributes = node.attributes
        if "href" not in attributes:
            continue
        href, rel = attributes["href"] or "", (attributes.get("rel") or "").lower()
        text = fold("".join(pieces[first:end]))
        if not text:
            image = node.css_first("img[alt]")
            label = (
                (image and image.attributes["alt"]) or attributes.get("aria-label") or attributes.get("title")
            )
            first -= 1
        if not blocks:
            links.append(Anchor(href, rel, fold(label or ""), None, 0, 0))
            continue
        index = max(bisect_right(firsts, first) - 1, 0)
        if index != at:
            at, offsets = index, _offsets(document, index)
        base = firsts[index]
        if text:
            start, stop = offsets[first - base], offsets[min(end - base, len(offsets) - 1)]
            own = blocks[index].text[start:stop]
            start += len(own) - len(own.lstrip())
            text = _spanning(document, firsts, index, first, end) if end - base >= len(offsets) else text
            links.append(Anchor(href, rel, text.replace("\n", " "), index, start, start + len(own.strip())))
        else:
            place = offsets[first + 1 - base]
            links.append(Anchor(href, rel, fold(label or ""), index, place, place))
    return links


def _spanning(document: Document, firsts: list[int], index: int, first: int, end: int) -> str:
    """The text of a link around several blocks, whose edges separate words."""
    edges = [first, *firsts[index + 1 : bisect_right(firsts, end - 1)], end]
    return fold(" ".join("".join(document.pieces[a:b]) for a, b in pairwise(edges)))


def _offsets(document: Document, index: int) -> list[int]:
    """Where in a block's text each of its pieces starts, and where the last ends."""
    text = document.blocks[index].text
    first, end = document.piece_range(index)
    if end - first == 1:
        return [0, len(text)]
    offsets = [0]
    for piece in document.pieces[first:end]:
        place = offsets[-1]
        if piece != BREAK:
            for word in piece.split():
                place = text.find(word, place) + len(word)
        offsets.append(place)
    return offsets

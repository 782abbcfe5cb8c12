"""A page's tree, as a browser builds it, within limits that keep time and memory linear."""

import re
from collections.abc import Iterator

import numpy as np
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from gleanery.errors import Rejected
from gleanery.page import Page
from gleanery.page.decode import is_utf8
from gleanery.page.shared import SharedPage

MAX_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 2048
MAX_ATTRIBUTES = 4096

# Below these counts a page cannot keep the parser busy for long.
_FEW_TAGS = 8192
_FEW_UNCLOSED = 1024
_FEW_BYTES = 200_000
_WINDOW = re.compile(r"(?:[^<]*+<){1,1024}+[^<>]*+>?")
_TEMPLATE = re.compile(r"<(/?)template\b", re.I)
_MAX_ELEMENTS_IN_WINDOW = 32 * 1024
_ATTRIBUTE = r"""[\s/]*+[^\s/<>][^\s/<>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+"""
_LONG_TAG = re.compile(
    rf"<[a-zA-Z](?=[^>]{{{MAX_ATTRIBUTES}}})[^\s/<>]*+(?:{_ATTRIBUTE}){{{MAX_ATTRIBUTES + 1}}}+".encode()
)


def shared_tree(page: Page) -> LexborHTMLParser:
    """As `parse`, for a caller that leaves the tree unchanged, so that the next stage can use it too."""
    return page.tree if isinstance(page, SharedPage) else parse(page)


def parse(page: Page) -> LexborHTMLParser:
    """The tree of an HTML page, which the caller may change.

    Raises `Rejected`: `too_large`, `too_deep` or `too_many_attributes`.
    """
    if isinstance(page, SharedPage) and "tree" in vars(page):
        taken: LexborHTMLParser = vars(page).pop("tree")
        return taken
    if len(page.body) > MAX_BYTES:
        raise Rejected("too_large", f"{len(page.body):,} bytes of HTML; the limit is {MAX_BYTES:,}")
    markup = as_utf8(page)
    if len(markup) > _FEW_BYTES and _LONG_TAG.search(markup):
        raise Rejected("too_many_attributes", f"a tag has more than {MAX_ATTRIBUTES:,} attributes")
    letters = np.frombuffer(markup, np.uint8)
    after_brackets = letters[1:][letters[:-1] == ord("<")]
    tags = len(after_brackets)
    if tags > _FEW_TAGS or tags - 2 * np.count_nonzero(after_brackets == ord("/")) > _FEW_UNCLOSED:
        _rehearse(page.text)
    return _tree(markup)


def as_utf8(page: Page) -> bytes:
    """Gives the page as UTF-8, which is most often its very body."""
    return page.body if is_utf8(page.body) else page.text.encode("utf-8", "replace")


def too_deep() -> Rejected:
    return Rejected("too_deep", f"elements nest more than {MAX_DEPTH:,} deep")


def _tree(markup: str | bytes) -> LexborHTMLParser:
    return LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)


def _rehearse(markup: str) -> None:
    """Parse a window at a time, each inside the elements that the last one left open.

    The standard's algorithm is quadratic in depth and cannot be interrupted, and only a parser knows
    which tags close by themselves.
    """
    still_open, place = "", 0
    # What is inside a template cannot be searched, and an object nests in the same way.
    markup = _TEMPLATE.sub(r"<\1object", markup)
    while window := _WINDOW.match(markup, place):
        tree = _tree(f"<!doctype html>{still_open}{window[0]}<template>")
        path = _open_elements(tree)
        if len(path) > MAX_DEPTH:
            raise too_deep()
        if len(path) > 32 and len(tree.css("*")) > _MAX_ELEMENTS_IN_WINDOW:
            raise Rejected("too_deep", "scores of unclosed formatting tags reopen in every paragraph")
        # The parser reopens at most three formatting elements that are alike, attributes included.
        still_open = "".join(
            f"<{node.tag} n={depth}>" if node.attributes else f"<{node.tag}>"
            for depth, node in enumerate(path)
        )
        place = window.end()


def _open_elements(tree: LexborHTMLParser) -> list[LexborNode]:
    """Gives the elements around the closing template, which may stand anywhere but in raw text."""
    if (end := tree.css_first("template")) is None:
        return list(_last_path(tree))
    path, node = [], end.parent
    while node is not None and node.is_element_node:
        path.append(node)
        node = node.parent
    return path[::-1]


def _last_path(tree: LexborHTMLParser) -> Iterator[LexborNode]:
    node = tree.root
    while node is not None and node.is_element_node:
        yield node
        node = node.last_child

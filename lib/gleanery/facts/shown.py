"""What a page shows: its pieces of text in order, and what the elements around each say of it."""

import re
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.facts.cues import cues_of_names
from gleanery.page.tags import BLOCKS, clean

_UNSHOWN = frozenset(("script", "style", "noscript", "template", "textarea", "title", "iframe"))
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_CUES_OF_TAGS = {
    "del": "struck", "s": "struck", "strike": "struck", "a": "link", "button": "button", "option": "option",
    "nav": "frame", "footer": "frame", "aside": "frame", "dialog": "dialog", "h1": "h1", "h2": "heading",
    "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading", "b": "bold", "strong": "bold",
    "li": "li", "td": "cell", "ins": "current", "small": "small",
}  # fmt: skip


class Element:
    """An element with text. `cues` tells how many levels above it the nearest element with each cue is."""

    __slots__ = ("block", "classes", "cues", "depth", "node", "parent", "tag")

    def __init__(self, node: LexborNode, parent: "Element | None") -> None:
        self.node, self.parent, self.tag = node, parent, node.tag or ""
        self.depth: int = parent.depth + 1 if parent else 0
        self.block: Element = parent.block if parent and self.tag not in BLOCKS else self
        said = node.attributes
        self.classes = said.get("class") or ""
        # A page's own classes tell of the whole, and not of its parts.
        own = _cues(self.tag, self.classes, said) if self.depth > 2 else ()
        inherited = parent.cues if parent else {}
        self.cues: dict[str, int] = inherited | dict.fromkeys(own, self.depth) if own else inherited

    def has(self, cue: str, levels: int = 10_000) -> bool:
        """Tells whether it has a cue, itself or at most so many levels above it."""
        return cue in self.cues and self.depth - self.cues[cue] <= levels

    def common(self, other: "Element") -> "Element":
        """Gives the innermost element that holds both."""
        one = self
        while one is not other and one.parent and other.parent:
            one, other = (one.parent, other) if one.depth >= other.depth else (one, other.parent)
        return one if one.depth <= other.depth else other


class Line(NamedTuple):
    text: str
    element: Element
    """That of its first piece."""


class Shown:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self.texts: list[str] = []
        """Each run of text between two tags. A button's label counts as one."""
        self.headings: list[tuple[int, LexborNode]] = []
        """Each `<h1>` and `<h2>`, with the place of its first piece."""
        self._nodes: list[LexborNode] = []
        self._elements: dict[int, Element] = {}
        self._spaced: set[int] = set()
        self._broken: set[int] = set()
        for node in tree.body.traverse(include_text=True) if tree.body else ():
            tag = node.tag
            if tag == "-text":
                raw = node.text_content or ""
                if raw[:1].isspace():
                    self._spaced.add(len(self.texts))
                if not raw.isspace() and (parent := node.parent) and parent.tag not in _UNSHOWN:
                    self._add(raw, parent)
            elif tag in ("h1", "h2"):
                self.headings.append((len(self.texts), node))
            elif tag == "br":
                self._broken.add(len(self.texts))
            elif tag == "input" and node.attrs.get("type") in ("submit", "button", "image"):
                self._add(node.attrs.get("value") or node.attrs.get("alt") or "", node)

    def _add(self, raw: str, parent: LexborNode) -> None:
        if text := clean(raw):
            self.texts.append(text)
            self._nodes.append(parent)
            if raw[-1].isspace():
                self._spaced.add(len(self.texts))

    def element(self, at: int) -> Element:
        """Gives the element that holds a piece. Few are asked for, so each is read only then."""
        known, path = self._elements, []
        node: LexborNode | None = self._nodes[at]
        while node is not None and node.mem_id not in known:
            path.append(node)
            node = node.parent
        element = None if node is None else known[node.mem_id]
        for node in reversed(path):
            element = known[node.mem_id] = Element(node, element)
        assert element is not None
        return element

    def touches(self, at: int) -> bool:
        """Tells whether no white space stands before a piece."""
        return at not in self._spaced and at not in self._broken

    def joined(self, start: int, stop: int) -> str:
        """Gives the text of a run of pieces."""
        return "".join(" " * (not self.touches(at)) + self.texts[at] for at in range(start, stop)).strip()

    @cached_property
    def lines(self) -> list[Line]:
        """The text of each block, cut at its line breaks."""
        lines = []
        for _, places in groupby(range(len(self.texts)), lambda at: self.element(at).block):
            first, *others = places
            starts = [first, *(at for at in others if at in self._broken)]
            for start, stop in zip(starts, [*starts[1:], first + len(others) + 1], strict=True):
                lines.append(Line(self.joined(start, stop), self.element(start)))
        return lines


def _cues(tag: str, classes: str, said: dict[str, str | None]) -> tuple[str, ...]:
    names = (said.get(name) for name in ("id", "data-testid", "data-test", "data-qa") if name in said)
    cues = _cues_of_names(tag, " ".join([classes, *filter(None, names)])[:400])
    if style := said.get("style"):
        cues += ("hidden",) * bool(_HIDING.search(style)) + ("struck",) * ("line-through" in style)
    return cues + ("hidden",) * ("hidden" in said) + ("disabled",) * ("disabled" in said)


@lru_cache(8192)
def _cues_of_names(tag: str, names: str) -> tuple[str, ...]:
    return (*cues_of_names(names), *([_CUES_OF_TAGS[tag]] if tag in _CUES_OF_TAGS else ()))

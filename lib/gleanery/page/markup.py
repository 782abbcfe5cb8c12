"""HTML as a list of tags and the texts between them, cut once a page for all fields.

A browser's parser keeps no offsets, and a value must say where it stands. So this builds a
light tree of its own over the source: lists of numbers, in one pass.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count, repeat
from operator import add, contains
from typing import Any, Generic, TypeVar
from weakref import proxy

from gleanery.page.tags import BLOCKS, BREAKING, TAG, clean, decode_entities

# A script, style or comment: it shows nothing.
SILENT = "!"
# How far up or along the tags anything is looked for. This keeps all work linear.
REACH = 48
MAX_VALUE_TAGS = 400
_STEPS = range(REACH)

_VOID = frozenset(
    (SILENT, *"area base br col embed hr img input link meta param source track wbr".split())  # noqa: SIM905
)
_CELLS = frozenset(("td", "th", "table", "caption"))
_LISTS = _CELLS | {"ul", "ol", "dl", "menu"}
# For a start tag: the open elements that it ends, and those beyond which it does not look.
_IMPLIED: dict[str, tuple[frozenset[str], frozenset[str]]] = {
    name: (frozenset(ended.split()), frozenset(fence))
    for names, ended, fence in (
        ("li", "li", _LISTS),
        ("dt dd", "dt dd", _LISTS),
        ("td th", "td th", ("table", "tr")),
        ("tr", "tr td th", ("table", "tbody", "thead", "tfoot")),
        ("tbody thead tfoot", "tbody thead tfoot tr td th", ("table",)),
        ("option", "option", ("select", "datalist")),
        ("p div ul ol dl pre blockquote h1 h2 h3 h4 h5 h6", "p", BLOCKS - {"p"}),
        ("body", "head", ("html",)),
    )
    for name in names.split()
}
_SPECIAL = "?"
_TABLE_PARTS = frozenset(("table", "tbody", "thead", "tfoot", "tr", "td", "th", "body", "html"))
_ATTRIBUTE = re.compile(r"""([^\s=/>"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|["']?([^\s>]*+)))?""")
_TAG_NAME = re.compile(r"<[^\s/>]*")

Key = TypeVar("Key")
Made = TypeVar("Made")


class Memo(dict[Key, Made], Generic[Key, Made]):
    """A dictionary that makes what it lacks."""

    def __init__(self, make: Callable[[Key], Made]) -> None:
        self._make = make

    def __missing__(self, key: Key) -> Made:
        self[key] = made = self._make(key)
        return made


class Markup:
    """A page's tags, counted from 1. `texts[n]` follows `tags[n]`, and an element is its start tag."""

    def __init__(self, source: str) -> None:
        parts: list[Any] = TAG.split(source)
        self.source = source
        self.texts: list[str] = parts[0::3]
        self.tags: list[str] = ["", *parts[1::3]]
        self.names: list[str] = ["", *map(Memo[Any, str](_lower).__getitem__, parts[2::3])]
        self._marked = [(0, 0)]
        self.cache: dict[object, Any] = {}
        # For what the cache holds, so that a page is freed at once and not by the cycle collector.
        self.weak: Markup = proxy(self)

    @cached_property
    def starts(self) -> list[int]:
        """The offset of each tag, and last the source's length."""
        return list(accumulate(map(add, map(len, self.tags), map(len, self.texts)), initial=0))

    def holder(self, node: int) -> int:
        """The element that holds the text after a tag."""
        return node if self.ends[node] > node else self.parents[node]

    @cached_property
    def parents(self) -> list[int]:
        return self._tree[0]

    @cached_property
    def ends(self) -> list[int]:
        """For each element, the tag at which it ends."""
        return self._tree[1]

    @cached_property
    def _tree(self) -> tuple[list[int], list[int]]:
        names, size = self.names, len(self.names)
        nodes = list(range(size))
        parents, ends = [0] * size, nodes.copy()
        top = 0
        for index, opened in zip(nodes[1:], map(Memo(_closed_by).__getitem__, names[1:]), strict=True):
            if opened is None:
                parents[index] = top
                top = index
            elif opened is _SPECIAL:
                if (name := names[index]) in _IMPLIED:
                    ended, fence = _IMPLIED[name]
                    if names[top] not in fence:
                        top = self._close(top, index, ended, fence, parents, ends)
                elif name == "a":
                    if names[top] == "a":
                        ends[top], top = index, parents[top]
                elif name in _VOID or self.tags[index].endswith("/>"):
                    parents[index] = top
                    continue
                parents[index] = top
                top = index
            elif opened == names[top]:
                ends[top] = index
                parents[index] = top = parents[top]
            else:
                fence = frozenset() if opened in _TABLE_PARTS else _CELLS if opened in BLOCKS else BLOCKS
                top = self._close(top, index, frozenset((opened,)), fence, parents, ends, outermost=False)
                parents[index] = top
        while top:
            ends[top], top = size, parents[top]
        ends[0] = size
        return parents, ends

    def _close(
        self,
        top: int,
        index: int,
        ended: frozenset[str],
        fence: frozenset[str],
        parents: list[int],
        ends: list[int],
        outermost: bool = True,
    ) -> int:
        """End the open element that is one of `ended`, with all inside it; return what is then open."""
        found, element, names = 0, top, self.names
        for _ in _STEPS:
            name = names[element]
            if name in ended:
                found = element
                if not outermost:
                    break
            elif not element or name in fence or name == "table":
                break
            element = parents[element]
        while found and top >= found:
            ends[top], top = index, parents[top]
        return top

    def named(self, name: str) -> list[int]:
        """The tags of that name."""
        if (key := ("named", name)) not in self.cache:
            self.cache[key] = nodes = []
            node, find = 0, self.names.index
            with suppress(ValueError):
                while True:
                    nodes.append(node := find(name, node + 1))
        found: list[int] = self.cache[key]
        return found

    def start(self, node: int) -> int:
        """Gives `starts[node]`, without working out the offsets of all tags on a page with few values."""
        if "starts" in self.__dict__ or len(self._marked) > 64:
            return self.starts[node]
        place = bisect_right(self._marked, (node, len(self.source) + 1))
        before, offset = self._marked[place - 1]
        offset += len("".join(self.tags[before:node])) + len("".join(self.texts[before:node]))
        self._marked.insert(place, (node, offset))
        return offset

    def holding(self, text: str) -> list[int]:
        """The tags in whose source a text stands, and perhaps some that it only follows."""
        if len(text) < 4 or "starts" not in self.__dict__:
            return list(compress(count(), map(contains, self.tags, repeat(text))))
        found, starts, at = [], self.starts, self.source.find(text)
        while at >= 0:
            found.append(node := bisect_right(starts, at) - 1)
            at = self.source.find(text, starts[node + 1])
        return found

    def text(self, first: int, stop: int, spaced: bool = False) -> str:
        """What shows between the tags `first` and `stop`."""
        if stop == first + 1:
            text = self.texts[first]
        elif spaced:
            text = " ".join(self.texts[first:stop])
        elif BREAKING.isdisjoint(names := self.names[first + 1 : stop]):
            text = "".join(self.texts[first:stop])
        else:
            after = zip(names, self.texts[first + 1 : stop], strict=True)
            text = self.texts[first] + "".join([" " + t if name in BREAKING else t for name, t in after])
        return " ".join((decode_entities(text) if "&" in text else text).split())

    def shown(self, index: int) -> str:
        """Gives the text after a tag, with entities decoded and white space folded."""
        text = self.texts[index]
        return "" if not text or text.isspace() else clean(decode_entities(text))

    def path(self, element: int, depth: int = 12) -> str:
        steps: list[str] = []
        while element and len(steps) < depth:
            steps.append(self.names[element])
            element = self.parents[element]
        return "/".join(reversed(steps))

    def ancestors(self, element: int, most: int = REACH) -> list[int]:
        """The element and those around it, nearest first."""
        found: list[int] = []
        while element and len(found) < most:
            found.append(element)
            element = self.parents[element]
        return found


def attributes(tag: str) -> dict[str, tuple[str, int]]:
    """Each attribute's undecoded value, and its offset in the tag."""
    return _attributes(tag) if len(tag) > 2000 else _remembered_attributes(tag)


def attribute(tag: str, name: str) -> str:
    return clean(decode_entities(attributes(tag).get(name, ("", 0))[0], in_attribute=True))


def _attributes(tag: str) -> dict[str, tuple[str, int]]:
    found: dict[str, tuple[str, int]] = {}
    name = _TAG_NAME.match(tag)
    for pair in _ATTRIBUTE.finditer(tag, name.end() if name else 0):
        group = pair.lastindex or 1
        found.setdefault(pair[1].lower(), (pair[group], pair.start(group)) if group > 1 else ("", 0))
    return found


_remembered_attributes = lru_cache(16384)(_attributes)


def _closed_by(name: str) -> str | None:
    """Gives the name that an end tag closes. A start tag has None, or `_SPECIAL` if it may do more."""
    if name[0] == "/":
        return name[1:]
    return _SPECIAL if name in _VOID or name in _IMPLIED or name in ("a", "svg", "path", "use") else None


def _lower(name: str | None) -> str:
    return name.lower() if name else SILENT

"""Finds values by a path in a JSON document or in a page's embedded state, each with its offsets."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from gleanery.errors import Rejected
from gleanery.page.json_text import DECODER, JsonText, NotJson, read_json
from gleanery.page.tags import clean, clean_markup
from gleanery.pds.json_path import Every, Path, Step
from gleanery.pds.text import Value

# Some servers put a guard against inclusion as a script before their JSON.
_GUARD = r"\s*+(?:(?:\)\]\}',?|while ?\(1\);|for ?\(;;\);)\s*+)?"
OPENS_AS_JSON = re.compile(_GUARD + r'(?:\[\s*+)*+\{\s*+"').match
_START = re.compile(_GUARD)
_BETWEEN = re.compile(r"[\s,:]*+")
_IS_MARKUP = re.compile(r"</[a-zA-Z]|<br\b|&#?\w+;").search


class Node(NamedTuple):
    """A JSON value, with its offsets in the text of its tree."""

    value: Any
    start: int
    end: int


class JsonTree:
    """One JSON value, whose text starts `offset` characters into the page, in the tag numbered `tag`."""

    def __init__(self, read: JsonText, offset: int = 0, tag: int = -1) -> None:
        self._read, self._offset, self._tag = read, offset, tag
        self.root = Node(read.value, len(read.text) - len(read.text.lstrip()), len(read.text))
        self._members: dict[int, dict[Any, Node]] = {}
        self._ordered: dict[int, list[Node]] = {}
        self._selected: dict[Path, list[Node]] = {(): [self.root]}

    def select(self, path: Path) -> list[Node]:
        if path not in self._selected:
            self._selected[path] = [n for node in self.select(path[:-1]) for n in self._step(node, path[-1])]
        return self._selected[path]

    def find(self, path: Path) -> list[Value]:
        """Gives the texts, numbers and truth values at a path."""
        found = []
        for node in self.select(path):
            if isinstance(node.value, str):
                found.append(Value(text_of(node.value), *self.span(node, 1), self._tag))
            elif node.value is not None and not isinstance(node.value, dict | list):
                found.append(Value(self._read.text[node.start : node.end], *self.span(node), self._tag))
        return [value for value in found if value.text]

    def span(self, node: Node, quotes: int = 0) -> tuple[int, int]:
        """Gives a node's offsets in the page, without so many `quotes` at each end."""
        place = self._read.source_offset
        return self._offset + place(node.start + quotes), self._offset + place(node.end - quotes)

    def _step(self, node: Node, step: Step) -> Iterator[Node]:
        if isinstance(step, Every):
            for member in self._members_of(node).values():
                is_object = isinstance(member.value, dict)
                if step.key is None or (is_object and text_of(member.value.get(step.key)) == step.equals):
                    yield member
        elif isinstance(node.value, dict if isinstance(step, str) else list):
            key = step + len(node.value) if isinstance(step, int) and step < 0 else step
            if found := self._members_of(node).get(key):
                yield found

    def _members_of(self, node: Node) -> dict[Any, Node]:
        """The standard parser keeps no offsets, so it is run again on each member."""
        if not isinstance(node.value, dict | list):
            return {}
        if node.start not in self._members:
            members = self._members[node.start] = dict[Any, Node]()
            text, at, is_object = self._read.text, node.start + 1, isinstance(node.value, dict)
            while text[at := _past_gap(text, at)] not in "]}":
                key: Any = len(members)
                if is_object:
                    key, at = DECODER.raw_decode(text, at)
                    at = _past_gap(text, at)
                value, end = DECODER.raw_decode(text, at)
                members[key], at = Node(value, at, end), end
        return self._members[node.start]

    def holder(self, offset: int) -> dict[str, Any]:
        """Gives the innermost object that was searched and holds an offset of the page."""
        node, found = self.root, dict[str, Any]()
        while members := self._members.get(node.start):
            found = node.value if isinstance(node.value, dict) else found
            if (ordered := self._ordered.get(node.start)) is None:
                ordered = self._ordered[node.start] = sorted(members.values(), key=lambda n: n.start)
            place = bisect_right(ordered, offset, key=lambda member: self.span(member)[0])
            if not place or self.span(node := ordered[place - 1])[1] <= offset:
                return {}
        return found


def read_document(text: str) -> JsonTree:
    """Reads a page that is JSON. Raises `Rejected`: `not_json`, `too_large` or `too_deep`."""
    opening = _START.match(text)
    try:
        read = read_json(text, opening.end() if opening else 0)
    except NotJson as error:
        raise Rejected("not_json", str(error)) from None
    if text[read.end :].strip():
        raise Rejected("not_json", f"more follows the JSON, at character {read.end:,}")
    return JsonTree(read)


def text_of(value: Any) -> str:
    """Gives a JSON value as a wrapper does. A string loses its tags and entities, if it has any."""
    if isinstance(value, str):
        text = value if value.isascii() else value.encode("utf-8", "replace").decode()
        return clean_markup(text) if _IS_MARKUP(text) else clean(text)
    return "" if value is None or isinstance(value, dict | list) else str(value).lower()


def _past_gap(text: str, at: int) -> int:
    return gap.end() if (gap := _BETWEEN.match(text, at)) else at

"""The one reader of JSON-LD. Like the sites that write it, it does not mind a stray or missing comma."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from gleanery.page.markup import SILENT, Markup

JSON_LD = "ld+json"
_MAX_CHARACTERS = 200_000
_MAX_NESTING = 64
_TOKEN = re.compile(r'"[^"\\]*+(?>(?:\\.[^"\\]*+)*)"?|[{}\[\]]|[-\w.+]++', re.DOTALL)
_END_TAG = re.compile("</(?i:script).*", re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)

Thing = dict[str, Any]


class Leaf(NamedTuple):
    """A string, number or constant as it is written, with its offset in the page and its tag's number."""

    raw: str
    start: int
    node: int

    @property
    def string(self) -> str:
        if self.raw[0] != '"':
            return "" if self.raw == "null" else self.raw
        try:
            text = _DECODER.decode(self.raw) if "\\" in self.raw else self.raw[1:-1]
            return str(text).encode("utf-8", "replace").decode()
        except ValueError:
            return self.raw[1:-1]


def top_things(scripts: Iterable[str]) -> list[Thing]:
    """The objects at the top of each script, of its `@graph` and of its `mainEntity`, with plain values."""
    things: list[Thing] = []
    for script in scripts:
        if len(script) < _MAX_CHARACTERS:
            try:
                # The standard parser reads a well-formed script many times faster.
                things += list(_top(_DECODER.decode(script)))
            except (ValueError, RecursionError):
                things += _top(_parse(script, lambda *leaf: Leaf(*leaf).string, 0, 0)[0])
    return things


def placed_things(markup: Markup) -> list[Thing]:
    """The objects at every depth, in the page's order. Their values are lists, objects and `Leaf`s."""
    return [thing for script, at, node in scripts_in(markup) for thing in _parse(script, Leaf, at, node)[1]]


def scripts_in(markup: Markup) -> Iterator[tuple[str, int, int]]:
    """Yields the text of each script of JSON-LD, its offset in the page, and its tag's number."""
    for node in markup.named(SILENT):
        tag = markup.tags[node]
        if tag[1] in "sS" and JSON_LD in tag[: (opened := tag.find(">") + 1)].lower():
            yield _END_TAG.sub("", tag[opened:]), markup.start(node) + opened, node


def _parse(
    script: str, leaf_of: Callable[[str, int, int], Any], offset: int, node: int
) -> tuple[list[Any], list[Thing]]:
    """Gives the outermost values, and all objects. Reading stops where the nesting passes its limit."""
    open_: list[Any] = [[]]
    things, key = list[Thing](), None
    for token in _TOKEN.finditer(script):
        raw, holder = token[0], open_[-1]
        if raw in ("}", "]"):
            open_, key = open_[:-1] or open_, None
        elif key is None and type(holder) is dict:
            key = raw.strip('"')
        else:
            made: Any = {} if raw == "{" else [] if raw == "[" else leaf_of(raw, offset + token.start(), node)
            if key is None:
                holder.append(made)
            else:
                holder[key], key = made, None
            if raw in ("{", "["):
                if len(open_) > _MAX_NESTING:
                    break
                open_.append(made)
                things += [made] if raw == "{" else []
    return open_[0], things


def _top(value: Any) -> Iterator[Thing]:
    if isinstance(value, list):
        for item in value:
            yield from _top(item)
    elif isinstance(value, dict):
        yield value
        yield from _top([value[key] for key in ("@graph", "mainEntity") if key in value])

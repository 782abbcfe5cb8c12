"""A page's JSON-LD, read with the place of each value and without minding a stray comma."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from gleanery.pds.markup import SILENT, Markup
from gleanery.pds.text import Value, clean_markup

_MAX_NESTING = 64
_MAX_KEYS = 4
_TOKEN = re.compile(r'"[^"\\]*+(?>(?:\\.[^"\\]*+)*)"?|[{}\[\]]|[-\w.+]++', re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)

# Types that describe the site, or a detail, and seldom what a page is about.
_INCIDENTAL = re.compile(
    r"Web(?:Site|Page)|Person|(?:NewsMedia)?Organization|Brand|Comment|Review|Question|Answer|FAQPage|Thing"
    r"|\w*(?:Object|ListItem|List|Action|Rating|Offer|Element|Address|Point|Specification|Counter|Value)"
    r"|ListItem|HowTo\w+|NutritionInformation|GeoCoordinates"
)
PARTS = ("offers", "aggregateRating", "address", "nutrition")
"""Keys whose own keys are fields of the thing that holds them."""

Thing = dict[str, Any]


def is_subject(kind: str) -> bool:
    return not _INCIDENTAL.fullmatch(kind)


class _Leaf(NamedTuple):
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

    def value(self) -> Value:
        quote = self.raw[0] == '"'
        end = self.start + len(self.raw) - quote
        return Value(clean_markup(self.string), self.start + quote, end, self.node)


class LinkedData:
    """A path is a type and keys. An object at its end stands for its text or name, a list for its items."""

    def __init__(self, markup: Markup) -> None:
        self._things: list[Thing] = []
        if "ld+json" in markup.source:
            for node in markup.named(SILENT):
                tag = markup.tags[node]
                if tag[1] in "sS" and "ld+json" in tag[: (opened := tag.find(">"))]:
                    self._read(tag, opened + 1, markup.start(node), node)
        self._by_id = {
            _word(thing["@id"]): thing for thing in self._things if "@id" in thing and len(thing) > 2
        }

    def _read(self, script: str, start: int, offset: int, node: int) -> None:
        open_: list[Any] = [[]]
        key = None
        for token in _TOKEN.finditer(script, start):
            raw, holder = token[0], open_[-1]
            if raw in ("}", "]"):
                open_, key = open_[:-1] or open_, None
            elif key is None and type(holder) is dict:
                key = raw.strip('"')
            else:
                made: Any = (
                    {} if raw == "{" else [] if raw == "[" else _Leaf(raw, offset + token.start(), node)
                )
                if key is None:
                    holder.append(made)
                else:
                    holder[key], key = made, None
                if raw in ("{", "["):
                    if len(open_) > _MAX_NESTING:
                        return
                    open_.append(made)
                    self._things += [made] if raw == "{" else []

    def find(self, path: str) -> list[Value]:
        kind, *keys = path.split(".")
        reached: list[Any] = [thing for thing in self._things if kind in _types(thing)]
        for key in keys[:_MAX_KEYS]:
            reached = self._step(reached, key)
        return _values(reached)

    @cached_property
    def everything(self) -> dict[str, list[Value]]:
        """The values at each path, the short paths first."""
        level: dict[str, list[Any]] = {}
        for thing in self._things:
            for kind in _types(thing)[:4]:
                level.setdefault(kind, []).append(thing)
        found: dict[str, list[Value]] = {}
        for _ in range(_MAX_KEYS - 1):
            deeper = {}
            for path, items in list(level.items())[:200]:
                keys = dict.fromkeys(key for item in items[:50] if type(item) is dict for key in item)
                for key in [key for key in keys if key[:1] != "@" and "." not in key][:60]:
                    deeper[f"{path}.{key}"] = self._step(items, key)
            level = deeper
            found |= {path: values for path, items in level.items() if (values := _values(items))}
        return found

    def _step(self, items: list[Any], key: str) -> list[Any]:
        inner = (inner for item in items if type(item) is dict for inner in _members(item, key))
        named = (
            self._by_id.get(_word(i.get("@id")), i) if type(i) is dict and len(i) <= 2 else i for i in inner
        )
        return list({id(item): item for item in named}.values())


def _values(items: list[Any]) -> list[Value]:
    leaves = {leaf.start: leaf for item in items for leaf in _shown(item)}
    return [value for start in sorted(leaves) if (value := leaves[start].value()).text]


def _items(value: Any) -> Iterator[Any]:
    if type(value) is list:
        for item in value:
            yield from _items(item)
    elif value is not None:
        yield value


def _members(thing: Thing, key: str) -> Iterator[Any]:
    """A section that lacks the key stands for its entries."""
    if key in thing:
        yield from _items(thing[key])
    else:
        for entry in _items(thing.get("itemListElement")):
            yield from _items(entry.get(key)) if type(entry) is dict else ()


def _shown(item: Any) -> Iterator[_Leaf]:
    if type(item) is _Leaf:
        yield item
        return
    key = next((key for key in ("text", "name", "@value", "url") if key in item), "")
    for inner in (*_items(item.get(key)), *_items(item.get("itemListElement"))):
        yield from _shown(inner)


def _word(value: Any) -> str:
    return value.string if type(value) is _Leaf else ""


def _types(thing: Thing) -> list[str]:
    return [_word(kind).rpartition("/")[2].replace(".", "") for kind in _items(thing.get("@type"))]

"""Finds values in a page's JSON-LD by a path, such as `Product.offers.price`."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from gleanery.page.json_ld import Leaf, Thing, placed_things
from gleanery.page.markup import Markup
from gleanery.page.tags import clean_markup
from gleanery.pds.text import Value

_MAX_KEYS = 4

# Types that describe the site, or a detail, and seldom what a page is about.
_INCIDENTAL = re.compile(
    r"Web(?:Site|Page)|Person|(?:NewsMedia)?Organization|Brand|Comment|Review|Question|Answer|FAQPage|Thing"
    r"|\w*(?:Object|ListItem|List|Action|Rating|Offer|Element|Address|Point|Specification|Counter|Value)"
    r"|ListItem|HowTo\w+|NutritionInformation|GeoCoordinates"
)
PARTS = ("offers", "aggregateRating", "address", "nutrition")
"""Keys whose own keys are fields of the thing that holds them."""


def is_subject(kind: str) -> bool:
    return not _INCIDENTAL.fullmatch(kind)


class LinkedData:
    """A page's JSON-LD. A path is a type and keys; an object at its end stands for its text or name."""

    def __init__(self, markup: Markup) -> None:
        self._things = placed_things(markup)
        self._by_id = {
            _word(thing["@id"]): thing for thing in self._things if "@id" in thing and len(thing) > 2
        }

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

    def holder(self, value: Value) -> Thing:
        """Gives the object of which a value that was found here is a member."""
        return self._holders.get(value.start) or self._holders.get(value.start - 1, {})

    @cached_property
    def _holders(self) -> dict[int, Thing]:
        return {own.start: thing for thing in self._things for own in thing.values() if type(own) is Leaf}

    def _step(self, items: list[Any], key: str) -> list[Any]:
        inner = (inner for item in items if type(item) is dict for inner in _members(item, key))
        named = (
            self._by_id.get(_word(i.get("@id")), i) if type(i) is dict and len(i) <= 2 else i for i in inner
        )
        return list({id(item): item for item in named}.values())


def _values(items: list[Any]) -> list[Value]:
    leaves = {leaf.start: leaf for item in items for leaf in _shown(item)}
    return [value for start in sorted(leaves) if (value := _value(leaves[start])).text]


def _value(leaf: Leaf) -> Value:
    quote = leaf.raw[0] == '"'
    return Value(clean_markup(leaf.string), leaf.start + quote, leaf.start + len(leaf.raw) - quote, leaf.node)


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


def _shown(item: Any) -> Iterator[Leaf]:
    if type(item) is Leaf:
        yield item
        return
    key = next((key for key in ("text", "name", "@value", "url") if key in item), "")
    for inner in (*_items(item.get(key)), *_items(item.get("itemListElement"))):
        yield from _shown(inner)


def _word(value: Any) -> str:
    return value.string if type(value) is Leaf else ""


def _types(thing: Thing) -> list[str]:
    return [_word(kind).rpartition("/")[2].replace(".", "") for kind in _items(thing.get("@type"))]

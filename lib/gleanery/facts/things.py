"""Looks values up in declared items, however a site has spelled, nested or linked them."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from typing import Any

from gleanery.facts.syntaxes.attributes import ElementText
from gleanery.facts.syntaxes.item import Data, Item, short_name, types_of
from gleanery.page.tags import BREAKING, TAG, clean, decode_entities

_NO_VALUE = ("", "null", "undefined", "none", "n/a", "-")
_SURROGATE = re.compile("[\ud800-\udfff]")
# In a text, `<5 min` is no tag.
_IS_HTML = re.compile(r"</[a-zA-Z]|<(?:br|p|li|img|hr)\b[^<>]*>", re.I)


class Thing:
    """An object of an item. Names of properties and types are in lower case."""

    def __init__(self, data: Data, source: str, by_id: dict[str, Data], path: tuple[str, ...] = ()) -> None:
        self.data, self.source, self._by_id = data, source, by_id
        self.path = path
        """The properties that lead to it from the top of its item."""

    @cached_property
    def types(self) -> set[str]:
        return {kind.lower() for kind in types_of(self.data)}

    @cached_property
    def _properties(self) -> Data:
        id = self.data.get("@id")
        described = self._by_id.get(id, {}) if isinstance(id, str) else {}
        if described is not self.data and "name" not in self.data:
            return {short_name(name).lower(): value for name, value in (described | self.data).items()}
        return {short_name(name).lower(): value for name, value in self.data.items()}

    def values(self, *names: str) -> list[Any]:
        """Gives the values of the first of these properties that has any. An object is a `Thing`."""
        for name in names:
            if name in self._properties and (found := list(self._flat(self._properties[name], name))):
                return found
        return []

    def things(self, *names: str) -> "list[Thing]":
        return [value for value in self.values(*names) if isinstance(value, Thing)]

    def texts(self, *names: str) -> list[str]:
        """Gives values as plain text. An object stands for its name."""
        found = (_name(one) if isinstance(one, Thing) else text_of(one) for one in self.values(*names))
        return [text for text in found if text]

    def text(self, *names: str) -> str | None:
        return next((text for name in names for text in self.texts(name)), None)

    def term(self, name: str) -> str | None:
        """Gives a value of one of schema.org's enumerations, such as `InStock`."""
        for value in self.values(name):
            if said := value.data.get("@id") or value.text("name") if isinstance(value, Thing) else value:
                return short_name(str(said))
        return None

    def link(self, *names: str) -> str | None:
        for value in self.values(*names):
            found = (
                value.link("url", "contenturl") if isinstance(value, Thing) and not self.path[8:] else value
            )
            if isinstance(found, str):
                return without_surrogates(found.strip())
        return None

    def _flat(self, value: Any, name: str) -> Iterator[Any]:
        if isinstance(value, list):
            for one in value:
                yield from self._flat(one, name)
        elif isinstance(value, dict):
            if inner := next((key for key in ("@value", "@list", "@set") if key in value), None):
                yield from self._flat(value[inner], name)
            else:
                yield Thing(value, self.source, self._by_id, (*self.path, name))
        elif value is not None and not (isinstance(value, str) and value.strip().lower() in _NO_VALUE):
            yield value


def things_in(items: Iterable[Item]) -> list[Thing]:
    """Gives the items, and the objects with a type at any depth inside them, in the page's order."""
    by_id: dict[str, Data] = {}
    things: list[Thing] = []

    def visit(value: Data | list[Any], source: str, path: tuple[str, ...]) -> None:
        if isinstance(value, dict):
            if isinstance(id := value.get("@id"), str) and len(value) > len(by_id.get(id, ())):
                by_id[id] = value
            if "@type" in value or not path:
                things.append(Thing(value, source, by_id, path))
            for name, inner in value.items():
                if isinstance(inner, dict | list):
                    visit(inner, source, (*path, short_name(name).lower()))
        else:
            for inner in value:
                if isinstance(inner, dict | list):
                    visit(inner, source, path)

    for item in items:
        visit(item.data, item.syntax, ())
    return things


def text_of(value: object) -> str:
    return " ".join(lines_of(value))


def lines_of(value: object) -> list[str]:
    """Gives the lines of a value, without the tags and entities that sites leave in their data."""
    if isinstance(value, ElementText):
        text = decode_entities(_with_line_ends(clean(value.markup))).strip() or str(value)
    elif isinstance(value, str):
        # Entities are often escaped twice.
        text = decode_entities(decode_entities(without_surrogates(value)))
        text = _with_line_ends(text) if "<" in text and _IS_HTML.search(text) else text
    else:
        text = str(value) if isinstance(value, int | Decimal) and not isinstance(value, bool) else ""
    return [line for line in map(clean, text.splitlines()) if line]


def without_surrogates(text: str) -> str:
    """JSON can spell half a character, which no table can hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _with_line_ends(markup: str) -> str:
    return TAG.sub(lambda tag: "\n" if (tag[2] or "").lower().rstrip("/") in BREAKING else "", markup)


def _name(thing: Thing) -> str:
    return next((text_of(name) for name in thing.values("name") if not isinstance(name, Thing)), "")

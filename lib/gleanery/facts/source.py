"""A page as the readers of facts see it. Each part is read once, and only if it is asked for."""

import re
from collections.abc import Callable
from functools import cached_property
from urllib.parse import urlsplit

from gleanery.facts.entity import Entity
from gleanery.facts.shown import Shown
from gleanery.facts.syntaxes import items_of
from gleanery.facts.syntaxes.item import Fault, Item
from gleanery.facts.things import Thing, things_in
from gleanery.page import Page
from gleanery.page.metadata import Metadata
from gleanery.page.parse import shared_tree
from gleanery.page.tags import clean
from gleanery.page.urls import resolve
from gleanery.values.currencies import currencies_of
from gleanery.values.locales import language_in

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_IDENTITY = ("name", "title", "start_date", "start_time", "venue", "organization", "locations", "identifier")
_OF_OTHERS = frozenset(
    ("itemlistelement", "subevent", "superevent", "event", "events", "isrelatedto", "haspart")
)
_SOLD_TO_ALL = (
    "io",
    "co",
    "tv",
    "me",
    "ai",
    "cc",
    "fm",
    "ly",
    "to",
    "ws",
    "gg",
    "sh",
    "so",
    "la",
    "nu",
    "eu",
)


class FactSource:
    def __init__(self, page: Page) -> None:
        self.page, self.tree = page, shared_tree(page)
        self.metadata = Metadata(page, self.tree)
        found = list(items_of(self.tree, self.metadata))
        self.items = [one for one in found if isinstance(one, Item)]
        self.faults = [one for one in found if isinstance(one, Fault)]
        self.things = things_in(self.items)

    def typed(self, *types: str) -> list[Thing]:
        """Gives the things of schema.org that have one of these types."""
        return [one for one in self.things if not one.types.isdisjoint(types) and one.source != "opengraph"]

    def entities(
        self, type: str, things: list[Thing], read: "Callable[[Thing, FactSource], dict[str, object]]"
    ) -> list[Entity]:
        """Reads things of one type. The page's own is first: the only one, or the one it is named for."""
        found: dict[object, tuple[Entity, Thing]] = {}
        for thing in things:
            values = read(thing, self)
            # What is declared twice, as in two syntaxes, is one.
            key = tuple(str(values.get(name) or "").casefold() for name in _IDENTITY)
            if any(key[:2]):
                found.setdefault(key, (Entity(type), thing))[0].fill(thing.source, **values)
        free = [entity for entity, thing in found.values() if _OF_OTHERS.isdisjoint(thing.path)]
        fits = sorted(((self._fit(entity), -at) for at, entity in enumerate(free)), reverse=True)
        if len(found) == len(free) == 1 or (fits and fits[0][0] > max([0.5, *(fit for fit, _ in fits[1:2])])):
            free[-fits[0][1]].is_main = True
        return sorted((entity for entity, _ in found.values()), key=lambda entity: not entity.is_main)

    def _fit(self, entity: Entity) -> float:
        name = words_of(entity.values.get("name") or entity.values["title"])
        return max(likeness(name, words_of(title)) for title in (self.heading, self.title))

    @cached_property
    def heading(self) -> str:
        """The `<h1>` that is most like the page's title, or else that title."""
        headings = filter(None, (clean(node.text(separator=" ")) for node in self.tree.tags("h1")[:20]))
        title = words_of(self.title)
        return max(headings, key=lambda text: likeness(words_of(text), title), default=self.title)

    @cached_property
    def shown(self) -> Shown:
        return Shown(self.tree)

    @cached_property
    def title(self) -> str:
        node = (self.tree.head and self.tree.head.css_first("title")) or self.tree.css_first("title")
        return clean(node.text())[:500] if node else ""

    @cached_property
    def locale(self) -> str | None:
        """Templates often say `en-US` whatever the shop, so a country's domain counts for more."""
        ending = (urlsplit(resolve(self.metadata.address) or "").hostname or "").rpartition(".")[2]
        region = "GB" if ending == "uk" else ending.upper()
        declared = self.metadata.locale
        is_country = len(region) == 2 and ending not in _SOLD_TO_ALL and currencies_of(region)
        if is_country and (not declared or "-" not in declared or declared.lower() == "en-us"):
            return f"{language_in(declared) or 'und'}-{region}"
        return declared

    def link(self, address: str | None) -> str | None:
        return (
            resolve(address, self.metadata.base if resolve(self.metadata.base) else None) if address else None
        )


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text[:500].casefold()))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """Gives 1 for two names with the same words, and at least a half where one is part of the other."""
    shared = len(one & other)
    return shared and (shared / min(len(one), len(other)) + shared / len(one | other)) / 2

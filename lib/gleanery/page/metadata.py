"""What a page declares about itself: `<meta>` and Open Graph, JSON-LD, its locale and its own address."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from gleanery.page import Page
from gleanery.page.json_ld import JSON_LD, Thing, scripts_in, top_things
from gleanery.page.markup import Markup, attribute
from gleanery.page.urls import resolve

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_LOCALE = re.compile(r"\s*([A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,4}){0,2})\b")
_LANGUAGE = "content-language"


class Metadata:
    """Gives the same answers from a browser's tree and from `Markup`, so that no page is parsed twice."""

    def __init__(self, page: Page, tree: "LexborHTMLParser | Markup") -> None:
        self._page, self._tree = page, tree
        self._walked: dict[str, list[LexborNode]] | None = None

    def contents(self, wanted: str = "") -> Iterator[tuple[str, str]]:
        """Yields the lower-case name and the content of each `<meta>` whose name has `wanted` in it."""
        for get in self._tags("meta", wanted):
            name = (get("property") or get("name") or get("itemprop") or "").lower()
            # Other headers that a page repeats, such as `Date`, tell of the response and not of the page.
            if not name and (get("http-equiv") or "").lower() == _LANGUAGE:
                name = _LANGUAGE
            if name and wanted in name and (content := get("content")):
                yield name, content.strip()

    @cached_property
    def meta(self) -> dict[str, str]:
        """The first content of each `<meta>`, by its name in lower case."""
        return _by_name(self.contents())

    @cached_property
    def linked_data(self) -> list[Thing]:
        """The objects at the top of the page's JSON-LD."""
        if isinstance(self._tree, Markup):
            return top_things(script for script, _, _ in scripts_in(self._tree))
        return top_things(node.text() for node in self._nodes(self._tree, "script"))

    @cached_property
    def locale(self) -> str | None:
        """The first locale that the page declares. A later one of the same language may add the region."""
        first = None
        for found in filter(None, map(_LOCALE.match, self._locales())):
            locale = found[1].replace("_", "-")
            first = first or locale
            if "-" in locale and locale[:2].lower() == first[:2].lower():
                return locale
        return first

    @cached_property
    def address(self) -> str:
        """The page's URL on the web. A saved file has its canonical link, else its `og:url`, else nothing."""
        if self._page.url[:8].lower().startswith(("http://", "https://")):
            return self._page.url
        links = self._tags("link", "canonical")
        said = [get("href") or "" for get in links if "canonical" in (get("rel") or "").lower().split()]
        return next(filter(None, map(resolve, [*said, self.meta.get("og:url", "")])), "")

    @cached_property
    def base(self) -> str:
        """The URL against which the page's links are resolved: that of `<base>`, or else its address."""
        href = next(filter(None, (get("href") for get in self._tags("base"))), None)
        return (href and resolve(href, self.address or None)) or self.address or self._page.url

    def _locales(self) -> Iterator[str]:
        yield from (get("lang") or get("xml:lang") or "" for get in self._tags("html"))
        for wanted in ("og:locale", _LANGUAGE):
            # In `Markup` it is cheaper to look for one tag than to read them all.
            meta = _by_name(self.contents(wanted)) if isinstance(self._tree, Markup) else self.meta
            yield meta.get(wanted, "")
        yield self._page.headers.get(_LANGUAGE, "")

    def _tags(self, name: str, word: str = "") -> list[Callable[[str], str | None]]:
        """Gives a getter of attributes for each tag of that name. Tags that lack `word` may be left out."""
        if not isinstance(self._tree, Markup):
            return [node.attributes.get for node in self._nodes(self._tree, name)]
        tags = map(self._tree.tags.__getitem__, self._tree.named(name))
        return [partial(attribute, tag) for tag in tags if word in tag.lower()]

    def _nodes(self, tree: "LexborHTMLParser", name: str) -> "list[LexborNode]":
        """Finds in one walk the tags that every page is asked for, since a walk costs more than they do."""
        if name in ("html", "link"):
            return tree.tags(name) if name == "link" else list(filter(None, [tree.root]))
        if self._walked is None:
            self._walked = {"meta": [], "base": [], "script": []}
            for node in tree.css(f'meta, base, script[type*="{JSON_LD}" i]'):
                self._walked[node.tag or ""].append(node)
        return self._walked[name]


def _by_name(contents: Iterator[tuple[str, str]]) -> dict[str, str]:
    return dict(reversed(list(contents)))

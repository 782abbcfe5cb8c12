"""What a page declares about itself: its `<meta>` tags with Open Graph, its locale and its own address."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from gleanery.page import Page
from gleanery.page.markup import Markup, attribute
from gleanery.page.urls import resolve

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

_LOCALE = re.compile(r"\s*([A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,4}){0,2})\b")
_LANGUAGE = "content-language"


class Metadata:
    """Gives the same answers from a browser's tree and from `Markup`, so that no page is parsed twice."""

    def __init__(self, page: Page, tree: "LexborHTMLParser | Markup") -> None:
        self._page, self._tree = page, tree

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
        return dict(reversed(list(self.contents())))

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
            yield from (content for name, content in self.contents(wanted) if name == wanted)
        yield self._page.headers.get(_LANGUAGE, "")

    def _tags(self, name: str, word: str = "") -> list[Callable[[str], str | None]]:
        """Gives a getter of attributes for each tag of that name. Tags that lack `word` may be left out."""
        if not isinstance(self._tree, Markup):
            return [node.attributes.get for node in self._tree.tags(name)]
        tags = map(self._tree.tags.__getitem__, self._tree.named(name))
        return [partial(attribute, tag) for tag in tags if word in tag.lower()]

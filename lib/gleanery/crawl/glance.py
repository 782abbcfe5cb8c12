"""A quick look at an HTML page, without the cost of finding its main content."""

from functools import cached_property

from selectolax.lexbor import LexborHTMLParser

from gleanery.crawl.scripts import Need, has_building_scripts, need_of
from gleanery.page.not_found import NOT_FOUND, TITLE_PARTS

_SENTENCE = 50
_NOTICE = 500


class Glance:
    def __init__(self, tree: LexborHTMLParser) -> None:
        """Takes what is not shown out of the tree."""
        self._tree, self._has_scripts = tree, has_building_scripts(tree)
        tree.strip_tags(["script", "style", "noscript"])
        self.lines = list(filter(None, tree.text(separator="\0", strip=True).encode().split(b"\0")))

    @cached_property
    def prose(self) -> int:
        """The bytes of text that stand in long lines."""
        return sum(size for size in map(len, self.lines) if size > _SENTENCE)

    def need(self, only_shells: bool) -> Need:
        """How much the page needs its scripts. Ask this last, since it prunes the tree."""
        if not self._has_scripts:
            return Need.NONE
        return Need.UNLIKELY if only_shells and self.prose > 2 * _NOTICE else need_of(self._tree, self.lines)

    def is_not_found(self) -> bool:
        """Whether the title or the heading says so, on a page with little else to say."""
        if self.prose > 2 * _NOTICE:
            return False
        nodes = filter(None, map(self._tree.css_first, ("title", "h1")))
        titles = [" ".join(node.text()[:300].lower().split()) for node in nodes]
        if self.prose < _NOTICE / 2 and any(map(NOT_FOUND.search, titles)):
            return True
        return any(NOT_FOUND.fullmatch(p.strip(" .!")) for title in titles for p in TITLE_PARTS.split(title))

"""Where a page points: its links as absolute URLs, and what it asks of robots."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.page import Page
from gleanery.page.anchors import find_anchors
from gleanery.page.blocks import Document
from gleanery.page.parse import shared_tree
from gleanery.page.urls import resolve, route_of, without_credentials

AGENT = "gleanery"
"""The name by which robots.txt, meta tags and X-Robots-Tag address us."""

_FEED_TYPES = ("application/rss+xml", "application/atom+xml")
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;, ]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.I | re.S)
_HEADER_LINK = re.compile(r"""<([^<>]*)>[^<]*?;\s*rel\s*=\s*("[^"<]*|[^\s;,<]*)""", re.I)
_LONG_LINK = 1000
_HAS_PATH = re.compile(r"[./]|https?://|[\w-]+(?:[./]|$)")
_DIRECTIVES_WITH_VALUES = ("max-", "unavailable_after")


class Link(NamedTuple):
    """An absolute link. Where a document was given, `Document.blocks[block].text[start:end]` is its place."""

    url: str
    anchor: str
    nofollow: bool = False
    block: int | None = None
    start: int = 0
    end: int = 0

    def context(self, document: Document, characters: int = 80) -> str:
        """The anchor with the words on either side of it."""
        if self.block is None:
            return self.anchor
        text = document.blocks[self.block].text
        first, last = max(self.start - characters, 0), self.end + characters
        before, after = text[first : self.start], text[self.end : last]
        before = before.partition(" ")[2] or before if first else before
        after = after.rpartition(" ")[0] or after if last < len(text) else after
        return f"{before} {self.anchor} {after}"


@dataclass
class PageLinks:
    links: list[Link] = field(default_factory=list)
    """Anchors in the page's order, then frames and image maps. Only http and https; no fragments."""
    canonical: str | None = None
    refresh: str | None = None
    next_page: str | None = None
    feeds: list[str] = field(default_factory=list)
    directives: set[str] = field(default_factory=set)
    """The words of robots meta tags and of X-Robots-Tag, such as `noindex` and `nofollow`."""


def page_links(
    page: Page, document: Document | None = None, tree: LexborHTMLParser | None = None, routes: bool = False
) -> PageLinks:
    """Finds a page's links; with a `document`, also their places. Raises `Rejected` as `parse` does.

    With `routes`, a link to a hash route keeps its fragment.
    """
    tree = document.tree if document else tree or shared_tree(page)
    tag = tree.css_first("base[href]")
    base = (tag and resolve(tag.attributes["href"] or "", page.url or None)) or page.url or None
    found = _from_head(tree, base, header_links(page))
    nofollow = "nofollow" in found.directives
    folder = base and resolve(".", base)
    anchors = find_anchors(document) if document else _unplaced(tree, "a[href]")
    for href, rel, text, block, start, end in (
        *anchors,
        *_unplaced(tree, "area[href],frame[src],iframe[src]"),
    ):
        if href.startswith("#") and tag is None and not (routes and route_of(href)):
            continue
        # A site's pages share most links, and most mean the same anywhere in a folder.
        find = _remembered if len(href) < _LONG_LINK else _absolute
        if url := find(href, folder if _HAS_PATH.match(href) else base, routes):
            found.links.append(Link(url, text, nofollow or "nofollow" in rel, block, start, end))
    return found


def header_links(page: Page) -> PageLinks:
    """What the headers alone say. It holds for pages of any type."""
    links = _HEADER_LINK.findall(page.headers.get("link", ""))[::-1]
    named = {
        rel: _absolute(href, page.url) for href, rels in links for rel in rels.strip("\"'").lower().split()
    }
    robots = page.headers.get("x-robots-tag", "").split("\n")
    return PageLinks(
        canonical=named.get("canonical"),
        next_page=named.get("next"),
        refresh=_refresh_target(page.headers.get("refresh", ""), page.url),
        directives={word for line in robots for word in _ours(line)},
    )


def _from_head(tree: LexborHTMLParser, base: str | None, found: PageLinks) -> PageLinks:
    for node in tree.css("meta[content],link[href]"):
        attributes = node.attributes
        content, href = attributes.get("content") or "", attributes.get("href") or ""
        rel = (attributes.get("rel") or "").lower().split()
        if (attributes.get("name") or "").strip().lower() in ("robots", AGENT):
            found.directives.update(_ours(content))
        elif (attributes.get("http-equiv") or "").lower() == "refresh" and not _in_noscript(node):
            found.refresh = found.refresh or _refresh_target(content, base)
        elif "canonical" in rel:
            found.canonical = found.canonical or _absolute(href, base)
        elif "next" in rel:
            found.next_page = found.next_page or _absolute(href, base)
        elif "alternate" in rel and (attributes.get("type") or "").lower() in _FEED_TYPES:
            found.feeds.extend(filter(None, [_absolute(href, base)]))
    return found


def _unplaced(tree: LexborHTMLParser, selector: str) -> Iterator[tuple[str, str, str, None, int, int]]:
    for node in tree.css(selector):
        attributes = node.attributes
        text = " ".join(node.text().split()) or _label(node)
        href = attributes.get("href") or attributes.get("src") or ""
        yield href, (attributes.get("rel") or "").lower(), text, None, 0, 0


def _label(node: LexborNode) -> str:
    alt = (node.css_first("img[alt]") or node).attributes.get("alt")
    return " ".join((alt or node.attributes.get("aria-label") or node.attributes.get("title") or "").split())


def _ours(directives: str) -> Iterator[str]:
    """The directives of a list such as `noarchive, otherbot: noindex` that bind us."""
    ours = True
    for item in directives.lower().split(","):
        name, colon, rest = item.strip().partition(":")
        if colon and re.fullmatch(r"[a-z_-]+ ?", name) and not name.startswith(_DIRECTIVES_WITH_VALUES):
            ours, name = name.strip() == AGENT, rest
        elif colon:
            continue
        for word in name.replace(";", " ").split() if ours else ():
            yield from ("noindex", "nofollow") if word == "none" else (word,)


def _refresh_target(content: str, base: str | None) -> str | None:
    match = _REFRESH.match(content)
    target = match and (match[1] or match[2] or match[3])
    return _absolute(target, base) if target else None


def _in_noscript(node: LexborNode) -> bool:
    return node.parent is not None and node.parent.tag == "noscript"


def _absolute(href: str, base: str | None, routes: bool = False) -> str | None:
    url = resolve(href, base, routes)
    return without_credentials(url) if url else None


_remembered = lru_cache(maxsize=2**15)(_absolute)

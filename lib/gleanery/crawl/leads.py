"""What the crawl takes from a fetched page: its score, and the URLs that it leads to."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from gleanery.crawl import json_pages, traps
from gleanery.crawl.glance import Glance
from gleanery.crawl.listings import Listing, read_listing
from gleanery.crawl.novelty import Pieces
from gleanery.crawl.scripts import Need
from gleanery.errors import Rejected
from gleanery.page import HTML, PDF, TEXT, Page
from gleanery.page.blocks import Document, read_document
from gleanery.page.links import Link, PageLinks, header_links, page_links
from gleanery.page.parse import parse
from gleanery.page.urls import key_of_resolved, resolve, without_credentials

if TYPE_CHECKING:
    from gleanery.crawl.evidence import Floats
    from gleanery.topic import TopicModel

MAX_LINKS = 20_000
SCRIPT_SHELL = "script_shell"
_ANCHOR_CHARACTERS = 200
# Each post of a blog has a feed of its comments; a site's own feeds are named near the top.
_FEED_DEPTH = 1


class Fetched(NamedTuple):
    page: Page
    depth: int = 0
    may_list: bool = False
    """Whether a sitemap was expected, so that a plain list of URLs counts as one."""
    renders: bool = False
    """Whether the crawl has a browser, so that hash routes are pages."""


@dataclass
class Leads:
    """`urls` and the lists after it have an item for each URL that the page leads to."""

    score: float | None = None
    relevant: bool | None = None
    is_listing: bool = False
    noindex: bool = False
    remark: Rejected | None = None
    """Why some or all of its links are missing."""
    canonical: str | None = None
    pieces: Pieces | None = None
    need: Need | None = None
    """How much it needs its scripts; None unless it is HTML."""
    substance: int | None = None
    series: list[int] = field(default_factory=list)
    """Which of the URLs go on with the series to which the page belongs."""
    urls: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    vias: list[str] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    modified: list[datetime | None] | None = None
    evidence: "Floats | None" = None
    cues: list[list[int]] | None = None


@dataclass(frozen=True)
class LeadReader:
    topic: "TopicModel | None" = None
    weighs_links: bool = False

    def __call__(self, fetched: Fetched) -> Leads:
        """Raises `Rejected` for a page that cannot be read."""
        page = fetched.page
        if (entries := read_listing(page, fetched.may_list)) is not None:
            return self._listing(page, entries)
        is_html = page.media_type == HTML
        document = read_document(page) if is_html and self.topic else None
        value = json_pages.json_of(page)
        tree = document.tree if document else parse(page) if is_html else None
        found = page_links(page, document, tree, fetched.renders) if tree else header_links(page)
        following = (resolve(reference, page.url) for reference in json_pages.next_references(value))
        found.next_page = found.next_page or next(map(without_credentials, filter(None, following)), None)
        leads = Leads(relevant=True, noindex="noindex" in found.directives)
        if self.topic:
            leads.score, leads.relevant = _judged(self.topic, page, document)
        own_key = key_of_resolved(page.url)
        if found.canonical and key_of_resolved(found.canonical) != own_key:
            leads.canonical = found.canonical
        self._add_links(leads, own_key, _labelled(found, fetched.depth), document)
        leads.series, leads.substance = traps.series(own_key, leads.keys, page)
        if value is not None:
            lines = json_pages.records(value)
            # Records may differ in nothing but their numbers, and still be what the user came for.
            leads.substance = crc32(b"".join(lines)) << 24 if leads.series else None
            leads.pieces = Pieces.of(lines or [page.body], ())
        elif tree:
            glance = Glance(tree)
            is_not_found, leads.need = glance.is_not_found(), glance.need(only_shells=not fetched.renders)
            if is_not_found:
                remark = Rejected("soft_404", "it says that it was not found, so its links are not followed")
                return Leads(leads.score, False, noindex=leads.noindex, remark=remark, need=leads.need)
            leads.pieces = Pieces.of(glance.lines, leads.keys)
            if leads.need == Need.SHELL and not fetched.renders:
                leads.remark = Rejected(
                    SCRIPT_SHELL, "scripts build its content; to run them, set `render: auto`"
                )
        return leads

    def _listing(self, page: Page, entries: Listing) -> Leads:
        leads = Leads(is_listing=True)
        if entries.damage:
            leads.remark = Rejected("damaged_listing", entries.damage)
        links = [(Link(e.url, e.title), "sitemap index" if e.is_listing else "listing") for e in entries]
        self._add_links(leads, key_of_resolved(page.url), links, None)
        modified = {entry.url: entry.modified for entry in entries}
        leads.modified = [modified[url] for url in leads.urls]
        return leads

    def _add_links(
        self, leads: Leads, own_key: str, links: list[tuple[Link, str]], document: Document | None
    ) -> None:
        best: dict[str, tuple[Link, str]] = {}
        for link, via in links:
            key = key_of_resolved(link.url)
            known = best.get(key)
            if not known or (known[1] == "nofollow" and via != "nofollow"):
                best[key] = link, via
            elif not known[0].anchor:
                best[key] = link, known[1]
        best.pop(own_key, None)
        leads.keys = list(best)
        leads.urls = [link.url for link, _ in best.values()]
        leads.anchors = [link.anchor[:_ANCHOR_CHARACTERS] for link, _ in best.values()]
        leads.vias = [via for _, via in best.values()]
        if self.topic and self.weighs_links and best:
            from gleanery.crawl.evidence import weigh_links

            kept = [link for link, _ in best.values()]
            leads.evidence, leads.cues = weigh_links(
                self.topic, leads.score or 0.0, own_key, document, kept, leads.keys
            )


@dataclass(frozen=True)
class PackedLeadReader:
    """A reader that is cheap to pass along: its topic is opened only where pages are read."""

    topic: bytes | None
    weighs_links: bool

    def __call__(self, batch: list[Fetched]) -> list[Leads]:
        return list(map(self._reader, batch))

    @cached_property
    def _reader(self) -> LeadReader:
        if self.topic is None:
            return LeadReader()
        from gleanery.topic import TopicModel

        return LeadReader(TopicModel.from_bytes(self.topic), self.weighs_links)


def _judged(topic: "TopicModel", page: Page, document: Document | None) -> tuple[float | None, bool]:
    from gleanery.topic import Sample

    if page.media_type not in (HTML, PDF, TEXT):
        return None, False
    return topic.judge(Sample.of(page, document))[:2]


def _labelled(found: PageLinks, depth: int) -> list[tuple[Link, str]]:
    """Each link with the `via` that it gives."""
    links = [(link, "nofollow" if link.nofollow else "link") for link in found.links[:MAX_LINKS]]
    others = [(found.refresh, "link"), (found.next_page, "link"), (found.canonical, "canonical")]
    others += [(feed, "feed link") for feed in found.feeds if depth <= _FEED_DEPTH]
    nofollow = "nofollow" in found.directives
    # A feed that the page also shows as a link is still a feed.
    return [(Link(url, ""), "nofollow" if nofollow else via) for url, via in others if url] + links

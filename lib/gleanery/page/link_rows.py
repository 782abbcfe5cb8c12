"""A page's links, as rows of the table `links`."""

from gleanery.page import Page
from gleanery.page.blocks import Document
from gleanery.page.links import page_links
from gleanery.page.urls import key_of_resolved


def link_rows(page: Page, document: Document | None = None) -> list[dict[str, str]]:
    """A link that the page repeats with the same text is one row."""
    links = dict.fromkeys((link.url, link.anchor) for link in page_links(page, document).links)
    return [{"target": url, "target_key": key_of_resolved(url), "anchor": anchor} for url, anchor in links]

"""A page as our own stages are given it: only its content, which they decode and parse once between them."""

import hashlib
from functools import cached_property
from typing import TYPE_CHECKING, Self

from gleanery.page import Page

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

CONTENT_HEADERS = ("content-language", "content-type", "link", "refresh", "x-robots-tag")
"""The headers that bear on what a page says."""


class SharedPage(Page):
    """It has no time, status or other headers, so the rows made of it hold for every equal capture."""

    @classmethod
    def of(cls, page: Page) -> Self:
        return cls(page.url, page.body, _content_headers(page))

    @cached_property
    def tree(self) -> "LexborHTMLParser":
        from gleanery.page.parse import parse

        return parse(self)


def header_digest(page: Page) -> str:
    """A hash of those of its headers that bear on its content."""
    return hashlib.sha256(ascii(_content_headers(page)).encode()).hexdigest()[:16]


def _content_headers(page: Page) -> dict[str, str]:
    return {name: page.headers[name] for name in CONTENT_HEADERS if name in page.headers}

"""The one way to read a page: its type, text, trees, blocks, links and metadata, and a PDF's text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from gleanery.page.decode import decode
from gleanery.page.sniff import parse_content_type, sniff
from gleanery_schemas.captures import HTML, JSON, PDF, TEXT, is_good

__all__ = ["HTML", "JSON", "PDF", "TEXT", "Page"]


@dataclass(frozen=True)
class Page:
    """A capture of a URL. `body` is free of transfer and content encodings; header names are lower case."""

    url: str
    body: bytes = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    status: int = 200
    fetched_at: datetime | None = None

    @classmethod
    def from_html(cls, html: str | bytes, url: str = "") -> "Page":
        if isinstance(html, bytes):
            return cls(url, html, {"content-type": HTML})
        return cls(url, html.encode("utf-8", "replace"), {"content-type": f"{HTML}; charset=utf-8"})

    @property
    def is_good(self) -> bool:
        """Whether the server gave the page itself, or said that it has not changed."""
        return is_good(self.status, bool(self.body))

    @cached_property
    def media_type(self) -> str:
        """What the body is, whatever the header claims."""
        return sniff(self.body, parse_content_type(self.headers.get("content-type"))[0])

    @cached_property
    def text(self) -> str:
        """The decoded body, markup included."""
        return decode(self.body, parse_content_type(self.headers.get("content-type"))[1])

"""A page that notes whether a step looks at more than its content."""

from typing import Any, Self

from gleanery.page import Page

_OF_CAPTURE = frozenset(("fetched_at", "headers", "status"))


class WatchedPage(Page):
    content: Page | None = None
    """The same page, which another stage may have decoded already. None in a copy that the step makes."""
    looked_at: frozenset[str] = frozenset()
    """Those that the step used, of the fields that may differ between two captures of an unchanged page."""

    @classmethod
    def of(cls, page: Page, content: Page) -> Self:
        watched = cls(page.url, page.body, dict(page.headers), page.status, page.fetched_at)
        watched.content = content
        return watched

    def __getattribute__(self, name: str) -> Any:
        own = super().__getattribute__
        if name in ("text", "media_type") and own("content"):
            return getattr(own("content"), name)
        if name in _OF_CAPTURE:
            self.looked_at = own("looked_at") | {name}
        elif name in ("__dict__", "__reduce_ex__"):
            self.looked_at = _OF_CAPTURE
        return own(name)

"""Find a page's main content, and the role of each of its blocks."""

import os
from dataclasses import replace

from gleanery.boilerplate.article import Article
from gleanery.boilerplate.stripper import Stripper
from gleanery.page import Page

__all__ = ["Article", "Stripper", "strip_page"]


def strip_page(
    page_or_html: Page | str | bytes,
    url: str = "",
    method: str = "learned",
    *,
    model: str | os.PathLike[str] | None = None,
) -> Article:
    """The main content of a page or document. Bytes are decoded as in a browser; links resolve by `url`.

    `method` is `learned`, `shallow`, `subsequence`, `vips` or `trafilatura`, and `model` a file that
    `gleanery strip --train` wrote. Raises `GleaneryError` for a page that is over the limits or has no text.

    >>> strip_page("<h1>Tides</h1><p>The harbour dries out twice a day, so boats leave early.").title
    'Tides'
    """
    if isinstance(page_or_html, str | bytes):
        page = Page.from_html(page_or_html, url)
    elif not isinstance(page_or_html, Page):
        raise TypeError(f"expected a Page, or HTML as str or bytes, not {type(page_or_html).__name__}")
    else:
        page = replace(page_or_html, url=url) if url else page_or_html
    return Stripper.named(method, model)(page)

"""Reads PDF, Markdown and plain text. Each becomes plain HTML, so that it is written out like any page."""

from dataclasses import replace
from urllib.parse import urlsplit

from gleanery.boilerplate.comments import Comments
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.boilerplate.title import Title
from gleanery.errors import Rejected
from gleanery.page import PDF, TEXT, Page
from gleanery.page.parse import MAX_BYTES
from gleanery_schemas.captures import MARKDOWN

_MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".mkd", ".mdx")


def kind_of(page: Page) -> str:
    """Gives `pdf`, `markdown` or `text`, or `html` for a fragment of it. Raises `Rejected` for all else."""
    if page.media_type == PDF:
        return "pdf"
    if page.media_type not in (TEXT, *MARKDOWN):
        raise Rejected("unsupported_type", f"it is {page.media_type}, which has no text to strip")
    path = urlsplit(page.url.replace("[", "")).path.lower().removesuffix(".gz")
    if page.media_type in MARKDOWN or path.endswith(_MARKDOWN_ENDINGS):
        return "markdown"
    is_fragment = "content-type" not in page.headers and page.body.lstrip()[:1] == b"<" and b"</" in page.body
    return "html" if is_fragment else "text"


def parse_document(page: Page, kind: str) -> ParsedPage:
    """Raises `Rejected` for a document that is over the limits or cannot be read."""
    if kind == "pdf":
        from gleanery.boilerplate.documents.pdf import as_html

        html = as_html(page.body)
    elif len(page.body) > MAX_BYTES:
        raise Rejected("too_large", f"{len(page.body):,} bytes of text; the limit is {MAX_BYTES:,}")
    else:
        from gleanery.boilerplate.documents import markdown, plain

        text = page.text.replace("\r\n", "\n").replace("\r", "\n")
        html = (markdown if kind == "markdown" else plain).as_html(text)
    parsed = ParsedPage.of(Page.from_html(html, page.url))
    return replace(parsed, title=_title(parsed), comments=Comments.none(parsed.outline))


def _title(parsed: ParsedPage) -> Title:
    """Gives the title that the document declares, or else a first heading of the top level."""
    outline = parsed.outline
    declared = outline.document.title
    for index in outline.headings.nonzero()[0][:1].tolist():
        text = " ".join(outline.texts[index].split())
        if text == declared or (not declared and outline.document.blocks[index].tag == "h1" and index < 10):
            return Title(text, index)
    return Title(declared, None)

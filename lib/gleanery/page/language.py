"""A page's language, from a bounded sample of its text. No tree is built."""

import html
import re

from gleanery.errors import Rejected
from gleanery.page import HTML, PDF, TEXT, Page
from gleanery.page.detectors import detect
from gleanery.page.markup import Markup
from gleanery.page.metadata import Metadata
from gleanery_schemas.captures import MARKDOWN

_ENOUGH = 1200
_REACH = 500_000
_BODY = re.compile("<body|<BODY")
# Runs of text long enough to be sentences, unless they belong to a script, a style or a comment.
_RUN = re.compile(
    r"<(?:(script|style|SCRIPT|STYLE)|!--)|>([^<>]{40,2000})",
)
_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)|<[^<>]*>?", re.I | re.S)


def language_of(page: Page) -> str | None:
    """Gives the ISO 639 code. With too little text to tell, it is the one that the page declares, or None."""
    if page.media_type == PDF:
        from gleanery.page.pdf import pdf_text

        try:
            return detect(pdf_text(page.body, 4 * _ENOUGH))
        except Rejected:
            return None
    if page.media_type != HTML:
        return detect(page.text[: 4 * _ENOUGH]) if page.media_type in (TEXT, *MARKDOWN) else None
    if found := detect(html.unescape(_sample(page.text))):
        return found
    declared = (Metadata(page, Markup(page.text[:_REACH])).locale or "").partition("-")[0]
    return declared.lower() if len(declared) == 2 else None


def _sample(markup: str) -> str:
    """Sentences from the first heading on, which passes over most menus and banners."""
    body = found.start() if (found := _BODY.search(markup, 0, _REACH)) else 0
    heading = markup.find("<h1", body, body + _REACH)
    text = _sentences(markup, heading) if heading > 0 else ""
    if len(text) < _ENOUGH // 4:
        text = _sentences(markup, body)
    if len(text) < _ENOUGH // 4:
        text = " ".join(_HIDDEN.sub(" ", markup[body : body + _REACH // 5]).split())
    return text[: 2 * _ENOUGH]


def _sentences(markup: str, start: int) -> str:
    text, end = "", start + _REACH
    while len(text) < _ENOUGH and (found := _RUN.search(markup, start, end)):
        start = found.end()
        if not found[2]:
            start = markup.find(f"</{found[1]}" if found[1] else "-->", start, end)
            if start < 0:
                break
        elif len(run := found[2].strip()) >= 30 and "{" not in run and '="' not in run:
            text += run + " "
    return text

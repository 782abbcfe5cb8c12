"""Trafilatura's own text and comments. The blocks that they were made from get the roles."""

import trafilatura
from trafilatura.settings import Document

from gleanery.boilerplate.align import align, squash
from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.parsed import ParsedPage


def choose(parsed: ParsedPage) -> BodyChoice:
    found = trafilatura.bare_extraction(parsed.page.text)
    text, comments = (found.text or "", found.comments or "") if isinstance(found, Document) else ("", "")
    first, _, rest = text.partition("\n")
    if squash(first) == squash(parsed.title.text):
        text = rest
    return BodyChoice(align(parsed.outline.texts, text, parsed.outline.hidden) > 0.5, text, comments)

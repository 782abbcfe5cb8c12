"""Trafilatura's own text and comments. The blocks that they were made from get the roles."""

import trafilatura
from trafilatura.settings import Document

from gleanery.boilerplate.align import align, squash
from gleanery.boilerplate.reading import Choice, Reading


def choose(reading: Reading) -> Choice:
    found = trafilatura.bare_extraction(reading.page.text)
    text, comments = (found.text or "", found.comments or "") if isinstance(found, Document) else ("", "")
    first, _, rest = text.partition("\n")
    if squash(first) == squash(reading.title.text):
        text = rest
    return Choice(align(reading.outline.texts, text, reading.outline.hidden) > 0.5, text, comments)

"""Says what a topic model reads of a page, and how much each part counts."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.parse import unquote

from gleanery.errors import Rejected
from gleanery.page import HTML, PDF, TEXT, Page
from gleanery.words import words
from gleanery_schemas.captures import MARKDOWN

if TYPE_CHECKING:
    from gleanery.page.blocks import Document

MAX_CHARACTERS = 30_000
LEAD = "^"
"""This marks the first words of a text, which count once more as terms of their own."""

_LEAD_WORDS = 20
_TITLE, _HEADINGS, _URL, _ANCHORS = 3, 1, 1, 2


@dataclass(frozen=True)
class Sample:
    """Holds the text of a page or a document. `anchors` is the text of the links that point to it."""

    text: str
    title: str = ""
    headings: str = ""
    url: str = ""
    anchors: str = ""
    labels: tuple[str, ...] = ()

    @classmethod
    def of(cls, page: Page, document: "Document | None" = None) -> "Sample":
        """Takes the text of an HTML, PDF or plain page. Any other raises `Rejected`."""
        # A file's path often names its label, and says nothing of other pages.
        url = page.url if page.url.startswith(("http://", "https://")) else ""
        if document is None and page.media_type == HTML:
            from gleanery.page.blocks import read_document

            document = read_document(page)
        if document is not None:
            return cls(document.text[:MAX_CHARACTERS], document.title, "\n".join(document.headings), url)
        if page.media_type == PDF:
            from gleanery.page.pdf import pdf_text

            return cls(pdf_text(page.body, MAX_CHARACTERS), url=url)
        if page.media_type in (TEXT, *MARKDOWN):
            return cls(page.text[:MAX_CHARACTERS], url=url)
        raise Rejected("not_text", f"{page.media_type} has no text to classify")


Readable = Sample | Page | str


def as_sample(readable: Readable) -> Sample:
    if isinstance(readable, str):
        return Sample(readable)
    return Sample.of(readable) if isinstance(readable, Page) else readable


@dataclass(frozen=True, slots=True)
class TermCounts:
    """Counts a text's words and its phrases, which are pairs of neighbours and the first words."""

    words: Counter[str]
    phrases: Counter[str]

    @classmethod
    def of(cls, sample: Sample) -> "TermCounts":
        body, title = words(sample.text[:MAX_CHARACTERS]), words(sample.title[:1000])
        terms = cls.of_words(body)
        terms.phrases.update(LEAD + word for word in (title + body[:_LEAD_WORDS])[:_LEAD_WORDS])
        path = unquote(sample.url.partition("://")[2].partition("/")[2][:1000])
        for found, times in (
            (title, _TITLE),
            (words(sample.headings[:MAX_CHARACTERS]), _HEADINGS),
            (words(path), _URL),
            (words(sample.anchors[:MAX_CHARACTERS]), _ANCHORS),
        ):
            terms.words.update(found * times)
            terms.phrases.update(pairs(found) * times)
        return terms

    @classmethod
    def of_words(cls, found: list[str]) -> "TermCounts":
        return cls(Counter(found), Counter(pairs(found)))


def pairs(found: list[str]) -> list[str]:
    return list(map(" ".join, pairwise(found)))

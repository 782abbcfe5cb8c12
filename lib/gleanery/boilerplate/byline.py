"""Who wrote a page and when: as it declares, else as it shows near the headline."""

import re
from collections.abc import Iterator
from datetime import date
from html import unescape
from typing import Any

import numpy as np

from gleanery.boilerplate.align import squash
from gleanery.boilerplate.cues import Cue
from gleanery.boilerplate.letters import DIGIT, Array
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.page.language import detect
from gleanery.values.dates import first_date

_DATE_METAS = (
    "article:published_time", "datepublished", "og:published_time", "og:article:published_time",
    "citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "parsely-pub-date",
    "sailthru.date", "pubdate", "publishdate", "publish-date", "publish_date", "date", "dc.date",
    "dcterms.date", "dcterms.created",
)  # fmt: skip
_AUTHOR_METAS = ("author", "article:author", "citation_author", "dc.creator", "parsely-author", "byl")
_YEARS = range(1990, 2100)
_BY = re.compile(
    r"(?:^|[|·•,\d] )(?:(?:written|posted|published|story|words|text|geschrieben|écrit|escrito) )?"
    r"(?:by|von|par|por|door|author|autor(?:in)?|auteur|автор)\b:?\s*",
    re.I,
)
_AFTER_NAME = re.compile(r"\s[-–—/]\s|[|·•(\d\n]|\s(?:on|am|le|in|at|for|published|updated|posted)\b", re.I)
_AND = re.compile(r"\s*(?:[,;&]|\b(?:and|und|et)\b)\s*")
_NEAR = 8
_LONGEST_LINE = 160


def find_published(parsed: ParsedPage, body: Array) -> date | None:
    locale, outline = parsed.metadata.locale, parsed.outline
    for text in _date_texts(parsed, body):
        day = first_date(text[:400], locale, _YEARS)
        if not (day or locale) and "://" not in text:
            # Most dates need no language, so it is detected only now. A bare `en` settles nothing.
            locale = detect(" ".join(outline.texts[at][:200] for at in np.flatnonzero(body)[:4])) or "en"
            day = first_date(text[:400], locale, _YEARS)
        if day:
            return day
    return None


def find_author(parsed: ParsedPage, body: Array) -> str | None:
    site = squash(parsed.metadata.meta.get("og:site_name", ""))
    for text in _author_texts(parsed, body):
        names = [name for name in _names(text) if squash(name) != site]
        if names:
            return "; ".join(dict.fromkeys(names))
    return None


def _date_texts(parsed: ParsedPage, body: Array) -> Iterator[str]:
    outline = parsed.outline
    yield from (
        day for thing in parsed.metadata.linked_data if isinstance(day := thing.get("datePublished"), str)
    )
    yield from filter(None, map(parsed.metadata.meta.get, _DATE_METAS))
    if node := outline.document.tree.css_first("[itemprop=datePublished]"):
        yield node.attrs.get("datetime") or node.attrs.get("content") or node.text()
    yield parsed.metadata.address
    for index in _short_lines(parsed, body):
        parent = outline.document.blocks[index].inline
        if parent is not None and parent.tag == "time":
            yield parent.attrs.get("datetime") or ""
        if outline.counts[index, DIGIT] > 4:
            yield outline.texts[index]


def _author_texts(parsed: ParsedPage, body: Array) -> Iterator[str]:
    things, outline = parsed.metadata.linked_data, parsed.outline
    known = {key: thing for thing in things if isinstance(key := thing.get("@id"), str)}
    for thing in things:
        if "author" in thing:
            authors = thing["author"] if isinstance(thing["author"], list) else [thing["author"]]
            yield "; ".join(_declared_name(author, known) for author in authors)
    yield from filter(None, map(parsed.metadata.meta.get, _AUTHOR_METAS))
    lines = _short_lines(parsed, body)
    for index in lines:
        if found := _BY.search(text := outline.texts[index]):
            rest = text[found.end() :] or "".join(outline.texts[index + 1 : index + 2])
            if rest[:1].isupper() and not (body[index] and text.endswith(".")):
                yield rest
    if node := outline.document.tree.css_first("a[rel=author]"):
        yield node.text()
    for index in lines:
        cues = outline.cues[outline.owners[index]] | outline.inline_cues[index]
        if cues & Cue.BYLINE and outline.texts[index].istitle():
            yield outline.texts[index]


def _declared_name(author: Any, known: dict[str, dict[str, Any]]) -> str:
    if isinstance(author, dict):
        author = author.get("name") or known.get(str(author.get("@id")), {}).get("name")
    # JSON may escape half of a surrogate pair, which no table can store.
    return unescape(author).encode(errors="replace").decode() if isinstance(author, str) else ""


def _names(text: str) -> list[str]:
    text = " ".join(text[:400].split())
    if "://" in text or "@" in text:
        return []
    if found := _BY.match(text):
        text = text[found.end() :]
    names = [name.strip(" :-") for name in _AND.split(_AFTER_NAME.split(text, 1)[0])]
    if len(names) == 2 and ", " in text and " " not in names[0] + names[1]:
        return [", ".join(names)]
    # What follows a full name in one word is a degree, a town or an agency.
    shortest = 1 if " " in names[0] else 0
    return [name for name in names if len(name) > 1 and shortest <= name.count(" ") < 5]


def _short_lines(parsed: ParsedPage, body: Array) -> list[int]:
    """Gives the short blocks below the headline, then those above it, then those at the body's end."""
    outline, story = parsed.outline, np.flatnonzero(body)
    if not len(story):
        return []
    first, last = int(story[0]), int(story[-1])
    top = first if parsed.title.block is None else parsed.title.block
    below = range(top, max(top + _NEAR, min(first + 2, top + 4 * _NEAR)))
    places = [*below, *range(top - 1, top - _NEAR // 2, -1), *range(last, last + _NEAR // 2)]
    others = (index for index in places if 0 <= index < len(outline) and index != parsed.title.block)
    return [at for at in others if len(outline.texts[at]) < _LONGEST_LINE and not parsed.comments.section[at]]

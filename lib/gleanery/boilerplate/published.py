"""The day on which a page was published: as it declares, else as it shows near the headline."""

import re
from collections.abc import Iterator
from datetime import date

from gleanery.boilerplate.byline import byline_blocks, own_things
from gleanery.boilerplate.letters import DIGIT, Array
from gleanery.boilerplate.nodes import classes
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.page.detectors import detect
from gleanery.values.dates import first_date

_METAS = (
    "article:published_time", "datepublished", "og:published_time", "og:article:published_time",
    "citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "parsely-pub-date",
    "sailthru.date", "pubdate", "publishdate", "publish-date", "publish_date", "date", "dc.date",
    "dcterms.date", "dcterms.created",
)  # fmt: skip
_YEARS = range(1990, 2100)
_UPDATED = (
    r"updated?|modified|edited|revised|reviewed|aktualisiert|geändert|bearbeitet|mise? à jour|modifié"
    r"|actualizad[oa]|atualizad[oa]|aggiornat[oa]|bijgewerkt|aktualizacja|обновлено|更新"
)
_PUBLISHED = (
    r"published|posted|created|veröffentlicht|erstellt|erschienen|publié|publicad[oa]|pubblicat[oa]"
    r"|gepubliceerd|opublikowano|опубликовано|公開"
)
_UPDATE = re.compile(rf"(?:{_UPDATED})(?:(?!{_PUBLISHED}).)*", re.I | re.S)
_UPDATE_LABEL = re.compile(rf"\W*(?:\w+ )?(?:{_UPDATED})(?: \w+)?\W*", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d")
_SENTENCE = 70
_OPENING = 12


def find_published(parsed: ParsedPage, body: Array, is_manual: bool) -> date | None:
    locale, outline = parsed.metadata.locale, parsed.outline
    for text in _date_texts(parsed, body, is_manual):
        day = first_date(text[:400], locale, _YEARS)
        if not (day or locale) and "://" not in text:
            # Most dates need no language, so it is detected only now. A bare `en` settles nothing.
            locale = detect(" ".join(outline.texts[at][:200] for at in body.nonzero()[0][:4])) or "en"
            day = first_date(text[:400], locale, _YEARS)
        if day:
            return day
    return None


def _date_texts(parsed: ParsedPage, body: Array, is_manual: bool) -> Iterator[str]:
    outline = parsed.outline
    yield from (day for thing in own_things(parsed) if isinstance(day := thing.get("datePublished"), str))
    yield from filter(None, map(parsed.metadata.meta.get, _METAS))
    if node := outline.document.tree.css_first("[itemprop=datePublished]"):
        yield node.attrs.get("datetime") or node.attrs.get("content") or node.text()
    yield parsed.metadata.address
    for index in byline_blocks(parsed, body):
        text, inline = outline.texts[index], outline.document.blocks[index].inline
        if index and _UPDATE_LABEL.fullmatch(outline.texts[index - 1]):
            continue
        # A date in a sentence of the text is that of an event, and one that ends a manual that of a change.
        if body[index] and is_manual and body[:index].sum() > _OPENING:
            continue
        # `38.10.10` numbers a section.
        if is_manual and not _YEAR.search(text):
            continue
        if body[index] and len(text) > _SENTENCE and text.endswith("."):
            continue
        own = _UPDATE.sub(" ", text)
        if inline is not None and inline.tag == "time" and (own == text or any(map(str.isdigit, own))):
            said = f"{classes(inline)} {inline.attrs.get('itemprop')}".lower()
            if "publish" not in said and "modified" in said:
                continue
            yield inline.attrs.get("datetime") or ""
        if outline.counts[index, DIGIT] > 4:
            yield own

"""One page, read once for all fields."""

import re
from functools import cached_property
from typing import Literal

from gleanery.errors import Rejected
from gleanery.page import HTML, PDF, Page
from gleanery.pds.delimiters import DelimitersTree, Tokens
from gleanery.pds.linked import LinkedData
from gleanery.pds.markup import Markup, attribute
from gleanery.pds.pattern import PDS
from gleanery.pds.search import token_value
from gleanery.pds.spots import find_spots
from gleanery.pds.text import Value
from gleanery_schemas.wrapper import Extractor

MAX_BYTES = 32 << 20
MAX_PDF_PAGES = 5000

_LOCALE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,4}){0,2}\b")


class Source:
    """Offsets count the characters of `text`: the decoded source, or the text of a PDF."""

    def __init__(self, page: Page | str | bytes) -> None:
        self.page = page if isinstance(page, Page) else _as_page(page)
        self.is_html = self.page.media_type == HTML
        if self.page.media_type != PDF and len(self.page.body) > MAX_BYTES:
            raise Rejected("too_large", f"{len(self.page.body):,} bytes; wrappers read up to {MAX_BYTES:,}")
        self.text = _pdf_text(self.page.body) if self.page.media_type == PDF else self.page.text
        self.sort: Literal["html", "text", "pdf"] = (
            "html" if self.is_html else "pdf" if self.page.media_type == PDF else "text"
        )
        self._tokens: dict[DelimitersTree, Tokens] = {}

    @cached_property
    def markup(self) -> Markup:
        return Markup(self.text)

    @cached_property
    def linked(self) -> LinkedData:
        return LinkedData(self.markup)

    def tokens(self, tree: DelimitersTree) -> Tokens:
        if tree not in self._tokens:
            self._tokens[tree] = tree.tokenize(self.text)
        return self._tokens[tree]

    def find(self, extractor: Extractor, tree: DelimitersTree | None = None) -> list[Value]:
        if extractor.kind == "markup":
            values = find_spots(self.markup, extractor)
        elif extractor.kind == "json-ld":
            values = self.linked.find(extractor.path)
        else:
            assert tree is not None
            tokens = self.tokens(tree)
            runs = PDS(extractor.prefix, extractor.suffix, extractor.breaks).find(tokens)
            values = [value for run in runs if (value := token_value(tokens, run, self.is_html)).text]
        return values[:1] if extractor.first else values

    def find_all(
        self, extractors: list[Extractor], tree: DelimitersTree | None = None
    ) -> list[tuple[Value, int]]:
        """A field's values in the order of the page, each with the number of the extractor that found it."""
        if len(extractors) == 1:
            return [(value, 0) for value in self.find(extractors[0], tree)]
        found: dict[tuple[int, int], tuple[Value, int]] = {}
        for number, extractor in enumerate(extractors):
            if not (extractor.fallback and found):
                for value in self.find(extractor, tree):
                    found.setdefault((value.start, value.end), (value, number))
        return [found[place] for place in sorted(found)]

    @cached_property
    def locale(self) -> str | None:
        """What the page declares. A region is taken from a later declaration of the same language."""
        said = [self.page.headers.get("content-language", "")]
        if self.is_html:
            tags = self.markup.tags
            metas = (tags[node] for node in self.markup.named("meta"))
            named = [t for t in metas if "og:locale" in t or "content-language" in t[:200].lower()]
            said = [
                *(attribute(tags[node], "lang") for node in self.markup.named("html")[:1]),
                *(attribute(tag, "content") for tag in named if "alternate" not in tag),
                *said,
            ]
        locales = [found[0].replace("_", "-") for text in said if (found := _LOCALE.match(text))]
        same = [locale for locale in locales if locale[:2].lower() == locales[0][:2].lower()]
        return next((locale for locale in same if "-" in locale), same[0]) if same else None

    @cached_property
    def base_url(self) -> str:
        """What links are resolved against. A saved file may still name its own address."""
        from gleanery.page.urls import resolve

        url = self.page.url
        if not self.is_html:
            return url
        tags = self.markup.tags
        if not resolve(url):
            links = (tags[node] for node in self.markup.named("link"))
            url = next((attribute(t, "href") for t in links if attribute(t, "rel") == "canonical"), url)
        bases = (attribute(tags[node], "href") for node in self.markup.named("base"))
        return resolve(next(filter(None, bases), url), url if resolve(url) else None) or url


def _as_page(content: str | bytes) -> Page:
    body = content if isinstance(content, bytes) else content.encode("utf-8", "replace")
    if body.startswith(b"%PDF-"):
        return Page("", body)
    if re.search(rb"</[A-Za-z][\w-]{0,30}>|<(?i:br|p|li|td|html|meta|img)\b", body[: 1 << 20]):
        return Page.from_html(content)
    return Page("", body, {"content-type": "text/plain; charset=utf-8"} if isinstance(content, str) else {})


def _pdf_text(body: bytes) -> str:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(body) as document:
            if len(document) > MAX_PDF_PAGES:
                raise Rejected("too_large", f"{len(document):,} pages; wrappers read up to {MAX_PDF_PAGES:,}")
            text = "".join(page.get_textpage().get_text_bounded() + "\f" for page in document)
    except pypdfium2.PdfiumError as error:
        raise Rejected("unreadable_pdf", str(error)) from error
    return text.replace("\r\n", "\n")

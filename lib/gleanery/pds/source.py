"""One page, read once for all fields."""

import re
from functools import cached_property
from typing import Any, Literal

from gleanery.errors import Rejected
from gleanery.page import HTML, JSON, PDF, Page
from gleanery.page.embedded_json import page_states
from gleanery.page.markup import Markup
from gleanery.page.mend import spell_hyphens
from gleanery.page.metadata import Metadata
from gleanery.page.tags import clean, clean_markup
from gleanery.pds.cuts import cutter
from gleanery.pds.delimiters import DelimitersTree, Tokens
from gleanery.pds.json_data import JsonTree, read_document
from gleanery.pds.json_path import parse_path
from gleanery.pds.linked import LinkedData
from gleanery.pds.pattern import PDS
from gleanery.pds.picks import find_in_markup
from gleanery.pds.text import Value, fold
from gleanery_schemas.wrapper import Cut, Extractor

MAX_BYTES = 32 << 20
MAX_PDF_PAGES = 5000

Sort = Literal["html", "json", "text", "pdf"]
_SORTS: dict[str, Sort] = {HTML: "html", JSON: "json", PDF: "pdf"}


class Source:
    """A page as wrappers read it. Offsets count the characters of `text`: its source, or a PDF's text."""

    def __init__(self, page: Page | str | bytes) -> None:
        self.page = page if isinstance(page, Page) else _as_page(page)
        self.is_html = self.page.media_type == HTML
        if self.page.media_type != PDF and len(self.page.body) > MAX_BYTES:
            raise Rejected("too_large", f"{len(self.page.body):,} bytes; wrappers read up to {MAX_BYTES:,}")
        self.text = _pdf_text(self.page.body) if self.page.media_type == PDF else self.page.text
        self.sort = _SORTS.get(self.page.media_type, "text")
        self.cache: dict[object, Any] = {}
        self._trees: dict[str | None, list[JsonTree]] = {}
        self._tokens: dict[DelimitersTree, Tokens] = {}

    @cached_property
    def markup(self) -> Markup:
        return Markup(self.text)

    @cached_property
    def linked(self) -> LinkedData:
        return LinkedData(self.markup)

    def json_trees(self, script: str | None) -> list[JsonTree]:
        """Gives the embedded states of that name, or for None the page itself, read as JSON."""
        if script is None and script not in self._trees:
            self._trees[script] = [read_document(self.text)]
        elif script is not None and script not in self._trees:
            spelled = "" if script == "script" else max(script.split("."), key=len)
            states = page_states(self.markup, spelled)
            self._trees[script] = [JsonTree(s.json, s.offset, s.node) for s in states if s.name == script]
        return self._trees[script]

    @cached_property
    def scripts(self) -> list[str | None]:
        """The names for which `json_trees` gives something."""
        if not self.is_html:
            return [None] * (self.sort == "json")
        trees: dict[str | None, list[JsonTree]] = {}
        for state in page_states(self.markup):
            trees.setdefault(state.name, []).append(JsonTree(state.json, state.offset, state.node))
        self._trees = trees | self._trees
        return list(trees)

    @cached_property
    def spelled(self) -> str:
        """`text`, character for character, but with the hyphens that PDFium's marks stand for."""
        return spell_hyphens(self.text) if self.sort == "pdf" else self.text

    def value(self, start: int, end: int) -> Value:
        """Gives what a reader sees between two offsets."""
        raw = self.spelled[start:end].replace("\xad", "") if self.sort == "pdf" else self.text[start:end]
        return Value(clean_markup(raw) if self.is_html else clean(raw), start, end)

    def tagged(self, value: Value) -> str:
        """Gives the source of a value whose text is spread over several elements, and else nothing."""
        raw = self.text[value.start : value.end] if self.is_html else ""
        return raw if "<" in raw and fold(clean_markup(raw)) == fold(value.text) else ""

    def tokens(self, tree: DelimitersTree) -> Tokens:
        if tree not in self._tokens:
            self._tokens[tree] = tree.tokenize(self.text)
        return self._tokens[tree]

    def find(self, extractor: Extractor, tree: DelimitersTree | None = None) -> list[Value]:
        if extractor.kind == "markup":
            values = find_in_markup(self.markup, extractor)
        elif extractor.kind == "json-ld":
            values = self._cut(self.linked.find(extractor.path), extractor.cut)
        elif extractor.kind == "json":
            path = parse_path(extractor.path)
            found = (value for own in self.json_trees(extractor.script) for value in own.find(path))
            values = self._cut(sorted(found, key=lambda value: value.start), extractor.cut)
        elif extractor.kind == "css":
            from gleanery.pds.css import find_by_css

            values = find_by_css(self.markup, extractor.selector)
        else:
            assert tree is not None
            tokens = self.tokens(tree)
            runs = PDS(extractor.prefix, extractor.suffix, extractor.breaks).find(tokens)
            values = [
                v for run in runs if (v := self.value(tokens.starts[run[0]], tokens.ends[run[-1]])).text
            ]
        return values[:1] if extractor.first else values

    def _cut(self, values: list[Value], cut: Cut | None) -> list[Value]:
        """Where escapes shift a part's place, its offsets are near it, in order and inside the whole."""
        if cut is None:
            return values
        return [
            Value(text[a:b], min(start + a, end - 1), end if b == len(text) else min(start + b, end), node)
            for text, start, end, node in values
            for a, b in cutter(cut)(text)
        ]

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
    def metadata(self) -> Metadata:
        return Metadata(self.page, self.markup if self.is_html else Markup(""))

    @property
    def locale(self) -> str | None:
        return self.metadata.locale


def _as_page(content: str | bytes) -> Page:
    body = content if isinstance(content, bytes) else content.encode("utf-8", "replace")
    if body.startswith(b"%PDF-"):
        return Page("", body)
    if re.search(rb"</[A-Za-z][\w-]{0,30}>|<(?i:br|p|li|td|html|meta|img)\b", body[: 1 << 20]):
        return Page.from_html(content)
    return Page("", body, {"content-type": "text/plain; charset=utf-8"} if isinstance(content, str) else {})


def _pdf_text(body: bytes) -> str:
    from gleanery.page.pdf import page_texts

    return "".join(page_texts(body, MAX_PDF_PAGES))

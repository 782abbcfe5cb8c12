"""A method with its model and the user's selectors, ready for pages."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple, Self

import numpy as np

from gleanery.boilerplate.article import Article, assemble
from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.faults import find_fault
from gleanery.boilerplate.model import Model
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.boilerplate.selectors import Site, apply_selectors, selectors_for
from gleanery.crawl.render.chromium import find_chromium
from gleanery.errors import UsageError
from gleanery.page import HTML, Page

TRAINED = ("learned", "shallow", "subsequence")
METHODS = (*TRAINED, "vips", "trafilatura")
"""Each is a module of this package with a function `choose`."""


class Stripped(NamedTuple):
    """An article, with what explains it."""

    article: Article
    parsed: ParsedPage
    choice: BodyChoice


@dataclass(frozen=True)
class Stripper:
    """Strips pages, and can be pickled. With no `model`, the packaged one is read when first needed."""

    method: str = "learned"
    model: Model | None = None
    sites: tuple[Site, ...] = ()
    images: bool = False
    lists_blocks: bool = True
    """Whether articles get their `blocks`. A caller that wants only their rows can spare the work."""

    @classmethod
    def named(
        cls,
        method: str,
        model: str | os.PathLike[str] | None = None,
        sites: Iterable[Site] = (),
        images: bool = False,
    ) -> Self:
        """Makes a stripper by its method's name. Raises `UsageError` for what could work on no page."""
        if method not in METHODS:
            raise UsageError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
        if model is not None and method not in TRAINED:
            raise UsageError(f"The method {method} uses no model. Leave it out, or choose `learned`.")
        if method == "vips":
            find_chromium("The method vips")
        return cls(method, None if model is None else Model.load(model), tuple(sites), images)

    @property
    def name(self) -> str:
        return f"{self.method}:{self._model.digest}" if self.method in TRAINED else self.method

    def __call__(self, page: Page) -> Article:
        return self.strip(page).article

    def rows(self, page: Page) -> dict[str, list[dict[str, object]]]:
        """Gives a page's rows of `articles` and `blocks`. It is here so that a sandbox needs no pyarrow."""
        article = self(page)
        blocks = [
            block._asdict() | vars(block) | {"produced_by": article.produced_by} for block in article.blocks
        ]
        return {"articles": [article.row()], "blocks": blocks}

    def strip(self, page: Page) -> Stripped:
        if page.media_type != HTML:
            return self._strip_document(page)
        parsed = ParsedPage.of(page, selectors_for(self.sites, page.url))
        choice = BodyChoice(np.zeros(len(parsed.outline), bool))
        if len(parsed.outline) and not parsed.matches.keep:
            choose = import_module(f"{__package__}.{self.method}").choose
            trained = self.method in TRAINED
            choice = choose(parsed, self._model.parts[self.method]) if trained else choose(parsed)
            choice.drop(parsed.comments.section, "it is in the section for comments")
        apply_selectors(parsed.matches, parsed.outline, choice)
        if parsed.matches.keep:
            name, reason = "selectors", None if choice.body.any() else "empty"
        else:
            name, reason = self.name, find_fault(parsed, choice.body & ~parsed.is_headline, choice.is_manual)
        article = assemble(parsed, choice, name, reason, self.images, self.lists_blocks)
        return Stripped(article, parsed, choice)

    def _strip_document(self, page: Page) -> Stripped:
        from gleanery.boilerplate import documents

        kind = documents.kind_of(page)
        if kind == "html":
            return self.strip(Page.from_html(page.text, page.url))
        parsed = documents.parse_document(page, kind)
        choice = BodyChoice(np.zeros(len(parsed.outline), bool))
        choice.keep(~parsed.outline.hidden, "all of a document's text is kept")
        reason = None if choice.body.any() else "scan" if kind == "pdf" else "empty"
        article = assemble(parsed, choice, kind, reason, self.images, self.lists_blocks)
        for block in article.blocks if kind == "pdf" else ():
            block.anchor = (
                f"page={parsed.outline.document.blocks[block.position].element.node.attrs['data-page']}"
            )
        return Stripped(article, parsed, choice)

    @property
    def _model(self) -> Model:
        return self.model or Model.packaged()

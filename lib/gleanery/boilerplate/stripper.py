"""A method with its model, ready for pages."""

import os
from dataclasses import dataclass
from importlib import import_module
from typing import Self

import numpy as np

from gleanery.boilerplate.article import Article, assemble
from gleanery.boilerplate.model import Model
from gleanery.boilerplate.parsed import BodyChoice, ParsedPage
from gleanery.errors import Rejected, UsageError
from gleanery.page import HTML, TEXT, Page

TRAINED = ("learned", "shallow", "subsequence")
METHODS = (*TRAINED, "vips", "trafilatura")
"""Each is a module of this package with a function `choose`."""


@dataclass(frozen=True)
class Stripper:
    """Strips pages, and can be pickled. With no `model`, the packaged one is read when first needed."""

    method: str = "learned"
    model: Model | None = None

    @classmethod
    def named(cls, method: str, model: str | os.PathLike[str] | None = None) -> Self:
        """Makes a stripper by its method's name. Raises `UsageError` for what could work on no page."""
        if method not in METHODS:
            raise UsageError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
        if model is not None and method not in TRAINED:
            raise UsageError(f"The method {method} uses no model. Leave it out, or choose `learned`.")
        if method == "vips":
            import_module(f"{__package__}.vips.browser").find_chromium()
        return cls(method, None if model is None else Model.load(model))

    @property
    def name(self) -> str:
        return f"{self.method}:{self._model.digest}" if self.method in TRAINED else self.method

    def __call__(self, page: Page) -> Article:
        if page.media_type not in (HTML, TEXT):
            raise Rejected("unsupported_type", f"it is {page.media_type}, and only HTML can be stripped")
        return self.strip(ParsedPage.of(page))

    def rows(self, page: Page) -> dict[str, list[dict[str, object]]]:
        """Gives a page's rows of `articles` and `blocks`. It is here so that a sandbox needs no pyarrow."""
        article = self(page)
        name = article.produced_by
        blocks: list[dict[str, object]] = [
            {"position": position, "role": role, "tag": tag, "text": text, "produced_by": name}
            for position, role, tag, text in article.blocks
        ]
        return {"articles": [article.row()], "blocks": blocks}

    def strip(self, parsed: ParsedPage) -> Article:
        choice = BodyChoice(np.zeros(0, bool))
        if len(parsed.outline):
            choose = import_module(f"{__package__}.{self.method}").choose
            trained = self.method in TRAINED
            choice = choose(parsed, self._model.parts[self.method]) if trained else choose(parsed)
        return assemble(parsed, choice, self.name)

    @property
    def _model(self) -> Model:
        return self.model or Model.packaged()

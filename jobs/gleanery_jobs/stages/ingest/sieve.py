"""Which captures ingest leaves out: by the harvest's `filter`, and because they were forgotten."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from gleanery.errors import Rejected
from gleanery.lake.forgotten import Forgotten
from gleanery.page import Page
from gleanery.page.urls import url_key, url_pattern
from gleanery_jobs.engines.child import Limits
from gleanery_jobs.engines.sandbox import isolated
from gleanery_jobs.framework.run import Run

LANGUAGES = "languages"


@dataclass(frozen=True)
class Sieve:
    """Its methods give the cause for which something is left out, or None."""

    include: re.Pattern[str] | None
    exclude: re.Pattern[str] | None
    languages: frozenset[str]
    forgotten: Forgotten
    limits: Limits

    @classmethod
    def of(cls, run: Run) -> "Sieve":
        own = run.harvest.filter
        include, exclude = (url_pattern(given) if given else None for given in (own.include, own.exclude))
        languages = frozenset(map(_one_code, own.languages))
        return cls(include, exclude, languages, Forgotten.read(run.lake.location), run.limits)

    @property
    def selects(self) -> bool:
        return bool(self.include or self.exclude or self.languages)

    def of_url(self, url: str) -> str | None:
        if self.include and not _matches(self.include, url):
            return "include"
        if self.exclude and _matches(self.exclude, url):
            return "exclude"
        return "forgotten" if self.forgotten.has(url) else None

    def of_language(self, code: str | None) -> str | None:
        return LANGUAGES if self.languages and not (code and _one_code(code) in self.languages) else None

    def of_page(self, page: Page) -> str | None:
        """An error has no language, and may tell that a page is gone. Classify explains one that crashes."""
        if self.languages and page.is_good:
            with suppress(Rejected):
                return self.of_language(isolated(_language_of, page, self.limits))
        return None


def _matches(pattern: re.Pattern[str], url: str) -> bool:
    return bool(pattern.match(url) or pattern.match(url_key(url)))


def _language_of(page: Page) -> str | None:
    from gleanery.page.language import language_of

    return language_of(page)


@cache
def _one_code(code: str) -> str:
    """The same for the codes of one language, such as `de`, `deu` and `ger`."""
    from babel.core import get_global

    code = get_global("language_aliases").get(code.lower(), code.lower()).partition("_")[0]
    return {"nb": "no"}.get(code, code)

"""The `strip` section of a harvest file."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from gleanery_schemas.settings import Location, OneOrMany, Settings


def check_selector(selector: str) -> str:
    """Gives back a valid CSS selector, and raises `ValueError` for any other text."""
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("").css(selector if selector.strip() else "!")
    except (SelectolaxError, ValueError):
        raise ValueError(
            f"{selector!r} is not a CSS selector; write one such as 'main', '.toc' or 'div[role=main]'"
        ) from None
    return selector


Selectors = Annotated[list[Annotated[str, AfterValidator(check_selector)]], OneOrMany]


class SiteSettings(Settings):
    """What to keep and what to drop on some pages, whatever the method would choose."""

    urls: Annotated[list[Annotated[str, Field(min_length=1)]], OneOrMany] = Field(default=["*"], min_length=1)
    """Patterns for whole URLs, in which `*` stands for any text."""
    keep: Selectors = Field(default=[])
    """CSS selectors. Where one matches, the body is all the text in the matches and nothing else."""
    drop: Selectors = Field(default=[])
    """CSS selectors of what is left out, even inside what `keep` selects."""

    @model_validator(mode="after")
    def _has_selectors(self) -> Self:
        if not (self.keep or self.drop):
            raise ValueError("give `keep` or `drop`; a selector that starts with # needs quotes")
        return self


class StripSettings(Settings):
    """How a page's main content is found."""

    method: Literal["learned", "shallow", "subsequence", "vips", "trafilatura"] = "learned"
    """`learned` is the most accurate. `vips` needs Chromium and the extra `browser`."""
    model: Location | None = None
    """A file that `gleanery strip --train` wrote, to use instead of the packaged one."""
    sites: list[SiteSettings] = Field(default=[])
    """Selectors for the pages of some sites. All the entries that match a page's URL apply."""
    images: bool = False
    """Whether the Markdown has the body's images."""
    documents: bool = False
    """Whether PDF, Markdown and plain text get rows in `articles` too."""

    @model_validator(mode="after")
    def _model_is_used(self) -> Self:
        if self.model and self.method in ("vips", "trafilatura"):
            raise ValueError(f"the method {self.method} uses no `model`")
        return self

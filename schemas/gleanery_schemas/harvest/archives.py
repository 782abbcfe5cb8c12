"""The entries of `archives`, and the `filter` on what they hold."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator

from gleanery_schemas.settings import Location, OneOrMany, Settings, UrlPatterns


class Published(Settings):
    """Archives that a list or an index names."""

    paths: Location | None = None
    """A text file with the path of an archive on each line."""
    index: Location | None = None
    """CDX, CDXJ or Parquet: a file, a folder or a glob. Only the records that it names are read."""
    base: Location | None = None
    """What its paths are relative to, and cannot leave. By default the folder that it is in."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.paths is None) == (self.index is None):
            raise ValueError("give either `paths`, for a list of archives, or `index`")
        return self


def path_of(entry: str | Published) -> str:
    """The path that an entry names itself: that of its archives, its list or its index."""
    return entry if isinstance(entry, str) else entry.paths or entry.index or ""


def _language(code: str) -> str:
    if not (found := re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)?", code.strip().lower())):
        raise ValueError("write ISO 639 codes, such as [de, fr]")
    return found[1]


class FilterSettings(Settings):
    """Which captures become rows. The others are only counted."""

    include: UrlPatterns = Field(default_factory=list)
    """If given, only URLs that match one of these. `*` stands for any text."""
    exclude: UrlPatterns = Field(default_factory=list)
    """No URL that matches one of these."""
    languages: Annotated[list[Annotated[str, AfterValidator(_language)]], OneOrMany] = Field(
        default_factory=list
    )
    """If given, only pages whose main language is one of these ISO 639 codes."""


# Messages leave out the steps of a key's path that stand in brackets.
_Entry = Annotated[
    Annotated[Location, Tag("[path]")] | Annotated[Published, Tag("[keys]")],
    Discriminator(lambda entry: "[keys]" if isinstance(entry, dict | Published) else "[path]"),
]
Archives = Annotated[list[_Entry], BeforeValidator(lambda v: [v] if isinstance(v, str | dict) else v)]

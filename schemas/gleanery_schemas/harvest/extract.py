"""An entry of the `extract` list of a harvest file."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from gleanery_schemas.settings import Location, OneOrMany, Settings


def _table_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,62}", name.lower()):
        raise ValueError("start with a letter, and use up to 63 of a-z, 0-9 and _")
    return name.lower()


class ExtractSettings(Settings):
    """One wrapper, the pages that it reads and the table that it feeds."""

    wrapper: Location
    """A file that `gleanery learn` wrote. Its name, without `.json`, fills the column `wrapper`."""
    urls: Annotated[list[Annotated[str, Field(min_length=1)]], OneOrMany] = Field(default=["*"], min_length=1)
    """Patterns for whole URLs, in which `*` stands for any text."""
    table: Annotated[str, AfterValidator(_table_name)] | None = None
    """Records go to `records_<table>`; by default it is named after the wrapper. Wrappers may share one."""

"""An entry of a harvest's `extract` list, with its wrapper loaded."""

import re
from dataclasses import dataclass

from gleanery.errors import UsageError
from gleanery.page.urls import url_pattern
from gleanery.pds.wrapper import Wrapper
from gleanery_schemas.harvest.extract import ExtractSettings
from gleanery_schemas.tables.extract import RECORDS_PREFIX


@dataclass(frozen=True)
class WrapperEntry:
    """A wrapper, the pages that it reads and the table that it fills."""

    name: str
    wrapper: Wrapper
    urls: re.Pattern[str]
    table: str
    original: Wrapper
    """The user's file, for which `wrapper` may be a repair."""
    key: tuple[str, ...] = ()

    @classmethod
    def of(cls, settings: ExtractSettings) -> "WrapperEntry":
        name, table = settings.name, settings.records_table
        if not re.fullmatch(rf"{RECORDS_PREFIX}[a-z0-9_]+", table):
            raise UsageError(f"No table can be named after the wrapper {name!r}. Give it a `table`.")
        wrapper = Wrapper.load(settings.wrapper)
        if unknown := [field for field in settings.key if field not in wrapper.fields]:
            raise UsageError(
                f"The `key` of the wrapper {name} names {unknown[0]!r}. "
                f"Choose from {', '.join(wrapper.fields)}."
            )
        return cls(name, wrapper, url_pattern(settings.urls), table, wrapper, tuple(settings.key))

    @property
    def made_by(self) -> str:
        return f"{self.name}@{self.wrapper.digest}"

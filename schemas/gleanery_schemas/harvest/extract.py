"""An entry of the `extract` list of a harvest file."""

from pathlib import PurePosixPath
from typing import Annotated

from pydantic import Field

from gleanery_schemas.settings import Location, OneOrMany, Settings, TableName
from gleanery_schemas.tables.extract import RECORDS_PREFIX, sql_name


class ExtractSettings(Settings):
    """One wrapper, the pages that it reads and the table that it feeds."""

    wrapper: Location
    """A file that `gleanery learn` wrote. Its name, without `.json`, fills the column `wrapper`."""
    urls: Annotated[list[Annotated[str, Field(min_length=1)]], OneOrMany] = Field(default=["*"], min_length=1)
    """Patterns for whole URLs, in which `*` stands for any text."""
    table: TableName | None = None
    """Records go to `records_<table>`; by default it is named after the wrapper. Wrappers may share one."""
    key: Annotated[list[str], OneOrMany] = Field(default_factory=list)
    """The fields that identify a record, on whichever page of its site it stands. `changes` follows it."""

    @property
    def name(self) -> str:
        return PurePosixPath(self.wrapper).name.removesuffix(".json")

    @property
    def records_table(self) -> str:
        return RECORDS_PREFIX + (self.table or sql_name(self.name))

"""A lake for Python programs and notebooks to read."""

import os
from collections.abc import Sequence

import pyarrow as pa

from gleanery.errors import UsageError
from gleanery.lake import Lake
from gleanery.lake.sql import Database
from gleanery.lake.stored import StoredPages
from gleanery.page import Page
from gleanery.storage.buckets import remembered


def open_lake(uri: str | os.PathLike[str]) -> "LakeReader":
    """Opens the lake in a folder or under an `s3://` prefix. Raises `GleaneryError` if there is none."""
    return LakeReader(Lake.existing(uri))


class LakeReader:
    """Each call sees the lake as it is at that moment. There is nothing to close."""

    def __init__(self, lake: Lake) -> None:
        self._lake = lake

    def __repr__(self) -> str:
        return f"open_lake({self._lake.location!r})"

    def sql(self, query: str, parameters: Sequence[object] = ()) -> pa.Table:
        """The result of a query in DuckDB's SQL. Each `?` in it stands for one of the `parameters`."""
        with Database(self._lake) as database:
            return database.query(query, parameters)

    def page(self, page_id: str) -> Page:
        """A capture as its archive holds it. Every table about pages has its `page_id`."""
        query = "SELECT * FROM pages WHERE page_id = ? ORDER BY harvest_date DESC LIMIT 1"
        if not (found := self.sql(query, [str(page_id)]).to_pylist()):
            raise UsageError(f"The lake has no page {page_id!r}. Take a `page_id` from the table `pages`.")
        with (
            remembered(self._lake.location, found[0]["harvest"]),
            StoredPages(self._lake.location) as archives,
        ):
            return archives.fetch(found[0]).page()

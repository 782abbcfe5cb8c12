"""Books: the metadata and contents of every PDF."""

from dataclasses import dataclass
from functools import cached_property

from gleanery.books.reader import BookReader
from gleanery.lake.parquet import Row
from gleanery.page import Page
from gleanery_jobs.framework.page_stage import PageFunction, PageStage
from gleanery_schemas.tables.books import BOOK_CONTENTS, BOOKS


class Books(PageStage):
    version = 3

    def check(self) -> None:
        self.settings()

    def settings(self) -> object:
        return self._reader.version

    def page_function(self) -> PageFunction:
        return _BookRows(self._reader)

    @cached_property
    def _reader(self) -> BookReader:
        settings = self.run.harvest.books
        return BookReader.load(settings.rules, settings.corrections, settings.ocr, settings.model)


@dataclass(frozen=True)
class _BookRows:
    reader: BookReader

    def __call__(self, page: Page) -> dict[str, list[Row]]:
        book = self.reader(page)
        row = book.as_dict()
        rules = {one.field: one.rule for one in book.evidence}
        contents = [
            entry | {"position": position, "produced_by": rules["contents"]}
            for position, entry in enumerate(row.pop("contents"))
        ]
        produced_by = "rules+corrections" if "correction" in rules.values() else "rules"
        return {BOOKS.name: [row | {"produced_by": produced_by}], BOOK_CONTENTS.name: contents}

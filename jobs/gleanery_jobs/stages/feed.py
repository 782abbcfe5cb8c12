"""An entry of a harvest's `extract` list, and the rows that its wrapper makes of a page."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from gleanery.errors import UsageError
from gleanery.lake.parquet import Row
from gleanery.page import Page
from gleanery.page.urls import url_pattern
from gleanery.pds.source import Source
from gleanery.pds.wrapper import Extraction, Wrapper
from gleanery.values.money import Money
from gleanery_schemas.harvest.extract import ExtractSettings
from gleanery_schemas.tables.extract import ATTRIBUTES, column_name, currency_column, sql_name
from gleanery_schemas.tables.runs import REJECTIONS


@dataclass(frozen=True)
class Feed:
    """A wrapper, the pages that it reads and the table that it fills."""

    name: str
    wrapper: Wrapper
    urls: re.Pattern[str]
    table: str
    """Without `records_`."""
    original: Wrapper
    """The user's file, for which `wrapper` may be a repair."""

    @classmethod
    def of(cls, settings: ExtractSettings) -> "Feed":
        name = PurePosixPath(settings.wrapper).name.removesuffix(".json")
        table = settings.table or sql_name(name)
        if not re.fullmatch(r"[a-z0-9_]+", table):
            raise UsageError(f"No table can be named after the wrapper {name!r}. Give it a `table`.")
        wrapper = Wrapper.load(settings.wrapper)
        return cls(name, wrapper, url_pattern(settings.urls), table, wrapper)

    @property
    def made_by(self) -> str:
        return f"{self.name}@{self.wrapper.digest}"


@dataclass(frozen=True)
class Extractor:
    feeds: tuple[Feed, ...]

    def __call__(self, page: Page) -> dict[str, list[Row]]:
        source, rows = Source(page), dict[str, list[Row]]()
        for feed in self.feeds:
            if feed.urls.match(page.url) and page.media_type in feed.wrapper.media_types:
                for table, own in rows_of(feed, Extraction(feed.wrapper, source)).items():
                    rows.setdefault(table, []).extend(own)
        return rows or {
            REJECTIONS.name: [{"reason": "unsupported_type", "detail": f"it is {page.media_type}"}]
        }


def rows_of(feed: Feed, found: Extraction) -> dict[str, list[Row]]:
    """One page's rows, by table."""
    if not any(found.matches.values()):
        return {
            REJECTIONS.name: [{"reason": "no_values", "detail": f"the wrapper {feed.name} found nothing"}]
        }
    records, first_record = list[Row](), dict[tuple[str, int], int]()
    for number, record in enumerate(found.grouped):
        row: dict[str, object] = {"wrapper": feed.name, "record": number, "produced_by": feed.made_by}
        for name, values in record.items():
            for value in values:
                first_record.setdefault((name, value.start), number)
            field = feed.wrapper.fields[name]
            typed = [found.typed(name, value) for value in (values if field.repeats else values[:1])]
            cells: dict[str, list[object]] = {column_name(name): list(typed)}
            if field.type == "money":
                cells[column_name(name)] = [
                    cell.amount if isinstance(cell, Money) else None for cell in typed
                ]
                cells[currency_column(name)] = [
                    cell.currency if isinstance(cell, Money) else None for cell in typed
                ]
            row |= {column: own if field.repeats else own[0] for column, own in cells.items()}
        records.append(row)
    attributes: list[Row] = [
        {
            "wrapper": feed.name,
            "field": name,
            "value": value.text,
            "record": first_record.get((name, value.start)),
            "start_offset": value.start,
            "end_offset": value.end,
            "produced_by": f"{feed.made_by}#{found.extractor_of(name, value)}",
        }
        for name, values in found.matches.items()
        for value in values
    ]
    return {ATTRIBUTES.name: attributes, f"records_{feed.table}": records}

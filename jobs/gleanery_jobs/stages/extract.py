"""Extract: each wrapper's values and typed records, from the pages that match its `urls`."""

from dataclasses import replace
from functools import cached_property

from gleanery.errors import UsageError
from gleanery.lake.parquet import to_arrow, write_table
from gleanery.page.urls import url_pattern
from gleanery_jobs.stages.feed import Extractor, Feed
from gleanery_jobs.stages.gate import GatedStage
from gleanery_jobs.stages.gate.extraction import judge_feeds
from gleanery_jobs.stages.gate.repairs import Repairs
from gleanery_jobs.stages.gate.rulings import Ruling
from gleanery_jobs.stages.gate.wrappers import WRAPPERS
from gleanery_jobs.stages.page_stage import PageFunction
from gleanery_jobs.stages.selection import Selection
from gleanery_jobs.stages.stage import Output, digest
from gleanery_jobs.stages.units import compact
from gleanery_schemas.table import Table
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.extract import (
    ATTRIBUTES,
    FieldType,
    column_name,
    currency_column,
    records_table,
)


class Extract(GatedStage):
    name = "extract"
    subjects = WRAPPERS

    @cached_property
    def feeds(self) -> list[Feed]:
        """With the repairs of earlier days. Today's is an outcome, and no part of the fingerprint."""
        return [
            replace(feed, wrapper=Repairs(self.run, feed.name, feed.original).before_today() or feed.original)
            for feed in map(Feed.of, self.run.harvest.extract)
        ]

    def check(self) -> None:
        names = [feed.name for feed in self.feeds]
        if twice := [name for name in names if names.count(name) > 1]:
            raise UsageError(
                f"Two entries of `extract` have a wrapper named {twice[0]!r}. Rename one file, or list "
                "several `urls` in one entry."
            )
        for table in self.tables():
            self._check_against_lake(table)

    def tables(self) -> list[Table]:
        names = dict.fromkeys(feed.table for feed in self.feeds)
        return [ATTRIBUTES, *(records_table(name, self._fields(name)) for name in names)]

    def settings(self) -> object:
        return [[feed.name, feed.wrapper.digest, feed.urls.pattern, feed.table] for feed in self.feeds]

    def selection(self) -> Selection:
        media_types = tuple(dict.fromkeys(kind for feed in self.feeds for kind in feed.wrapper.media_types))
        patterns = [pattern for settings in self.run.harvest.extract for pattern in settings.urls]
        return Selection(media_types, url_pattern(patterns).match)

    def page_function(self) -> PageFunction:
        return Extractor(tuple(self.feeds))

    def judge(self, output: Output, scratch: str) -> tuple[Output, list[Ruling]]:
        judged = judge_feeds(self.run, self.feeds)
        if (feeds := [own.feed for own in judged]) != self.feeds:
            repaired = Extract(self.run)
            repaired.feeds = feeds
            folder = f"{scratch}/{digest(repaired.settings())}"
            output = compact(self.run.engine, repaired.produce(folder), f"{folder}/compacted")
        rows = to_arrow([check for own in judged for check in own.checks], CHECKS.file_schema)
        checks = write_table(f"{scratch}/checks.parquet", rows)
        return output | {CHECKS.name: [checks]}, [own.ruling for own in judged if own.ruling]

    def _fields(self, table: str) -> dict[str, FieldType]:
        """Of all wrappers that feed it. A field that a wrapper could not learn takes the others' type."""
        columns: dict[str, tuple[str, FieldType, str]] = {}
        fields = [(f, *item) for f in self.feeds if f.table == table for item in f.wrapper.fields.items()]
        for feed, name, field in sorted(fields, key=lambda entry: not entry[2].extractors):
            kind = FieldType(field.type, field.repeats)
            other, its_kind, owner = columns.setdefault(column_name(name), (name, kind, feed.name))
            if owner == feed.name and other != name:
                raise UsageError(
                    f"The fields {other!r} and {name!r} of {owner} would share a column. Rename one."
                )
            if its_kind != kind and field.extractors:
                raise UsageError(
                    f"In records_{table}, {name!r} is {its_kind} for the wrapper {owner} and {kind} for "
                    f"{feed.name}. Give both one `type` and `repeats`, or use two tables."
                )
        for name, kind, _ in columns.values():
            if kind.type == "money" and currency_column(name) in columns:
                raise UsageError(
                    f"The column {currency_column(name)} holds the currency of {name!r}. Rename that field."
                )
        return {name: kind for name, kind, _ in columns.values()}

    def _check_against_lake(self, table: Table) -> None:
        stored = self.run.lake.log(table.name).table()
        kept = {column.name: column.type for column in stored.columns} if stored else {}
        for column in table.columns:
            if kept.get(column.name, column.type) != column.type:
                raise UsageError(
                    f"{table.name}.{column.name} is {kept[column.name]} in the lake, and its wrapper makes "
                    f"it {column.type}. Keep the field's `type` and `repeats`, or rename the field or table."
                )

"""Extract: each wrapper's values and typed records, from the pages that match its `urls`."""

from dataclasses import replace
from functools import cached_property

from gleanery.errors import UsageError
from gleanery.page.urls import url_pattern
from gleanery.pds.entry import WrapperEntry
from gleanery_jobs.framework.page_stage import PageFunction, PageStage
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.stage import Output, Tally, digest
from gleanery_jobs.framework.units import compact
from gleanery_jobs.gate import Gate
from gleanery_jobs.gate.extraction import judge_wrappers
from gleanery_jobs.gate.repairs import Repairs
from gleanery_jobs.stages.extract.rows import WrapperRows
from gleanery_schemas.table import Table
from gleanery_schemas.tables.extract import (
    ATTRIBUTES,
    FieldType,
    column_name,
    currency_column,
    records_table,
)


class Extract(PageStage):
    version = 3

    @cached_property
    def entries(self) -> list[WrapperEntry]:
        """With the repairs of earlier days. Today's is an outcome, and no part of the fingerprint."""
        return [
            replace(
                entry, wrapper=Repairs(self.run, entry.name, entry.original).before_today() or entry.original
            )
            for entry in map(WrapperEntry.of, self.run.harvest.extract)
        ]

    def check(self) -> None:
        names = [entry.name for entry in self.entries]
        if twice := [name for name in names if names.count(name) > 1]:
            raise UsageError(
                f"Two entries of `extract` have a wrapper named {twice[0]!r}. Rename one file, or list "
                "several `urls` in one entry."
            )
        for table in self.tables():
            self._check_against_lake(table)

    def tables(self) -> list[Table]:
        names = dict.fromkeys(entry.table for entry in self.entries)
        return [ATTRIBUTES, *(records_table(name, self._fields(name)) for name in names)]

    def settings(self) -> object:
        return [
            [entry.name, entry.wrapper.digest, entry.urls.pattern, entry.table, entry.key]
            for entry in self.entries
        ]

    def selection(self) -> Selection:
        media_types = tuple(
            dict.fromkeys(kind for entry in self.entries for kind in entry.wrapper.media_types)
        )
        patterns = [pattern for settings in self.run.harvest.extract for pattern in settings.urls]
        return Selection(media_types, url_pattern(patterns).match)

    def page_function(self) -> PageFunction:
        return WrapperRows(tuple(self.entries))

    def likely_slip(self) -> str:
        patterns = ", ".join(pattern for settings in self.run.harvest.extract for pattern in settings.urls)
        return f"Check the wrappers and their `urls` ({patterns})."

    def review(self, output: Output, tally: Tally) -> Output:
        gate = Gate(self)
        entries, judgement = judge_wrappers(self.run, self.entries, gate.scratch)
        if entries != self.entries:
            repaired = Extract(self.run, self.declaration)
            repaired.entries = entries
            folder = f"{gate.scratch}/{digest(repaired.settings())}"
            output = compact(self.run.engine, repaired.produce(folder, own := Tally()), f"{folder}/compacted")
            tally.carried, tally.basis = own.carried, own.basis
        return gate.admit(output, judgement, tally)

    def _fields(self, table: str) -> dict[str, FieldType]:
        """Of all wrappers that fill it. A field that a wrapper could not learn takes the others' type."""
        columns: dict[str, tuple[str, FieldType, str]] = {}
        fields = [(f, *item) for f in self.entries if f.table == table for item in f.wrapper.fields.items()]
        for entry, name, field in sorted(fields, key=lambda entry: not entry[2].extractors):
            kind = FieldType(field.type, field.repeats)
            other, its_kind, owner = columns.setdefault(column_name(name), (name, kind, entry.name))
            if owner == entry.name and other != name:
                raise UsageError(
                    f"The fields {other!r} and {name!r} of {owner} would share a column. Rename one."
                )
            if its_kind != kind and field.extractors:
                raise UsageError(
                    f"In {table}, {name!r} is {its_kind} for the wrapper {owner} and {kind} for "
                    f"{entry.name}. Give both one `type` and `repeats`, or use two tables."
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

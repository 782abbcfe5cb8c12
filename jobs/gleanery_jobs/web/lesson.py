"""Learns a wrapper from what the user marks on pages, and restores the marks of a saved wrapper."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.page.tags import clean, clean_markup
from gleanery.pds import Wrapper
from gleanery.pds.describe import describe
from gleanery.pds.learning.teach import teach
from gleanery.pds.source import Source
from gleanery.pds.text import Value, fold
from gleanery.pds.wrapper import Extraction
from gleanery.values.money import Money
from gleanery_jobs.web.lists import is_in_list
from gleanery_jobs.web.pages import choose_pages, example_name, example_url
from gleanery_schemas.tables.extract import column_clashes, column_name
from gleanery_schemas.wrapper import FieldHint, FieldName, PageExamples, Place, WrapperField

_TABLE_ROWS = 300
_CELL_CHARACTERS = 200


class MarkedValue(BaseModel):
    """Holds a value that the user marked as an example. Without offsets, the learner looks for its text."""

    model_config = ConfigDict(extra="forbid")

    field: FieldName
    page: Annotated[int, Field(ge=0)]
    start: Annotated[int, Field(ge=0)] | None = None
    end: Annotated[int, Field(ge=0)] | None = None
    text: Annotated[str, Field(min_length=1)]
    negative: bool = False


class Taught(BaseModel):
    marks: list[MarkedValue] = []
    hints: dict[str, FieldHint] = {}
    """These are the types and roles that the user chose, or that an earlier wrapper had."""

    def of(self, field: str) -> tuple[list[MarkedValue], FieldHint | None]:
        return [mark for mark in self.marks if mark.field == field], self.hints.get(field)


class Lesson:
    """Holds the pages and marks of one sitting, and goes on from the wrapper at `location`, if any."""

    def __init__(
        self, paths: Sequence[str], urls: Sequence[str], location: str, before: Wrapper | None
    ) -> None:
        self.location, self._before = location, before
        examples = before.spec.examples if before else []
        self.pages = choose_pages(paths, urls, {example_url(entry.page, location) for entry in examples})
        self.taught = self._saved = Taught()
        self._saves: list[Taught] = []
        self._on_disk = self._stored()
        self._learned: tuple[Taught, Wrapper] | None = None
        if before:
            self._resume(before)
        self._saves.append(self.taught)

    @property
    def is_saved(self) -> bool:
        return self.taught == self._saved

    @property
    def revision(self) -> int:
        """How often it was saved. A tab that knows of fewer saves is behind another."""
        return len(self._saves) - 1

    def merged(self, taught: Taught, revision: int) -> tuple[Taught, list[str]]:
        """Gives a tab's examples with the fields that others have saved since, and those fields' names."""
        old, new = self._saves[min(revision, self.revision)], self._saves[-1]
        names = dict.fromkeys(mark.field for mark in (*new.marks, *old.marks))
        changed = [name for name in names if old.of(name) != new.of(name)]
        sides = ((new, True), (taught, False))
        marks = [mark for own, is_new in sides for mark in own.marks if (mark.field in changed) == is_new]
        hints = {
            n: hint for own, is_new in sides for n, hint in own.hints.items() if (n in changed) == is_new
        }
        return Taught(marks=marks, hints=hints), changed

    def learn(self, taught: Taught, is_current: bool = True) -> dict[str, Any]:
        """Gives what the teaching page shows: each field's matches, and some records of each page."""
        if is_current:
            self.taught = taught
        if all(mark.negative for mark in taught.marks):
            return {"fields": [], "records": [], "total": 0}
        wrapper = self._wrapper(taught)
        found = [Extraction(wrapper, source) for source in self.pages]
        fields = [
            {
                "name": name,
                "type": field.type,
                "many": _is_many(field),
                "problem": field.problem,
                "warnings": field.warnings,
                "column": column_name(name),
                "rule": "\n".join(map(describe, field.extractors)),
                "matches": [[(v.start, v.end, v.text) for v in page.matches[name]] for page in found],
            }
            for name, field in wrapper.fields.items()
        ]
        records = [
            {"page": number, "cells": [_cell(page, name, record.get(name, [])) for name in wrapper.fields]}
            for number, page in enumerate(found)
            for record in page.grouped[: _TABLE_ROWS // len(found)] or [{}]
        ]
        return {"fields": fields, "records": records, "total": sum(len(page.grouped) for page in found)}

    def save(self, taught: Taught) -> Wrapper:
        wrapper = self._wrapper(taught)
        for clash in column_clashes({name: field.type for name, field in wrapper.fields.items()}):
            raise UsageError(clash)
        if self._stored() not in (self._on_disk, None):
            raise UsageError(
                f"Another program has changed {self.location}, and saving would undo that. "
                "Move that file away, and save again."
            )
        wrapper.save(self.location)
        self.taught = self._saved = taught
        self._saves.append(taught)
        self._on_disk = self._stored()
        return wrapper

    def _stored(self) -> bytes | None:
        return storage.read_bytes(self.location) if storage.stat(self.location) else None

    def _wrapper(self, taught: Taught) -> Wrapper:
        if any(mark.page >= len(self.pages) for mark in taught.marks) or not taught.marks:
            raise UsageError("The examples are not on these pages. Reload, and teach a value.")
        if not self._learned or self._learned[0] != taught:
            numbers = dict.fromkeys(mark.page for mark in taught.marks)
            examples = [(self.pages[number], self._examples(taught, number)) for number in numbers]
            hints = {name: self._hint(taught, name) for name in {mark.field for mark in taught.marks}}
            locale = self._before.spec.locale if self._before else None
            self._learned = taught, teach(examples, self.pages, hints, locale)
        return self._learned[1]

    def _hint(self, taught: Taught, name: str) -> FieldHint:
        hint = taught.hints.get(name, FieldHint())
        examples = (mark for mark in taught.marks if mark.field == name and not mark.negative)
        is_list = hint.many is None and all(map(self._is_in_list, examples))
        return hint.model_copy(update={"many": True}) if is_list else hint

    def _is_in_list(self, mark: MarkedValue) -> bool:
        source = self.pages[mark.page]
        others = [other for other in self.pages if other is not source]
        return source.is_html and mark.start is not None and is_in_list(source, mark.start, others)

    def _examples(self, taught: Taught, number: int) -> PageExamples:
        source = self.pages[number]
        given: dict[bool, dict[str, list[str | Place]]] = {False: {}, True: {}}
        for mark in (mark for mark in taught.marks if mark.page == number):
            given[mark.negative].setdefault(mark.field, []).append(_given(source, mark))
        name = example_name(source.page.url, self.location)
        return PageExamples(page=name, values=given[False], negatives=given[True])

    def _resume(self, before: Wrapper) -> None:
        marks = list(self._marks(before))
        if untaught := before.fields.keys() - {mark.field for mark in marks if not mark.negative}:
            raise UsageError(
                f"{self.location} keeps no example of {min(untaught)!r}, so saving would lose that field. "
                "Name another file with -o."
            )
        marks.sort(key=lambda mark: [*before.fields, mark.field].index(mark.field))
        hints = {name: FieldHint(type=field.type) for name, field in before.fields.items()}
        self.taught = Taught(marks=marks, hints=hints)
        for name, field in self._wrapper(self.taught).fields.items():
            if (old := before.fields[name]).role != field.role or old.repeats != field.repeats:
                hints[name] = FieldHint(type=old.type, role=old.role, many=_is_many(old))
        self.taught = Taught(marks=marks, hints=hints)
        if self._wrapper(self.taught).digest == before.digest:
            self._saved = self.taught

    def _marks(self, wrapper: Wrapper) -> Iterator[MarkedValue]:
        numbers = {source.page.url: number for number, source in enumerate(self.pages)}
        for entry in wrapper.spec.examples:
            if (number := numbers.get(example_url(entry.page, self.location))) is None:
                raise UsageError(
                    f"{self.location} was taught on {entry.page}, which is not among the pages. "
                    "Add the path that holds it, or name another file with -o."
                )
            for negative, fields in ((False, entry.values), (True, entry.negatives)):
                for field, examples in fields.items():
                    for given in examples:
                        where = _where(self.pages[number], given)
                        yield MarkedValue(field=field, page=number, negative=negative, **where)


def _is_many(field: WrapperField) -> bool:
    return field.repeats or field.role != "page"


def _shown(source: Source, start: int, end: int) -> str:
    return (clean_markup if source.is_html else clean)(source.text[start:end])


def _given(source: Source, mark: MarkedValue) -> str | Place:
    """Gives a mark as its offsets, or as text where these would read otherwise, as in escaped JSON."""
    if mark.start is None or mark.end is None:
        return mark.text
    shown = _shown(source, mark.start, mark.end)
    return Place(start=mark.start, end=mark.end, text=shown) if fold(shown) == fold(mark.text) else mark.text


def _where(source: Source, given: str | Place) -> dict[str, Any]:
    """Gives a saved example's text, with its offsets if the page still has that text there."""
    if isinstance(given, str):
        return {"text": given}
    shown = _shown(source, given.start, given.end)
    if shown and given.text in (None, shown):
        return {"start": given.start, "end": given.end, "text": shown}
    return {"text": given.text or f"the text from offset {given.start}"}


def _cell(page: Extraction, field: str, values: list[Value]) -> dict[str, Any] | None:
    if not values:
        return None
    typed = page.typed(field, values[0])
    if isinstance(typed, Money):
        typed = f"{typed.amount} {typed.currency or ''}".strip()
    return {
        "text": "; ".join(value.text for value in values)[:_CELL_CHARACTERS],
        "typed": None if typed is None else str(typed)[:_CELL_CHARACTERS],
        "count": len(values),
        "start": values[0].start,
        "end": values[0].end,
    }

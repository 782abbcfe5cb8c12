"""A learned wrapper, and what it extracts from a page."""

import json
import os
import re
from collections.abc import Mapping
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.page import HTML, JSON, PDF, TEXT, Page
from gleanery.pds.delimiters import SHIPPED, DelimitersTree
from gleanery.pds.describe import describe
from gleanery.pds.files import parse_json, read_text, validate
from gleanery.pds.json_path import parse_path
from gleanery.pds.json_records import assemble_json
from gleanery.pds.records import Record, assemble
from gleanery.pds.source import Source
from gleanery.pds.text import Value
from gleanery.values.locales import FOR_MACHINES
from gleanery_schemas.wrapper import Extractor, JsonPlace, WrapperField, WrapperFile

if TYPE_CHECKING:
    from gleanery.pds.typed import Typed

_IS_BARE = re.compile(r"-?\d[\d.,'’ ]*").fullmatch


class Wrapper:
    """Extracts the fields that it was taught from pages of one site. It is data: loading one runs nothing."""

    def __init__(self, spec: WrapperFile) -> None:
        self.spec = spec
        if isinstance(spec.tree, str) and spec.tree not in SHIPPED:
            raise UsageError(f"the wrapper's `tree` is {spec.tree!r}. Name one of {', '.join(SHIPPED)}.")
        if isinstance(spec.tree, str):
            self.tree: DelimitersTree | None = DelimitersTree.load(spec.tree)
        else:
            self.tree = DelimitersTree(spec.tree) if spec.tree else None
        for place in (spec.layout.items, *(e for field in spec.fields.values() for e in field.extractors)):
            if isinstance(place, JsonPlace):
                parse_path(place.path)
            elif place and place.kind == "css":
                from gleanery.pds.css import split_selector

                split_selector(place.selector)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Wrapper":
        """Reads a path or an `s3://` URI. Raises `GleaneryError` for no wrapper, or one of a newer format."""
        return cls.from_json(read_text(path, "wrapper"), path)

    @classmethod
    def from_json(cls, text: str, source: object = "the wrapper") -> "Wrapper":
        data = parse_json(text, source)
        if not isinstance(data, dict) or "format" not in data:
            raise UsageError(f"{source} is not a wrapper. Make one with `gleanery learn`.")
        return cls(validate(WrapperFile, data, source))

    def to_json(self) -> str:
        return _laid_out(self.spec.model_dump(mode="json", exclude_defaults=True), "") + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        storage.write_bytes(storage.locate(path), self.to_json().encode("utf-8", "replace"))

    def __reduce__(self) -> tuple[Any, ...]:
        return Wrapper.from_json, (self.to_json(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Wrapper) and self.spec == other.spec

    def __str__(self) -> str:
        return "\n".join(
            line for name, field in self.fields.items() for line in (*in_words(name, field), *_faults(field))
        )

    @property
    def fields(self) -> Mapping[str, WrapperField]:
        return self.spec.fields

    @property
    def media_types(self) -> tuple[str, ...]:
        """The media types of the pages that it reads."""
        own = {"html": HTML, "json": JSON, "text": TEXT, "pdf": PDF}[self.spec.reads]
        return (own, self.spec.served_as) if self.spec.served_as else (own,)

    @cached_property
    def digest(self) -> str:
        """A hash of all that decides what it extracts: not of its examples, confidences and profiles."""
        notes = {"examples": True, "fields": {"__all__": {"profile", "confidence", "problem", "warnings"}}}
        rules = self.spec.model_dump_json(exclude=notes, exclude_defaults=True)  # type: ignore[arg-type]
        return sha256(rules.encode()).hexdigest()[:12]

    def extract(self, page: Page | str | bytes) -> "Extraction":
        return Extraction(self, Source(page))


class Extraction:
    """What a wrapper finds on one page."""

    def __init__(self, wrapper: Wrapper, source: Source) -> None:
        self._spec = wrapper.spec
        self._source = source
        found = {
            name: source.find_all(field.extractors, wrapper.tree) for name, field in wrapper.fields.items()
        }
        self._found = found
        self.matches: dict[str, list[Value]] = {name: [v for v, _ in pairs] for name, pairs in found.items()}
        """For each field, its values with their offsets in the page's decoded source."""

    @property
    def values(self) -> dict[str, list[str]]:
        """For each field, its values as the page has them, in the page's order."""
        return {name: [value.text for value in values] for name, values in self.matches.items()}

    @property
    def records(self) -> list[dict[str, str | list[str]]]:
        """The page's records. A field that a record lacks is left out, and one that repeats is a list."""
        fields = self._spec.fields.items()
        return [
            {
                name: [value.text for value in record[name]] if field.repeats else record[name][0].text
                for name, field in fields
                if name in record
            }
            for record in self.grouped
        ]

    @cached_property
    def grouped(self) -> list[Record]:
        """The records, as lists of `matches`."""
        if items := self._spec.layout.items:
            return assemble_json(self.matches, self._spec.fields, items, self._source)
        markup = self._source.markup if self._source.is_html and self._spec.layout.key else None
        return assemble(self.matches, self._spec.fields, self._spec.layout, markup)

    def extractor_of(self, field: str, value: Value) -> int:
        """The number, among the field's extractors, of the one that found a match."""
        return self._extractors[field][value]

    @cached_property
    def _extractors(self) -> dict[str, dict[Value, int]]:
        return {name: dict(pairs) for name, pairs in self._found.items()}

    def typed(self, field: str, value: Value) -> "Typed":
        """A match as its field's type, read by the page's locale; None if ambiguous or unreadable."""
        from gleanery.pds.currency import currency_beside
        from gleanery.pds.typed import read_typed

        spec = self._spec.fields[field]
        if spec.type == "text":
            return value.text
        locale = self._spec.locale or self._source.locale
        extractor = spec.extractors[self.extractor_of(field, value)]
        source, text = self._source, value.text
        is_bare = _IS_BARE(text) and spec.type != "date"
        sign = currency_beside(source, value, extractor) if is_bare and spec.type == "money" else None
        if is_bare and _is_for_machines(source, value, extractor):
            currency = sign and read_typed(f"1 {sign}", "money", locale)
            sign, locale = getattr(currency, "currency", None), FOR_MACHINES
        base_url = source.metadata.base if spec.type == "url" else ""
        text, markup = (f"{own} {sign}" if own and sign else own for own in (text, source.tagged(value)))
        return read_typed(text, spec.type, locale, base_url, spec.date_order, markup)


def _is_for_machines(source: Source, value: Value, extractor: Extractor) -> bool:
    """Tells whether a point is the decimal mark, whatever the locale. A string of JSON may be for people."""
    if not value.text.removeprefix("-").replace(".", "", 1).isdigit():
        return False
    if extractor.kind == "json":
        return not extractor.cut and source.text[value.start - 1] not in "\"'`"
    is_content = getattr(extractor, "attribute", None) == "content"
    return extractor.kind == "json-ld" or is_content or "::attr(content" in getattr(extractor, "selector", "")


def in_words(name: str, field: WrapperField) -> list[str]:
    """Gives a line for the field, and one for each of its rules."""
    each = {"page": "the page", "heading": "the records under it", "item": "each record"}[field.role]
    head = f"{name}: {'a list of ' * field.repeats}{field.type} for {each}"
    lines = [head if field.extractors else f"{name}: empty"]
    lines += (f"    {describe(extractor)}" for extractor in field.extractors)
    return lines


def _faults(field: WrapperField) -> list[str]:
    return [f"    ! {said}" for said in (field.problem, *field.warnings) if said]


def _laid_out(data: Any, indent: str) -> str:
    """JSON in which whatever fits on a line stands on one."""
    flat = json.dumps(data, ensure_ascii=False)
    if len(flat) + len(indent) <= 100 or not isinstance(data, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(data, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in data) + f"\n{indent}]"
    lines = (
        f"{inner}{json.dumps(key, ensure_ascii=False)}: {_laid_out(v, inner)}" for key, v in data.items()
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"

"""Reads what a user gives: an examples file, or the same as Python objects."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from gleanery import storage
from gleanery.errors import Rejected, UsageError
from gleanery.page import Page
from gleanery.pds.files import parse_json, read_text, validate
from gleanery.pds.learning.check import MAX_CHECKED
from gleanery.pds.learning.goal import Example
from gleanery.pds.learning.json_rules import leaves_of
from gleanery.pds.learning.locate import amounts_of, is_on, sightings
from gleanery.pds.learning.pages import PageLike, open_page
from gleanery.pds.learning.teach import as_json
from gleanery.pds.source import Source
from gleanery_schemas.wrapper import ExamplesFile, PageExamples


class Given(NamedTuple):
    file: ExamplesFile
    taught: list[tuple[Source, PageExamples]]


def read_examples(
    examples: str | os.PathLike[str] | Sequence[Mapping[str, Any]] | Mapping[str, Any],
    among: Sequence[PageLike] = (),
    hints: Mapping[str, Mapping[str, str]] | None = None,
) -> Given:
    """A page that is named by its URL is first looked for `among` stored ones. `hints` add to `fields`."""
    folder, name, data = "", "the examples", examples
    if isinstance(examples, str | os.PathLike):
        name, folder = os.fspath(examples), os.path.dirname(storage.locate(examples))
        # A number stays as it was typed: 49.90 is not 49.9.
        data = parse_json(read_text(examples, "examples file"), name, parse_float=str, parse_int=_whole)
    if isinstance(data, Sequence) and not isinstance(data, str):
        data = {"examples": list(data)}
    elif isinstance(data, Mapping) and "page" in data:
        data = {"examples": [data]}
    if not isinstance(data, Mapping) or not isinstance(entries := data.get("examples"), list):
        raise UsageError(
            f'{name} holds no examples. Write [{{"page": "a.html", "values": {{"price": ["9.50"]}}}}].'
        )
    given = [entry.get("page") if isinstance(entry, Mapping) else None for entry in entries]
    named = [
        {**e, "page": _name(p)} if isinstance(p, Page | os.PathLike) else e
        for e, p in zip(entries, given, strict=True)
    ]
    file = validate(ExamplesFile, {**data, "examples": named}, name)
    if hints:
        stated = file.model_dump(include={"fields"}, exclude_none=True)["fields"]
        fields = {field: stated.get(field, {}) | dict(hints.get(field, {})) for field in {**stated, **hints}}
        file = validate(ExamplesFile, {**data, "examples": named, "fields": fields}, name)
    taught: dict[object, tuple[Source, PageExamples]] = {}
    for page, entry in zip(given, file.examples, strict=True):
        key = id(page) if isinstance(page, Page) else entry.page
        if key in taught:
            taught[key] = taught[key][0], _merged(taught[key][1], entry)
        else:
            taught[key] = (
                Source(page if isinstance(page, Page) else open_page(entry.page, folder, among)),
                entry,
            )
    _check(file, name)
    return Given(file, list(taught.values()))


def placed(
    entry: Mapping[str, Any], pages: Iterable[Source], path: str, urls: Sequence[str]
) -> list[dict[str, Any]]:
    """Finds the page of examples that were given without one: the first that has most of them."""
    texts = [text for own in entry["values"].values() for text in own]
    best, most = None, -1.0
    for source in map(as_json, islice(pages, MAX_CHECKED)):
        if (found := sum(_presence(source, text) for text in texts)) > most:
            best, most = source, found
        if most == len(texts):
            break
    if best is None:
        hint = (
            f"whose URL matches {' or '.join(urls)}. Check --urls"
            if urls
            else "to learn from. Check the path"
        )
        raise UsageError(f"{path} holds no page {hint}.")
    return [{**entry, "page": best.page}]


def _presence(source: Source, text: str) -> float:
    """Gives 1 for a text that is a value of its own on a page, and less for a part of one."""
    example = Example(0, text, amounts=amounts_of(text, "", source.locale))
    if source.sort == "json":
        try:
            return any(example.is_spelled(leaf.text) for leaf in leaves_of(source))
        except Rejected:
            return -1
    if not (example.amounts or is_on(source, text)):
        return 0
    seen = sightings(source, example) if source.is_html else []
    is_whole = any(own.is_whole or example.amounts for own in seen) or not source.is_html
    return 1 if is_whole and (seen or text in source.text) else 0.5 * is_on(source, text)


def _whole(digits: str) -> int | str:
    return int(digits) if len(digits) < 18 else digits


def _name(page: Page | os.PathLike[str]) -> str:
    return page.url if isinstance(page, Page) else os.fspath(page)


def _merged(one: PageExamples, other: PageExamples) -> PageExamples:
    def both(ours: Any, theirs: Any) -> Any:
        return {name: [*ours.get(name, ()), *theirs.get(name, ())] for name in {**ours, **theirs}}

    return PageExamples(
        page=one.page, values=both(one.values, other.values), negatives=both(one.negatives, other.negatives)
    )


def _check(file: ExamplesFile, name: str) -> None:
    taught = {field for entry in file.examples for field, given in entry.values.items() if given}
    taught |= {field for field, hint in file.fields.items() if hint.is_rule}
    if not taught or not file.examples:
        raise UsageError(f"{name} gives no value. Add one for each field under `values`.")
    in_examples = (field for entry in file.examples for field in (*entry.values, *entry.negatives))
    mentioned = [*file.fields, *in_examples]
    if stray := [field for field in mentioned if field not in taught]:
        raise UsageError(
            f"{name} names the field {stray[0]!r} but gives no value for it. Add one, or remove it."
        )

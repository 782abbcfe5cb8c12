"""Reads what a user gives: an examples file, or the same as Python objects."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gleanery import storage
from gleanery.archive import read_pages
from gleanery.errors import UsageError
from gleanery.page import HTML, JSON, PDF, TEXT, Page
from gleanery.pds.files import parse_json, read_text, validate
from gleanery.pds.source import MAX_BYTES, Source
from gleanery_schemas.wrapper import ExamplesFile, PageExamples

PageLike = Page | str | os.PathLike[str]
MEDIA_TYPES = (HTML, JSON, TEXT, PDF)
_TYPE_BY_ENDING = {".html": HTML, ".htm": HTML, ".xhtml": HTML, ".json": JSON}


class Given(NamedTuple):
    file: ExamplesFile
    taught: list[tuple[Source, PageExamples]]


def read_examples(
    examples: str | os.PathLike[str] | Sequence[Mapping[str, Any]] | Mapping[str, Any],
) -> Given:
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
    taught: dict[object, tuple[Source, PageExamples]] = {}
    for page, entry in zip(given, file.examples, strict=True):
        key = id(page) if isinstance(page, Page) else entry.page
        if key in taught:
            taught[key] = taught[key][0], _merged(taught[key][1], entry)
        else:
            taught[key] = Source(page if isinstance(page, Page) else open_page(entry.page, folder)), entry
    _check(file, name)
    return Given(file, list(taught.values()))


def open_page(name: str, folder: str = "") -> Page:
    if name.lower().startswith(("http://", "https://")):
        return _fetched(name)
    location = storage.locate(name if "://" in name else os.path.join(folder, os.path.expanduser(name)))
    if not storage.stat(location):
        # As Windows writes it.
        location = location.replace("\\", "/")
    if not storage.stat(location):
        raise UsageError(f"the page {location} does not exist. A path is relative to the examples file.")
    if location.lower().endswith((".warc", ".gz", ".arc", ".wacz", ".zst")):
        raise UsageError(f"{name} is an archive. Examples name one page: a file or a URL.")
    body = storage.read_bytes(location, 0, None if location.lower().endswith(".pdf") else MAX_BYTES + 1)
    media_type = _TYPE_BY_ENDING.get(Path(location).suffix.lower())
    return Page(storage.as_url(location), body, {"content-type": media_type} if media_type else {})


def unlabelled(pages: Iterable[PageLike]) -> Iterator[Source]:
    """Reads pages as they are asked for. A path that matches nothing raises at once."""
    given = [pages] if isinstance(pages, str | os.PathLike) else pages
    streams = (_stream(page) for page in given)
    found = (
        page for stream in (list(streams) if isinstance(given, Sequence) else streams) for page in stream
    )
    usable = (p for p in found if p.is_good and p.media_type in MEDIA_TYPES and len(p.body) <= MAX_BYTES)
    return map(Source, usable)


def _stream(page: PageLike) -> Iterable[Page]:
    if isinstance(page, Page):
        return [page]
    is_url = os.fspath(page).lower().startswith(("http://", "https://"))
    return map(_fetched, [os.fspath(page)]) if is_url else read_pages(page)


def _fetched(url: str) -> Page:
    from gleanery.crawl import fetch_pages

    (found,) = fetch_pages([url])
    if not isinstance(found, Page) or not found.is_good:
        cause = f"the server answered {found.status}" if isinstance(found, Page) else found.detail
        raise UsageError(f"cannot fetch {url}: {cause}. Save the page and name the file.")
    return found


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

"""Keeps searches that found nothing in `LAKE/_searches/`, for harvests that set `topic.searches`."""

import hashlib
import json
import logging
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from gleanery import storage
from gleanery.errors import GleaneryError, UsageError
from gleanery.senses.wordnet import wordnet
from gleanery.words import words

FORMAT = 1
MAX_TAKEN = 100
"""A harvest takes up only this many senses and keywords, since every page is judged by each."""

_log = logging.getLogger("gleanery")


class Missed(NamedTuple):
    """Holds what searches did not find: sense keys, and as `keywords` the words that WordNet lacks."""

    senses: list[str]
    keywords: list[str]


def remember(lake: str, query: str, missed: Missed, harvest: str | None = None) -> None:
    """Writes a file for the search, so that searchers need no lease and a repeated search is there once."""
    name = hashlib.sha256(json.dumps([harvest, *map(sorted, missed)]).encode()).hexdigest()[:24]
    facts = {"query": query, "harvest": harvest, "searched_at": datetime.now(UTC).isoformat()}
    storage.write_bytes(f"{lake}/_searches/{name}.json", as_bytes(missed, **facts))


def wanted(lake: str, harvest: str) -> Missed:
    """Gives the newest of what was missed by searches of this harvest or of the whole lake."""
    found: list[Missed] = []
    for file in sorted(storage.list_files(f"{lake}/_searches"), key=lambda file: -file.modified):
        if sum(len(senses) + len(keywords) for senses, keywords in found) >= MAX_TAKEN:
            break
        if file.location.endswith(".json"):
            try:
                missed, searched = read(file.location)
                _check(missed, file.location)
            except GleaneryError as error:
                _log.warning("%s", error)
                continue
            if searched in (None, harvest):
                found.append(missed)
    return Missed(
        sorted({key for missed in found for key in missed.senses}),
        sorted({word for missed in found for word in missed.keywords}),
    )


def as_bytes(missed: Missed, **facts: object) -> bytes:
    return json.dumps({"format": FORMAT, **facts, **missed._asdict()}, indent=1).encode()


def read(location: str) -> tuple[Missed, str | None]:
    """Gives what a remembered search missed, and the harvest to which it was limited."""
    try:
        fields = json.loads(storage.read_bytes(location))
        if fields["format"] > FORMAT:
            raise GleaneryError(
                f"{location} has format {fields['format']}, and this release reads up to {FORMAT}. "
                "Upgrade gleanery."
            )
        return Missed(_texts(fields["senses"]), _texts(fields["keywords"])), fields.get("harvest")
    except (ValueError, LookupError, TypeError) as error:
        raise GleaneryError(f"{location} is no remembered search ({error!r}). Delete it.") from error


def _check(missed: Missed, location: str) -> None:
    """Refuses a search that cannot become a topic, so that it cannot stop a harvest later."""
    try:
        for key in missed.senses:
            wordnet().sense(key)
        if not all(map(words, missed.keywords)):
            raise UsageError("one of its keywords has only stop words or single letters.")
    except UsageError as error:
        raise GleaneryError(f"{location} is passed over: {error}") from error


def _texts(values: Sequence[object]) -> list[str]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise TypeError("a list of strings was expected")
    return values

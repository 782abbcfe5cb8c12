"""What a wrapper remembers of a field: its type, and all that could find it again after a redesign."""

from collections import Counter
from collections.abc import Sequence

from gleanery.page.markup import Markup
from gleanery.pds.learning.clues import mark_cost, stems
from gleanery.pds.probes import ANY_NUMBER, LABEL_LENGTH, answers
from gleanery.pds.profile import profile_of
from gleanery.pds.records import element_of
from gleanery.pds.source import Source
from gleanery.pds.text import Value, fold
from gleanery.values.dates import date_readings
from gleanery_schemas.wrapper import DateOrder, Extractor, Profile, ValueType

_SAMPLE = 12
_KEPT = 12
_CODES = stems("zip postcode postal isbn sku ean gtin upc phone tel fax code docket reference version")
_MEASURES = stems("price cost amount rating")
_ADDRESSES = ("href", "src", "data-src", "action", "poster")


def remembered(
    pages: Sequence[Source], places: Sequence[Sequence[Sequence[Value]]], locale: str | None
) -> Profile:
    """Builds a field's profile. `places` has its values by page, then the other places where they stand."""
    labels, marks, paths, samples = Counter[str](), Counter[str](), Counter[str](), 0
    for number, page in enumerate(pages):
        found = places[0][number]
        if not page.is_html or not found:
            continue
        wanted = {fold(value.text) for value in found}
        same = page.linked.everything.items()
        paths.update(p for p, own in same if overlap(wanted, {fold(value.text) for value in own}) >= 0.5)
        for value in (v for place in places for v in place[number][:: len(place[number]) // _SAMPLE + 1]):
            node = element_of(page.markup, value)
            if not page.markup.tags[node].startswith(("<script", "<!")):
                labels.update(labels_of(page.markup, node))
                marks.update(marks_of(page.markup, node))
                samples += 1
    profile = profile_of([[value.text for value in page] for page in places[0]], locale)
    least = samples * 0.5 / len(places)
    kept = {
        "labels": [label for label, n in labels.most_common(_KEPT) if n >= least],
        "marks": [mark for mark, n in marks.most_common(2 * _KEPT) if n >= least],
        "paths": [path for path, _ in paths.most_common(6)],
    }
    return profile.model_copy(update=kept)


def labels_of(markup: Markup, node: int) -> list[str]:
    said = (label for probe in ("label", "column", "heading") for label in answers(markup, node, probe, 0))
    short = (label for label in said if len(label) < LABEL_LENGTH and ANY_NUMBER not in label)
    return list(dict.fromkeys(filter(stems, short)))


def marks_of(markup: Markup, node: int) -> list[str]:
    marks = (mark for at in range(3) for mark in answers(markup, node, "mark", at))
    return list(dict.fromkeys([markup.names[node], *(mark for mark in marks if mark_cost(mark) < 0.5)]))


def overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(len(one), len(other), 1)


def inferred_type(name: str, profile: Profile, extractors: Sequence[Extractor]) -> ValueType:
    """Gives the type on which nearly all values agree. A code that is made of digits stays text."""
    first = extractors[0] if extractors else None
    if first and first.kind == "markup" and first.attribute in _ADDRESSES and first.cut is None:
        return "url"
    types = profile.types
    numbers = types.get("integer", 0) + types.get("decimal", 0)
    for kind in ("url", "date", "money"):
        if types.get(kind, 0) >= 0.8:
            return kind
    if numbers < 0.95 or not _CODES.isdisjoint(stems(name)) or name.lower().split("_")[-1] == "id":
        return "text"
    may_have_fractions = not _MEASURES.isdisjoint(stems(name)) and "count" not in stems(name)
    return "decimal" if "decimal" in types or may_have_fractions else "integer"


def shown_order(texts: Sequence[str], locale: str | None) -> DateOrder | None:
    """The order of day and month, if the values allow only one."""
    orders: list[DateOrder] = ["DMY", "MDY", "YMD"]
    readings = [own for text in texts[:2000] if (own := date_readings(text, locale)) and "" not in own]
    possible = [order for order in orders if all(order in own for own in readings)]
    return possible[0] if len(possible) == 1 else None

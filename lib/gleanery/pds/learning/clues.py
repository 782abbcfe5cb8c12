"""The clues that are true of a place, and how little each can be trusted on other pages."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gleanery.page.markup import Markup
from gleanery.pds.linked import PARTS, is_subject
from gleanery.pds.probes import ANY_NUMBER, LABEL_LENGTH, answers
from gleanery_schemas.wrapper import Clue, Probe

LABELS = ("label", "lead", "next", "heading", "column")
DEAR = 4.0

# For each probe: how far it is asked, its cost, and what each further step adds.
_ASKED: dict[Probe, tuple[tuple[int, ...], float, float]] = {
    "mark": ((0, 1, 2, 3), 0.7, 0.15),
    "class": ((0, 1, 2), 1.3, 0.2),
    "within": ((0,), 1.2, 0),
    "path": ((1, 2, 3, 5, 12), 1.0, 0.06),
    "label": ((0, 1, 2), 0.8, 0.2),
    "lead": ((1, 2, 3), 1.0, 0.2),
    "link": ((0, 1), 1.3, 0.1),
    "column": ((0,), 0.6, 0),
    "heading": ((0,), 1.2, 0),
    "next": ((0, 1), 1.6, 0.2),
    "after": ((0, 1, 2), 1.7, 0.2),
    "prefix": ((1, 2, 4), 1.6, 0.15),
    "suffix": ((1, 2, 4), 1.8, 0.15),
    "inside": ((0,), 1.9, 0),
    "nth": ((0, 1, 2, 3, 4, 5, 6), 1.9, 0.15),
    "last": ((0, 1, 2, 3), 2.3, 0.15),
}
_MEANINGFUL = re.compile(
    r"(?:itemprop|itemtype|property|name|rel|role|headers|data-(?:test|qa|field|label|th)[\w-]*)="
)
_GENERATED = re.compile(r"\d{3}|[a-z]\d[a-z]|[A-Z]\d|\d[A-Z]|^\.(?:css|sc|jsx)-|[:\[]|^style=|^on\w+=")
_PASSING = re.compile(r"(?:^|[.\-_])(?:odd|even|first|last|active|selected|current|alt)(?:$|[-_])", re.I)
_WORDS = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+")
_MOST_ANSWERS = 24
# What people call a field, and what schema.org and style sheets call it.
_SYNONYMS = (
    "step instruction direction method preparation",
    "title headline",
    "author byline creator",
    "description summary excerpt",
    "price cost",
    "image photo picture thumbnail",
    "phone telephone tel",
    "brand manufacturer",
    "company employer organization",
    "rating stars",
)


class Fact(NamedTuple):
    probe: Probe
    at: int
    value: str
    negated: bool = False

    def as_clue(self) -> Clue:
        return Clue(**self._asdict())

    @property
    def family(self) -> str:
        if self.probe in ("mark", "class"):
            return "outer_marks" if self.at else "own_marks"
        if self.probe in ("nth", "last"):
            return "far_position" if self.at > 1 else "position"
        if self.probe == "label" and not stems(self.value):
            return "context"
        return _FAMILIES.get(self.probe, self.probe)


_FAMILIES = {
    **dict.fromkeys(("label", "lead", "column"), "label"),
    **dict.fromkeys(("after", "prefix", "suffix", "inside"), "context"),
    **dict.fromkeys(("starts", "shape"), "text"),
}


def facts_of(markup: Markup, node: int) -> Iterator[Fact]:
    depth = len(markup.ancestors(node, 13))
    for probe, (distances, _, _) in _ASKED.items():
        for at in distances:
            if at < depth or probe in ("path", "prefix", "suffix"):
                said = list(answers(markup, node, probe, at))
                if len(said) > _MOST_ANSWERS:
                    said = sorted(said, key=mark_cost)[:_MOST_ANSWERS]
                yield from (Fact(probe, at, value) for value in said)


def cost(fact: Fact, field: str) -> float:
    if fact.probe not in _ASKED:
        is_address = fact.probe == "starts" and "/" in fact.value
        return 1.8 if is_address or fact.value.startswith("any ") else 2.8 + 1.5 * fact.negated
    _, base, step = _ASKED[fact.probe]
    total = base + step * fact.at + 1.5 * fact.negated
    if fact.probe in ("mark", "within", "class"):
        total += mark_cost(fact.value)
    elif fact.probe in LABELS:
        total += 1.0 * (len(fact.value) >= LABEL_LENGTH) - 0.2 * fact.value.endswith(":")
        total += 0.05 * (ANY_NUMBER in fact.value)
        # A bare number, price or date before a value is the data of another field.
        total += 0.8 * ("9" in fact.value and not stems(fact.value))
    else:
        return total
    return total - 0.4 * names(fact.value, field)


def mark_cost(mark: str) -> float:
    if _MEANINGFUL.match(mark):
        return -0.3
    return 1.5 * bool(_PASSING.search(mark)) + 1.0 * bool(_GENERATED.search(mark)) + 0.5 * ("=" in mark)


@lru_cache(8192)
def stems(text: str) -> frozenset[str]:
    """The starts of its words, so that `ingredients-list` meets `recipeIngredient`."""
    return frozenset(word[:5].casefold().rstrip("s") for word in _WORDS.findall(text) if len(word) > 2)


@lru_cache(1024)
def _meanings(field: str) -> frozenset[str]:
    own = stems(field)
    return own.union(*(same for same in map(stems, _SYNONYMS) if not own.isdisjoint(same)))


def names(text: str, field: str) -> bool:
    return not _meanings(field).isdisjoint(stems(text.partition("=")[2] or text))


def names_amount(text: str) -> bool:
    return not stems("price cost amount total fee salary preis prix precio prezzo").isdisjoint(
        stems(text)
    ) and "count" not in stems(text)


def names_path(path: str, field: str) -> bool:
    """Whether a JSON-LD path leads to that field of what the page is about."""
    kind, *keys = path.split(".")
    if len(keys) > 1 and keys[-1] in ("name", "text"):
        keys.pop()
    is_title = keys == ["name"] and "title" in stems(field)
    return is_subject(kind) and len(keys) <= 1 + (keys[0] in PARTS) and (is_title or names(keys[-1], field))

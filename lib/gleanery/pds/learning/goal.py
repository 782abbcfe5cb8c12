"""What a field is taught from, and a rule that it might follow."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from gleanery.pds.source import Source
from gleanery.pds.text import Value, fold
from gleanery_schemas.wrapper import Extractor, Place

_IS_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,9})?").fullmatch


class Example(NamedTuple):
    page: int
    text: str
    place: Place | None = None
    spellings: frozenset[str] = frozenset()
    """How the page writes it, folded, where that is not just `text`."""
    amounts: frozenset[Decimal] = frozenset()
    """What it may mean, if it is an amount, which a page may spell in several ways."""

    def is_met_by(self, value: Value) -> bool:
        if self.place and (value.end <= self.place.start or value.start >= self.place.end):
            return False
        return self.is_spelled(value.text)

    def is_spelled(self, text: str) -> bool:
        if text == self.text or fold(text) in (fold(self.text), *self.spellings):
            return True
        return bool(self.amounts and _IS_PLAIN_NUMBER(text)) and Decimal(text) in self.amounts

    def is_in(self, values: Sequence[Sequence[Value]]) -> bool:
        return any(map(self.is_met_by, values[self.page]))


@dataclass(frozen=True)
class Goal:
    """What one field's rule must find on the pages, and what it must not."""

    name: str
    pages: Sequence[Source]
    examples: Sequence[Example]
    negatives: Sequence[Example] = ()
    many: bool | None = None
    """Whether the user said, or showed, that a page has several values."""


@dataclass
class RuleCandidate:
    extractors: list[Extractor]
    values: list[list[Value]]
    """The values that it finds on each page."""
    features: dict[str, float] = field(default_factory=dict)
    plural: bool = False
    """Whether it finds several values where it was taught."""
    score: float = 0.0

    def __post_init__(self) -> None:
        self.own_features = tuple(self.features)
        """The features of the rule and its place. `judged` adds those of the values."""

    @property
    def texts(self) -> list[list[str]]:
        return [[value.text for value in page] for page in self.values]

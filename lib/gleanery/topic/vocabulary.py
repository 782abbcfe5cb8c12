"""Turns counts of terms into TF-IDF vectors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gleanery.topic.sample import LEAD, TermCounts

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]

MAX_TERMS = 400_000
_PHRASE_WEIGHT = 0.5
# Counts from a few examples say little about how rare a word is, so rarity fades in with their number.
_HALF_TRUSTED = 200
# Added to a vector's squared length, so that one word alone is never a whole page's worth of evidence.
_PADDING = 4.0


class Vectors(NamedTuple):
    """Holds a sparse matrix with a row for each text."""

    height: int
    rows: Integers
    columns: Integers
    values: Floats


@dataclass(frozen=True, eq=False)
class Vocabulary:
    terms: list[str]
    weights: Floats

    @classmethod
    def learn(cls, documents: Sequence[TermCounts]) -> "Vocabulary":
        single = Counter(chain.from_iterable(document.words for document in documents))
        phrases = Counter(chain.from_iterable(document.phrases for document in documents))
        least = 2 if len(documents) > 5 * _HALF_TRUSTED else 1
        counts = {term: count for term, count in single.items() if count >= least}
        counts |= {term: count for term, count in phrases.items() if count >= 2}
        terms = sorted(sorted(counts), key=counts.__getitem__, reverse=True)[:MAX_TERMS]
        rarity = 1 + np.log((1 + len(documents)) / (1 + np.array([counts[term] for term in terms], float)))
        trust = len(documents) ** 2 / (len(documents) ** 2 + _HALF_TRUSTED**2)
        kinds = [_PHRASE_WEIGHT if " " in term or term[0] == LEAD else 1 for term in terms]
        return cls(terms, (rarity**trust * kinds).astype(np.float32))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def vectors(self, documents: Sequence[TermCounts]) -> Vectors:
        """Gives unit vectors. Unknown words add to the length, so one known word does not fill a page."""
        bags = [bag for document in documents for bag in (document.words, document.phrases)]
        sizes = list(map(len, bags))
        total = sum(sizes)
        columns = np.fromiter(map(self._columns.get, chain.from_iterable(bags), repeat(-1)), np.int32, total)
        counts = np.fromiter(chain.from_iterable(bag.values() for bag in bags), np.float32, total)
        bag_numbers = np.repeat(np.arange(len(bags), dtype=np.int32), sizes)
        rows, known = bag_numbers >> 1, columns >= 0
        weights = 1.0 - (bag_numbers & 1)
        weights[known] = self.weights[columns[known]]
        values = (1 + np.log(counts)) * weights
        lengths = np.sqrt(np.bincount(rows, values**2, len(documents)) + _PADDING)
        rows = rows[known]
        return Vectors(
            len(documents), rows, columns[known], (values[known] / lengths[rows]).astype(np.float32)
        )

"""The trained model: for each value, a weighted sum of named features, which chooses among candidates."""

import json
import math
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

Features = dict[str, float]
Weights = Mapping[str, Mapping[str, float]]
"""The weight of each feature, for each question."""

NONE_OF_THEM: Features = {"none": 1}


class Candidate(NamedTuple):
    value: Any
    at: int
    """The place of its piece of text."""
    features: Features


class Choice(NamedTuple):
    value: Any
    chance: float
    best: Candidate
    """The likeliest of the candidates with this value."""


@cache
def packaged_weights() -> Weights:
    """`tests/benchmarks/fit_facts.py` makes them."""
    return dict(json.loads(files(__package__).joinpath("weights.json").read_bytes()))


def score(weights: Mapping[str, float], features: Features) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())


def ranked(weights: Mapping[str, float], candidates: Sequence[Candidate]) -> list[Choice]:
    """Gives each value with its chance, the likeliest first. What is missing from 1 is that none is right."""
    scored = sorted(((score(weights, one.features), one) for one in candidates), key=lambda pair: -pair[0])
    best: dict[Hashable, tuple[float, Candidate]] = {}
    for points, candidate in scored:
        # Only its best place counts, or a value would win by being repeated.
        best.setdefault(candidate.value, (math.exp(points), candidate))
    total = sum(odds for odds, _ in best.values()) + math.exp(score(weights, NONE_OF_THEM))
    return [Choice(value, odds / total, candidate) for value, (odds, candidate) in best.items()]

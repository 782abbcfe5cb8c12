"""What a source says a field is, and the choice between sources by their agreement."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

ENOUGH = 0.4
"""Below this confidence a field stays null."""


class Candidate(NamedTuple):
    """One source's value for a field. People are joined by line breaks; file metadata has no `page`."""

    field: str
    value: str
    confidence: float
    page: int | None
    rule: str


Likeness = Callable[[str, str], float]
"""How far the second value supports the first, from 0 to 1."""


def choose(candidates: Iterable[Candidate], likeness: Likeness) -> Candidate | None:
    """Gives the best supported candidate, with the confidence of all that agree. Each rule counts once."""
    candidates = sorted(candidates, key=lambda candidate: -candidate.confidence)[:40]
    if candidates and candidates[0].confidence >= 0.99:
        return candidates[0]
    backed = [one._replace(confidence=support(one.value, candidates, likeness)) for one in candidates]
    best = max(backed, key=lambda candidate: candidate.confidence, default=None)
    return best if best and best.confidence >= ENOUGH else None


def support(value: str, candidates: Iterable[Candidate], likeness: Likeness) -> float:
    voices: dict[str, float] = {}
    for other in candidates:
        voices[other.rule] = max(voices.get(other.rule, 0), other.confidence * likeness(value, other.value))
    doubt = 1.0
    for voice in voices.values():
        doubt *= 1 - voice
    return round(1 - doubt, 6)

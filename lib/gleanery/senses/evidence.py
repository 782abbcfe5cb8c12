"""Weighs what speaks for a sense: how common it is, the text's other words, and the noun's neighbours."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gleanery.senses import packaged
from gleanery.senses.lexicon import Lexicon
from gleanery.senses.wordnet import Sense, kind_of

Floats = NDArray[np.float32]

DIMENSIONS = 96
CUED_MENTIONS = 6
"""More uses of a noun than this say no more of its sense."""
RAREST = 1.25
"""A word that WordNet's glosses do not use has this rarity."""

# All are in units of log-odds.
_FREQUENCY, _FIRST, _RELATIONS = 0.55, 0.3, 0.5
_LIKENESS, _STRONG_LIKENESS = 3.0, 12.0
_WRONG_CASE = 3.0
_DECISIVE = 5.0


class Word(NamedTuple):
    row: int
    rarity: float
    noun_share: float


class NounSenses(NamedTuple):
    """Holds the senses of one written noun, with what is known of them before any context."""

    senses: list[Sense]
    priors: Floats
    vectors: Floats
    cues: Sequence[tuple[Mapping[str, float], Mapping[str, float]]]
    is_name: list[bool]


class Context(NamedTuple):
    terms: dict[str, int]
    vectors: Floats
    weights: Floats


class Evidence:
    def __init__(self) -> None:
        usage = json.loads(packaged.unpack("usage.json"))
        self.words = {word: Word(row, *facts) for row, (word, *facts) in enumerate(usage["words"])}
        self.lexicon = Lexicon(self.words, usage["irregular"])
        self._synsets = {number: row for row, number in enumerate(usage["synsets"], len(self.words))}
        self._relations: list[int] = usage["relations"]
        self._cues: dict[str, dict[str, float]] = usage["cues"]
        self._vectors = np.frombuffer(packaged.unpack("vectors.int8"), np.int8).reshape(-1, DIMENSIONS)

    def vectors(self, rows: Sequence[int]) -> Floats:
        vectors = self._vectors[list(rows)].astype(np.float32)
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1))

    def candidates(self, senses: list[Sense]) -> NounSenses:
        """Looks up what is known of these senses. The only sense of a noun has no vector, and gets zeros."""
        rows = [self._synsets.get(sense.synset.number, 0) for sense in senses]
        priors = [
            _FREQUENCY * math.log(sense.frequency)
            + _FIRST * (sense.rank == 1)
            + _RELATIONS * math.log1p(self._relations[row - len(self.words)] if row else 2)
            for sense, row in zip(senses, rows, strict=True)
        ]
        cues = [
            (self._cues.get(str(sense.synset.number), {}), self._cues.get(kind_of(sense.key), {}))
            for sense in senses
        ]
        is_name = [sense.lemma not in sense.synset.words for sense in senses]
        vectors = self.vectors(rows) * (np.array(rows) > 0)[:, None]
        return NounSenses(senses, np.array(priors, np.float32), vectors, cues, is_name)

    def context(self, nearness: Mapping[str, float]) -> Context:
        """Weighs a text's words. Their sum grows only with its root, since they are not independent."""
        words = [self.words[term] for term in nearness]
        weights = np.array([w.rarity * near for w, near in zip(words, nearness.values(), strict=True)])
        weights /= math.sqrt(weights.sum() + 1)
        terms = {term: place for place, term in enumerate(nearness)}
        return Context(terms, self.vectors([word.row for word in words]), weights.astype(np.float32))


def supports(nouns: Sequence[NounSenses], context: Context) -> list[list[float]]:
    """Gives the log-odds of each sense of each noun, from its prior and the other words of the context."""
    if not nouns:
        return []
    likeness = np.concatenate([noun.vectors for noun in nouns]) @ context.vectors.T
    spans = list(pairwise(accumulate((len(noun.senses) for noun in nouns), initial=0)))
    for noun, (start, end) in zip(nouns, spans, strict=True):
        if (itself := context.terms.get(noun.senses[0].lemma)) is not None:
            likeness[start:end, itself] = 0
    # One word that belongs with a sense says more than many from its wider field.
    support = likeness * (_LIKENESS + _STRONG_LIKENESS * np.maximum(likeness, 0) ** 2) @ context.weights
    scores = (support + np.concatenate([noun.priors for noun in nouns])).tolist()
    return [scores[start:end] for start, end in spans]


def choose(
    noun: NounSenses, scores: list[float], mentions: Iterable[list[str]], capitalised: float | None
) -> tuple[Sense, float]:
    """Gives the likeliest sense and its probability, from the noun's `supports` and its uses.

    `mentions` gives the cues of each use, and is read only in a close case. `capitalised` is its `naming`.
    """
    if capitalised is not None:
        scores = [score + is_name * capitalised for score, is_name in zip(scores, noun.is_name, strict=True)]
    least = max(scores) - _DECISIVE
    close = {place: score for place, score in enumerate(scores) if score > least}
    if len(close) > 1:
        uses = list(mentions)
        cues = list(chain.from_iterable(uses))
        for place in close:
            own, kind = noun.cues[place]
            said = sum(map(own.get, cues, repeat(0))) + sum(map(kind.get, cues, repeat(0)))
            close[place] += said / len(uses) ** 0.5
    best = max(close, key=close.__getitem__)
    return noun.senses[best], 1 / sum(math.exp(score - close[best]) for score in close.values())


def naming(written: Sequence[str], places: Sequence[int]) -> float | None:
    """Gives the log-odds that a word is a name, by its capitals. A sentence's first word says nothing."""
    inner = [
        written[place][0].isupper()
        for place in places
        if place and (written[place - 1][0].isalnum() or written[place - 1] == ",")
    ]
    if not inner:
        return None
    # Headings and names give capitals to common nouns too, so a capital says less than the lack of one.
    return _WRONG_CASE * (1.5 * sum(inner) / len(inner) - 1) * math.sqrt(min(len(inner), CUED_MENTIONS))


@cache
def evidence() -> Evidence:
    return Evidence()

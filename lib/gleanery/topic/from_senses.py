"""Makes a topic of a sense, from its names, its kinds and the words that set it apart from other senses."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

import numpy as np

from gleanery.senses.evidence import Floats, evidence
from gleanery.senses.spelling import spelling
from gleanery.senses.wordnet import Sense, wordnet
from gleanery.topic.classifier import Classifier
from gleanery.topic.described import from_weights, phrase_terms

_BAR = 0.1
# What a term weighs, beside a name that has no other sense.
_SHARED_NAME, _KIND, _COMPANION, _RIVAL = 0.3, 0.55, 0.18, 0.38
_MOST_KINDS, _MOST_COMPANIONS = 300, 150
_LEAST_LIKENESS = 0.3


def from_senses(keys: Sequence[str]) -> Classifier:
    """Gives a classifier with a label for each sense key. An unknown key raises `UsageError`."""
    senses = dict.fromkeys(map(wordnet().sense, keys))
    return from_weights("senses", {sense.key: _weights(sense) for sense in senses}, _BAR)


def _weights(sense: Sense) -> dict[str, float]:
    weights: dict[str, float] = {}

    def add(phrase: str, weight: float) -> None:
        for term, share in phrase_terms(phrase).items():
            weights[term] = max(weights.get(term, 0), weight * share)

    likeness = _likeness(sense)
    for word, strength in _companions(likeness):
        add(word, _COMPANION * strength)
    kinds = list(islice(wordnet().below(sense.synset), _MOST_KINDS))
    numbers = {kind.number for _, kind in kinds}
    for steps, kind in kinds:
        for name in kind.words:
            add(name, _KIND * 0.9**steps * _share(name, numbers) ** 2)
    for name in sense.synset.words:
        share = _share(name, {sense.synset.number})
        add(name, _SHARED_NAME + (1 - _SHARED_NAME) * share**2 if name.lower() == sense.lemma else share)
    against: dict[str, float] = {}
    for rival in wordnet().senses(sense.lemma):
        if rival not in (sense, *wordnet().twins(sense)):
            for word, strength in _companions(_likeness(rival) - np.maximum(likeness, 0)):
                against[word] = max(against.get(word, 0), strength)
    for word, strength in against.items():
        if " " not in word:
            for term in phrase_terms(word):
                weights.setdefault(term, -_RIVAL * strength)
    return weights


def _share(name: str, synsets: set[int]) -> float:
    """Gives the share of a name's uses, as a noun or otherwise, in which it has one of these meanings."""
    senses = wordnet().senses(name)
    ours = sum(sense.frequency for sense in senses if sense.synset.number in synsets)
    word = evidence().words.get(spelling(name))
    return ours / max(sum(sense.frequency for sense in senses), 1e-9) * (word.noun_share if word else 1)


def _likeness(sense: Sense) -> Floats:
    """Gives each known word's likeness to the sense. The gloss helps, since some senses have no vector."""
    known, synset = evidence(), sense.synset
    names = (name for name in synset.words if _share(name, {synset.number}) > 0.9)
    terms = known.lexicon.terms(spelling(" . ".join([synset.gloss, *names])).split(" "))
    gloss = known.context({term: 1 for _, term in terms})
    centre = 2 * known.candidates([sense]).vectors[0] + _unit(gloss.weights @ gloss.vectors)
    return np.asarray(_word_vectors() @ _unit(centre))


def _companions(likeness: Floats) -> Iterable[tuple[str, float]]:
    """Yields the words that are most like a sense, with weights of up to about 1."""
    words = evidence().words
    names = list(words)
    for row in np.argsort(-likeness, kind="stable")[:_MOST_COMPANIONS]:
        if likeness[row] > _LEAST_LIKENESS:
            above = round(float(likeness[row] - _LEAST_LIKENESS) / (1 - _LEAST_LIKENESS), 3)
            yield names[row], above * words[names[row]].rarity


@cache
def _word_vectors() -> Floats:
    return evidence().vectors(range(len(evidence().words)))


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9))

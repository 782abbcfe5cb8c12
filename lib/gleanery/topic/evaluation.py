"""Measures the precision, recall and F-beta of a classifier."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from gleanery.topic.classifier import Classifier
from gleanery.topic.labels import spelled_alike
from gleanery.topic.sample import Sample


class Score(NamedTuple):
    """Says how well labels were given. `support` counts those that should have been."""

    precision: float
    recall: float
    f: float
    support: int


class Evaluation(NamedTuple):
    """Holds each label's score, that of all decisions together (`micro`), and their mean (`macro`)."""

    labels: dict[str, Score]
    micro: Score
    macro: Score


def evaluate(classifier: Classifier, samples: Sequence[Sample], beta: float = 1.0) -> Evaluation:
    given, wanted, right = Counter[str](), Counter[str](), Counter[str]()
    samples = spelled_alike(samples, classifier.labels)
    for sample, verdict in zip(samples, classifier.classify_all(samples), strict=True):
        given.update(verdict.labels)
        wanted.update(set(sample.labels))
        right.update(set(sample.labels) & set(verdict.labels))

    def score(hits: int, guesses: int, support: int) -> Score:
        f = (1 + beta**2) * hits / (beta**2 * support + guesses) if hits else 0.0
        return Score(hits / max(guesses, 1), hits / max(support, 1), f, support)

    labels = {label: score(right[label], given[label], wanted[label]) for label in sorted(given | wanted)}
    precision, recall, f = (fmean([row[place] for row in labels.values()] or [0]) for place in range(3))
    micro = score(right.total(), given.total(), wanted.total())
    return Evaluation(labels, micro, Score(precision, recall, f, wanted.total()))

"""Builds classifiers without irrelevant examples: from weighted words, or from relevant pages alone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from gleanery.errors import UsageError
from gleanery.topic.classifier import PASSAGE_LENGTHS, Classifier
from gleanery.topic.sample import Sample, TermCounts, pairs
from gleanery.topic.scorers import Linear
from gleanery.topic.vocabulary import Vocabulary
from gleanery.words import words

RELEVANT = "relevant"
# The log-odds of a page that has nothing in common with the topic.
_FLOOR = -3.0
# Where a page of a thousand words stands that uses one keyword about five times.
_KEYWORD_BAR = 0.075
# A page is relevant from this share of the likeness that the examples have to each other.
_LIKENESS_BAR = 0.75


def from_keywords(keywords: Iterable[str]) -> Classifier:
    weights: dict[str, float] = {}
    for keyword in keywords:
        if not words(keyword):
            raise UsageError(
                f"the keyword {keyword!r} has only stop words or single letters. Choose another."
            )
        weights |= {term: max(weight, weights.get(term, 0)) for term, weight in phrase_terms(keyword).items()}
    return from_weights("keywords", {RELEVANT: weights}, _KEYWORD_BAR)


def phrase_terms(phrase: str) -> dict[str, float]:
    """Weighs a phrase's terms, so that it counts as one word when whole, and its words alone count little."""
    found = words(phrase)
    if len(found) < 2:
        return dict.fromkeys(found, 1.0)
    return dict.fromkeys(found, 0.2 / len(found)) | dict.fromkeys(pairs(found), 0.8 / (len(found) - 1))


def from_weights(method: str, labels: Mapping[str, Mapping[str, float]], bar: float) -> Classifier:
    """Gives a classifier whose score for a label is 0.5 where a page's weighted terms sum to `bar`."""
    terms = sorted(set[str]().union(*labels.values()))
    coefficients = np.array(
        [[weights.get(term, 0) for term in terms] for weights in labels.values()], np.float32
    )
    scorer = Linear(coefficients, np.zeros(len(labels), np.float32))
    # One mention fills more of a short text than of a page, and says less than its share.
    slopes = [-_FLOOR / bar, *(-_FLOOR / bar * min(1.0, 0.25 * length**0.25) for length in PASSAGE_LENGTHS)]
    calibration = np.array([[[slope], [_FLOOR]] for slope in slopes]).repeat(len(labels), axis=2)
    return Classifier(
        method, tuple(labels), False, Vocabulary(terms, np.ones(len(terms), np.float32)), scorer, calibration
    )


def from_likeness(examples: Sequence[Sample]) -> Classifier:
    """Gives a classifier that accepts pages about as like the examples as these are like each other."""
    documents = [TermCounts.of(example) for example in _without_shared_lines(examples)]
    terms = sorted({word for document in documents for word in document.words})
    if not terms:
        raise UsageError("the relevant examples hold no words. Choose pages with text.")
    vocabulary = Vocabulary(terms, np.ones(len(terms), np.float32))
    vectors = vocabulary.vectors(documents)
    telling = _telling(terms)
    total = np.bincount(vectors.columns, vectors.values, len(terms))
    others = (total[vectors.columns] - vectors.values) / max(1, len(examples) - 1)
    alike = np.bincount(vectors.rows, vectors.values * others * telling[vectors.columns], len(examples))
    own = np.bincount(vectors.rows, vectors.values**2 * telling[vectors.columns], len(examples))
    bar = max(_LIKENESS_BAR * float(np.median(alike)), 0.2 * float(own.max()) / len(examples) ** 0.5)
    weights = dict(zip(terms, (total * telling / len(examples)).tolist(), strict=True))
    return from_weights("likeness", {RELEVANT: weights}, bar)


def _telling(terms: Sequence[str]) -> np.ndarray:
    return np.array([0.2 if term.isdigit() else 1.0 for term in terms])


def _without_shared_lines(examples: Sequence[Sample]) -> list[Sample]:
    """Drops the lines that examples share, since menus and footers say nothing of the topic."""
    seen = Counter(line for text in {example.text for example in examples} for line in set(text.split("\n")))
    return [
        replace(example, text="\n".join(line for line in example.text.split("\n") if seen[line] == 1))
        for example in examples
    ]

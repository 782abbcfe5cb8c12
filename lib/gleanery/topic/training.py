"""Trains a classifier on labelled documents."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gleanery.errors import UsageError
from gleanery.topic.calibration import UNFITTED, calibrate
from gleanery.topic.classifier import PASSAGE_LENGTHS, Classifier
from gleanery.topic.labels import spelled_alike
from gleanery.topic.methods import FEW, METHODS, Matrix, Truth
from gleanery.topic.sample import MAX_CHARACTERS, Readable, Sample, TermCounts, as_sample
from gleanery.topic.vocabulary import Integers, Vectors, Vocabulary
from gleanery.words import words

_PASSAGES = 1000
"""About this many passages of each length calibrate the scores of short texts."""

Labelled = Sample | Mapping[str, Any] | tuple[Readable, str | Iterable[str]]


def train_topic(documents: Iterable[Labelled], model: str = "svm") -> Classifier:
    """Trains on pairs of a page or text and its labels, or on mappings with `text` and `labels`.

    Where every document has exactly one label, the classifier chooses one; otherwise any number.

    >>> classifier = train_topic([("trains run on rails", ["rail"]), ("a recipe for soup", [])])
    >>> classifier.classify("the last train").labels
    ['rail']
    """
    from scipy.sparse import csr_matrix

    if model not in METHODS:
        raise UsageError(f"there is no model {model!r}. Choose one of: {', '.join(METHODS)}.")
    samples = spelled_alike(list(map(_labelled, documents)))
    labels = tuple(sorted({label for sample in samples for label in sample.labels}))
    if len({frozenset(sample.labels) for sample in samples}) < 2:
        found = f"all {len(samples)} have {'the same labels' if labels else 'no label'}"
        raise UsageError(
            f"training needs documents with different labels, but {found if samples else 'there are none'}. "
            "Add some that differ."
        )
    truth = np.array([[label in sample.labels for label in labels] for sample in samples])
    exclusive = bool((truth.sum(axis=1) == 1).all())
    terms = list(map(TermCounts.of, samples))
    vocabulary = Vocabulary.learn(terms)
    if not vocabulary.terms:
        raise UsageError("the documents hold no words. Give each one a `text`.")
    vectors = vocabulary.vectors(terms)
    del terms
    matrix = csr_matrix(
        (vectors.values, (vectors.rows, vectors.columns)), (len(samples), len(vocabulary.terms))
    )
    unfitted = np.tile(np.array(UNFITTED)[:, None], (1 + len(PASSAGE_LENGTHS), 1, len(labels)))
    classifier = Classifier(
        model, labels, exclusive, vocabulary, METHODS[model](matrix, truth, exclusive), unfitted
    )
    return _calibrated(classifier, samples, matrix, truth) if len(samples) >= 8 else classifier


def _labelled(document: Labelled) -> Sample:
    if isinstance(document, Sample):
        return document
    if isinstance(document, Mapping):
        from gleanery.topic.documents import sample_of

        return sample_of(document)
    page, labels = document
    return replace(as_sample(page), labels=(labels,) if isinstance(labels, str) else tuple(labels))


def _calibrated(
    classifier: Classifier, samples: Sequence[Sample], matrix: Matrix, truth: Truth
) -> Classifier:
    random = np.random.default_rng(0)
    margins: list[list[Any]] = [[] for _ in classifier.calibration]
    truths: list[list[Truth]] = [[] for _ in classifier.calibration]
    for unseen in _folds(truth):
        kept = np.setdiff1d(np.arange(len(truth)), unseen)
        scorer = METHODS[classifier.method](matrix[kept], truth[kept], classifier.exclusive)
        pages = matrix[unseen].tocoo()
        margins[0].append(scorer.margins(Vectors(len(unseen), pages.row, pages.col, pages.data)))
        truths[0].append(truth[unseen])
        drawn = random.choice(unseen, max(1, _PASSAGES * len(unseen) // len(truth)))
        texts = {number: words(samples[number].text[:MAX_CHARACTERS]) for number in set(drawn.tolist())}
        for place, length in enumerate(PASSAGE_LENGTHS, 1):
            starts = random.integers([max(1, len(texts[number]) - length) for number in drawn])
            passages = [
                TermCounts.of_words(texts[n][start : start + length])
                for n, start in zip(drawn, starts, strict=True)
            ]
            margins[place].append(scorer.margins(classifier.vocabulary.vectors(passages)))
            truths[place].append(truth[drawn])
    lines = [
        calibrate(np.concatenate(scores), np.concatenate(known), classifier.exclusive)
        for scores, known in zip(margins, truths, strict=True)
    ]
    return replace(classifier, calibration=np.array(lines))


def _folds(truth: Truth) -> list[Integers]:
    """Deals documents into folds in the order of their labels, so that each fold has its share of each."""
    count = min(len(truth), 10) if len(truth) < FEW else 4
    order = np.lexsort(truth.T)
    return [order[start::count] for start in range(count)]

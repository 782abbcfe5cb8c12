"""Applies, saves and loads a trained classifier."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from gleanery.topic import model_file
from gleanery.topic.sample import Readable, TermCounts, as_sample
from gleanery.topic.scorers import Forest, Linear
from gleanery.topic.vocabulary import Floats, Vocabulary

PASSAGE_LENGTHS = (1, 4, 16, 64, 256)
"""Short texts, such as anchors and blocks, are calibrated apart from pages, at these numbers of words."""

_BATCH = 256


class Verdict(NamedTuple):
    """Holds the labels that apply, the likeliest first, and the probability of every label."""

    labels: list[str]
    scores: dict[str, float]


@dataclass(frozen=True, eq=False)
class Classifier:
    """Gives labels to pages: exactly one if it is `exclusive`, and otherwise any number.

    `calibration` holds a slope and a bias for each label: for pages, then for each of `PASSAGE_LENGTHS`.
    """

    method: str
    labels: tuple[str, ...]
    exclusive: bool
    vocabulary: Vocabulary
    scorer: Linear | Forest
    calibration: Floats

    def classify(self, page: Readable) -> Verdict:
        """Gives the labels of a page or a text."""
        return next(self.classify_all([page]))

    def classify_all(self, pages: Iterable[Readable]) -> Iterator[Verdict]:
        remaining = iter(pages)
        while batch := [TermCounts.of(as_sample(page)) for page in islice(remaining, _BATCH)]:
            yield from map(self.verdict, self.probabilities(batch))

    def verdict(self, probabilities: Floats, threshold: float = 0.5) -> Verdict:
        scores = dict(zip(self.labels, probabilities.tolist(), strict=True))
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        chosen = ranked[:1] if self.exclusive else [label for label in ranked if scores[label] >= threshold]
        return Verdict(chosen, scores)

    def probabilities(self, documents: Sequence[TermCounts], passages: bool = False) -> Floats:
        """Gives a row for each document and a column for each label."""
        margins = self.scorer.margins(self.vocabulary.vectors(documents))
        if not passages:
            return squash(margins * self.calibration[0, 0] + self.calibration[0, 1], self.exclusive)
        lengths = np.log([max(document.words.total(), 1) for document in documents])
        places = np.interp(lengths, np.log(PASSAGE_LENGTHS), np.arange(len(PASSAGE_LENGTHS)))
        shares = np.maximum(0, 1 - abs(places[:, None] - np.arange(len(PASSAGE_LENGTHS))))
        slopes, biases = shares @ self.calibration[1:, 0], shares @ self.calibration[1:, 1]
        return squash(margins * slopes + biases, self.exclusive)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the model to a file, whole or not at all."""
        model_file.write(path, model_file.pack({}, [self.as_part()]))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Classifier":
        return cls.from_bytes(model_file.read(path), str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "the model") -> "Classifier":
        with model_file.unpacked(data, name) as (_, parts):
            return cls.from_part(parts[0])

    def as_part(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "labels": self.labels,
            "exclusive": self.exclusive,
            "terms": self.vocabulary.terms,
            "weights": self.vocabulary.weights,
            "calibration": self.calibration,
        } | {field.name: getattr(self.scorer, field.name) for field in fields(self.scorer)}

    @classmethod
    def from_part(cls, part: dict[str, Any]) -> "Classifier":
        shape = Forest if "roots" in part else Linear
        scorer = shape(*(part[field.name] for field in fields(shape)))
        terms, labels = part["terms"], tuple(part["labels"])
        if not (
            scorer.fits(len(terms), len(labels))
            and part["weights"].shape == (len(terms),)
            and part["calibration"].shape == (1 + len(PASSAGE_LENGTHS), 2, len(labels))
        ):
            raise ValueError("its arrays do not fit together")
        vocabulary = Vocabulary(terms, part["weights"])
        return cls(part["method"], labels, part["exclusive"], vocabulary, scorer, part["calibration"])


def squash(logits: Floats, exclusive: bool) -> Floats:
    if not exclusive:
        return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))

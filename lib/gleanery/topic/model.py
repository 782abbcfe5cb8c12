"""Combines classifiers into a harvest's topic, and says which of their labels make a page relevant."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gleanery.topic import model_file
from gleanery.topic.classifier import Classifier
from gleanery.topic.sample import MAX_CHARACTERS, Readable, TermCounts, as_sample
from gleanery.topic.vocabulary import Floats
from gleanery.words import words


class Relevance(NamedTuple):
    score: float
    relevant: bool
    labels: list[str]


class TopicPart(NamedTuple):
    classifier: Classifier
    wanted: tuple[str, ...]

    def relevance(self, probabilities: Floats) -> Floats:
        chosen = probabilities[:, [self.classifier.labels.index(label) for label in self.wanted]]
        return np.asarray(
            np.minimum(chosen.sum(axis=1), 1) if self.classifier.exclusive else chosen.max(axis=1)
        )


@dataclass(frozen=True, eq=False)
class TopicModel:
    """Scores a page from 0 to 1, by the highest score that any of its parts gives it."""

    parts: tuple[TopicPart, ...]
    threshold: float = 0.5

    @property
    def name(self) -> str:
        return "+".join(dict.fromkeys(part.classifier.method for part in self.parts))

    def judge(self, page: Readable) -> Relevance:
        terms, score, labels = [TermCounts.of(as_sample(page))], 0.0, []
        for part in self.parts:
            probabilities = part.classifier.probabilities(terms)
            # Rounded, so that the last bits of a sum never decide between two machines.
            score = max(score, round(float(part.relevance(probabilities)[0]), 6))
            labels += part.classifier.verdict(probabilities[0], self.threshold).labels
        return Relevance(score, score >= self.threshold, list(dict.fromkeys(labels)))

    def relevance(self, page: Readable) -> float:
        return self.judge(page).score

    def relevance_of_texts(self, texts: Sequence[str]) -> Floats:
        """Gives the chance that a page is relevant from a short text alone, such as a link's anchor."""
        terms = [TermCounts.of_words(words(text[:MAX_CHARACTERS])) for text in texts]
        scores = [part.relevance(part.classifier.probabilities(terms, passages=True)) for part in self.parts]
        return np.asarray(np.max(scores, axis=0))

    def to_bytes(self) -> bytes:
        parts = [part.classifier.as_part() | {"wanted": part.wanted} for part in self.parts]
        return model_file.pack({"threshold": self.threshold}, parts)

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "the topic model") -> "TopicModel":
        with model_file.unpacked(data, name) as (header, parts):
            read = (
                TopicPart(Classifier.from_part(part), tuple(part.get("wanted", part["labels"])))
                for part in parts
            )
            return cls(tuple(read), header.get("threshold", 0.5))

"""A harvest's topic: one or more classifiers, and which of their labels make a page relevant."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gleanery.topic import stored
from gleanery.topic.classifier import Classifier
from gleanery.topic.sample import MAX_CHARACTERS, Readable, Terms, as_sample
from gleanery.topic.tokens import words
from gleanery.topic.vocabulary import Floats


class Judgement(NamedTuple):
    score: float
    relevant: bool
    labels: list[str]


class Part(NamedTuple):
    classifier: Classifier
    wanted: tuple[str, ...]

    def relevance(self, probabilities: Floats) -> Floats:
        chosen = probabilities[:, [self.classifier.labels.index(label) for label in self.wanted]]
        return np.asarray(
            np.minimum(chosen.sum(axis=1), 1) if self.classifier.exclusive else chosen.max(axis=1)
        )


@dataclass(frozen=True, eq=False)
class TopicModel:
    """A page is as relevant as the part that likes it best finds it. Scores are probabilities."""

    parts: tuple[Part, ...]
    threshold: float = 0.5

    @property
    def name(self) -> str:
        return "+".join(dict.fromkeys(part.classifier.method for part in self.parts))

    def judge(self, page: Readable) -> Judgement:
        terms, score, labels = [Terms.of(as_sample(page))], 0.0, []
        for part in self.parts:
            probabilities = part.classifier.probabilities(terms)
            # Rounded, so that the last bits of a sum never decide between two machines.
            score = max(score, round(float(part.relevance(probabilities)[0]), 6))
            labels += part.classifier.verdict(probabilities[0], self.threshold).labels
        return Judgement(score, score >= self.threshold, list(dict.fromkeys(labels)))

    def relevance(self, page: Readable) -> float:
        return self.judge(page).score

    def relevance_of_texts(self, texts: Sequence[str]) -> Floats:
        """For anchors, contexts and blocks: how likely a page is to be relevant, given this much of it."""
        terms = [Terms.of_words(words(text[:MAX_CHARACTERS])) for text in texts]
        scores = [part.relevance(part.classifier.probabilities(terms, passages=True)) for part in self.parts]
        return np.asarray(np.max(scores, axis=0))

    def to_bytes(self) -> bytes:
        parts = [part.classifier.as_part() | {"wanted": part.wanted} for part in self.parts]
        return stored.pack({"threshold": self.threshold}, parts)

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "the topic model") -> "TopicModel":
        with stored.unpacked(data, name) as (header, parts):
            read = (
                Part(Classifier.from_part(part), tuple(part.get("wanted", part["labels"]))) for part in parts
            )
            return cls(tuple(read), header.get("threshold", 0.5))

"""Train the three methods that have a model, on labelled pages."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gleanery.boilerplate import shallow, subsequence
from gleanery.boilerplate.labels import Labels, Line, label_blocks
from gleanery.boilerplate.learned import features, fit
from gleanery.boilerplate.learned.variants import vary
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.model import pack
from gleanery.boilerplate.reading import Reading
from gleanery.page import Page


class Lesson(NamedTuple):
    """What each method needs of one labelled page."""

    labels: Labels
    learned: list[fit.Example]
    shallow: Array
    subsequence: subsequence.Tokens

    @classmethod
    def of(cls, page: Page, line: Line) -> "Lesson":
        reading = Reading.of(page)
        labels = label_blocks(reading, line)
        lesson = cls(labels, [], shallow.describe(reading), subsequence.describe(reading))
        lesson.learned.append(fit.Example(labels, features.describe(reading)))
        for variant, its_labels in vary(reading, labels, np.random.default_rng(zlib.crc32(page.body))):
            lesson.learned.append(fit.Example(its_labels, features.describe(variant)))
        return lesson


def train(lessons: Sequence[Lesson], seed: int = 0) -> bytes:
    """The content of a model file."""
    return pack(
        {
            "learned": fit.fit([lesson.learned for lesson in lessons], seed),
            "shallow": shallow.fit([(lesson.shallow, lesson.labels) for lesson in lessons], seed),
            "subsequence": subsequence.fit([(lesson.subsequence, lesson.labels) for lesson in lessons], seed),
        }
    )

"""Train the three methods that have a model, on labelled pages."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gleanery.boilerplate import shallow, subsequence
from gleanery.boilerplate.labels import LabelLine, Labels, label_blocks
from gleanery.boilerplate.learned import features, fit
from gleanery.boilerplate.learned.variants import vary
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.model import pack
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.page import Page


class TrainingPage(NamedTuple):
    """What each method needs of one labelled page."""

    labels: Labels
    learned: list[fit.Labelled]
    shallow: Array
    subsequence: subsequence.TokenSlots

    @classmethod
    def of(cls, page: Page, line: LabelLine) -> "TrainingPage":
        parsed = ParsedPage.of(page)
        labels = label_blocks(parsed, line)
        made = cls(labels, [], shallow.describe(parsed), subsequence.describe(parsed))
        made.learned.append(fit.Labelled(labels, features.describe(parsed)))
        for variant, its_labels in vary(parsed, labels, np.random.default_rng(zlib.crc32(page.body))):
            made.learned.append(fit.Labelled(its_labels, features.describe(variant)))
        return made


def train(pages: Sequence[TrainingPage], seed: int = 0) -> bytes:
    """Trains all three methods, and gives the content of a model file."""
    parts = {
        "learned": fit.fit([page.learned for page in pages], seed),
        "shallow": shallow.fit([(page.shallow, page.labels) for page in pages], seed),
        "subsequence": subsequence.fit([(page.subsequence, page.labels) for page in pages], seed),
    }
    return pack(parts)

"""Labels that differ only in case or in Unicode form are one label."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gleanery.topic.sample import Sample


def spelled_alike(samples: Sequence[Sample], known: Iterable[str] = ()) -> list[Sample]:
    """Respells each label as it is `known`, or else as most samples spell it."""
    counts = Counter(label for sample in samples for label in sample.labels)
    spellings = {_key(label): label for label, _ in reversed(counts.most_common())}
    spellings |= {_key(label): label for label in known}
    return [
        replace(sample, labels=tuple(spellings[_key(label)] for label in sample.labels)) for sample in samples
    ]


def _key(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold()

"""Counts of characters and stems of words for many texts at once, in any script."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SPACE, STOP, COMMA, COLON, QUOTE, DIVIDER, CURRENCY, COPYRIGHT, ELLIPSIS, LINE, OTHER = range(11)
UNSPACED, DIGIT, UPPER, LOWER = range(11, 15)
KINDS = 15
STEM_LETTERS = 7

_MARKS = {
    SPACE: " \t\0",
    STOP: ".!?。！？؟।۔",
    COMMA: ",;，、；،",
    COLON: ":：",
    QUOTE: "\"'“”„‘’「」«»",
    DIVIDER: "|·•›>/→–—-",
    COPYRIGHT: "©®™",
    ELLIPSIS: "…",
    LINE: "\n",
}
_CATEGORIES = {"Lu": UPPER, "Nd": DIGIT, "Sc": CURRENCY} | dict.fromkeys(
    ("Ll", "Lo", "Lm", "Mn", "Mc"), LOWER
)
_DENSE_SCRIPTS = ((0x3040, 0x3100), (0x3400, 0xA000), (0xAC00, 0xD7B0), (0xF900, 0xFB00))
_STEM_MASKS = np.array([256**letters - 1 for letters in range(STEM_LETTERS + 1)], np.int64)


@cache
def _tables() -> tuple[Array, Array]:
    """For each character its kind, and a byte that is the same for both cases and for all digits."""
    kinds, folded = np.full(0x10000, OTHER, np.uint8), (np.arange(0x10000) % 127 + 128).astype(np.uint8)
    alphabets = [chr(code) for code in range(0x2100)]
    kinds[: len(alphabets)] = [_CATEGORIES.get(unicodedata.category(letter), OTHER) for letter in alphabets]
    for start, end in _DENSE_SCRIPTS:
        kinds[start:end] = UNSPACED
    for kind, marks in _MARKS.items():
        kinds[[ord(mark) for mark in marks]] = kind
    folded[:128] = np.arange(128)
    folded[: len(alphabets)] = folded[[ord(letter.lower()[0]) for letter in alphabets]]
    folded[kinds == DIGIT] = ord("0")
    return kinds, folded


class Letters:
    """The letters and words of texts. `stems[i]` packs the start of a word of `texts[owners[i]]`."""

    def __init__(self, texts: Sequence[str]) -> None:
        kind_of, byte_of = _tables()
        joined = " " + " ".join(texts) + " " * 8
        codes = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32).astype(np.intp)
        self.kinds = kind_of.take(codes, mode="clip")
        self.lengths = np.fromiter(map(len, texts), np.intp, len(texts))
        self.ends = (self.lengths + 1).cumsum()
        before, after = self.kinds[:-1], self.kinds[1:]
        inside = self.kinds >= DIGIT
        joins = inside[:-1] & inside[1:] & ((before != LOWER) | (after == LOWER))
        starts = (inside[1:] > joins).nonzero()[0]
        self.word_lengths = (inside[:-1] > joins).nonzero()[0] - starts
        eights = np.ndarray(len(codes) - 8, "<i8", byte_of.take(codes, mode="clip"), 1, (1,))
        self.stems = eights[starts] & _STEM_MASKS.take(self.word_lengths, mode="clip")
        self.words = starts.searchsorted(self.ends)
        self.words[1:] -= self.words[:-1].copy()
        self.owners = np.arange(len(texts)).repeat(self.words)

    def counts(self) -> Array:
        """A row for each text, a column for each kind of character."""
        count = len(self.lengths)
        cells = np.repeat(np.arange(0, count * KINDS, KINDS), self.lengths + 1)
        cells += self.kinds[: len(cells)]
        return np.bincount(cells, minlength=count * KINDS).reshape(count, KINDS)


def slots(stems: Array, bits: int) -> Array:
    """A place for each stem in a table of `2**bits`."""
    return np.asarray((stems * 0x1E3779B97F4A7C15 >> 64 - bits) & (1 << bits) - 1)

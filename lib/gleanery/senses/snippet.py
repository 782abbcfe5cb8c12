"""Picks the few words of an article that show why a search found it."""

import re
from collections.abc import Sequence

_BEFORE, _LENGTH = 60, 200


def snippet(text: str, lemmas: Sequence[str]) -> str:
    """Gives the text around a lemma's first use, in prose if possible, or else the article's start."""
    pattern = re.compile("|".join(map(_pattern, lemmas)), re.I)
    lines = [line for line in text.split("\n") if pattern.search(line)]
    line = " ".join(
        next((line for line in lines if len(line) > _BEFORE), lines[0] if lines else text).split()
    )
    place = found.start() if (found := pattern.search(line)) else 0
    start = 0 if place <= _BEFORE else line.find(" ", place - _BEFORE, place) + 1 or place - _BEFORE
    end = start + _LENGTH
    if end < len(line):
        end = max(line.rfind(" ", end - _BEFORE // 2, end), 0) or end
    return "…" * (start > 0) + line[start:end] + "…" * (end < len(line))


def _pattern(lemma: str) -> str:
    """Gives a regular expression for a lemma, in which the ending may vary and a space may be a hyphen."""
    words = r"[\s-]".join(map(re.escape, re.split("[ -]", lemma)))
    words = re.sub("y$", "(?:y|ie)", words)
    return rf"\b{words}\w{{0,3}}\b" if lemma.isascii() else words

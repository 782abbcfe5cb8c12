"""Joins the lines of a paragraph, and mends the words that a line's end has broken."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gleanery.page.mend import unwrap
from gleanery.words import is_unspaced

BULLET = re.compile(r"[•▪■◦●○‣∙]\s?|[-*–] |\(?(?:\d{1,2}|[a-z])[.)] ")
_OPEN_ADDRESS = re.compile(r"\b(?:https?:|www\.)\S*(?<=[/.:_])$")
_REST_OF_ADDRESS = re.compile(r"(?!https?:)[a-z\d~/][\w~%-]*(?:/|\.[a-z])")
_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")


class Joiner:
    """Knows a document's words, so that `rail-way` loses its hyphen and `well-known` keeps it."""

    def __init__(self, text: str) -> None:
        self._words = set(_WORD.findall(text.lower()))

    def join(self, lines: Sequence[str]) -> str:
        parts = [self._ended(line, following) for line, following in pairwise(lines)]
        return "".join([*parts, lines[-1]])

    def _ended(self, line: str, following: str) -> str:
        if line[-2:-1].isalnum() and line.endswith("-"):
            before, after = (_WORD.findall(line[-60:].lower()) or [""])[-1], _WORD.match(following.lower())
            rest = after[0] if after else ""
            if before + rest in self._words and rest and f"{before}-{rest}" not in self._words:
                return line[:-1]
            if f"{before}-{rest}" in self._words or "-" in before or not following[:1].islower():
                return line
            return f"{line} " if "\n" in unwrap(f"{line[-3:]}\n{following[:8]}") else line[:-1]
        if _OPEN_ADDRESS.search(line[-200:]) and _REST_OF_ADDRESS.match(following):
            return line
        is_dense = is_unspaced(line[-1:] or " ") and is_unspaced(following[:1] or " ") and line[-1] < "\uac00"
        return line if is_dense or line.endswith(("—", "。", "，", "、")) else f"{line} "

"""Reads the words around a noun, whatever their part of speech."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from gleanery.senses.spelling import ENDINGS, without_endings
from gleanery.words.stop_words import ENGLISH_STOP_WORDS

_ALIKE = dict.fromkeys(("her", "my", "their", "its", "our", "your"), "his") | {"an": "a"}
_DETERMINERS = ("the", "a", "his", "this", "that")


class Lexicon:
    """Finds base forms. `irregular` also maps forms such as "years", which are words of their own too."""

    def __init__(self, known: Collection[str], irregular: Mapping[str, str]) -> None:
        self._known, self._irregular = known, irregular
        self.base = lru_cache(maxsize=1 << 17)(self._base)

    def terms(self, words: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Yields the known words and compounds among lower-case tokens, each with the place where it ends."""
        for place, base in enumerate(map(self.base, words)):
            if base in self._known and base not in ENGLISH_STOP_WORDS and len(base) > 1:
                yield place, base
                for start in range(max(place - 2, 0), place):
                    compound = " ".join([*words[start:place], base])
                    if words[start] not in ENGLISH_STOP_WORDS and compound in self._known:
                        yield place, compound

    def cues(self, words: Sequence[str], start: int, end: int, is_plural: bool) -> list[str]:
        """Lists a noun's number and its neighbours, which tell "in the spring" from "a spring of"."""
        before = self.base(words[start - 1]) if start else ""
        cues = ["plural" if is_plural else "singular", "<" + before]
        if end < len(words):
            cues.append(">" + self.base(words[end]))
        if before in _DETERMINERS and start > 1:
            cues.append("<<" + self.base(words[start - 2]))
        return [cue for cue in cues if cue[-1].isalnum()]

    def _base(self, word: str) -> str:
        if word in ENGLISH_STOP_WORDS:
            return _ALIKE.get(word, word)
        if word.isdigit():
            return "0"
        forms = (self._irregular.get(word, word), *without_endings(word, ENDINGS))
        return next((form for form in forms if form in self._known), word)

"""The words of a context, of every part of speech: their base forms, and what is known of each."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from gleanery.senses.spelling import ENDINGS, without_endings
from gleanery.topic.stop_words import ENGLISH_STOP_WORDS

_ALIKE = dict.fromkeys(("her", "my", "their", "its", "our", "your"), "his") | {"an": "a"}
_DETERMINERS = ("the", "a", "his", "this", "that")


class Lexicon:
    """`irregular` also holds regular forms that are rarer as words of their own, such as "years"."""

    def __init__(self, known: Collection[str], irregular: Mapping[str, str]) -> None:
        self._known, self._irregular = known, irregular
        self.base = lru_cache(maxsize=1 << 17)(self._base)

    def terms(self, words: Sequence[str]) -> Iterator[tuple[int, str]]:
        """The known words and compounds among lower-case tokens, each with the place where it ends."""
        for place, base in enumerate(map(self.base, words)):
            if base in self._known and base not in ENGLISH_STOP_WORDS and len(base) > 1:
                yield place, base
                for start in range(max(place - 2, 0), place):
                    compound = " ".join([*words[start:place], base])
                    if words[start] not in ENGLISH_STOP_WORDS and compound in self._known:
                        yield place, compound

    def cues(self, words: Sequence[str], start: int, end: int, is_plural: bool) -> list[str]:
        """How a noun stands among its neighbours: in the spring, a spring of."""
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

"""Cuts text in any script into the words that topics, links and searches compare."""

import re
import unicodedata
from functools import cache, lru_cache

from gleanery.words.stop_words import STOP_WORDS

# Where no spaces part the words, a character is a word, and the pairs that models read find the real ones.
_SYLLABLES = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003134f"
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED_MARKS = "\u0e30-\u0e3a\u0e47-\u0e4e\u0eb0-\u0ebc\u0ec8-\u0ecd\u102b-\u103e\u17b6-\u17d3"
# `\w` leaves out the vowel signs of Indic scripts, and would cut their words in pieces.
_INDIC = "\u0900-\u0963\u0970-\u0dff"
# Wide ranges are slow to compile, so only texts that need them pay.
_compiled = cache(re.compile)
_WORD = (
    rf"(?:[^\W_{_SYLLABLES}{_UNSPACED}]|[{_INDIC}]){{2,}}|[{_SYLLABLES}]|[{_UNSPACED}][{_UNSPACED_MARKS}]*"
)
_UNSPACED_START = f"[{_SYLLABLES}{_UNSPACED}]"
_BEYOND_LATIN = "[\u0900-\u1fff\u3040-\U0003134f]"
_PLAIN_WORD = re.compile("[a-z0-9]{2,}")
_LATIN_WORD = re.compile(r"[^\W_]{2,}")
_ACCENTS = re.compile("[\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u200b-\u200d]")
_LONGEST = 40


def words(text: str) -> list[str]:
    """Gives the words that say what a text is about: lower case, singular, without stop words.

    >>> words("The Railways of 東京")
    ['railway', '東', '京']
    """
    if text.isascii():
        found = _PLAIN_WORD.findall(text.lower())
    else:
        text = _ACCENTS.sub("", unicodedata.normalize("NFKC", text).casefold())
        found = (_compiled(_WORD) if _compiled(_BEYOND_LATIN).search(text) else _LATIN_WORD).findall(text)
    return list(filter(None, map(_stem, found)))


def is_unspaced(word: str) -> bool:
    """Tells whether a word is a single character of a script that is written without spaces."""
    return not word.isascii() and bool(_compiled(_UNSPACED_START).match(word))


@lru_cache(maxsize=1 << 17)
def _stem(word: str) -> str:
    if word in STOP_WORDS or len(word) > _LONGEST:
        return ""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-3] + "y" if word.endswith("ies") and len(word) > 4 else word[:-1]

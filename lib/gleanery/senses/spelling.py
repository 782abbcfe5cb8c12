"""Cuts English text into tokens, and guesses the base forms that a token may have."""

import re
import unicodedata

# A hyphen parts words as a space does. Other marks and line ends are tokens, so no compound spans them.
_TOKEN = re.compile(r"\w+|[^\s\-\u2010\u2011]|\n")
_MARKS = re.compile("[\u00ad\u0300-\u036f\u200b-\u200d\ufeff]")

PLURALS = (
    ("s", ""),
    ("ies", "y"),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("men", "man"),
)
ENDINGS = (*PLURALS, ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""), ("est", ""), ("er", ""))


def tokens(text: str) -> list[str]:
    """Gives the words and marks of a text, in its own letter case."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKC", text)).replace("’", "'")
    return _TOKEN.findall(text.replace("_", " "))


def spelling(phrase: str) -> str:
    """Gives the one form that all ways of writing a phrase share.

    >>> spelling("Trap-door_Spider"), spelling("Café")
    ('trap door spider', 'cafe')
    """
    plain = phrase if phrase.isascii() else unicodedata.normalize("NFKD", phrase)
    return " ".join(tokens(_MARKS.sub("", plain).replace("\n", " "))).lower()


def without_endings(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    """Gives what is left of a word without each ending. Most of these guesses are no words."""
    if len(word) < 4 or word[-1] not in "sndgtr" or word.endswith("ss"):
        return ["man"] if word == "men" else []
    return [word.removesuffix(ending) + base for ending, base in endings if word.endswith(ending)]

"""Cuts a text into numbers, words and marks, and looks phrases up among them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

SEAM = "\u2063"
"""Stands in a text where one inline element ends or another begins."""
RAISED = "\u2064"
"""Stands before what a page raises, or marks as cents."""
POINT = "٫"
"""A decimal mark that cannot be taken for a separator of thousands."""

_UNSEEN = re.compile("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹]+")
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_LOOK_ALIKES = str.maketrans("’‘ʼ´`٬‐‑‒–—―٪⹁،", "''''''------%,,")
_PUNCTUATION = r"!-/:-@\[-`{-\xa9\xab-\xb4\xb6-\xb9\xbb-\xbf×։؛؟٫۔।॥॰\u2000-\u2bff\u3000-\u303f"
# These scripts put no space between words, so each of their characters is a token.
_UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(
    r"(\s*)("
    r"(?:(?<![\w.,)/])[.,](?=\d{1,2}(?![.,]?\d)))?"
    r"\d+(?:[.,'٫]\d+|(?<![.,٫]\d\d) \d{3}(?!\d))*"
    rf"|[^\s\d{_PUNCTUATION}{_UNSPACED}]+|\S)"
)
_LONGEST_PHRASE = 16

Meaning = TypeVar("Meaning")


class Token(NamedTuple):
    text: str
    is_spaced: bool
    """Whether white space stands before it."""

    @property
    def is_number(self) -> bool:
        return self.text[-1] in "0123456789"

    @property
    def is_word(self) -> bool:
        return unicodedata.category(self.text[0])[0] in "LM"


def plain(text: str) -> str:
    """Gives a text with ASCII's digits, dashes and spaces, in which raised digits follow `RAISED`."""
    if not text.isascii():
        text = _SUPERSCRIPTS.sub(rf"{RAISED}\g<0>", _UNSEEN.sub("", text).translate(_LOOK_ALIKES))
        text = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), unicodedata.normalize("NFKC", text))
    return " ".join(text.split())


def tokens_of(text: str) -> list[Token]:
    """Cuts a plain text. A seam parts two tokens as a space does, but they still touch."""
    found = _TOKEN.findall(text.replace(RAISED, SEAM))
    tokens, is_spaced = [], False
    for space, written in found:
        is_spaced |= bool(space)
        if written != SEAM:
            tokens.append(Token(written, is_spaced))
            is_spaced = False
    return tokens


def spelling(phrase: str) -> str:
    """Gives the key under which a phrase is looked up: it has no spaces or dots."""
    return "".join(token.text for token in tokens_of(plain(phrase)) if token.text not in ".॰")


def is_short(word: str) -> bool:
    """Tells whether a word is so short that its case counts, and that it may stand for many things."""
    return len(word) <= 2 and word.isalpha() and word.lower() != word.upper()


def key_of(word: str) -> str:
    return word if is_short(word) else word.casefold()


def phrase_at(
    tokens: Sequence[Token], at: int, look_up: Callable[[str], Meaning | None], step: int = 1
) -> tuple[Meaning, int] | None:
    """Finds the longest known phrase that starts at a token, or ends there if `step` is -1.

    Gives its meaning, and the place of the next token in that direction.
    """
    found, phrase = None, ""
    for place in range(at, at + step * _LONGEST_PHRASE, step):
        if not 0 <= place < len(tokens) or tokens[place].is_number:
            break
        if (text := tokens[place].text) not in ".॰":
            phrase = phrase + text if step > 0 else text + phrase
            if (meaning := look_up(phrase)) is not None:
                found = meaning, place + step
        elif found and found[1] == place and step > 0:
            found = found[0], place + 1
    return found

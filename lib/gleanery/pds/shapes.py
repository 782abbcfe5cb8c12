"""What values look like, whatever they say."""

import re
from functools import lru_cache
from math import log
from typing import NamedTuple

_PIECE = re.compile(r"(\d+(?:[.,'’]\d+)*)|([^\W\d_]+(?:[ '’.-]{1,2}[^\W\d_]+)*\.?)|\S")
_URL = re.compile(
    r"(?:[a-z][a-z0-9+.-]{1,15}://|www\.|\.{0,2}/[\w.~%/-])|[\w.-]{1,99}[/?]\S{0,999}?[.=/][A-Za-z]", re.I
)
_CODE = re.compile(r"[A-Z\d](?:[A-Z\d][A-Za-z\d+]?)?").fullmatch
_MAX_PIECES = 7


def shape(text: str) -> str:
    """A value's form: `9` for a number, `a` for words, marks as they are; or `url`, or `text` for prose.

    `$1,299.00` is `$9`, `Warwick, RI 02886` is `a,a9`, and `07/15/2014` is `9/9/9`.
    """
    return "text" if len(text) > 60 and " " in text else _shape(text[:200])


@lru_cache(16384)
def _shape(text: str) -> str:
    if _URL.match(text) and (" " not in text or text.count("/") > 1) and any(map(str.isalpha, text)):
        return "url"
    pieces = ["9" if piece[1] else "a" if piece[2] else piece[0] for piece in _PIECE.finditer(text)]
    return "".join(pieces) if len(pieces) <= _MAX_PIECES else "text" if " " in text else "code"


def family(text: str) -> str:
    """Gives a class that is broader than a shape: `url`, `number`, `mixed`, `words` or `marks`."""
    if shape(text) == "url":
        return "url"
    sample = text[:80]
    digits, letters = sum(map(str.isdigit, sample)), sum(map(str.isalpha, sample))
    if not letters:
        return "number" if digits else "marks"
    return "mixed" if digits * 3 > letters else "words"


class _Look(NamedTuple):
    shape: str
    family: str
    size: float
    opening: str
    closing: str


@lru_cache(16384)
def _look(text: str) -> _Look:
    return _Look(shape(text), family(text), log(len(text) + 2), _kind(text[:1]), _kind(text[-1:]))


def _kind(character: str) -> str:
    return "9" if character.isdigit() else "a" if character.isalpha() else character


def likeness(one: str, other: str) -> float:
    """From 0 to 1: how much two values look like values of one field."""
    a, b = _look(one[:2000]), _look(other[:2000])
    # Sizes and grades, such as `S`, `2XL` and `42`, share no shape.
    least = 0.7 if _CODE(one) and _CODE(other) else 0
    # A count and a code are both digits.
    apart = 0.35 * (one.isdigit() and other.isdigit() and abs(len(one) - len(other)) > 4)
    return max(
        least,
        -apart
        + 0.2 * (a.shape == b.shape)
        + 0.3 * (a.family == b.family)
        + 0.1 * (a.opening == b.opening)
        + 0.1 * (a.closing == b.closing)
        + 0.3 * max(0.0, 1 - abs(a.size - b.size) / 1.6),
    )

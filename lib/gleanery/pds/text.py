"""A value that a wrapper found, and the key by which such values are compared."""

import unicodedata
from typing import NamedTuple

_UNSEEN = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\ufe0f"))
_LOOK_ALIKES = str.maketrans("‘’‚′´`“”„″«»‐‑‒–—−⁄", "''''''\"\"\"\"\"\"------/") | _UNSEEN


class Value(NamedTuple):
    """A value as the page has it, without tags and entities and with white space folded."""

    text: str
    start: int
    end: int
    """`page.text[start:end]` is its source."""
    node: int = -1
    """The number of the tag at which it was found, if any."""


def fold(text: str) -> str:
    """What is left of a text when case, spacing and the style of quotes and dashes do not count."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_LOOK_ALIKES)).translate(_LOOK_ALIKES)
    return "".join(text.casefold().split())

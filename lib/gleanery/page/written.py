"""Turns an element's markup into the text from which `values` reads a number, an amount or a date."""

import re

from gleanery.page.markup import attribute
from gleanery.page.tags import BREAKING, TAG, clean, decode_entities
from gleanery.values.tokens import RAISED, SEAM

STRUCK_TAGS = ("del", "s", "strike")
_CENTS = re.compile(
    r"cents?(?![a-z])|decimal|fraction|penn(?:y|ies)|superscript|(?<![a-z])sup(?![a-z])", re.I
)
_DIGIT = re.compile(r"\d")


def as_written(source: str) -> str:
    """Gives what shows, with a mark at each element's edge, so that `19<sup>99</sup>` is not 1999.

    What is struck through is left out, unless no other number remains.
    """
    parts = TAG.split(source)
    shown, unstruck, struck = [parts[0]], [parts[0]], 0
    for tag, written_name, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        name = (written_name or "").lower()
        struck += (name in STRUCK_TAGS) - (name[1:] in STRUCK_TAGS and name[0] == "/")
        if struck < 0:
            # The source began inside the struck element.
            unstruck, struck = [], 0
        if name == "sup" or ("class" in tag and name and _CENTS.search(attribute(tag, "class"))):
            edge = RAISED
        else:
            edge = " " if name in BREAKING else SEAM if name else ""
        shown.append(edge + text)
        unstruck.append(" " if struck else edge + text)
    kept = decode_entities("".join(unstruck))
    return clean(kept if _DIGIT.search(kept) else decode_entities("".join(shown)))

"""Find which blocks a plain text was made from."""

import re
from collections.abc import Sequence

import numpy as np

from gleanery.boilerplate.letters import Array

_NOT_LETTERS = re.compile(r"[\W_]+")
_CHUNK = 24
_LONG = 40
_REACH = 50_000


def squash(text: str) -> str:
    return _NOT_LETTERS.sub("", text.lower())


def align(blocks: Sequence[str], text: str, hidden: Array) -> Array:
    """The share of each block that is in `text`. Each stretch of it is given to one block only.

    Long blocks choose first. Short ones, which a menu may repeat, follow by their distance from those.
    """
    left = bytearray(squash(text).encode())
    wanted = [squash(block).encode() for block in blocks]
    shares, places = np.zeros(len(blocks)), np.zeros(len(blocks), np.intp)
    lengths = np.array([len(block) for block in wanted])
    place = 0
    for index in sorted(np.flatnonzero(lengths >= _LONG), key=lambda index: hidden[index]):
        block = wanted[index]
        if (found := _find(left, block, place)) >= 0:
            left[found : found + len(block)] = bytes(len(block))
            shares[index], places[index], place = 1, found, found
    for index in np.flatnonzero((lengths >= _LONG) & (shares == 0)):
        block = wanted[index]
        chunks = [block[start : start + _CHUNK] for start in range(0, len(block) - _CHUNK // 2, _CHUNK)]
        for chunk in chunks:
            if (found := _find(left, chunk, place)) >= 0:
                left[found : found + len(chunk)] = bytes(len(chunk))
                shares[index] += 1 / len(chunks)
                places[index] = place = found
    anchors = np.flatnonzero(shares > 0.5)
    short = np.flatnonzero((lengths > 0) & (lengths < _LONG))
    if len(anchors):
        nearest = anchors[np.searchsorted((anchors[1:] + anchors[:-1]) / 2, short)]
    else:
        nearest = np.full(len(short), len(blocks) // 2)
    for at in np.argsort(abs(short - nearest) + len(blocks) * hidden[short], kind="stable"):
        block = wanted[short[at]]
        if (found := _find(left, block, int(places[nearest[at]]))) >= 0:
            left[found : found + len(block)] = bytes(len(block))
            shares[short[at]] = 1
    return shares


def _find(text: bytearray, part: bytes, near: int) -> int:
    """Finds `part` after `near`, or else before it. The reach is bounded, so that cost stays linear."""
    found = text.find(part, near, near + len(part) + _REACH)
    return found if found >= 0 else text.rfind(part, max(near - _REACH, 0), near + len(part))

"""MinHash signatures, by which near copies of a text are found."""

import numpy as np

from gleanery.boilerplate.letters import Array

BANDS, _ROWS = 16, 6
HASHES = BANDS * _ROWS
SIMILAR = 0.8
"""The share of runs that two texts have in common (Jaccard), from which one is a copy."""

_RUN_BYTES = 32
_AT_ONCE = 4096
# Powers of an odd number, since a random generator's stream may change with numpy's version.
_FACTORS = np.cumprod(np.full(HASHES, 0x9E3779B97F4A7C15, np.uint64))
_SHUFFLES = (_FACTORS >> np.uint64(32)).astype(np.uint32)[:, None] | np.uint32(1)


def signature(text: str) -> Array:
    """Hashes the runs of 32 bytes that start at each word, or at each character of an unspaced script."""
    data = b" " + b" ".join(text.lower().encode("utf-8", "replace").split())
    letters = np.frombuffer(data + bytes(_RUN_BYTES + 1), np.uint8)
    starts = np.flatnonzero((letters[:-1] == ord(" ")) | (letters[1:] >= 0xE0)) + 1
    eights = np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))
    runs = np.zeros(len(starts), np.uint64)
    for offset in range(0, _RUN_BYTES, 8):
        runs = (runs ^ (runs >> np.uint64(32)) ^ eights[starts + offset]) * _FACTORS[0]
    short = (runs >> np.uint64(32)).astype(np.uint32)
    least = [(_SHUFFLES * short[at : at + _AT_ONCE]).min(1) for at in range(0, len(short), _AT_ONCE)]
    return np.asarray(np.minimum.reduce(least))


def band_keys(signatures: Array) -> Array:
    """Gives each signature a row of keys, of which copies share one. Exact copies share the last."""
    bands = (signatures * _FACTORS).reshape(-1, BANDS, _ROWS).sum(2)
    return np.asarray(np.column_stack([bands, bands.sum(1)]).view(np.int64))


def sketches(signatures: Array) -> Array:
    """Shortens signatures to a byte a hash, which is enough to compare two texts."""
    return np.asarray((signatures % 251).astype(np.uint8))

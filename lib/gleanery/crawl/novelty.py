"""How much a page shows that its site has not shown before, in lines of text and in the paths of links."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple
from zlib import crc32

import numpy as np

from gleanery.crawl.columns import Array

ENOUGH = 80
"""A page is worth its request from so many new characters. One link to an unknown path counts as many."""

_REMEMBERED = 16_384
_TOKEN = re.compile(r"(?=.{8})(?:(?>.*?(?:\d[A-Za-z]|[a-z][A-Z])){2}|[0-9a-f-]{12,}$)")


class Pieces(NamedTuple):
    """What a page shows, as hashes, each with its worth in characters. Bytes travel faster than arrays."""

    packed: bytes
    """Sorted numbers of 64 bits, each a hash above a weight."""

    @classmethod
    def of(cls, lines: list[bytes], keys: Iterable[str]) -> "Pieces":
        """The whole text is a piece of weight 1, so that only an exact repeat has nothing new."""
        pieces = {crc32(line) << 32 | len(line) for line in lines}
        pieces.update(*map(_path_pieces, keys), [crc32(b"\0".join(lines), 2) << 32 | 1])
        return cls(np.sort(np.fromiter(pieces, np.uint64, len(pieces))).tobytes())

    def split(self) -> tuple[Array, Array]:
        """Gives the hashes and their weights."""
        numbers = np.frombuffer(self.packed, np.uint64)
        return (numbers >> 32).astype(np.uint32), numbers.astype(np.uint32)


@dataclass
class Memory:
    """The pieces that a host has lately shown."""

    _recent: Array = field(default_factory=partial(np.zeros, 1, np.uint32))
    _older: Array = field(default_factory=partial(np.zeros, 1, np.uint32))

    def novelty(self, pieces: Pieces) -> int:
        """Gives the weight of those that are new."""
        return self._compare(pieces)[0]

    def add(self, pieces: Pieces) -> int:
        """Remembers them, and gives the `novelty` that they had."""
        if len(self._recent) > _REMEMBERED:
            self._older, self._recent = self._recent, np.zeros(1, np.uint32)
        novelty, fresh = self._compare(pieces)
        # A stable sort only merges the two runs.
        self._recent = np.concatenate([self._recent, fresh[:_REMEMBERED]])
        self._recent.sort(kind="stable")
        return novelty

    def _compare(self, pieces: Pieces) -> tuple[int, Array]:
        """Gives the novelty, and the hashes that are not among the recent ones."""
        hashes, weights = pieces.split()
        fresh = hashes[is_fresh := ~_among(hashes, self._recent)]
        return int(weights[is_fresh] @ ~_among(fresh, self._older)), fresh


def is_token(text: str) -> bool:
    """Whether a part of a URL looks drawn at random."""
    return bool(_TOKEN.match(text))


@lru_cache(maxsize=2**15)
def _path_pieces(key: str) -> tuple[int, ...]:
    """Hashes each part of a path, and its last two together. Filters only combine known ones anew."""
    parts = [part for part in key.partition("?")[0].split("/")[3:] if part and not is_token(part)]
    return tuple(crc32(part.encode(), 1) << 32 | ENOUGH for part in (*parts, "/".join(parts[-2:])))


def _among(hashes: Array, ordered: Array) -> Array:
    return np.asarray(ordered.take(ordered.searchsorted(hashes), mode="clip") == hashes)

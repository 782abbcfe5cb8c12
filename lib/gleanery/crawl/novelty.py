"""How much a page shows that its site has not shown before, in lines of text and in the paths of links."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from gleanery.crawl.columns import Array

ENOUGH = 80
"""A page is worth its request from so many new characters. One link to an unknown path counts as many."""

_REMEMBERED = 16_384
_TOKEN = re.compile(r"(?=.{8})(?:(?>.*?(?:\d[A-Za-z]|[a-z][A-Z])){2}|[0-9a-f-]{12,}$)")


class Pieces(NamedTuple):
    """What a page shows, as sorted hashes, each with its worth in characters."""

    hashes: Array
    weights: Array

    @classmethod
    def of(cls, lines: list[bytes], keys: Iterable[str]) -> "Pieces":
        """The whole text is a piece of weight 1, so that only an exact repeat has nothing new."""
        paths = set(chain.from_iterable(map(_path_hashes, keys)))
        hashes = np.array([crc32(b"\0".join(lines), 2), *map(crc32, lines), *paths], np.uint32)
        weights = np.array([1, *map(len, lines), *[ENOUGH] * len(paths)], np.int32)
        hashes, firsts = np.unique(hashes, return_index=True)
        return cls(hashes, weights[firsts])


@dataclass
class Memory:
    """The pieces that a host has lately shown."""

    _recent: Array = field(default_factory=partial(np.zeros, 1, np.uint32))
    _older: Array = field(default_factory=partial(np.zeros, 1, np.uint32))

    def unseen(self, pieces: Pieces) -> Array:
        return np.asarray(~(_among(pieces.hashes, self._recent) | _among(pieces.hashes, self._older)))

    def add(self, pieces: Pieces) -> int:
        """Gives the weight of those that are new."""
        novelty = int(pieces.weights @ self.unseen(pieces))
        if len(self._recent) > _REMEMBERED:
            self._older, self._recent = self._recent, np.zeros(1, np.uint32)
        fresh = pieces.hashes[~_among(pieces.hashes, self._recent)][:_REMEMBERED]
        self._recent = np.insert(self._recent, self._recent.searchsorted(fresh), fresh)
        return novelty


def is_token(text: str) -> bool:
    """Whether a part of a URL looks drawn at random."""
    return bool(_TOKEN.match(text))


@lru_cache(maxsize=2**15)
def _path_hashes(key: str) -> tuple[int, ...]:
    """Hashes each part of a path, and its last two together. Filters only combine known ones anew."""
    parts = [part for part in key.partition("?")[0].split("/")[3:] if part and not is_token(part)]
    return tuple(crc32(part.encode(), 1) for part in (*parts, "/".join(parts[-2:])))


def _among(hashes: Array, ordered: Array) -> Array:
    return np.asarray(ordered.take(ordered.searchsorted(hashes), mode="clip") == hashes)

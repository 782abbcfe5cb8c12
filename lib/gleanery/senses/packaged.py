"""Reads the WordNet files in the wheel, which `tools/rebuild_wordnet` makes and compresses."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import accumulate, pairwise

import zstandard

_BLOCK_BYTES = 16_384


def unpack(name: str) -> bytes:
    return zstandard.decompress((files("gleanery.senses") / "data" / f"{name}.zst").read_bytes())


class _Blocks:
    """Cuts a file into lines a block at a time, since a search needs only a few of them."""

    def __init__(self, name: str) -> None:
        self._data, starts = unpack(name), [0]
        while start := self._data.find(b"\n", starts[-1] + _BLOCK_BYTES) + 1:
            starts.append(start)
        self._spans = list(pairwise([*starts, len(self._data) + 1]))
        self._block = cache(self._cut)

    def _cut(self, block: int) -> list[str]:
        start, end = self._spans[block]
        return self._data[start : end - 1].decode().split("\n")


class NumberedLines(_Blocks):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        sizes = (self._data.count(b"\n", *span) for span in self._spans[:-1])
        self._firsts = list(accumulate(sizes, initial=0))

    def __getitem__(self, number: int) -> str:
        block = bisect_right(self._firsts, number) - 1
        return self._block(block)[number - self._firsts[block]]


class SortedLines(_Blocks, Mapping[str, str]):
    """Looks up keys in a sorted file that has a key, a tab and a value on each line."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._firsts = [self._data[at : self._data.index(b"\t", at) + 1].decode() for at, _ in self._spans]

    def __contains__(self, key: object) -> bool:
        return self._from(start := f"{key}\t").startswith(start)

    def __getitem__(self, key: str) -> str:
        found, _, value = self._from(f"{key}\t").partition("\t")
        if found != key:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return (line[: line.index("\t")] for block in range(len(self._spans)) for line in self._block(block))

    def __len__(self) -> int:
        return self._data.count(b"\n") + 1

    def _from(self, start: str) -> str:
        lines = self._block(bisect_right(self._firsts, start, lo=1) - 1)
        return lines[bisect_left(lines, start, hi=len(lines) - 1)]

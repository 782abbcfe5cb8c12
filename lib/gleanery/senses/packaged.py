"""The files that `gleanery.senses.rebuild` makes. Each is compressed with Zstandard."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from importlib.resources import files

import zstandard


def unpack(name: str) -> bytes:
    return zstandard.decompress((files("gleanery.senses") / "data" / f"{name}.zst").read_bytes())


class SortedLines(Mapping[str, str]):
    """A key, a tab and a value on each line. It opens in a fraction of the time that filling a dict takes."""

    def __init__(self, name: str) -> None:
        self._lines = unpack(name).decode().split("\n")

    def __contains__(self, key: object) -> bool:
        return self._from(start := f"{key}\t").startswith(start)

    def __getitem__(self, key: str) -> str:
        found, _, value = self._from(f"{key}\t").partition("\t")
        if found != key:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return (line[: line.index("\t")] for line in self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def _from(self, start: str) -> str:
        return self._lines[bisect_left(self._lines, start, hi=len(self._lines) - 1)]

"""Reads WordNet's own database files, as wndb(5WN) and senseidx(5WN) describe them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gleanery.errors import UsageError
from gleanery.senses.wordnet import lemma_of

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_PART_OF_KEY = dict(zip("12345", "nvara", strict=True))
_FIRST_EXAMPLE = re.compile(r'[;:] *(?=")')
_QUOTED = re.compile('"([^"]*)"')
_POSITION = re.compile(r"\((?:a|p|ip)\)$")


class RawSynset(NamedTuple):
    """Holds a synset as read. `pointers` pairs WordNet's symbol for a relation with the other's number."""

    part: str
    offset: int
    words: list[str]
    definition: str
    examples: list[str]
    pointers: list[tuple[str, int]]


class Usage(NamedTuple):
    """Stands for a word in one sense. `tagged` says how often WordNet's concordances have it so."""

    key: str
    entry: int
    rank: int
    tagged: int

    @property
    def lemma(self) -> str:
        return lemma_of(self.key)


@dataclass(frozen=True)
class RawWordNet:
    entries: list[RawSynset]
    """Nouns come first."""
    usages: list[Usage]
    irregular: dict[str, dict[str, list[str]]]
    """This maps inflected forms to their bases, for each part of speech."""

    @classmethod
    def read(cls, folder: Path) -> "RawWordNet":
        if not (folder / "data.noun").exists() or not (folder / "index.sense").exists():
            raise UsageError(f"{folder} lacks WordNet's files. Install wordnet-base and wordnet-sense-index.")
        lines = [(part, line) for part, name in _PARTS.items() for line in _lines(folder / f"data.{name}")]
        numbers = {part + line[:8]: number for number, (part, line) in enumerate(lines)}
        usages = [
            Usage(key, numbers[_PART_OF_KEY[key.partition("%")[2][0]] + offset], int(rank), int(tagged))
            for key, offset, rank, tagged in map(str.split, _lines(folder / "index.sense"))
        ]
        irregular: dict[str, dict[str, list[str]]] = {part: {} for part in _PARTS}
        for part, name in _PARTS.items():
            for line in _lines(folder / f"{name}.exc"):
                form, *bases = (word.replace("_", " ") for word in line.split())
                irregular[part].setdefault(form, []).extend(bases)
        return cls([_entry(part, line, numbers) for part, line in lines], usages, irregular)


def _lines(path: Path) -> Iterator[str]:
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def _entry(part: str, line: str, numbers: dict[str, int]) -> RawSynset:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    words = [_POSITION.sub("", word).replace("_", " ") for word in fields[4:end:2]]
    pointers = [
        (fields[at], numbers[fields[at + 2].replace("s", "a") + fields[at + 1]])
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    ]
    definition, *_ = _FIRST_EXAMPLE.split(gloss)
    examples = _QUOTED.findall(gloss, len(definition))
    return RawSynset(
        part, int(fields[0]), words, definition.strip("; "), examples, list(dict.fromkeys(pointers))
    )

"""Looks up WordNet's nouns. A line of the packaged files is parsed only when it is asked for."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from gleanery.errors import UsageError
from gleanery.senses import packaged
from gleanery.senses.spelling import PLURALS, spelling, without_endings

_SYMBOLS = {"%": "percent"}
_ANIMAL, _PLANT, _FOOD, ARTIFACT = "%1:05", "%1:20", "%1:13", "%1:06"
_JOINTS = str.maketrans("", "", " .'")


class Synset(NamedTuple):
    """Holds a meaning and the words that have it. Its relations are the numbers of other synsets."""

    number: int
    offset: int
    words: list[str]
    gloss: str
    broader: list[int]
    narrower: list[int]
    related: list[int]
    """These are its parts, members and wholes, and the terms of its field."""

    @property
    def name(self) -> str:
        return f"{self.offset:08}-n"


@dataclass(frozen=True)
class Sense:
    """Stands for one meaning of one noun. `key`, `lemma`, `gloss` and `synonyms` are public."""

    key: str
    synset: Synset = field(compare=False, repr=False)
    rank: int = field(compare=False, repr=False)
    tagged: int = field(compare=False, repr=False)
    """WordNet's concordances use the noun in this sense so many times."""

    @cached_property
    def lemma(self) -> str:
        return lemma_of(self.key)

    @property
    def gloss(self) -> str:
        return self.synset.gloss

    @property
    def synonyms(self) -> list[str]:
        return [word for word in self.synset.words if word.lower() != self.lemma]

    @property
    def frequency(self) -> float:
        """Gives `tagged`, smoothed: most senses were never tagged, and then only their order is known."""
        return float(self.tagged + 2 / self.rank**0.7)


def lemma_of(key: str) -> str:
    return key.partition("%")[0].replace("_", " ")


def kind_of(key: str) -> str:
    """Gives the sense's class among WordNet's 26, such as animals or artifacts."""
    return key[key.index("%") :][:5]


class WordNet:
    def __init__(self) -> None:
        self.nouns = packaged.SortedLines("nouns.tsv")
        """This maps each noun's `spelling` to its senses, as JSON."""
        self.plurals: dict[str, list[str]] = json.loads(packaged.unpack("plurals.json"))
        self._lines = packaged.NumberedLines("synsets.jsonl")
        self._synsets: dict[int, Synset] = {}

    def synset(self, number: int) -> Synset:
        if number not in self._synsets:
            self._synsets[number] = Synset(number, *json.loads(self._lines[number]))
        return self._synsets[number]

    def senses(self, phrase: str) -> list[Sense]:
        """Gives the senses of a noun as people write it, then those of its singular, the commonest first."""
        written = spelling(_SYMBOLS.get(phrase.strip(), phrase))
        nouns = self.bases(written.removesuffix(" .")) + self.bases(written)
        if not nouns:
            joined = (self._joined.get(form.translate(_JOINTS)) for form in self._forms(written))
            nouns = list(filter(None, joined))
        return [sense for noun in dict.fromkeys(nouns) for sense in self.senses_of(noun)]

    def bases(self, written: str) -> list[str]:
        """Gives the keys of `nouns` of which a spelling may be a form."""
        return [form for form in dict.fromkeys(self._forms(written)) if form in self.nouns]

    def senses_of(self, noun: str) -> list[Sense]:
        rows = enumerate(json.loads(self.nouns[noun]), 1)
        return [Sense(key, self.synset(number), rank, tagged) for rank, (key, number, tagged) in rows]

    def synsets_of(self, noun: str) -> list[int]:
        return [number for _, number, _ in json.loads(self.nouns[noun])]

    def sense(self, key: str) -> Sense:
        """Gives the sense that has this key. For an unknown key, the error lists the valid ones."""
        senses = self.senses(lemma_of(key))
        for sense in senses:
            if sense.key == key.strip().lower():
                return sense
        if not senses:
            raise UsageError(
                f"{key!r} is no sense key: WordNet has no noun {lemma_of(key)!r}. "
                "`gleanery senses WORD` lists a word's keys."
            )
        raise UsageError(f"{key!r} is no sense key of a noun. Choose one of:\n{listed(senses)}")

    def below(self, synset: Synset) -> Iterator[tuple[int, Synset]]:
        """Yields every narrower synset with its distance, the nearest first."""
        seen, level, depth = {synset.number}, [synset], 0
        while level:
            numbers = dict.fromkeys(n for above in level for n in above.narrower if n not in seen)
            seen.update(numbers)
            level, depth = list(map(self.synset, numbers)), depth + 1
            yield from ((depth, found) for found in level)

    def twins(self, sense: Sense) -> list[Sense]:
        """Gives the food sense of an animal or plant, or the reverse, since pages mix the two."""
        senses = self.senses(sense.lemma)
        for living in senses:
            family = [living, *(food for food in senses if self._is_eaten_as(living, food))]
            if sense in family and len(family) > 1:
                return [twin for twin in family if twin != sense]
        return []

    def _is_eaten_as(self, living: Sense, food: Sense) -> bool:
        if kind_of(living.key) not in (_ANIMAL, _PLANT) or kind_of(food.key) != _FOOD:
            return False
        if kind_of(living.key) == _ANIMAL and "flesh of" in food.gloss:
            return True
        wholes = set(food.synset.related)
        for _ in range(2):
            wholes |= {above for number in wholes for above in self.synset(number).broader}
        return not wholes.isdisjoint([living.synset.number, *living.synset.broader])

    def _forms(self, written: str) -> list[str]:
        """Guesses singulars. The plural is in the last word, or before a preposition: birds of prey."""
        if " " not in written:
            return [written, *self.plurals.get(written, ()), *without_endings(written, PLURALS)]
        words = written.split(" ")
        heads = [len(words) - 1, *(n - 1 for n, word in enumerate(words) if n and word in ("of", "in"))]
        forms = [written, *self.plurals.get(written, ())]
        for head in heads[:2]:
            for base in (*self.plurals.get(words[head], ()), *without_endings(words[head], PLURALS)):
                forms.append(" ".join([*words[:head], base, *words[head + 1 :]]))
        return forms

    @cached_property
    def _joined(self) -> dict[str, str]:
        """Maps nouns without their spaces to nouns, so that "trapdoor spider" finds "trap-door spider"."""
        nouns = list(self.nouns)
        return dict(zip("\n".join(nouns).translate(_JOINTS).split("\n"), nouns, strict=True))


def listed(senses: list[Sense]) -> str:
    return "\n".join(f"  {sense.key}  {sense.gloss}" for sense in senses)


@cache
def wordnet() -> WordNet:
    return WordNet()

"""An index of all tags of one name on a site's pages. A set of them is an integer with a bit for each."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, compress, count, pairwise

from gleanery.page.markup import Memo
from gleanery.pds.cuts import cutter
from gleanery.pds.learning.clues import Fact
from gleanery.pds.picks import Pick, values_at
from gleanery.pds.probes import OF_TEXT, Facts, holds
from gleanery.pds.source import Source
from gleanery.pds.text import Value, fold
from gleanery_schemas.wrapper import Cut

_JOINERS = (",", ";", "/", "&", "and", ", and", "und", "et", "y", "e", "en", "、")
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")


def as_set(flags: Iterable[int]) -> int:
    return int(b"0" + bytes(flags).translate(_TO_DIGITS)[::-1], 2)


def members(bits: int) -> Iterator[int]:
    if bits.bit_count() * 40 > bits.bit_length():
        yield from compress(count(), format(bits, "b").encode().translate(_TO_FLAGS)[::-1])
        return
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class TagIndex:
    def __init__(self, pages: Sequence[Source], tag: str) -> None:
        self.markups = [page.markup for page in pages]
        self._nodes = [markup.named(tag) for markup in self.markups]
        self.places = [(page, node) for page, nodes in enumerate(self._nodes) for node in nodes]
        self.numbers = {place: number for number, place in enumerate(self.places)}
        bounds = pairwise(accumulate(map(len, self._nodes), initial=0))
        self.pages = [(1 << stop) - (1 << start) for start, stop in bounds]
        self.where = Memo(self._where)
        self.texts = Memo(self._texts)
        self.folded = Memo(self._folded)

    @cached_property
    def listed(self) -> int:
        """The tags that follow their like in one parent, with only a comma or an `and` between."""
        flags = [False]
        for (_, before), (page, node) in pairwise(self.places):
            markup = self.markups[page]
            is_next = 0 < before < node and markup.ends[before] == node - 1
            flags.append(is_next and markup.shown(node - 1) in _JOINERS)
        return as_set(flags)

    def _where(self, fact: Fact) -> int:
        pages = zip(self.markups, self._nodes, strict=True)
        return as_set(chain.from_iterable(holds(m, nodes, *fact[:3]) for m, nodes in pages if nodes))

    def _texts(self, pick: Pick) -> list[str]:
        return [
            text for m, nodes in zip(self.markups, self._nodes, strict=True) for text in pick.texts(m, nodes)
        ]

    def _folded(self, key: tuple[Pick, int]) -> list[tuple[int, str]]:
        texts = self.texts[key[0]]
        return [(number, fold(texts[number])) for number in members(self.pages[key[1]]) if texts[number]]


class PickedTexts:
    """The texts that one pick and cut give at each tag of an index."""

    def __init__(self, index: TagIndex, pick: Pick, cut: Cut | None) -> None:
        self.index, self.pick, self.cut = index, pick, cut
        self.texts = index.texts[pick]
        self.filled = as_set(map(bool, map(cutter(cut), self.texts) if cut else self.texts))
        self.at = Memo(self._at)
        self._of_text = Memo[str, list[Facts]](
            lambda probe: list(map(Memo(OF_TEXT[probe]).__getitem__, self.texts))
        )

    def where(self, fact: Fact) -> int:
        if fact.probe in OF_TEXT:
            bits = as_set([fact.value in said for said in self._of_text[fact.probe]])
        else:
            bits = self.index.where[fact._replace(negated=False)]
        return self.filled & (~bits if fact.negated else bits)

    def values(self, bits: int) -> list[list[Value]]:
        """Gives the values at a set of tags as the extractor will find them: none inside another."""
        found: list[list[Value]] = [[] for _ in self.index.pages]
        for number in members(bits):
            page, values = self.index.places[number][0], self.at[number]
            if not found[page] or values[0].start >= found[page][-1].end:
                found[page] += values
        return found

    def _at(self, number: int) -> list[Value]:
        page, node = self.index.places[number]
        return values_at(self.index.markups[page], self.pick, self.cut, [(node, self.texts[number])])


class SiteIndex:
    """What all fields of one site share while they are learned."""

    def __init__(self, pages: Sequence[Source]) -> None:
        self.indexes = indexes = Memo[str, TagIndex](lambda tag: TagIndex(pages, tag))
        self.picked = Memo[tuple[Pick, Cut | None], PickedTexts](
            lambda key: PickedTexts(indexes[key[0].tag], *key)
        )

"""What every method and rule asks about a document's blocks, worked out once."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from itertools import count

import numpy as np

from gleanery.boilerplate.cues import find_cues
from gleanery.boilerplate.letters import UNSPACED, Array, Letters
from gleanery.page.blocks import BLOCK_TAGS, HEADINGS, Document

_LONGEST_NAME = 160
_TAG_NUMBERS = {tag: number for number, tag in enumerate(sorted(BLOCK_TAGS))}


class Outline:
    """Arrays with an entry for each block, or for each element. Sizes are in Latin letters."""

    def __init__(self, document: Document) -> None:
        blocks, elements = document.blocks, document.elements
        self.document = document
        self.texts = [block.text for block in blocks]
        self.letters = Letters(self.texts)
        self.counts = self.letters.counts()
        self.sizes: Array = self.letters.lengths + 2.0 * self.counts[:, UNSPACED]
        linked = _numbers([block.link_length for block in blocks])
        self.link_density: Array = np.minimum(linked / self.letters.lengths, 1)
        self.owners = _numbers([block.element.index for block in blocks])
        self.parents = _numbers([(element.parent or element).index for element in elements])
        self.firsts = _numbers([element.first for element in elements])
        self.ends = _numbers([element.end for element in elements])
        self.hidden = np.frombuffer(bytearray([block.element.hidden for block in blocks]), bool)
        self.starts = _numbers([block.first_piece for block in blocks])
        self._read_names()
        self._tags = _numbers([_TAG_NUMBERS.get(element.tag, -1) for element in elements])
        self.headings = self.tagged(*HEADINGS)[self.owners]

    def _read_names(self) -> None:
        """`styles` and `ids` of elements, and `inlines` of blocks, are places in `names`, each read once."""
        styles, ids = [], []
        for element in self.document.elements:
            if attributes := element.node.attributes:
                get = attributes.get
                styles.append(
                    f"{element.tag} {get('role') or ''} {get('itemprop') or ''} {get('class') or ''}"
                )
                ids.append(get("id") or get("data-testid") or "")
            else:
                styles.append(element.tag)
                ids.append("")
        nodes = [block.inline for block in self.document.blocks]
        inlines = ["" if node is None else f"{node.tag} {node.attrs.get('class') or ''}" for node in nodes]
        every, places = ["", *styles, *ids, *inlines], defaultdict[str, int](count().__next__)
        found = np.fromiter(map(places.__getitem__, every), np.intp, len(every))[1:]
        self.names = [name[:_LONGEST_NAME] for name in places]
        edge = len(styles)
        self.styles, self.ids, self.inlines = found[:edge], found[edge : 2 * edge], found[2 * edge :]
        self.name_letters = Letters(self.names)
        cues = find_cues(self.name_letters)
        self.cues: Array = cues[self.styles] | cues[self.ids]
        self.inline_cues: Array = cues[self.inlines]

    def __len__(self) -> int:
        return len(self.texts)

    def name(self, element: int) -> str:
        """Gives an element's tag, followed by its role, classes and id."""
        return f"{self.names[self.styles[element]]} {self.names[self.ids[element]]}"

    def named(self, cues: int) -> Array:
        """The elements that have any of these cues."""
        return (self.cues & cues).nonzero()[0]

    def within(self, chosen: Array | list[int]) -> Array:
        """Whether each block lies in one of the chosen elements."""
        if not len(chosen):
            return np.zeros(len(self), bool)
        places = len(self) + 1
        opened = np.bincount(self.firsts[chosen], minlength=places)
        return (opened - np.bincount(self.ends[chosen], minlength=places)).cumsum()[:-1] > 0

    def blocks_at(self, pieces: list[int]) -> Array:
        """Gives the block that holds each of these pieces of the document."""
        return np.asarray(np.maximum(self.starts.searchsorted(pieces, "right") - 1, 0))

    def inside(self, nodes: Collection[int]) -> Array:
        """Whether each block lies in an element whose node has one of these `mem_id`s."""
        elements = self.document.elements if nodes else []
        return self.within([element.index for element in elements if element.node.mem_id in nodes])

    def tagged(self, *tags: str) -> Array:
        """Whether each element has one of these tags of blocks."""
        return _are_among(tags).take(self._tags)

    def totals(self, values: Array) -> Array:
        """For each element, the sum of its blocks' values."""
        sums = np.zeros(len(values) + 1)
        np.add.accumulate(values, dtype=float, out=sums[1:])
        return np.asarray(sums[self.ends] - sums[self.firsts])


def _numbers(values: list[int]) -> Array:
    """Makes an array in half the time of `np.array`, which first looks for its shape and type."""
    return np.fromiter(values, np.intp, len(values))


@cache
def _are_among(tags: tuple[str, ...]) -> Array:
    """Tells it for each numbered tag, and in the last place for all others."""
    return np.array([tag in tags for tag in _TAG_NUMBERS] + [False])

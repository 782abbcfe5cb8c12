"""What every method and rule asks about a document's blocks, worked out once."""

from collections.abc import Collection

import numpy as np

from gleanery.boilerplate.cues import find_cues
from gleanery.boilerplate.letters import UNSPACED, Array, Letters
from gleanery.page.blocks import HEADINGS, Document

_LONGEST_NAME = 160


class Outline:
    """Arrays with an entry for each block, or for each element. Sizes are in Latin letters."""

    def __init__(self, document: Document) -> None:
        blocks, elements = document.blocks, document.elements
        self.document = document
        self.texts = [block.text for block in blocks]
        self.letters = Letters(self.texts)
        self.counts = self.letters.counts()
        self.sizes: Array = self.letters.lengths + 2.0 * self.counts[:, UNSPACED]
        linked = np.array([block.link_length for block in blocks])
        self.link_density: Array = np.minimum(linked / self.letters.lengths, 1)
        self.owners = np.array([block.element.index for block in blocks], np.intp)
        self.parents = np.array([(element.parent or element).index for element in elements])
        self.firsts = np.array([element.first for element in elements])
        self.ends = np.array([element.end for element in elements])
        self.hidden = np.array([element.hidden for element in elements])[self.owners]
        self.starts = np.array([block.first_piece for block in blocks], np.intp)
        self._read_names()
        numbers = self._tag_numbers = dict[str, int]()
        self._tags = np.array([numbers.setdefault(element.tag, len(numbers)) for element in elements])
        self.headings = self.tagged(*HEADINGS)[self.owners]

    def _read_names(self) -> None:
        """`styles` and `ids` of elements, and `inlines` of blocks, are places in `names`, each read once."""
        places = {"": 0}
        place, styles, ids, inlines = places.setdefault, [], [], []
        for element in self.document.elements:
            if attributes := element.node.attributes:
                get = attributes.get
                style = f"{element.tag} {get('role') or ''} {get('itemprop') or ''} {get('class') or ''}"
                styles.append(place(style, len(places)))
                ids.append(place(get("id") or get("data-testid") or "", len(places)))
            else:
                styles.append(place(element.tag, len(places)))
                ids.append(0)
        for block in self.document.blocks:
            node = block.inline
            inlines.append(
                0 if node is None else place(f"{node.tag} {node.attrs.get('class') or ''}", len(places))
            )
        self.names = [name[:_LONGEST_NAME] for name in places]
        self.styles, self.ids, self.inlines = np.array(styles), np.array(ids), np.array(inlines, np.intp)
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
        """Whether each element has one of these tags."""
        wanted = np.zeros(len(self._tag_numbers) + 1, bool)
        wanted[[self._tag_numbers.get(tag, -1) for tag in tags]] = True
        return wanted.take(self._tags)

    def totals(self, values: Array) -> Array:
        """For each element, the sum of its blocks' values."""
        sums = np.zeros(len(values) + 1)
        values.cumsum(out=sums[1:])
        return np.asarray(sums[self.ends] - sums[self.firsts])

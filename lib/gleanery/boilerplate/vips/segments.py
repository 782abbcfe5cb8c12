"""The tree of visual blocks: take the parts of an element, and divide them at their strongest separators."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import log2
from typing import NamedTuple

from gleanery.boilerplate.vips.browser import Box
from gleanery.page.blocks import Document, Element

_OVERLAP = 2
_STRONGEST = 10
_DEEPEST = 64


@dataclass
class VisualBlock:
    blocks: list[int]
    coherence: int = _STRONGEST
    """The paper's degree of coherence: the weaker its strongest separator, the higher."""
    children: list["VisualBlock"] = field(default_factory=list)

    def walk(self) -> Iterator["VisualBlock"]:
        yield self
        for child in self.children:
            yield from child.walk()


class _Part(NamedTuple):
    """An element or a block of text, as far as it is shown."""

    box: Box
    last: Box
    blocks: list[int]
    parts: list["_Part"]


def segment(document: Document, boxes: Mapping[int, Box]) -> VisualBlock:
    """Builds the tree of visual blocks. `boxes` are those of the blocks that are shown, at least one."""
    inside = defaultdict[Element | None, list[_Part]](list)
    for index, box in boxes.items():
        inside[document.blocks[index].element].append(_Part(box, box, [index], []))
    for element in reversed(document.elements):
        if parts := sorted(inside.pop(element, []), key=lambda part: part.blocks[0]):
            inside[element.parent].append(parts[0] if len(parts) == 1 else _joined(parts))
    return _divide(inside[None], 0)


def _joined(parts: list[_Part]) -> _Part:
    lefts, tops, rights, bottoms, _, _ = zip(*(part.box for part in parts), strict=True)
    box = parts[0].box._replace(left=min(lefts), top=min(tops), right=max(rights), bottom=max(bottoms))
    return _Part(box, parts[-1].last, [index for part in parts for index in part.blocks], parts)


def _divide(pool: list[_Part], depth: int) -> VisualBlock:
    blocks = [index for part in pool for index in part.blocks]
    if len(blocks) == 1 or depth == _DEEPEST:
        return VisualBlock(blocks)
    pool = pool[0].parts if len(pool) == 1 else pool
    pool, weights = max((_separators(pool, axis) for axis in (1, 0)), key=lambda found: max(found[1]))
    strongest = max(weights)
    groups = [[pool[0]]]
    for part, weight in zip(pool[1:], weights, strict=True):
        if weight == strongest:
            groups.append([])
        groups[-1].append(part)
    return VisualBlock(blocks, _STRONGEST - strongest, [_divide(group, depth + 1) for group in groups])


def _separators(pool: list[_Part], axis: int) -> tuple[list[_Part], list[int]]:
    """The parts from left to right (0) or downwards (1), and the weight of each gap; 0 where none is."""
    pool = sorted(pool, key=lambda part: part.box[:4][axis])
    weights, before = [], pool[0]
    for part in pool[1:]:
        gap = part.box[:4][axis] - before.box[:4][axis + 2]
        weights.append(0 if gap < -_OVERLAP else _weight(gap, before.last, part.box, axis == 0))
        before = max(before, part, key=lambda part: part.box[:4][axis + 2])
    return pool, weights


def _weight(gap: float, before: Box, after: Box, is_upright: bool) -> int:
    """A wide gap separates more, and so do another background, a larger font and the edge of a column."""
    weight = 1 + int(log2(max(gap, 8) / 8)) + 2 * is_upright + 2 * (before.background != after.background)
    weight += (before.font_size != after.font_size) + (before.font_size < after.font_size)
    return min(weight, _STRONGEST - 1)

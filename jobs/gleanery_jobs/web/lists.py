"""Tells whether a clicked value is one of a list, so that a single click can mark them all."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean

from gleanery.page.markup import SILENT, Markup, attribute
from gleanery.pds.shapes import likeness
from gleanery.pds.source import Source

_LEVELS = 8
_ROWS = 30
_FEWEST = 3
_LIKENESS = 0.6
_PARTS_OF_A_RECORD = ("td", "th", "dd")

Step = tuple[str, str, int]
"""A step names a child by its tag and class, and by its number among those that share them."""


def is_in_list(source: Source, offset: int, others: Sequence[Source]) -> bool:
    """Tells whether an element around the value has unlabelled siblings with like values in that place."""
    markup = source.markup
    element = markup.holder(node := bisect_right(markup.starts, offset) - 1)
    if offset < markup.starts[node] + len(markup.tags[node]):
        element = node
    path: list[Step] = []
    for row in markup.ancestors(element, _LEVELS):
        name, kind, _ = step = _step(markup, row)
        beside = (n for n in _children(markup, markup.parents[row]) if markup.names[n] == name)
        rows = list(islice((n for n in beside if path or _class(markup, n) == kind), _ROWS))
        peers = {n: peer for n in rows if (peer := _follow(markup, n, path))}
        if name not in _PARTS_OF_A_RECORD and len(peers) >= max(_FEWEST, len(rows) / 3):
            own = _text(markup, element)
            alike = fmean(likeness(_text(markup, peer), own) for peer in peers.values() if peer != element)
            if alike >= _LIKENESS and not _is_labelled(markup, list(peers), others):
                return True
        path.insert(0, step)
    return False


def _is_labelled(markup: Markup, rows: list[int], others: Sequence[Source]) -> bool:
    """Tells whether each row opens with another label, as in a table of facts."""
    firsts = [next((n for n in range(row, markup.ends[row]) if markup.shown(n)), row) for row in rows]
    labels = {markup.shown(n): markup.names[markup.holder(n)] for n in firsts}
    is_label = (
        text.endswith(":")
        or name in ("th", "dt")
        or (len(text) > 3 and bool(others) and all(text in other.text for other in others[:3]))
        for text, name in labels.items()
    )
    return len(labels) > 1 and fmean(is_label) > 0.5


def _children(markup: Markup, parent: int) -> Iterator[int]:
    node = parent + 1
    while node < markup.ends[parent]:
        if markup.names[node][0] not in ("/", SILENT):
            yield node
        node = max(markup.ends[node], node + 1)


def _twins(markup: Markup, parent: int, name: str, kind: str) -> Iterator[int]:
    return (n for n in _children(markup, parent) if markup.names[n] == name and _class(markup, n) == kind)


def _step(markup: Markup, node: int) -> Step:
    name, kind = markup.names[node], _class(markup, node)
    return name, kind, sum(twin < node for twin in _twins(markup, markup.parents[node], name, kind))


def _follow(markup: Markup, node: int, path: list[Step]) -> int:
    """Gives the node to which the path leads from `node`, or 0 if there is none."""
    for name, kind, number in path:
        node = node and next(islice(_twins(markup, node, name, kind), number, None), 0)
    return node


def _class(markup: Markup, node: int) -> str:
    return attribute(markup.tags[node], "class").partition(" ")[0]


def _text(markup: Markup, node: int) -> str:
    return markup.text(node, max(markup.ends[node], node + 1))[:300]

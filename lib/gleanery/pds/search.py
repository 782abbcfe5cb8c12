"""The PDS tree (Definition 4), the Oracle and PDS-Search (Figure 8)."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from gleanery.page.tags import clean, clean_markup
from gleanery.pds.delimiters import ANY, Tokens
from gleanery.pds.pattern import PDS
from gleanery.pds.text import Value
from gleanery_schemas.wrapper import MAX_SLOT_LENGTH, Slot

MAX_SLOTS = 10


@dataclass(frozen=True)
class SearchTask:
    """What a guider may know: the main example, the other examples, and the pages."""

    pages: Sequence[Tokens]
    """The pages as tokens. The main example is on the first."""
    example: range
    """The tokens of the main example."""
    examples: Sequence[Sequence[Value]] = ()
    """For each page, the examples on it. One that was given as text, not by its place, starts at -1."""
    negatives: Sequence[Sequence[Value]] = ()
    markup: bool = False
    """Whether values are HTML, and lose their tags and entities."""
    _found: dict[tuple[int, int, int], Value] = field(default_factory=dict, repr=False)

    def value(self, page: int, run: range) -> Value:
        if (key := (page, run.start, run.stop)) not in self._found:
            self._found[key] = token_value(self.pages[page], run, self.markup)
        return self._found[key]


def token_value(tokens: Tokens, run: range, markup: bool) -> Value:
    start, end = tokens.starts[run[0]], tokens.ends[run[-1]]
    raw = tokens.text[start:end]
    return Value(clean_markup(raw) if markup else clean(raw), start, end)


class Node:
    """A node of the PDS tree. Its children and its values are worked out when they are first asked for."""

    def __init__(self, task: SearchTask, pds: PDS, reach: tuple[int, int]) -> None:
        self.task = task
        self.pds = pds
        self._reach = reach

    @classmethod
    def root(cls, task: SearchTask) -> "Node":
        """Makes the node whose slots are the example's two neighbours, as they are written."""
        tokens, run = task.pages[0], task.example
        held = {name for index in run for name in tokens.classes[index]}
        breaks = tuple(name for name in tokens.tree.spec.breaks if name not in held)
        left, right = run.start - 1, run.stop
        return cls(task, PDS((_slots(tokens, left)[0],), (_slots(tokens, right)[0],), breaks), (left, right))

    def __repr__(self) -> str:
        return f"Node({self.pds})"

    @cached_property
    def values(self) -> list[list[Value]]:
        """What it extracts from each page."""
        found = enumerate(map(self.pds.find, self.task.pages))
        return [[v for run in runs if (v := self.task.value(page, run)).text] for page, runs in found]

    @cached_property
    def children(self) -> list["Node"]:
        """The nodes with one more slot, or an outermost slot made broader, that still extract the example."""
        return self._keep(self._grown())

    @cached_property
    def variants(self) -> list["Node"]:
        """The nodes with a class slot repeated, or an inner slot made optional. The paper has neither."""
        return self._keep(self._varied())

    def _keep(self, made: Iterator[tuple[tuple[Slot, ...], tuple[Slot, ...], int, int]]) -> list["Node"]:
        nodes = (Node(self.task, PDS(p, s, self.pds.breaks), (left, right)) for p, s, left, right in made)
        example = self.task.value(0, self.task.example)
        return [node for node in nodes if example in node.values[0]]

    def _grown(self) -> Iterator[tuple[tuple[Slot, ...], tuple[Slot, ...], int, int]]:
        tokens, (left, right) = self.task.pages[0], self._reach
        prefix, suffix = self.pds.prefix, self.pds.suffix
        for slot in _broader(tokens, left, prefix[0]):
            yield (slot, *prefix[1:]), suffix, left, right
        for slot in _broader(tokens, right, suffix[-1]):
            yield prefix, (*suffix[:-1], slot), left, right
        if len(prefix) + len(suffix) < MAX_SLOTS:
            for slot in _slots(tokens, left - 1):
                yield (slot, *prefix), suffix, left - 1, right
            for slot in _slots(tokens, right + 1):
                yield prefix, (*suffix, slot), left, right + 1

    def _varied(self) -> Iterator[tuple[tuple[Slot, ...], tuple[Slot, ...], int, int]]:
        classes, (left, right) = self.task.pages[0].classes, self._reach
        prefix, suffix = self.pds.prefix, self.pds.suffix
        again = {"repeated": True}
        if (name := prefix[0].node) and name != ANY and not prefix[0].repeated:
            start = left
            while start and name in classes[start - 1]:
                start -= 1
            yield (prefix[0].model_copy(update=again), *prefix[1:]), suffix, start, right
        if (name := suffix[-1].node) and name != ANY and not suffix[-1].repeated:
            end = right
            while end + 1 < len(classes) and name in classes[end + 1]:
                end += 1
            yield prefix, (*suffix[:-1], suffix[-1].model_copy(update=again)), left, end
        for index in range(1, len(prefix)):
            yield _optional(prefix, index), suffix, left, right
        for index in range(len(suffix) - 1):
            yield prefix, _optional(suffix, index), left, right


def _optional(slots: tuple[Slot, ...], index: int) -> tuple[Slot, ...]:
    return (*slots[:index], slots[index].model_copy(update={"optional": True}), *slots[index + 1 :])


def _slots(tokens: Tokens, index: int) -> list[Slot]:
    """The slots that match a token, from narrow to broad."""
    if not 0 <= index < len(tokens):
        return []
    text = tokens.texts[index]
    literal = [Slot(text=text)] if text.strip() and len(text) <= MAX_SLOT_LENGTH else []
    return literal + [Slot(node=name) for name in tokens.classes[index][::-1]]


def _broader(tokens: Tokens, index: int, slot: Slot) -> list[Slot]:
    slots = _slots(tokens, index)
    return slots[slots.index(slot) + 1 :] if slot in slots else []


class Verdict(NamedTuple):
    """A guider's opinion of a node. Values run from 0 to 1; confidence levels are whole numbers."""

    vote: float
    """How promising the node is as the next step."""
    stop: float
    """How good it is as the result."""
    confidence: int = 1
    """The vote's level of confidence. A higher level outweighs all lower ones; 0 abstains."""
    stop_confidence: int | None = None
    """The level of confidence of `stop`, where that differs."""


class Guider(ABC):
    """A heuristic for choosing among extractors."""

    @abstractmethod
    def judge(self, node: Node) -> Verdict:
        """Judges a node by what it extracts (`values`), its extractor (`pds`) and its `task`."""


class Oracle:
    """Averages the guiders' verdicts within each confidence level, and heeds the highest level first."""

    def __init__(self, guiders: Sequence[Guider], threshold: float = 0.9) -> None:
        self.guiders = guiders
        self.threshold = threshold
        self._verdicts: dict[Node, list[Verdict]] = {}

    def verdicts(self, node: Node) -> list[Verdict]:
        if node not in self._verdicts:
            self._verdicts[node] = [guider.judge(node) for guider in self.guiders]
        return self._verdicts[node]

    def stop_value(self, node: Node) -> float:
        said = [
            (v.confidence if v.stop_confidence is None else v.stop_confidence, v.stop)
            for v in self.verdicts(node)
        ]
        top = max((level for level, _ in said), default=0)
        return fmean(stop for level, stop in said if level == top) if top > 0 else 0.0

    def stop(self, node: Node) -> bool:
        return self.stop_value(node) > self.threshold

    def rank(self, nodes: Sequence[Node]) -> list[Node]:
        """Sorts nodes with the most promising first. A draw keeps the given order."""
        levels = sorted(
            {v.confidence for n in nodes for v in self.verdicts(n) if v.confidence > 0}, reverse=True
        )

        def averages(node: Node) -> list[float]:
            votes = ([v.vote for v in self.verdicts(node) if v.confidence == level] for level in levels)
            return [round(fmean(cast), 9) if cast else 0.0 for cast in votes]

        return sorted(nodes, key=averages, reverse=True)

    def choose_child(self, node: Node) -> Node | None:
        return next(iter(self.rank(node.children)), None)


def pds_search(root: Node, oracle: Oracle) -> Node:
    """Go down the tree until the oracle says stop. If it never does, the best node on the way."""
    path = [root]
    while not oracle.stop(path[-1]):
        child = oracle.choose_child(path[-1])
        if child is None:
            return oracle.rank(path)[0]
        path.append(child)
    return path[-1]


def beam_search(root: Node, oracle: Oracle, width: int = 6, patience: int = 3) -> list[Node]:
    """The best nodes met on following `width` of each depth, until `patience` steps bring nothing better."""
    best, beam, seen, idle = root, [root], {root.pds}, 0
    met = [root]
    while beam and idle < patience:
        fresh = {n.pds: n for node in beam for n in (*node.children, *node.variants) if n.pds not in seen}
        seen.update(fresh)
        # Nodes that extract the same values, with slots of the same reach, would crowd out the others.
        distinct: dict[object, Node] = {}
        for node in oracle.rank(list(fresh.values())):
            distinct.setdefault((tuple(map(tuple, node.values)), node._reach), node)
        beam = list(distinct.values())[:width]
        met += beam
        leader = oracle.rank([best, *beam])[0]
        best, idle = leader, idle + 1 if leader is best else 0
    by_values = {tuple(map(tuple, node.values)): node for node in oracle.rank(met)[::-1]}
    return list(by_values.values())[::-1][:width]

"""Delimiters trees (Definition 2), and the tokens that they cut a text into."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from itertools import combinations
from pathlib import Path
from typing import Any

from gleanery.errors import UsageError
from gleanery.pds.automaton import Automaton, State
from gleanery.pds.files import read_text, validate
from gleanery_schemas.wrapper import Delimiter, Delimiters

SHIPPED = ("html", "text", "pdf")
# Classes that every tree has: the root, and the text's two edges.
ANY, START, END = "any", "start", "end"


class DelimitersTree:
    """Classes of tokens, from broad to narrow. Raises `UsageError` for a tree that breaks Definition 2."""

    def __init__(self, spec: Delimiters | dict[str, Any], *, trusted: bool = False) -> None:
        self.given = validate(Delimiters, spec, "the delimiters tree") if isinstance(spec, dict) else spec
        self.spec = _extended(self.given)
        self.name = self.spec.name
        self._nodes = list(_walk(self.spec.nodes, None))
        self.names = [node.name for node, _ in self._nodes]
        self._classes: dict[frozenset[int], tuple[str, ...]] = {}
        try:
            self._automaton = Automaton([node.pattern for node, _ in self._nodes])
            if not trusted:
                self._check()
        except ValueError as error:
            raise UsageError(f"delimiters tree {self.name!r}: {error}.") from None

    @classmethod
    def load(cls, source: str | Path) -> "DelimitersTree":
        """A shipped tree (`html`, `text`, `pdf`), or one from a YAML or JSON file."""
        if source in SHIPPED:
            return _shipped(str(source))
        return cls(_parse(read_text(source, "delimiters tree"), source))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.given,)

    def tokenize(self, text: str) -> "Tokens":
        return Tokens(self, text)

    def scan(self, text: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        """Start, end and classes of each token, the longest first. Together they are the whole text."""
        first, dead, size = self._automaton.start, self._automaton.dead, len(text)
        # Remembering where a longer match has failed keeps the scan linear (Reps, 1998).
        hopeless: set[tuple[int, int]] = set()
        start = horizon = 0
        while start < size:
            state = best = first[text[start]]
            end = at = start + 1
            while at < size and (state := state[text[at]]) is not dead:
                at += 1
                if state.accepts:
                    best, end = state, at
                elif at <= horizon and (at, id(state)) in hopeless:
                    break
            if at - end > 4:
                horizon = max(horizon, at)
                state = best
                for place in range(end, at):
                    state = state[text[place]]
                    hopeless.add((place + 1, id(state)))
            yield start, end, self._classes.get(best.accepts) or self._name_classes(best)
            start = end

    def _name_classes(self, state: State) -> tuple[str, ...]:
        self._classes[state.accepts] = names = (ANY, *(self.names[n] for n in sorted(state.accepts)))
        return names

    def _check(self) -> None:
        for name in self.names:
            if name in (ANY, START, END) or self.names.count(name) > 1:
                raise ValueError(f"the name {name!r} is taken; give each node its own")
        if unknown := [name for name in (*self.spec.skip, *self.spec.breaks) if name not in self.names]:
            raise ValueError(f"no node is named {unknown[0]!r}")
        for state, text in self._automaton.explore():
            matching = [self._nodes[number] for number in sorted(state.accepts)]
            names = {node.name for node, _ in matching}
            if matching and not text:
                raise ValueError(f"{matching[0][0].name!r} matches the empty text; a token has a character")
            for node, parent in matching:
                if parent is not None and parent not in names:
                    raise ValueError(f"{node.name!r} matches {text!r}, which its parent {parent!r} does not")
            for (one, parent), (other, its_parent) in combinations(matching, 2):
                if parent == its_parent:
                    raise ValueError(f"the siblings {one.name!r} and {other.name!r} both match {text!r}")
        for character in self._automaton.alphabet():
            if not self._automaton.start[character].accepts:
                raise ValueError(f"no node matches {character!r}; the root's children must cover every text")


class Tokens:
    """A text as slots see it: without skipped tokens, and between an empty `start` and `end` token."""

    def __init__(self, tree: DelimitersTree, text: str) -> None:
        skip = frozenset(tree.spec.skip)
        kept = [token for token in tree.scan(text) if skip.isdisjoint(token[2])]
        # An edge also counts as a break, so that the first line is like any other.
        edge = tree.spec.breaks
        tokens = [(0, 0, (START, *edge)), *kept, (len(text), len(text), (END, *edge))]
        self.tree = tree
        self.text = text
        self.starts = [token[0] for token in tokens]
        self.ends = [token[1] for token in tokens]
        self.classes = [token[2] for token in tokens]
        self._masks: dict[tuple[str | None, str | None], tuple[int, int]] = {}

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def texts(self) -> list[str]:
        return [self.text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]

    def covering(self, start: int, end: int) -> range:
        """The tokens that lie between two character offsets."""
        return range(
            max(bisect_left(self.starts, start), 1), min(bisect_right(self.ends, end), len(self) - 1)
        )

    def mask(self, text: str | None, node: str | None) -> tuple[int, int]:
        """A bit for each token with that text or class: counted from the first token, and from the last."""
        if (text, node) not in self._masks:
            if node is None:
                bits = "".join(["1" if token == text else "0" for token in self.texts])
            else:
                bits = "".join(["1" if node in classes else "0" for classes in self.classes])
            self._masks[text, node] = int(bits[::-1], 2), int(bits, 2)
        return self._masks[text, node]


@cache
def _shipped(name: str) -> DelimitersTree:
    text = files(__package__).joinpath("trees", f"{name}.yaml").read_bytes().decode()
    return DelimitersTree(_parse(text, name), trusted=True)


def _parse(text: str, source: object) -> Delimiters:
    import yaml

    try:
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text)):
            raise UsageError(f"{source} has a YAML alias. Write each node out.")
        return validate(Delimiters, yaml.safe_load(text), source)
    except (yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"{source} is not YAML or JSON: {error}") from None


def _walk(nodes: list[Delimiter], parent: str | None) -> Iterator[tuple[Delimiter, str | None]]:
    for node in nodes:
        yield node, parent
        yield from _walk(node.children, node.name)


def _extended(spec: Delimiters) -> Delimiters:
    if spec.extends is None:
        return spec
    if spec.extends not in SHIPPED:
        raise UsageError(f"a tree extends one of {', '.join(SHIPPED)}, not {spec.extends!r}.")
    base = _shipped(spec.extends).spec
    added = {node.name: node for node in spec.nodes}

    def grown(node: Delimiter) -> Delimiter:
        extra = added.pop(node.name, Delimiter(name=node.name, pattern=""))
        children = [*map(grown, node.children), *extra.children]
        return Delimiter(name=node.name, pattern=extra.pattern or node.pattern, children=children)

    nodes = [*map(grown, base.nodes), *added.values()]
    return Delimiters(
        name=spec.name, nodes=nodes, skip=base.skip + spec.skip, breaks=base.breaks + spec.breaks
    )

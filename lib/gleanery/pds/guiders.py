"""The paper's four guiders, and two that know about shapes and lines."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean, pstdev
from weakref import WeakKeyDictionary

from gleanery.errors import UsageError
from gleanery.page.markup import Markup
from gleanery.pds.delimiters import Tokens
from gleanery.pds.search import Guider, Node, Verdict
from gleanery.pds.shapes import likeness
from gleanery.pds.text import Value

_ABSTAIN = Verdict(0, 0, 0)


class Position(Guider):
    """Values of one attribute stand at even distances."""

    def judge(self, node: Node) -> Verdict:
        gaps = [after.start - before.start for before, after in pairwise(node.values[0])]
        if len(gaps) < 2:
            return Verdict(0.5, 0.5)
        evenness = 1 / (1 + pstdev(gaps) / fmean(gaps))
        return Verdict(evenness, evenness)


class Count(Guider):
    """The paper's Counter guider: the user estimates how many values the example's page has."""

    def __init__(self, expected: int) -> None:
        self.expected = expected

    def judge(self, node: Node) -> Verdict:
        found = len(node.values[0])
        nearness = min(found, self.expected) / max(found, self.expected, 1)
        return Verdict(nearness, nearness)


class HTMLTree(Guider):
    """Values of one attribute have the example's path in the parse tree."""

    def __init__(self) -> None:
        self._parsed: WeakKeyDictionary[Tokens, tuple[Markup, list[str]]] = WeakKeyDictionary()

    def judge(self, node: Node) -> Verdict:
        task = node.task
        if not task.markup:
            return _ABSTAIN
        wanted = self._path(task.pages[0], task.value(0, task.example))
        paths = [
            self._path(page, v) for page, values in zip(task.pages, node.values, strict=True) for v in values
        ]
        same = paths.count(wanted)
        # Among extractors that keep to the path, the one that finds more is better.
        worth = same / len(paths) * (1 - 0.1 / max(same, 1))
        return Verdict(worth, worth)

    def _path(self, tokens: Tokens, value: Value) -> str:
        if tokens not in self._parsed:
            markup = Markup(tokens.text)
            self._parsed[tokens] = markup, [markup.path(markup.holder(n)) for n in range(len(markup.tags))]
        markup, paths = self._parsed[tokens]
        return paths[bisect_right(markup.starts, value.start) - 1]


class MSYFM(Guider):
    """Make Sure You Find Me: every example is extracted, and no negative one."""

    def judge(self, node: Node) -> Verdict:
        task = node.task
        pages = zip(task.examples, node.values, strict=False)
        met = [finds(values, example) for examples, values in pages for example in examples]
        pages = zip(task.negatives, node.values, strict=False)
        met += [not finds(values, example) for examples, values in pages for example in examples]
        share = fmean(met or [True])
        # It has the last word against stopping, and none for it.
        return Verdict(share, 0, 2, 2 if share < 1 else 0)


class Shape(Guider):
    """Values look like the examples, and there are as many such values as can be had."""

    def judge(self, node: Node) -> Verdict:
        task = node.task
        examples = [task.value(0, task.example).text, *(e.text for page in task.examples for e in page)][:5]
        found = Counter(value.text for page in node.values for value in page)
        alike = sum(n * max(likeness(text, example) for example in examples) for text, n in found.items())
        share = alike / found.total()
        return Verdict(share * (1 - 0.5 / (1 + alike) ** 0.5), share)


class Lines(Guider):
    """A line of a log or a table holds one value of an attribute, at about the same place."""

    def __init__(self) -> None:
        self._starts: WeakKeyDictionary[Tokens, list[int]] = WeakKeyDictionary()

    def judge(self, node: Node) -> Verdict:
        lines = found = 0
        for tokens, values in zip(node.task.pages, node.values, strict=True):
            if tokens not in self._starts:
                tagged = zip(tokens.ends, tokens.classes, strict=True)
                self._starts[tokens] = [end for end, classes in tagged if "newline" in classes]
            lines += len({bisect_right(self._starts[tokens], value.start) for value in values})
            found += len(values)
        return Verdict(lines / found, lines / found)


def finds(values: list[Value], example: Value) -> bool:
    if example.start < 0:
        return any(value.text == example.text for value in values)
    return any(value[:3] == example[:3] for value in values)


_BY_NAME: dict[str, Callable[[], Guider]] = {
    "position": Position,
    "tree": HTMLTree,
    "msyfm": MSYFM,
    "shape": Shape,
    "lines": Lines,
}


def named_guider(name: str) -> Guider:
    """Makes the guider of that name: `position`, `tree`, `msyfm`, `shape`, `lines` or `counter=N`."""
    word, _, number = name.strip().lower().partition("=")
    if word == "counter" and number.strip().isdecimal() and int(number) > 0:
        return Count(int(number))
    if word not in _BY_NAME or number:
        raise UsageError(f"there is no guider {name!r}. Choose among {', '.join(_BY_NAME)} and counter=N.")
    return _BY_NAME[word]()

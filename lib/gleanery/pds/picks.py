"""Runs an extractor that finds values in HTML by their place."""

from collections.abc import Sequence
from itertools import compress
from operator import le, not_
from typing import NamedTuple

from gleanery.page.markup import MAX_VALUE_TAGS, Markup, attribute, attributes
from gleanery.page.tags import BREAKING, visible_characters
from gleanery.pds.cuts import Span, cutter
from gleanery.pds.probes import OF_TEXT, holds
from gleanery.pds.text import Value
from gleanery_schemas.wrapper import Cut, MarkupExtractor, Take

# The probes that take least time for a tag are asked first.
_EFFORT = {"mark": 0, "path": 0, "class": 1, "within": 1, "prefix": 1, "nth": 3, "last": 3, "after": 3}

_MANY = 12


class Pick(NamedTuple):
    """A way to take text from a page: which tags are looked at, and what is taken at each."""

    tag: str
    take: Take = "element"
    attribute: str | None = None
    spaced: bool = False

    def stop(self, markup: Markup, node: int) -> int:
        """The tag before which the text ends; `node` itself where there is none."""
        if self.take in ("element", "lines"):
            stop = markup.ends[node]
        elif self.take == "tail":
            stop = markup.ends[markup.holder(node)]
        elif self.take == "line":
            names, stop = markup.names, node + 1
            limit = min(len(names), node + MAX_VALUE_TAGS + 1)
            while stop < limit and names[stop] not in BREAKING:
                stop += 1
        else:
            return node + 1
        return stop if stop - node <= MAX_VALUE_TAGS else node

    def texts(self, markup: Markup, nodes: Sequence[int]) -> list[str]:
        if self.attribute:
            return [attribute(markup.tags[node], self.attribute) for node in nodes]
        pairs = zip(nodes, self.stops(markup, nodes), strict=True)
        return [markup.text(a, b, self.spaced) if b > a else "" for a, b in pairs]

    def stops(self, markup: Markup, nodes: Sequence[int]) -> list[int]:
        if self.take != "element":
            return [self.stop(markup, node) for node in nodes]
        ends = markup.ends
        return [end if (end := ends[node]) - node <= MAX_VALUE_TAGS else node for node in nodes]

    def source(self, markup: Markup, node: int) -> Span:
        """Where the text that is taken stands, without the tags and white space around it."""
        if self.attribute:
            value, offset = attributes(markup.tags[node])[self.attribute]
            return (start := markup.start(node) + offset), start + len(value)
        texts, first, last = markup.texts, node, self.stop(markup, node) - 1
        while first < last and not texts[first].strip():
            first += 1
        while first < last and not texts[last].strip():
            last -= 1
        end = markup.start(first + 1)
        start = end - len(texts[first].lstrip())
        if last > first:
            end = markup.start(last + 1)
        return start, end - len(texts[last]) + len(texts[last].rstrip())


def find_in_markup(markup: Markup, extractor: MarkupExtractor) -> list[Value]:
    pick = Pick(extractor.tag, extractor.take, extractor.attribute, extractor.spaced)
    nodes = markup.named(pick.tag)
    for clue in sorted(extractor.where, key=lambda clue: _EFFORT.get(clue.probe, 2)):
        if nodes and clue.probe not in OF_TEXT:
            said = holds(markup, nodes, clue.probe, clue.at, clue.value)
            nodes = list(compress(nodes, map(not_, said) if clue.negated else said))
    if not pick.attribute and pick.take != "text":
        nodes = outermost(markup, pick, nodes)
    found = [(node, text) for node, text in zip(nodes, pick.texts(markup, nodes), strict=True) if text]
    for clue in extractor.where:
        if probe := OF_TEXT.get(clue.probe):
            found = [(node, text) for node, text in found if (clue.value in probe(text)) != clue.negated]
    return values_at(markup, pick, extractor.cut, found)


def values_at(markup: Markup, pick: Pick, cut: Cut | None, texts: list[tuple[int, str]]) -> list[Value]:
    if pick.take == "lines":
        line = pick._replace(take="line")
        starts = [start for node, _ in texts for start in line_starts(markup, node)]
        lines = zip(starts, line.texts(markup, starts), strict=True)
        return values_at(markup, line, cut, [(start, text) for start, text in lines if text])
    if cut is None and len(texts) > _MANY and pick.take == "element":
        # Most values of a long list stand in the source just as they show.
        raw, starts = markup.texts, markup.starts
        return [
            Value(text, starts[node + 1] - len(text), starts[node + 1], node)
            if raw[node] == text
            else Value(text, *pick.source(markup, node), node)
            for node, text in texts
        ]
    if cut is None:
        return [Value(text, *pick.source(markup, node), node) for node, text in texts]
    spans = cutter(cut)
    return [value for node, text in texts for value in _parts(markup, pick, node, text, spans(text))]


def line_starts(markup: Markup, element: int) -> list[int]:
    inside = range(element + 1, markup.ends[element])
    return [element, *(node for node in inside if markup.names[node] in BREAKING)]


def outermost(markup: Markup, pick: Pick, nodes: list[int]) -> list[int]:
    """Leaves out the matches inside other matches, so that no text is given twice."""
    if pick.take == "element" and all(map(le, pick.stops(markup, nodes), nodes[1:])):
        return nodes
    kept, reached = [], 0
    for node in nodes:
        if node >= reached:
            kept.append(node)
            reached = pick.stop(markup, node)
    return kept


def _parts(markup: Markup, pick: Pick, node: int, text: str, spans: list[Span]) -> list[Value]:
    if not spans:
        return []
    start, end = pick.source(markup, node)
    if (raw := markup.source[start:end]) == text:
        return [Value(text[a:b], start + a, start + b, node) for a, b in spans]
    if len(spans) == 1 and raw.count(part := text[spans[0][0] : spans[0][1]]) == 1 == text.count(part):
        at = raw.index(part)
        if raw.rfind("<", 0, at) <= raw.rfind(">", 0, at) and raw.rfind("&", 0, at) <= raw.rfind(";", 0, at):
            return [Value(part, start + at, start + at + len(part), node)]
    places = visible_characters(markup.source, start, end, bool(pick.attribute))
    values, shown, reached = [], 0, 0
    for a, b in spans:
        first = shown + a - reached - text.count(" ", reached, a)
        shown, reached = first + b - a - text.count(" ", a, b), b
        span = (places[first][0], places[shown - 1][1]) if shown <= len(places) else (start, end)
        values.append(Value(text[a:b], *span, node))
    return values

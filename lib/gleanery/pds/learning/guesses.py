"""Where a field might stand on pages that nobody has labelled: groups of like places, and JSON-LD paths."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from gleanery.page.markup import Markup, Memo, attribute
from gleanery.pds.cuts import cutter
from gleanery.pds.json_path import ALL, show_path
from gleanery.pds.learning.cutting import by_shape
from gleanery.pds.learning.goal import RuleCandidate
from gleanery.pds.learning.json_rules import leaves_of
from gleanery.pds.picks import Pick, outermost, values_at
from gleanery.pds.probes import LABEL_LENGTH, answers
from gleanery.pds.source import Source
from gleanery.pds.text import Value
from gleanery_schemas.wrapper import Cut, Extractor, JsonExtractor, LinkedDataExtractor, Slot, WrapperField

Group = list[list[tuple[int, str]]]
"""For each page, tags and the texts that are taken at them."""

_MOST_TAGS_INSIDE = 120
_MOST_PATHS = 500
_ADDRESSES = {"a": "href", "img": "src"}
_NO_VALUES = frozenset(
    ("html", "head", "body", "option", "select", "svg", "button", "ul", "ol", "table", "tr")
)
_AFTER_LABEL = Cut(prefix=(Slot(text=":"),))
_PASSING = re.compile(r"\d+|\b(?:odd|even|first|last|active)\b")


class Guesses:
    def __init__(self, pages: Sequence[Source]) -> None:
        self._pages = pages

    def in_markup(self, name: str, field: WrapperField) -> Iterator[list[list[Value]]]:
        """The values of each group on each page: whole, and cut as the field's values may need."""
        is_address = field.profile.types.get("url", 0) > 0.5 or field.type == "url"
        old = [e.cut for e in field.extractors if e.kind == "markup" and e.cut]
        shaped = filter(None, map(by_shape, field.profile.values[:3]))
        cuts = list(dict.fromkeys((None, *old, _AFTER_LABEL, *_after_name(name), *shaped)))
        for pick, group in self._groups:
            if (pick.attribute in _ADDRESSES.values()) != is_address:
                continue
            texts = [text for own in group for _, text in own[:3]]
            for cut in cuts:
                if cut is None or _shortens(cut, texts):
                    found = zip(self._pages, group, strict=True)
                    yield [values_at(page.markup, pick, cut, own) for page, own in found]

    @cached_property
    def by_path(self) -> list[RuleCandidate]:
        """Each path of the JSON-LD or, where the pages are JSON, of the pages themselves."""
        few, extractors = self._pages[:3], list[Extractor]()
        if few[0].is_html:
            paths = dict.fromkeys(path for page in few for path in page.linked.everything)
            extractors += (LinkedDataExtractor(kind="json-ld", path=path) for path in paths)
        elif few[0].sort == "json":
            leaves = (leaf.path for page in few for leaf in leaves_of(page))
            paths = dict.fromkeys(show_path(ALL if isinstance(s, int) else s for s in own) for own in leaves)
            extractors += (JsonExtractor(kind="json", path=path) for path in list(paths)[:_MOST_PATHS])
        return [RuleCandidate([one], [page.find(one) for page in self._pages]) for one in extractors]

    @cached_property
    def _groups(self) -> list[tuple[Pick, Group]]:
        groups = Memo[tuple[Pick, object], Group](lambda _: [[] for _ in self._pages])
        for number, page in enumerate(self._pages):
            for pick, node, text in _places(page.markup):
                for key in _keys(page.markup, node, text):
                    groups[pick, key][number].append((node, text))
        distinct = {(pick, *map(tuple, group)): (pick, group) for (pick, _), group in groups.items()}
        return [(pick, self._unnested(pick, group)) for pick, group in distinct.values()]

    def _unnested(self, pick: Pick, group: Group) -> Group:
        texts = zip(self._pages, map(dict, group), strict=True)
        return [[(node, own[node]) for node in outermost(p.markup, pick, list(own))] for p, own in texts]


def _after_name(name: str) -> list[Cut]:
    """Gives cuts for a line of several facts, such as `Size: M | Colour: red`."""
    label = (Slot(text=name.replace("_", " ").capitalize()), Slot(text=":"))
    return [Cut(prefix=label, suffix=(Slot(text=mark),)) for mark in "|·;"]


def _shortens(cut: Cut, texts: list[str]) -> bool:
    """Whether it takes a part, but not a mere scrap, of most texts."""
    cut_from = ((text, cutter(cut)(text)) for text in texts)
    parts = (spans and 0 < len(text) - spans[0][1] + spans[0][0] < 120 for text, spans in cut_from)
    return 2 * sum(map(bool, parts)) > len(texts)


def _places(markup: Markup) -> Iterator[tuple[Pick, int, str]]:
    for node, name in enumerate(markup.names):
        picks = []
        if name in _ADDRESSES:
            picks.append(Pick(name, "attribute", _ADDRESSES[name]))
        if name == "meta":
            picks.append(Pick(name, "attribute", "content"))
        elif 0 < markup.ends[node] - node < _MOST_TAGS_INSIDE and node and name not in _NO_VALUES:
            picks.append(Pick(name))
        elif name == "br" or name in ("/b", "/strong", "/label", "/span"):
            picks += [Pick(name, "line")] * bool(markup.shown(node))
        for pick in picks:
            if text := pick.texts(markup, [node])[0]:
                yield pick, node, text


def _keys(markup: Markup, node: int, text: str) -> Iterator[object]:
    """Yields keys that like places share, some loose and some strict."""
    if markup.names[node] == "meta":
        yield tuple(attribute(markup.tags[node], name) for name in ("property", "name", "itemprop"))
        return
    classes = [_PASSING.sub("", own) for at in range(4) for own in answers(markup, node, "class", at)]
    (path,) = answers(markup, node, "path", 12)
    cell = next((up for up in markup.ancestors(node, 4) if markup.names[up] == "td"), node)
    yield path, classes[0], classes[1]
    yield path, *classes
    if ":" in text[:LABEL_LENGTH]:
        yield "opening", text.partition(":")[0]
    yield path, classes[0], *answers(markup, cell, "nth", 0)
    labels = answers(markup, node, "label", 0)
    if any(label.endswith(":") for label in labels) or markup.names[cell] in ("td", "dd"):
        yield "label", *labels

"""What can be asked about a place in a page. A clue is one probe with the answer that it expects."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import compress, count, repeat
from operator import contains

from gleanery.page.markup import REACH, SILENT, Markup, Memo, attributes
from gleanery.page.tags import decode_entities
from gleanery.pds.shapes import family, shape

Facts = Collection[str]

LABEL_LENGTH = 40
ANY_NUMBER = "(s)"
"""Ends a label that stands for both `Author:` and `Authors:`."""
_DIGITS = re.compile(r"\d+")
_OPENING = re.compile(r"(?:[a-z]+://[^/]*)?/?[^\W\d]*\W?")
_NOUN = re.compile(r"(.*?[a-z]{3})s? ?:")
_SECTION = re.compile(r"(?:(?:https?:)?//[^/]*)?([./]*[A-Za-z][\w-]{0,19}(?:/|\.\w{3,4}\?|\?))")
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6", "dt", "caption", "legend", "summary"))
_BOLD = frozenset(("b", "strong", "h2", "h3", "h4", "h5", "h6"))
_CELLS = ("td", "th")
# Their values are the page's data, and say nothing of its template.
_DATA_ATTRIBUTES = frozenset(("href", "src", "srcset", "content", "value", "alt", "datetime", "d", "class"))


def answers(markup: Markup, node: int, probe: str, at: int) -> Facts:
    """All that a probe says of one tag."""
    if probe == "within":
        around = markup.ancestors(markup.parents[node])
        return list(dict.fromkeys(f for up in around for f in (markup.names[up], *marks(markup.tags[up]))))
    return next(iter(_column(markup, [node], probe, at)))


def holds(markup: Markup, nodes: Sequence[int], probe: str, at: int, value: str) -> Iterable[int]:
    """For each tag, whether the probe gives that answer."""
    if probe == "within":
        return map(_covered(markup, value).__getitem__, nodes)
    return map(contains, _column(markup, nodes, probe, at), repeat(value))


def _column(markup: Markup, nodes: Iterable[int], probe: str, at: int) -> Iterable[Facts]:
    if probe in _COUNTING:
        if (probe, at) not in markup.cache:
            markup.cache[probe, at] = Memo(partial(_COUNTING[probe], markup.weak, at))
        return map(markup.cache[probe, at].__getitem__, nodes)
    for _ in range(at):
        nodes = map(markup.parents.__getitem__, nodes)
    if probe == "mark":
        return map(_marks_of(markup).__getitem__, map(markup.tags.__getitem__, nodes))
    if probe not in markup.cache:
        markup.cache[probe] = Memo(partial(_CLIMBING[probe], markup.weak))
    return map(markup.cache[probe].__getitem__, nodes)


def _marks_of(markup: Markup) -> dict[str, Facts]:
    found: dict[str, Facts] = markup.cache.setdefault("mark", Memo(marks))
    return found


def marks(tag: str) -> Facts:
    """Gives a tag's `.class`, `#id` and `name=value` marks, also with `9` for their numbers."""
    if "=" not in tag or tag.startswith(("<!", "<script", "<style")):
        return ()
    return _marks(tag) if len(tag) > 2000 else _remembered_marks(tag)


def _marks(tag: str) -> Facts:
    pairs = attributes(tag)
    found = [f".{name}" for name in pairs["class"][0].split()[:24]] if "class" in pairs else []
    for name, (value, _) in pairs.items():
        if name not in _DATA_ATTRIBUTES and len(value) <= 80:
            found.append(f"#{value}" if name == "id" else f"{name}={value}")
    return tuple(dict.fromkeys(found + _DIGITS.sub("9", "\0".join(found)).split("\0"))) if found else ()


_remembered_marks = lru_cache(16384)(_marks)


@lru_cache(4096)
def spelled(mark: str) -> str:
    """A text that stands in every tag with that mark."""
    return max(mark[1:].split("9") if mark[:1] in ".#" else mark.partition("=")[2].split("9"), key=len)


@lru_cache(16384)
def _label_in(text: str) -> Facts:
    """Gives a text as a label, if it can be one. Labels come back on every page, so this is cached."""
    words = " ".join(decode_entities(text).split())
    if len(words) < 2 and not words.isalnum():
        return ()
    label = as_label(words)
    either = _NOUN.fullmatch(label)
    return (label, f"{either[1]}{ANY_NUMBER}:") if either else (label,)


def as_label(text: str) -> str:
    return _DIGITS.sub("9", text[:LABEL_LENGTH].casefold())


def _covered(markup: Markup, value: str) -> bytearray:
    """For each tag, whether it lies in an element with that name or mark."""
    if ("within", value) not in markup.cache:
        if value[:1] in ".#" or "=" in value:
            known, tags = _marks_of(markup), markup.tags
            elements = [node for node in markup.holding(spelled(value)) if value in known[tags[node]]]
        else:
            elements = markup.named(value)
        covered, reached = bytearray(len(markup.tags)), 0
        for element in elements:
            if (end := markup.ends[element]) > max(reached, element):
                covered[element + 1 : end] = b"\1" * (end - element - 1)
                reached = end
        markup.cache["within", value] = covered
    found: bytearray = markup.cache["within", value]
    return found


def _class(markup: Markup, node: int) -> Facts:
    tag = markup.tags[node]
    return (" ".join(attributes(tag).get("class", ("",))[0].split())[:200] if "=" in tag else "",)


def _siblings(markup: Markup, node: int) -> dict[int, tuple[int, int, str]]:
    """For each sibling: its number among those of its name, their count, and the element before it."""
    parent = markup.parents[node]
    if ("children", parent) not in markup.cache:
        names, ends, seen, places = markup.names, markup.ends, dict[str, int](), []
        child, stop, before = parent + 1, ends[parent], ""
        while child < stop:
            name = names[child]
            seen[name] = number = seen.get(name, 0) + 1
            places.append((child, number, name, before))
            if name != SILENT and name[0] != "/":
                before = name
            child = ends[child] if ends[child] > child else child + 1
        markup.cache["children", parent] = {child: (n, seen[name], b) for child, n, name, b in places}
    found: dict[int, tuple[int, int, str]] = markup.cache["children", parent]
    return found


def _nth(markup: Markup, node: int) -> Facts:
    return (str(_siblings(markup, node).get(node, (0,))[0]),)


def _last(markup: Markup, node: int) -> Facts:
    number, total, _ = _siblings(markup, node).get(node, (0, 0, ""))
    return (str(total - number + 1),)


def _after(markup: Markup, node: int) -> Facts:
    return (_siblings(markup, node).get(node, (0, 0, ""))[2],)


def _inside(markup: Markup, node: int) -> Facts:
    """The names of the first elements in it, or the empty name."""
    names = markup.names[node + 1 : min(markup.ends[node], node + 12)]
    return tuple(dict.fromkeys([name for name in names if name[0] not in "/!"])) or ("",)


def _bold(markup: Markup, node: int) -> Facts:
    """Says `all` of an element that is one bold text, as a heading amid the items of a list is."""
    end = markup.ends[node]
    is_wrapped = end > node + 2 and markup.names[node + 1] in _BOLD and markup.ends[node + 1] == end - 1
    return ("all",) if is_wrapped and not (markup.shown(node) or markup.shown(end - 1)) else ()


def _link(markup: Markup, node: int) -> Facts:
    """The first folder, or the program, of the address that a link leads to."""
    href = attributes(markup.tags[node]).get("href") if markup.names[node] == "a" else None
    section = href and _SECTION.match(href[0])
    return (_DIGITS.sub("9", section[1]),) if section else ()


def _first_text(markup: Markup, among: range) -> Facts:
    texts = markup.texts
    for index in among:
        if (text := texts[index]) and not text.isspace() and (label := _label_in(text[:400])):
            return label
    return ()


def _label(markup: Markup, node: int) -> Facts:
    texts, least = markup.texts, node - REACH + 1 if node >= REACH else 0
    while node > least:
        node -= 1
        if (text := texts[node]) and not text.isspace() and (label := _label_in(text[:400])):
            return label
    return ()


def _lead(markup: Markup, node: int) -> Facts:
    return _first_text(markup, range(node, min(markup.ends[node], node + REACH)))


def _next(markup: Markup, node: int) -> Facts:
    start = max(markup.ends[node], node + 1)
    return _first_text(markup, range(start, min(start + REACH, len(markup.texts))))


def _heading(markup: Markup, node: int) -> Facts:
    if "headings" not in markup.cache:
        markup.cache["headings"] = list(compress(count(), map(_HEADINGS.__contains__, markup.names)))
    headings = markup.cache["headings"]
    place = bisect_left(headings, node) - 1
    if place >= 0 and markup.ends[headings[place]] > node:
        place -= 1
    return answers(markup, headings[place], "lead", 0) if place >= 0 else ()


def _column_head(markup: Markup, node: int) -> Facts:
    """The text of the same cell in the table's first row."""
    cell = node
    for _ in range(6):
        if markup.names[cell] in _CELLS:
            break
        cell = markup.parents[cell]
    else:
        return ()
    row = markup.parents[cell]
    table = next((up for up in markup.ancestors(row, 4) if markup.names[up] == "table"), 0)
    heads = _cells(markup, table) if table else {}
    if not heads or cell in heads:
        return ()
    if ("heads", table) not in markup.cache:
        markup.cache["heads", table] = [_lead(markup, head) for head in heads]
    labels: list[Facts] = markup.cache["heads", table]
    number = _cells(markup, row).get(cell, len(labels))
    return labels[number] if number < len(labels) else ()


def _cells(markup: Markup, holder: int) -> dict[int, int]:
    """The cells of the first row in `holder`, each with its number."""
    if ("cells", holder) not in markup.cache:
        near = range(holder, min(markup.ends[holder], holder + REACH))
        first = next((tag for tag in near if markup.names[tag] in _CELLS), 0)
        cells = [tag for tag in _siblings(markup, first) if markup.names[tag] in _CELLS] if first else []
        markup.cache["cells", holder] = {cell: number for number, cell in enumerate(cells)}
    found: dict[int, int] = markup.cache["cells", holder]
    return found


def _path(markup: Markup, depth: int, node: int) -> Facts:
    parent = markup.parents[node]
    if ("above", depth) not in markup.cache:
        markup.cache["above", depth] = Memo(partial(Markup.path, markup, depth=depth))
    return (markup.cache["above", depth][parent],)


def _prefix(markup: Markup, length: int, node: int) -> Facts:
    return (" ".join(markup.names[max(node - length, 1) : node]),)


def _suffix(markup: Markup, length: int, node: int) -> Facts:
    start = markup.ends[node] + 1
    return (" ".join(markup.names[start : start + length]),)


_CLIMBING: dict[str, Callable[[Markup, int], Facts]] = {
    "class": _class,
    "nth": _nth,
    "last": _last,
    "after": _after,
    "inside": _inside,
    "link": _link,
    "bold": _bold,
    "label": _label,
    "lead": _lead,
    "next": _next,
    "heading": _heading,
    "column": _column_head,
}
_COUNTING: dict[str, Callable[[Markup, int, int], Facts]] = {
    "path": _path,
    "prefix": _prefix,
    "suffix": _suffix,
}


def _starts(text: str) -> Facts:
    opening = _OPENING.match(text[:LABEL_LENGTH])
    return (as_label(opening[0].strip()) if opening else "",)


def _shape(text: str) -> Facts:
    return shape(text), f"any {family(text)}"


OF_TEXT: dict[str, Callable[[str], Facts]] = {"starts": _starts, "shape": _shape}
"""Probes of the text that is taken, before it is cut."""

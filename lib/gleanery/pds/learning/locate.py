"""Finds an example in its page, however it was typed, and every way to take it from there."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher, get_close_matches
from itertools import accumulate, islice
from typing import NamedTuple
from urllib.parse import unquote

from gleanery.page.markup import REACH, SILENT, Markup, attribute, attributes
from gleanery.page.tags import BLOCKS, BREAKING, clean, decode_entities
from gleanery.pds.cuts import TOKEN, Span
from gleanery.pds.learning import clues
from gleanery.pds.learning.goal import Example
from gleanery.pds.picks import Pick, line_starts
from gleanery.pds.profile import looks_like
from gleanery.pds.source import Source
from gleanery.pds.text import fold
from gleanery.values.dates import date_readings, read_date
from gleanery.values.numbers import MINUSES, NUMBER, number_readings

_MOST_PLACES = 400
_MOST_AROUND = 1000
_NOT_DATA = frozenset(("id", "style", "d", "name", "for", "points", "itemprop", "property", "type"))


class Sighting(NamedTuple):
    pick: Pick
    node: int
    text: str
    """All that `pick` takes there."""
    span: Span
    """The example's part of it."""

    @property
    def is_whole(self) -> bool:
        return self.span == (0, len(self.text))

    @property
    def value(self) -> str:
        return self.text[self.span[0] : self.span[1]]


def sightings(source: Source, example: Example) -> list[Sighting]:
    markup = source.markup
    shown = [found for run in _runs(markup, example) for found in _in_text(markup, example.text, *run)]
    if (example.amounts or not shown) and not example.place:
        taken = {sighting[:2] for sighting in shown}
        shown += (s for s in islice(_same_meaning(source, example.text), _MOST_PLACES) if s[:2] not in taken)
    found = dict.fromkeys((*shown, *islice(_in_attributes(markup, example), _MOST_PLACES)))
    return [sighting for sighting in found if sighting.node]


def amounts_of(text: str, field: str, locale: str | None) -> frozenset[Decimal]:
    """Gives what an example may mean if it is an amount: money, a decimal, or a whole number for a price."""
    kind = looks_like(text, locale)
    if kind not in ("money", "decimal") and not (kind == "integer" and clues.names_amount(field)):
        return frozenset()
    readings = number_readings(NUMBER.findall(text)[0])
    return frozenset(-number if text[0] in MINUSES else number for number in readings)


def is_on(source: Source, text: str) -> bool:
    shown = source.spelled.replace("\xad", "") if source.sort == "pdf" else source.text
    return text in shown or (source.is_html and fold(text) in _folded(source.markup)[0])


def spans_in(text: str, wanted: str) -> list[Span]:
    """Where `wanted` stands as whole words and numbers, whatever its case and spacing."""
    key = fold(wanted)
    if (folded := fold(text)) == key:
        return [(0, len(text))]
    if not key or key not in folded:
        return []
    tokens = [token.span() for token in TOKEN.finditer(text)]
    pieces = [fold(text[start:end]) for start, end in tokens]
    reached = list(accumulate(map(len, pieces), initial=0))
    starts = {at: start for at, (start, _) in zip(reached, tokens, strict=False)}
    ends = {at: end for at, (_, end) in zip(reached[1:], tokens, strict=True)}
    places = _occurrences("".join(pieces), key)
    return [(starts[at], ends[at + len(key)]) for at in places if at in starts and at + len(key) in ends]


def nearest_text(source: Source, wanted: str, in_json: Sequence[str] = ()) -> str | None:
    """Gives the page's text that is most like `wanted`, for the message that an example is not there."""
    if source.is_html:
        markup = source.markup
        small = (n for n, end in enumerate(markup.ends) if 1 < end - n < 12)
        texts = [*map(markup.shown, range(len(markup.texts)))]
        texts += (markup.text(n, markup.ends[n]) for n in small)
    else:
        texts = list(in_json or map(clean, source.text.splitlines()))
    wanted, size = wanted[:200], len(wanted.split())
    pieces = {text[:200] for text in texts if text}
    for words in (text.split()[:200] for text in texts[:5000] if len(text) > 2 * len(wanted)):
        pieces.update(" ".join(words[at : at + size])[:200] for at in range(len(words) - size + 1))
    alike = sorted(
        pieces, key=lambda text: (-len(_pairs(text) & _pairs(wanted)) / (len(text) + len(wanted)), text)
    )
    near = get_close_matches(wanted, alike[:50], 1, 0.3)
    if near:
        return near[0]
    return max(alike[:50], key=lambda text: SequenceMatcher(None, text, wanted).ratio(), default=None)


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(zip(text.lower(), text[1:].lower(), strict=False))


def _occurrences(text: str, key: str) -> Iterator[int]:
    at = text.find(key)
    while at >= 0:
        yield at
        at = text.find(key, at + 1)


def _folded(markup: Markup) -> tuple[str, list[int]]:
    """All that the page shows, and where the text after each tag starts in that."""
    if "folded" not in markup.cache:
        pieces = [fold(decode_entities(text)) for text in markup.texts]
        markup.cache["folded"] = "".join(pieces), list(accumulate(map(len, pieces), initial=0))
    found: tuple[str, list[int]] = markup.cache["folded"]
    return found


def _runs(markup: Markup, example: Example) -> list[Span]:
    """The first and last text of each occurrence; those that fill their texts come first."""
    folded, offsets = _folded(markup)
    key, start, stop = fold(example.text), 0, len(folded)
    if example.place:
        start = offsets[bisect_right(markup.starts, example.place.start) - 1]
        stop = offsets[min(bisect_right(markup.starts, example.place.end - 1), len(offsets) - 1)]
    runs = {}
    for at in islice(_occurrences(folded[start:stop], key), 20 * _MOST_PLACES if key else 0):
        at += start
        first, last = bisect_right(offsets, at) - 1, bisect_right(offsets, at + len(key) - 1) - 1
        runs[first, last] = offsets[last + 1] - offsets[first] - len(key)
    return sorted(runs, key=lambda run: runs[run] > 0)[:_MOST_PLACES]


def _in_text(markup: Markup, wanted: str, first: int, last: int) -> Iterator[Sighting]:
    key, seen = fold(wanted), set[str]()
    for pick, node in _takings(markup, first, last):
        text = pick.texts(markup, [node])[0]
        if pick.stop(markup, node) <= last or len(text) > len(wanted) + _MOST_AROUND:
            continue
        is_whole = fold(text) == key
        # A part is cut from the smallest element that holds it.
        if pick.take == "element" and seen and not is_whole:
            continue
        if pick.take != "element" and markup.ends[node] == pick.stop(markup, node) and text in seen:
            continue
        seen.add(text)
        if wanted not in text and wanted in (spaced := pick._replace(spaced=True).texts(markup, [node])[0]):
            pick, text = pick._replace(spaced=True), spaced
        yield from (Sighting(pick, node, text, span) for span in spans_in(text, wanted)[:3])
    yield from _as_line(markup, key, first)


def _as_line(markup: Markup, key: str, first: int) -> Iterator[Sighting]:
    """Finds the example as one of the lines into which `<br>` parts a block."""
    around = markup.ancestors(markup.holder(first), 6)
    if block := next((up for up in around if markup.names[up] in BLOCKS), 0):
        pick = Pick(markup.names[block], "lines")
        if pick.stop(markup, block) > block:
            start = max(node for node in line_starts(markup, block) if node <= first)
            if fold(text := Pick("", "line").texts(markup, [start])[0]) == key:
                yield Sighting(pick, block, text, (0, len(text)))


def _takings(markup: Markup, first: int, last: int) -> Iterator[tuple[Pick, int]]:
    names = markup.names
    around = [up for up in markup.ancestors(markup.holder(first)) if markup.ends[up] > last]
    yield from ((Pick(names[element]), element) for element in around[:4])
    if first == last:
        yield Pick(names[first], "text"), first
    earliest = line = first
    while earliest > max(first - 6, 1) and names[earliest] not in BREAKING and not markup.shown(earliest - 1):
        earliest -= 1
    while line > max(first - REACH, 1) and names[line] not in BREAKING:
        line -= 1
    starts = [
        node for node in dict.fromkeys((first, earliest, line)) if names[node] != SILENT or node == first
    ]
    yield from ((Pick(names[node], "line"), node) for node in starts)
    for node in starts:
        if Pick("", "tail").stop(markup, node) != Pick("", "line").stop(markup, node):
            yield Pick(names[node], "tail"), node


def _in_attributes(markup: Markup, example: Example) -> Iterator[Sighting]:
    if "folded tags" not in markup.cache:
        tags = enumerate(zip(markup.tags, markup.names, strict=True))
        markup.cache["folded tags"] = {
            node: fold(decode_entities(tag, True))
            for node, (tag, name) in tags
            if name != SILENT and "=" in tag
        }
    folded: dict[int, str] = markup.cache["folded tags"]
    key = fold(example.text)
    if example.place:
        node = bisect_right(markup.starts, example.place.start) - 1
        is_inside = node in folded and example.place.end < markup.starts[node] + len(markup.tags[node])
        nodes = [node] if is_inside else []
    else:
        nodes = [node for node, tag in folded.items() if key in tag]
    for node in nodes:
        for name in sorted(attributes(markup.tags[node]).keys() - _NOT_DATA) if key else ():
            if len(text := attribute(markup.tags[node], name)) <= len(example.text) + _MOST_AROUND:
                pick = Pick(markup.names[node], "attribute", name)
                yield from (Sighting(pick, node, text, span) for span in spans_in(text, example.text)[:1])
    for node in [node for node, tag in folded.items() if "content=" in tag] if example.amounts else ():
        if not example.place and example.is_spelled(text := attribute(markup.tags[node], "content")):
            yield Sighting(Pick(markup.names[node], "attribute", "content"), node, text, (0, len(text)))
    if not example.place and looks_like(example.text) == "url":
        yield from _same_address(markup, example.text, list(folded))


def _same_address(markup: Markup, url: str, nodes: list[int]) -> Iterator[Sighting]:
    """Finds links to this URL, which a browser has copied resolved and escaped."""
    if "://" not in url:
        return
    url = unquote(url)
    for node in nodes:
        for name in ("href", "src"):
            text = attribute(markup.tags[node], name)
            tail = unquote(text).lstrip("./")
            if len(tail) > 2 and (url == tail or url.endswith(tail if tail[0] == "?" else f"/{tail}")):
                yield Sighting(Pick(markup.names[node], "attribute", name), node, text, (0, len(text)))


def _same_meaning(source: Source, wanted: str) -> Iterator[Sighting]:
    """Finds another spelling of the value: `49,90 €` for `49.90`, or `1 March 2024` for `2024-03-01`."""
    kind, markup = looks_like(wanted, source.locale), source.markup
    if kind in ("text", "url"):
        return
    for index, raw in enumerate(markup.texts):
        if len(raw) < 2000 and any(map(str.isdigit, raw)):
            for spelling in _spellings(markup.shown(index), wanted, kind, source.locale):
                for found in _in_text(markup, spelling, index, index):
                    is_all = looks_like(found.text, source.locale) not in ("text", "url")
                    yield found._replace(span=(0, len(found.text))) if is_all else found


def _spellings(text: str, wanted: str, kind: str, locale: str | None) -> list[str]:
    if kind == "date":
        days = set(date_readings(wanted, locale).values())
        if read_date(text, locale) not in days and days.isdisjoint(date_readings(text, locale).values()):
            return []
        tokens = [token.span() for token in TOKEN.finditer(text)][:60]
        runs = (text[start:end] for at, (start, _) in enumerate(tokens) for _, end in tokens[at + 2 : at + 7])
        return sorted((run for run in runs if days & set(date_readings(run, locale).values())), key=len)[:1]
    numbers = set(number_readings(NUMBER.findall(wanted)[0]))
    return [written for written in NUMBER.findall(text) if numbers & set(number_readings(written))]

"""Finds the currency that a page gives beside a bare amount."""

import re
from collections.abc import Mapping
from typing import Any

from gleanery.page.json_ld import Leaf
from gleanery.page.markup import SILENT, attribute
from gleanery.page.tags import clean_markup
from gleanery.pds.picks import Pick
from gleanery.pds.source import Source
from gleanery.pds.text import Value
from gleanery.values.currencies import currency_sign
from gleanery.values.numbers import NUMBER, number_readings
from gleanery_schemas.wrapper import Extractor

_KEY = re.compile(r"(?:price_?|.*:)?currency(?:_?(?:code|iso))?", re.I)
_REACH = 300
_TAGS_AROUND = 6
_OTHER_BLOCK = re.compile(r"</?(?:div|p|t[dhr]|li|d[dt]|h\d|br)\b[^<>]*>|\n", re.I)


def currency_beside(source: Source, value: Value, extractor: Extractor) -> str | None:
    """Gives a sign or code: from the value's JSON object, from a tag near it, or from its line of text."""
    if extractor.kind == "json":
        holders = (tree.holder(value.start) for tree in source.json_trees(extractor.script))
        return next(filter(None, map(_in_object, holders)), None)
    if extractor.kind == "json-ld":
        return _in_object(source.linked.holder(value))
    if source.is_html and value.node >= 0 and value.start < _end_of_tag(source, value.node):
        shown = Pick("").texts(source.markup, [value.node])[0]
        return _in_tags(source, value.node) or _in_own_text(shown, value)
    return _in_line(source, value)


def _in_object(holder: Mapping[str, Any]) -> str | None:
    said = (own.string if type(own) is Leaf else own for key, own in holder.items() if _KEY.fullmatch(key))
    return next((_as_sign(text) for text in said if isinstance(text, str)), None)


def _end_of_tag(source: Source, node: int) -> int:
    return source.markup.start(node) + len(source.markup.tags[node])


def _in_tags(source: Source, node: int) -> str | None:
    """Reads microdata and Open Graph, where the tags near the amount agree on one currency."""
    markup = source.markup
    near = range(max(node - _TAGS_AROUND, 1), min(node + _TAGS_AROUND + 1, len(markup.tags)))
    tags = [markup.tags[n] for n in near if markup.names[n] != SILENT and "urrency" in markup.tags[n]]
    named = (tag for tag in tags if _KEY.fullmatch(attribute(tag, "itemprop") or attribute(tag, "property")))
    signs = {_as_sign(attribute(tag, "content")) for tag in named}
    return signs.pop() if len(signs) == 1 else None


def _in_own_text(shown: str, value: Value) -> str | None:
    """Reads `<b content="5.5">5,50 €</b>`. An element that shows another amount may show another currency."""
    numbers = NUMBER.findall(shown)
    is_same = len(numbers) == 1 and not set(number_readings(numbers[0])).isdisjoint(
        number_readings(value.text)
    )
    return _as_sign(shown.replace(numbers[0], "")) if is_same else None


def _in_line(source: Source, value: Value) -> str | None:
    """A sign that has another number on its far side may be that one's, and does not count."""
    before = source.text[max(value.start - _REACH, 0) : value.start]
    after = source.text[value.end : value.end + _REACH]
    if source.is_html:
        before, after = (" ".join(side.split()) for side in (before, after))
    before, after = _OTHER_BLOCK.split(before)[-1], _OTHER_BLOCK.split(after)[0]
    if source.is_html:
        before, after = clean_markup(before), clean_markup(after)
    signs = {
        _as_sign(words[0].strip("().,;:"))
        for words in (before.split()[::-1], after.split())
        if words and not any(map(str.isdigit, "".join(words[:2])))
    } - {None}
    return signs.pop() if len(signs) == 1 else None


def _as_sign(word: str) -> str | None:
    sign = currency_sign(word := word.strip())
    return word if sign and len(word) <= len(sign) + 2 else None

"""Sum up what a wrapper finds on a night's pages."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import log
from statistics import fmean, median
from typing import NamedTuple

from gleanery.gate.summary import LAYOUT_MARKS, Summary
from gleanery.page import Page
from gleanery.page.markup import attribute
from gleanery.pds.profile import looks_like
from gleanery.pds.shapes import shape
from gleanery.pds.source import Source
from gleanery.pds.struck import is_struck, names_struck
from gleanery.pds.text import fold
from gleanery.pds.wrapper import Extraction, Wrapper
from gleanery.values.money import currency_sign
from gleanery.values.numbers import NUMBER, number_readings
from gleanery_schemas.wrapper import WrapperField

Known = Mapping[str, Sequence[str]]
"""For each field, the first values that a URL had when it was last published."""

VALUES = 30
"""How many of a page's values of one field are looked at."""
_SHAPES = 16
SCALE = 20
_NO_WORDS = re.compile(r"[\W\d]+")


class Look(NamedTuple):
    """What one page adds to a night."""

    summaries: dict[str, Summary]
    values: dict[str, int]
    """For each field with values, a hash of them."""
    layout: set[int]


def look_at(wrapper: Wrapper, page: Page, known: Known) -> Look:
    source = Source(page)
    look = Look({}, {}, _layout(source) if source.is_html else set())
    for name, values in Extraction(wrapper, source).matches.items():
        summary = look.summaries[name] = Summary(Counter(pages=1))
        if texts := [value.text for value in values]:
            _add_values(summary, texts)
            look.values[name] = _hash("\n".join(texts))
            if source.is_html and fmean(is_struck(source.markup, v) for v in values[:VALUES]) >= 0.5:
                _note(summary, "struck", quoted(texts[0]))
            if earlier := known.get(name):
                _add_changes(summary, wrapper.fields[name], earlier, texts, source)
    return look


def sum_up(wrapper: Wrapper, looks: Iterable[Look]) -> dict[str, Summary]:
    summaries = {name: Summary(rule=_rule(field)) for name, field in wrapper.fields.items()}
    seen, marks, pages = {name: Counter[int]() for name in summaries}, Counter[int](), 0
    for look in looks:
        pages += 1
        marks.update(look.layout)
        for name, own in look.summaries.items():
            summaries[name].counts.update(own.counts)
            summaries[name].examples = own.examples | summaries[name].examples
        for name, values in look.values.items():
            seen[name][values] += 1
    layout = sorted(mark for mark, count in marks.items() if 2 * count > pages)[:LAYOUT_MARKS]
    for name, summary in summaries.items():
        summary.counts["alike"] = max(seen[name].values(), default=0)
        summary.layout = layout
        shapes = [kind for kind, _ in summary.counts.most_common() if kind.startswith("shape:")]
        for rare in shapes[_SHAPES:]:
            del summary.counts[rare]
    return summaries


def meaning(text: str, field: WrapperField) -> object:
    """Equal for two spellings of one value, such as `€49.90` and `49,90 €`."""
    if field.type in ("money", "decimal", "integer") and len(numbers := NUMBER.findall(text[:200])) == 1:
        return next(iter(number_readings(numbers[0])), text)
    return fold(text)


def quoted(text: str) -> str:
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def as_taught(field: WrapperField) -> Summary:
    """From what the wrapper's file remembers of the pages that taught it."""
    profile, summary = field.profile, Summary()
    counts = summary.counts
    counts["pages"] = profile.pages
    if filled := round(profile.pages * profile.fill_rate):
        distinct = len(profile.values) / max(profile.values_per_page, 1)
        shares = {
            "filled": 1,
            "several": min(profile.values_per_page - 1, 1),
            "struck": any(names_struck(mark) for mark in profile.marks),
            "alike": 1 / filled if distinct >= min(filled, 20) else 1,
            **_logarithms(profile.values_per_page, profile.length),
        }
        counts.update({name: share * filled for name, share in shares.items()})
        for kind, share in profile.types.items():
            counts.update({_type(kind): share * filled})
        counts.update({f"shape:{form}": share * filled for form, share in profile.shapes.items()})
    return summary


def _add_values(summary: Summary, texts: list[str]) -> None:
    sample = texts[:: len(texts) // VALUES + 1]
    summary.counts.update({"filled": 1, "several": len(texts) > 1})
    summary.counts.update(_logarithms(len(texts), median(map(len, texts))))
    summary.examples.setdefault("filled", quoted(texts[0]))
    for text in sample:
        for kind in (_type(looks_like(text)), f"shape:{shape(text)}"):
            _note(summary, kind, quoted(text), 1 / len(sample))


def _add_changes(
    summary: Summary, field: WrapperField, earlier: Sequence[str], texts: list[str], source: Source
) -> None:
    summary.counts["compared"] += 1
    before, now = ({meaning(text, field) for text in side} for side in (earlier, texts))
    gone = [text for text in earlier if meaning(text, field) not in now]
    come = [text for text in texts[:VALUES] if meaning(text, field) not in before] or texts
    if 2 * len(gone) < len(earlier):
        return
    case = f"{quoted(gone[0])} became {quoted(come[0])}"
    _note(summary, "changed", case)
    old, new = _amount(gone, field), _amount(come, field)
    if old and new:
        if not 1 / SCALE < new / old < SCALE:
            _note(summary, "scaled", case)
        # A sale shows the earlier price too, but beside a lower one.
        if new > old and 2 * _still_shown(gone, source) >= len(gone):
            _note(summary, "displaced", case)
    elif field.type == "text" and len(earlier) == len(texts) == 1 and _words(gone[0]) not in _words(come[0]):
        _note(summary, "reworded", case)


def _words(text: str) -> str:
    return _NO_WORDS.sub("", text).casefold()


def _amount(texts: Sequence[str], field: WrapperField) -> float | None:
    """The median, where the texts are prices or measures. Counts swing too much to tell anything."""
    amounts = []
    for text in texts:
        numbers = NUMBER.findall(text) if len(text) <= 48 else []
        if len(numbers) == 1 and (
            field.type in ("money", "decimal") or currency_sign(text.replace(numbers[0], " "))
        ):
            amounts += number_readings(numbers[0])[:1]
    return float(median(amounts)) if 2 * len(amounts) > len(texts) else None


def _still_shown(texts: Sequence[str], source: Source) -> int:
    shown = " ".join(source.markup.texts) if source.is_html else source.text
    numbers = set(NUMBER.findall(shown))
    return sum(any(len(n) > 1 and n in numbers for n in NUMBER.findall(text)) for text in texts)


def _layout(source: Source) -> set[int]:
    markup = source.markup
    tags = {tag: name for tag, name in zip(markup.tags, markup.names, strict=True) if name[:1].isalpha()}
    marks = {
        f"{name}.{word}" for tag, name in tags.items() for word in attribute(tag, "class").split() or [""]
    }
    return {_hash(mark) for mark in marks}


def _logarithms(values: float, length: float) -> dict[str, float]:
    values, length = log(max(values, 1)), log(length + 2)
    return {"values": values, "values2": values**2, "length": length, "length2": length**2}


def _type(kind: str) -> str:
    return "type:number" if kind in ("integer", "decimal") else f"type:{kind}"


def _note(summary: Summary, name: str, case: str, weight: float = 1) -> None:
    summary.counts.update({name: weight})
    summary.examples.setdefault(name, case)


def _rule(field: WrapperField) -> str:
    return f"{_hash(field.model_dump_json(include={'extractors'}, exclude_defaults=True)):08x}"


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))

"""What a field's values look like over some pages. The wrapper keeps this of the pages that taught it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import TypeVar

from gleanery.pds.shapes import shape
from gleanery.values.dates import date_readings
from gleanery.values.money import currency_sign
from gleanery.values.numbers import NUMBER, number_readings
from gleanery_schemas.wrapper import Profile, ValueType

_SHAPES = 12
_KEPT_VALUES = 20
_SAMPLE = 400

Name = TypeVar("Name")


def looks_like(text: str, locale: str | None = None) -> ValueType:
    """Gives the narrowest type that the whole text is a value of."""
    if shape(text) == "url":
        return "url"
    if len(text) > 48 or not (numbers := NUMBER.findall(text)):
        return "text"
    if len(text.split()) <= 7 and date_readings(text, locale):
        return "date"
    if len(numbers) > 1 or not (readings := number_readings(numbers[0])):
        return "text"
    rest = text.replace(numbers[0], " ")
    if currency_sign(rest) and len(rest) <= 14:
        return "money"
    is_code = re.fullmatch(r"0\d+|\d{10,}", numbers[0])
    if is_code or rest.strip() not in ("", "-", "−", "+") or text[-1] in "-+":
        return "text"
    is_whole = numbers[0].isdigit() or (len(readings) == 1 and readings[0].as_tuple().exponent == 0)
    return "integer" if is_whole else "decimal"


def profile_of(pages: Sequence[Sequence[str]], locale: str | None = None) -> Profile:
    """Builds the profile of a field from its values on each page."""
    filled = [len(values) for values in pages if values]
    texts = [text for values in pages for text in values]
    sample = texts[:: len(texts) // _SAMPLE + 1]
    if not texts:
        return Profile(pages=len(pages))
    return Profile(
        pages=len(pages),
        fill_rate=round(len(filled) / len(pages), 3),
        values_per_page=round(fmean(filled), 3),
        length=median(map(len, texts)),
        types=_shares(looks_like(text, locale) for text in sample),
        shapes=_shares(map(shape, sample)),
        values=[text[:200] for text in list(dict.fromkeys(texts))[:_KEPT_VALUES]],
    )


def _shares(names: Iterable[Name]) -> dict[Name, float]:
    counts = Counter(names)
    return {name: round(count / counts.total(), 3) for name, count in counts.most_common(_SHAPES)}

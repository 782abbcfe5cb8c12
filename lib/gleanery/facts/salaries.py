"""The salary that a job posting declares."""

import re

from gleanery.facts.products.amounts import WIDEST_RANGE
from gleanery.facts.products.declared import offer_at
from gleanery.facts.products.offer import Offer, iso_code
from gleanery.facts.source import FactSource
from gleanery.facts.things import Thing, text_of

_RANGE = re.compile(r" ?[-–—] ?| (?:to|bis|à) ", re.I)
_AT_MOST = re.compile(r"(?:up to|bis(?: zu)?|jusqu['’]à|hasta) ", re.I)
_AT_LEAST = re.compile(r"(?:from|starting at|ab|à partir de|desde) ", re.I)
_OTHER_WORD = re.compile(r"(?![A-Z]{2,3}\b)[^\W\d]{2,}[^:]*$")


def salary_of(posting: Thing, source: FactSource) -> dict[str, object]:
    """An estimated salary is not the employer's word, and is left out."""
    outer = posting.things("basesalary")[:1]
    holders = [*(outer[0].things("value")[:1] if outer else ()), *outer]
    currency = next(
        filter(None, (iso_code(one.text("currency", "salarycurrency")) for one in [*holders, posting])), None
    )

    def stated(name: str) -> object:
        values = (value for one in holders or [posting] for value in one.values(name))
        return next((value for value in values if not isinstance(value, Thing)), None)

    ends = _ends(stated("value" if holders else "basesalary"))
    low, high = (
        offer_at(stated(name) or end, currency, source)
        for name, end in zip(("minvalue", "maxvalue"), ends, strict=True)
    )
    if not _is_plausible(low, high, is_split=None not in ends and ends[0] is not ends[1]):
        return {}
    unit = next(filter(None, (one.text("unittext") for one in holders)), None)
    return {
        "salary_min": low.price,
        "salary_max": high.price,
        "salary_currency": (low.price and low.currency) or high.currency,
        "salary_period": unit and unit.upper(),
    }


def _ends(value: object) -> tuple[object, object]:
    """Gives the least and the most that one value promises. An unknown first word may mean either."""
    text = text_of(value)[:200]
    if len(parts := _RANGE.split(text)) == 2 and all(re.search(r"\d", part) for part in parts):
        return parts[0], parts[1]
    if found := _AT_MOST.match(text):
        return None, text[found.end() :]
    if found := _AT_LEAST.match(text):
        return text[found.end() :], None
    if text.endswith("+"):
        return text[:-1], None
    return (None, None) if _OTHER_WORD.match(text) else (value, value)


def _is_plausible(low: Offer, high: Offer, is_split: bool) -> bool:
    if low.price and high.price:
        return low.price <= high.price and not (is_split and high.price > WIDEST_RANGE * low.price)
    return bool(low.price or high.price) and not is_split

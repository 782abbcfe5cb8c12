"""What one source says that a product, or one of its variants, is sold for."""

import re
from decimal import Decimal
from typing import NamedTuple

from gleanery.facts.cues import IN_STOCK_WORDS, SOLD_OUT
from gleanery.facts.syntaxes.item import short_name
from gleanery.values.currencies import codes_of, iso_codes

IN_STOCK, OUT_OF_STOCK = "InStock", "OutOfStock"

_CAN_BE_ORDERED = """instock limitedavailability onlineonly instoreonly preorder presale backorder madetoorder
    available availablefororder lowstock"""
_AVAILABILITIES = dict.fromkeys(_CAN_BE_ORDERED.split(), IN_STOCK)
_AVAILABILITIES |= dict.fromkeys(("outofstock", "soldout", "discontinued", "oos", "reserved"), OUT_OF_STOCK)


class Offer(NamedTuple):
    name: str | None = None
    sku: str | None = None
    gtin: str | None = None
    price: Decimal | None = None
    regular_price: Decimal | None = None
    currency: str | None = None
    availability: str | None = None
    link: str | None = None
    """Its address or its id, by which a page's URL may select it."""
    doubtful: tuple[Decimal, ...] = ()
    """What its price may be, where that is written ambiguously."""


def availability_of(said: str | None) -> str | None:
    """Reads one of schema.org's terms, or a shop's own words."""
    text = (said or "")[:200].lower()
    if known := _AVAILABILITIES.get(re.sub("[ _-]", "", short_name(text))):
        return known
    return OUT_OF_STOCK if SOLD_OUT.search(text) else IN_STOCK if IN_STOCK_WORDS.match(text) else None


def iso_code(said: str | None) -> str | None:
    if not said or said.upper() in iso_codes():
        return said.upper() if said else None
    codes = codes_of(said[:20], None) or ()
    return min(codes) if len(codes) == 1 else None


def code_of(said: str | None) -> str | None:
    """Gives a SKU without the label that a shop may have put before it."""
    code = re.sub(r"(?i)^(?:sku|mpn|isbn|id)\s*[:#]\s*", "", said or "")
    return code if 0 < len(code) <= 64 and code != "0" and "{{" not in code else None


def gtin_of(said: str | None) -> str | None:
    """Gives the digits of a GTIN, EAN, UPC or ISBN-13, if its check digit is right."""
    digits = re.sub("[ -]", "", said or "")
    if not re.fullmatch(r"[0-9]{8}|[0-9]{12,14}", digits) or not int(digits):
        return None
    total = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(reversed(digits)))
    return None if total % 10 else digits

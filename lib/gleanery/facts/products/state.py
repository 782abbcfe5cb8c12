"""Finds what the JSON in a page's scripts says of the product that has the page's name."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from gleanery.facts.products.offer import (
    IN_STOCK,
    OUT_OF_STOCK,
    Offer,
    availability_of,
    code_of,
    gtin_of,
    iso_code,
)
from gleanery.facts.source import FactSource, likeness, words_of
from gleanery.facts.things import text_of
from gleanery.page.embedded_json import script_states
from gleanery.values.locales import FOR_MACHINES
from gleanery.values.money import read_money

Object = dict[str, Any]

_NAMES = ("name", "title", "productName", "product_name", "displayName", "productTitle", "item_name")
_PRICES = "saleprice finalprice currentprice specialprice sellingprice price prices pricing productprice"
_INNER_PRICES = "sale final current amount value"
_REGULAR = "compareatprice regularprice originalprice listprice oldprice wasprice"
_ASIDE = re.compile("related|recommend|similar|upsell|crosssell|recent|impression", re.I)
_PLAIN_WORD = re.compile(r"[A-Za-z0-9]{3,}")
_ALIKE = 0.75


class ProductState:
    """A whole number in a state may be cents, so `offer` gives one only where another source agrees."""

    def __init__(self, source: FactSource, names: list[str]) -> None:
        found = (_folded(one) for one in _objects_named(source, names))
        self._product = max(found, key=_richness, default={})
        self._variants = [_folded(one) for one in _listed(self._product.get("variants")) if type(one) is dict]
        self.brand = _text(self._product, "brand vendor brandname")

    @property
    def is_for_sale(self) -> bool:
        offer = self.offer(None)
        return bool(self.amounts and (offer.sku or offer.availability or self._variants))

    @property
    def amounts(self) -> set[Decimal]:
        """What the prices of the product and of its variants may mean."""
        read = filter(None, map(_price, (self._product, *self._variants)))
        return {amount.scaleb(-power) for amount, is_plain in read for power in (0, 2)[: 2 - is_plain]}

    def offer(self, known: Decimal | None) -> Offer:
        return self._offer(self._product, self._power(known))

    def variants(self, known: Decimal | None) -> list[Offer]:
        power = self._power(known)
        return [self._offer(variant, power) for variant in self._variants]

    def _power(self, known: Decimal | None) -> int | None:
        """Tells by a known price whether whole numbers are units or cents."""
        read = [found[0] for found in map(_price, (self._product, *self._variants)) if found]
        return next((power for power in (0, 2) if known and known.scaleb(power) in read), None)

    def _offer(self, said: Object, power: int | None) -> Offer:
        def amount(read: tuple[Decimal, bool] | None) -> Decimal | None:
            if not read or read[1]:
                return read[0] if read else None
            return None if power is None else read[0].scaleb(-power)

        inner = _folded(said["price"]) if type(said.get("price")) is dict else {}
        return Offer(
            name=_text(said, "publictitle title name"),
            sku=code_of(_text(said, "sku")),
            gtin=gtin_of(_text(said, "gtin gtin13 ean upc barcode")),
            price=amount(_price(said)),
            regular_price=amount(_price(said, _REGULAR)),
            currency=iso_code(_text(said | inner, "currency currencycode pricecurrency")),
            availability=_availability(said),
            link=_text(said, "id"),
        )


def _objects_named(source: FactSource, names: list[str]) -> Iterator[Object]:
    wanted = [words_of(name) for name in names]
    word = max(_PLAIN_WORD.findall(names[0]) if names else (), key=len, default="")
    for node in source.tree.tags("script") if names else ():
        script = node.text()
        if "rice" in script and word in script:
            for state in script_states(script, node.attrs.get("type") or "", node.id or ""):
                if not _ASIDE.search(state.name) and word in state.json.text:
                    yield from _named(state.value, wanted)


def _named(value: Any, wanted: list[frozenset[str]]) -> Iterator[Object]:
    waiting = [value]
    for one in waiting:
        if type(one) is list:
            waiting += [inner for inner in one if type(inner) in (dict, list)]
        elif type(one) is dict:
            name = next((one[key] for key in _NAMES if key in one), None)
            if type(name) is str and any(likeness(words_of(name), own) >= _ALIKE for own in wanted):
                yield one
            waiting += [v for key, v in one.items() if type(v) in (dict, list) and not _ASIDE.search(key)]


def _folded(said: Object) -> Object:
    return {key.lower().replace("_", ""): value for key, value in said.items()}


def _richness(said: Object) -> tuple[bool, bool, bool]:
    return bool(_listed(said.get("variants"))), bool(_price(said)), "sku" in said


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(said: Object, keys: str) -> str | None:
    values = (said.get(key) for key in keys.split())
    return next(
        filter(None, (text_of(one.get("name") if type(one) is dict else one) for one in values)), None
    )


def _price(said: Object, keys: str = _PRICES) -> tuple[Decimal, bool] | None:
    """Gives an amount, and whether it cannot be in cents."""
    for value in (said[key] for key in keys.split() if key in said):
        if type(value) is dict:
            found = _price(_folded(value), f"{_PRICES} {_INNER_PRICES}")
        else:
            text = text_of(value)[:40]
            money = read_money(text, FOR_MACHINES if text.replace(".", "", 1).isdigit() else None)
            found = (money.amount, not text.isdigit()) if money and money.amount > 0 else None
        if found:
            return found
    return None


def _availability(said: Object) -> str | None:
    for key in (
        "available",
        "instock",
        "isinstock",
        "isavailable",
        "availableforsale",
        "soldout",
        "outofstock",
    ):
        if type(said.get(key)) is bool:
            return IN_STOCK if said[key] != ("out" in key) else OUT_OF_STOCK
    return availability_of(_text(said, "availability stockstatus"))

"""What a page's markup says of its products."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from gleanery.facts.products.offer import Offer, availability_of, code_of, gtin_of, iso_code
from gleanery.facts.source import FactSource
from gleanery.facts.syntaxes import OPEN_GRAPH
from gleanery.facts.syntaxes.attributes import ElementText
from gleanery.facts.things import Thing, text_of
from gleanery.page.written import as_written
from gleanery.values.locales import FOR_MACHINES
from gleanery.values.money import Money, read_money
from gleanery.values.numbers import number_readings

_TYPES = ("product", "productgroup", "individualproduct", "productmodel", "someproducts", "vehicle", "car")
_TYPES_IF_OFFERED = ("book", "softwareapplication", "videogame", "musicalbum", "movie")
_PARTS = frozenset(("hasvariant", "isvariantof", "model"))
_ASIDE = frozenset(
    ("isrelatedto", "issimilarto", "itemlistelement", "isaccessoryorsparepartfor", "isconsumablefor")
)
_FORMER_PRICES = ("ListPrice", "StrikethroughPrice", "MSRP", "SRP", "RegularPrice")
_NOT_FOR_ALL = ("validformembertier", "billingduration", "pricecomponenttype")
_GTINS = ("gtin", "gtin13", "gtin12", "gtin14", "gtin8", "ean", "isbn")
_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_LONGEST_PRICE = 200


@dataclass
class Declared:
    source: str
    name: str | None = None
    sku: str | None = None
    other_id: str | None = None
    """An identifier that is not called a SKU, and may be the maker's."""
    gtin: str | None = None
    brand: str | None = None
    image: str | None = None
    link: str | None = None
    offers: list[Offer] = field(default_factory=list)
    is_aside: bool = False
    """Whether the markup makes it one of a list, or another product's relative."""


def declared_products(source: FactSource) -> list[Declared]:
    things = [
        thing
        for thing in source.typed(*_TYPES, *_TYPES_IF_OFFERED)
        if _PARTS.isdisjoint(thing.path) and (not thing.types.isdisjoint(_TYPES) or thing.values("offers"))
    ]
    products = [_product(thing, source) for thing in things]
    for offer in source.typed("offer", "aggregateoffer"):
        # Markup may also be turned inside out, with the product in its offer.
        for offered in offer.things("itemoffered") if "offers" not in offer.path else ():
            if not offered.types.isdisjoint(_TYPES) and not offered.values("offers"):
                products.append(_product(offered, source))
                products[-1].offers = offers_of(offer, source)
    return [product for product in products if product.name or product.offers]


def loosely_declared(source: FactSource) -> list[Declared]:
    """Gives what is said of the page as a whole: offers and properties outside all items, and Open Graph."""
    loose = [thing for thing in source.things if not thing.path and thing.source != OPEN_GRAPH]
    offers = [thing for thing in loose if not thing.types.isdisjoint(("offer", "aggregateoffer"))]
    found = [
        Declared(thing.source, sku=code_of(thing.text("sku")), offers=offers_of(thing, source))
        for thing in (*offers[: len(offers) == 1], *(one for one in loose if not one.types))
        if len(thing.values("price")) <= 1
    ]
    meta = source.metadata.meta

    def said(*names: str) -> str | None:
        keys = (f"{prefix}:{name}" for name in names for prefix in ("product", "og", "og:product"))
        return next((text_of(meta[key]) for key in keys if key in meta), None)

    offer = offer_at(said("sale_price:amount", "price:amount"), iso_code(said("price:currency")), source)
    graph = Declared(OPEN_GRAPH, said("title"), brand=said("brand"), image=source.link(said("image")))
    graph.other_id, graph.gtin = code_of(said("retailer_item_id")), gtin_of(said("ean", "upc", "gtin"))
    graph.offers = [offer._replace(availability=availability_of(said("availability")))]
    return [*found, graph]


def _money_in(value: object, currency: str | None, locale: str | None) -> Money | None:
    """Reads an amount as markup has it: for machines in an attribute or JSON, else as the page writes it."""
    if isinstance(value, ElementText):
        text = as_written(value.markup)
    else:
        text = text_of(value)
        locale = FOR_MACHINES if text.replace(".", "", 1).isdigit() else locale
    return read_money(text, locale, currency) if len(text) <= _LONGEST_PRICE else None


def _product(thing: Thing, source: FactSource) -> Declared:
    stated = _plain_sales(thing.things("offers", "offer"))
    offers = [one for offer in stated for one in offers_of(offer, source)]
    if variants := thing.things("hasvariant", "model"):
        offers = [_variant(variant, source) for variant in variants if variant.values("offers")] or offers
    return Declared(
        thing.source,
        thing.text("name"),
        code_of(thing.text("sku")),
        code_of(thing.text("productid", "productgroupid")),
        _gtin(thing),
        thing.text("brand", "manufacturer"),
        source.link(thing.link("image")),
        source.link(thing.link("url")),
        offers or (offers_of(thing, source) if thing.values("price") else []),
        not _ASIDE.isdisjoint(thing.path),
    )


def _variant(thing: Thing, source: FactSource) -> Offer:
    offer = next((one for said in thing.things("offers") for one in offers_of(said, source)), Offer())
    traits = " / ".join(filter(None, (thing.text("color"), thing.text("size"))))
    return offer._replace(
        name=thing.text("name") or traits or None,
        sku=code_of(thing.text("sku")) or offer.sku,
        gtin=_gtin(thing) or offer.gtin,
        link=offer.link or thing.link("url"),
    )


def offers_of(thing: Thing, source: FactSource) -> list[Offer]:
    """Gives an offer, or those that an aggregate holds."""
    currency = iso_code(thing.text("pricecurrency"))
    inner = [_offer(one, currency, source) for one in _plain_sales(thing.things("offers"))]
    return inner if any(one.price for one in inner) else [_offer(thing, currency, source)]


def _plain_sales(offers: list[Thing]) -> list[Thing]:
    """Leaves out the offers to rent or to buy in bulk, unless there are no others."""

    def is_plain(offer: Thing) -> bool:
        least = (text for quantity in offer.things("eligiblequantity") for text in quantity.texts("minvalue"))
        is_bulk = any(text.isdecimal() and text not in ("0", "1") for text in least)
        return not is_bulk and "LeaseOut" not in (offer.term("businessfunction") or "")

    return list(filter(is_plain, offers)) or offers


def _offer(thing: Thing, currency: str | None, source: FactSource) -> Offer:
    specified = [one for one in thing.things("pricespecification") if not one.values(*_NOT_FOR_ALL)]
    former = [one for one in specified if one.term("pricetype") in _FORMER_PRICES]
    current = [
        thing,
        *(one for one in specified if one not in former and not one.values("referencequantity")),
    ]
    currency = next(filter(None, (iso_code(one.text("pricecurrency")) for one in current)), currency)

    def priced(things: list[Thing]) -> Offer:
        values = (value for one in things for value in one.values("price", "lowprice", "minprice"))
        offers = (offer_at(value, currency, source) for value in values)
        return next((one for one in offers if one.price or one.doubtful), Offer(currency=currency))

    offered = next(iter(thing.things("itemoffered")), thing)
    return priced(current)._replace(
        name=thing.text("name") or offered.text("name"),
        sku=code_of(thing.text("sku") or offered.text("sku")),
        gtin=_gtin(thing) or _gtin(offered),
        regular_price=priced(former).price,
        availability=availability_of(thing.term("availability")),
        link=thing.link("url"),
    )


def offer_at(value: object, currency: str | None, source: FactSource) -> Offer:
    """Gives an offer with this price. It has none if the value may mean two things, as `45.000` does."""
    money = _money_in(value, currency, source.locale)
    # A price of nothing is a placeholder, which scripts fill in.
    if not money or money.amount <= 0:
        return Offer(currency=currency)
    is_text = isinstance(value, str) and not isinstance(value, ElementText)
    if is_text and _THREE_DECIMALS.fullmatch(written := text_of(value)):
        for_people = read_money(written, source.locale, currency)
        if not for_people or for_people.amount != Decimal(written):
            return Offer(currency=currency, doubtful=tuple(number_readings(written)))
    return Offer(price=money.amount, currency=money.currency or currency)


def _gtin(thing: Thing) -> str | None:
    return next(filter(None, (gtin_of(thing.text(name)) for name in _GTINS)), None)

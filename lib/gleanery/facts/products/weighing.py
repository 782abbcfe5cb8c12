"""Weighs markup, embedded state and the visible page against one another, for the page's own product."""

from decimal import Decimal
from urllib.parse import parse_qsl, urlsplit

from gleanery.facts.entity import PAGE, STATE, Entity
from gleanery.facts.products.model import Candidate, Choice
from gleanery.facts.products.offer import IN_STOCK, OUT_OF_STOCK, Offer
from gleanery.facts.products.visible import ProductPage
from gleanery.page.urls import resolve

LIKELY = 0.5
"""The chance from which the model's value is given, where nothing else speaks."""
SURE = 0.8
"""The chance from which it overrules markup."""

_MOST_TAX = Decimal("1.3")
_BESIDE = 8
_VARIANT_FIELDS = ("name", "sku", "gtin", "price", "currency", "availability")

Said = list[tuple[str, Offer]]
"""Offers, each with its source."""


def main_product(page: ProductPage) -> Entity:
    product = Entity("Product", is_main=True)
    for one in page.own:
        product.fill(one.source, name=one.name)
    if page.name and page.name.chance >= LIKELY:
        product.fill(PAGE, name=page.name.value)
    for one in page.markup:
        product.fill(one.source, name=one.name, gtin=one.gtin, brand=one.brand, image=one.image)
    said = [(one.source, offer) for one in page.markup for offer in one.offers]
    _fill_price(product, page, _selected(said, page) or said)
    price = product.values.get("price")
    state, variants = page.state.offer(price), [(STATE, one) for one in page.state.variants(price)]
    own = [
        (one.source, offer) for one in page.own for offer in one.offers if one.source == page.own[0].source
    ]
    chosen = _selected([*said, *variants], page)
    _fill_availability(product, page, [*chosen[:1]] if chosen and chosen[0][1].availability else said, state)
    _fill_sku(
        product, page, [*chosen, *own[: len(own) == 1], (STATE, state), *variants[: len(variants) == 1]]
    )
    product.fill(STATE, name=state.name, brand=page.state.brand)
    for offers in (own, variants):
        if len({(offer.name, offer.sku, offer.gtin) for _, offer in offers}) > 1:
            product.fill(offers[0][0], variants=variants_of([offer for _, offer in offers], product))
    return product


def variants_of(offers: list[Offer], product: Entity) -> list[dict[str, object]]:
    priced = (one._replace(currency=one.currency or product.values.get("currency")) for one in offers)
    return [{name: getattr(offer, name) for name in _VARIANT_FIELDS} for offer in dict.fromkeys(priced)]


def cheapest(said: Said) -> tuple[str, Offer] | None:
    """Gives the cheapest of the first source's offers in one currency. Those in stock come first."""
    priced = [(source, offer) for source, offer in said if offer.price]
    alike = [(s, one) for s, one in priced if (s, one.currency) == (priced[0][0], priced[0][1].currency)]
    return min(alike, key=lambda pair: (pair[1].availability == OUT_OF_STOCK, pair[1].price), default=None)


def availability_in(said: Said) -> tuple[str, str | None]:
    """A product is in stock if any of the first source's offers is."""
    known = [(source, offer.availability) for source, offer in said if offer.availability]
    source = known[0][0] if known else ""
    return source, IN_STOCK if (source, IN_STOCK) in known else OUT_OF_STOCK if known else None


def _selected(said: Said, page: ProductPage) -> Said:
    """Gives the offers of the variant that the page's URL names, as `?variant=17` does."""

    def values(url: str | None) -> set[str]:
        return {value for _, value in parse_qsl(urlsplit(resolve(url or "") or "").query) if len(value) > 1}

    if not (asked := values(page.source.page.url)):
        return []
    named = [(values(page.source.link(one.link)) | {one.sku, one.link}) & asked for _, one in said]
    most = max(map(len, named), default=0)
    return [pair for pair, own in zip(said, named, strict=True) if most and len(own) == most]


def _fill_price(product: Entity, page: ProductPage, said: Said) -> None:
    choices, in_state = page.choices("price"), page.state.amounts
    best = choices[0] if choices else None
    shown = [
        (one, *pair) for one in choices for pair in said if one.value in (pair[1].price, *pair[1].doubtful)
    ]
    agreed = next((found for found in shown if not _is_former(found[0].best, best)), None)
    declared = (agreed[1], agreed[2]._replace(price=agreed[0].value)) if agreed else cheapest(said)
    if best and _page_wins(best, declared, agreed[0] if agreed else None, bool(shown), in_state):
        money = next(
            one.money for one in page.amounts if (one.at, one.money.amount) == (best.best.at, best.value)
        )
        product.fill(PAGE, price=money.amount, currency=money.currency)
    elif declared:
        source, offer = declared
        product.fill(source, price=offer.price, currency=offer.currency)
        if offer.price and offer.regular_price and offer.regular_price > offer.price:
            product.fill(source, regular_price=offer.regular_price)
        if agreed:
            product.confirm("price", PAGE)
    elif stated := cheapest([(STATE, one) for one in (page.state.offer(None), *page.state.variants(None))]):
        product.fill(STATE, price=stated[1].price)
    if price := product.values.get("price"):
        if price in in_state:
            product.confirm("price", STATE)
        _fill_beside_price(product, page, price, said)


def _page_wins(
    best: Choice,
    declared: tuple[str, Offer] | None,
    agreed: Choice | None,
    is_shown: bool,
    in_state: set[Decimal],
) -> bool:
    if best.best.features["extra_label"]:
        return False
    if not declared:
        return best.chance >= LIKELY / (2 if best.value in in_state else 1)
    if best.best.features["extra_words"] and not best.best.features["price_class"]:
        return False
    if agreed:
        return agreed.chance < 0.01 and best.chance >= SURE and best.value != agreed.value
    # If it is shown and not agreed on, the markup has the struck price.
    if is_shown or best.value in in_state:
        return is_shown or best.chance >= LIKELY
    # Where markup and state agree against the page, they are taken to differ from it only by tax.
    price = declared[1].price or best.value
    return best.chance >= SURE and (price not in in_state or price < best.value < price * _MOST_TAX)


def _is_former(candidate: Candidate, best: Choice | None) -> bool:
    """Tells whether an amount is marked as an earlier one, and stands beside a lower, likelier one."""
    is_marked = any(candidate.features[name] for name in ("struck", "former_class", "former_words"))
    return bool(
        is_marked and best and best.value < candidate.value and abs(best.best.at - candidate.at) <= _BESIDE
    )


def _fill_beside_price(product: Entity, page: ProductPage, price: Decimal, said: Said) -> None:
    if current := next((choice for choice in page.choices("price") if choice.value == price), None):
        former = [one for one in page.candidates("price") if _is_former(one, current)]
        former = [one for one in former if not one.features["hidden"] and not one.features["extra_words"]]
        nearest = min(former, key=lambda one: abs(one.at - current.best.at), default=None)
        product.fill(PAGE, regular_price=nearest and nearest.value)
    for offer in (page.state.offer(price), *page.state.variants(price)):
        if offer.price == price:
            is_higher = offer.regular_price and offer.regular_price > price
            product.fill(
                STATE, currency=offer.currency, regular_price=offer.regular_price if is_higher else None
            )
    for source, offer in said:
        product.fill(source, currency=offer.currency if offer.price in (None, price) else None)
    product.fill(
        PAGE, currency=next((a.money.currency for a in page.amounts if a.money.amount == price), None)
    )


def _fill_availability(product: Entity, page: ProductPage, said: Said, state: Offer) -> None:
    source, declared = availability_in(said)
    stated = state.availability or availability_in([(STATE, one) for one in page.state.variants(None)])[1]
    best = next((choice for choice in page.choices("availability") if choice.chance >= LIKELY), None)
    # Pages keep their button when nothing is left, so a button alone overrules nothing.
    is_sure = best and best.chance >= SURE and "button" not in best.best.features
    if best and (best.value == stated or (is_sure and not stated)) and best.value != declared:
        product.fill(PAGE, availability=best.value)
    product.fill(source, availability=declared)
    product.fill(STATE, availability=stated)
    product.fill(PAGE, availability=best and best.value)
    for other, value in ((PAGE, best and best.value), (STATE, stated)):
        if value and value == product.values["availability"]:
            product.confirm("availability", other)


def _fill_sku(product: Entity, page: ProductPage, said: Said) -> None:
    for one in page.markup:
        product.fill(one.source, sku=one.sku)
    for source, offer in said:
        product.fill(source, gtin=offer.gtin, sku=offer.sku if source != STATE else None)
    best = next((choice.value for choice in page.choices("sku") if choice.chance >= LIKELY), None)
    product.fill(PAGE, sku=best)
    for source, offer in said:
        product.fill(source, sku=offer.sku)
    for one in page.markup:
        product.fill(one.source, sku=one.other_id)
    if best and best == product.values["sku"]:
        product.confirm("sku", PAGE)

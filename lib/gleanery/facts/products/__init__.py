"""A page's products: its own first, if it is about one, and then the others that its markup declares."""

from gleanery.facts.entity import Entity
from gleanery.facts.products.declared import Declared
from gleanery.facts.products.model import Weights
from gleanery.facts.products.visible import ProductPage
from gleanery.facts.products.weighing import availability_in, cheapest, main_product, variants_of
from gleanery.facts.source import FactSource


def products_of(source: FactSource, weights: Weights, is_about_else: bool) -> list[Entity]:
    """`is_about_else` says that the page declares a recipe, a job or an event as its subject."""
    page = ProductPage(source, weights)
    is_main = (not is_about_else or bool(page.declared and page.own)) and page.is_one_product
    own = {one.name for one in page.own} if is_main else set()
    others: dict[tuple[str | None, str | None], Declared] = {}
    for one in sorted(page.declared, key=lambda one: not one.offers):
        if one.name and one.name not in own:
            others.setdefault((one.name, one.sku), one)
    return [*([main_product(page)] if is_main else ()), *map(_as_declared, others.values())]


def _as_declared(one: Declared) -> Entity:
    product, said = Entity("Product"), [(one.source, offer) for offer in one.offers]
    product.fill(one.source, name=one.name, sku=one.sku or one.other_id, gtin=one.gtin, brand=one.brand)
    product.fill(one.source, image=one.image, link=one.link, availability=availability_in(said)[1])
    if found := cheapest(said):
        offer = found[1]
        product.fill(
            one.source, price=offer.price, regular_price=offer.regular_price, currency=offer.currency
        )
    if len({(offer.name, offer.sku, offer.gtin) for offer in one.offers}) > 1:
        product.fill(one.source, variants=variants_of(one.offers, product))
    return product

"""What the model finds on the visible page, and whether it takes the page for one product's."""

import math
import re
from functools import cached_property
from urllib.parse import urlsplit

from gleanery.facts.products.amounts import Amount, amounts_shown
from gleanery.facts.products.candidates import BEFORE, Surroundings, name_candidates
from gleanery.facts.products.declared import Declared, declared_products, loosely_declared
from gleanery.facts.products.model import Candidate, Choice, Features, Weights, ranked, score
from gleanery.facts.products.state import ProductState
from gleanery.facts.source import FactSource, likeness, words_of
from gleanery.page.urls import resolve

_SAME_NAME = 0.5
_CLOSE = 0.1
_ARTICLES = (
    "article",
    "newsarticle",
    "blogposting",
    "reviewnewsarticle",
    "techarticle",
    "discussionforumposting",
)
_LISTS = ("collectionpage", "searchresultspage", "itemlist", "offercatalog")
_PRODUCT_PATH = re.compile(r"/(?:p|pd|dp|ip|itm|item|produ[a-z]+|artikel)[/-].|\d{5}")
_OTHER_PATH = re.compile(r"/(?:blogs?|news|c|categor[a-z]+|search|tags?|forums?|reviews?|pricing)(?:/|$)")
_SORTING = re.compile(
    r"(?im)^(?:sort(?: by|ieren|ierung)?|filters?(?: by)?|trier|ordenar|сортиров\w+)\b.{0,20}$"
)


class ProductPage:
    """All that a page says of the product that it may be about."""

    def __init__(self, source: FactSource, weights: Weights) -> None:
        self.source, self._weights = source, weights
        self.declared = declared_products(source)
        self._candidates: dict[str, list[Candidate]] = {}

    def candidates(self, question: str) -> list[Candidate]:
        if question not in self._candidates:
            self._candidates[question] = self._find(question)
        return self._candidates[question]

    def choices(self, question: str) -> list[Choice]:
        return ranked(self._weights[question], self.candidates(question))

    @cached_property
    def name(self) -> Choice | None:
        return next(iter(self.choices("name")), None)

    @cached_property
    def own(self) -> list[Declared]:
        """The markup that is about the page's own product, the most telling first."""
        titles = [self.name.value if self.name else "", self.source.title]
        wanted = [words_of(title) for title in titles]

        def fit(product: Declared) -> float:
            alike = max(likeness(words_of(product.name or ""), words) for words in wanted)
            return alike + self._is_here(product) / 2

        free = [product for product in self.declared if not product.is_aside]
        best = max(free, key=lambda product: (round(fit(product), 1), bool(product.offers)), default=None)
        if not best or (fit(best) < _SAME_NAME and len({product.name for product in self.declared}) > 1):
            return []
        rivals = (one for one in free if one.name != best.name and fit(one) > fit(best) - _CLOSE)
        if fit(best) < 1 and any(rivals):
            return []
        if not fit(best) and best.name and best.link and self.source.metadata.address:
            return []
        same = [one for one in free if one is not best and one.name == best.name]
        return [best, *(one for one in same if one.link in (None, best.link) or self._is_here(one))]

    @cached_property
    def markup(self) -> list[Declared]:
        """`own`, and what is said of the page as a whole."""
        return [*self.own, *loosely_declared(self.source)]

    @cached_property
    def state(self) -> ProductState:
        names = [self.name.value if self.name else None, *(product.name for product in self.own[:1])]
        return ProductState(self.source, [name for name in names if name] or [self.source.title])

    @cached_property
    def amounts(self) -> list[Amount]:
        if not self.name:
            return []
        said = (offer.currency for product in self.markup for offer in product.offers)
        start = max(self._around.name_at - BEFORE, 0)
        return list(
            amounts_shown(self.source.shown, start, self.source.locale, next(filter(None, said), None))
        )

    @property
    def is_one_product(self) -> bool:
        """A page that offers its own product, and is not declared as anything else, needs no model."""
        if not self._says_article and not self._says_list:
            if any(offer.price or offer.availability for product in self.own for offer in product.offers):
                return True
            if not self.amounts and self.state.is_for_sale:
                return True
        features = self.page_features()
        if self.source.typed(*_ARTICLES) and not features.get("button"):
            return False
        return bool(features) and score(self._weights["page"], features) > 0

    @cached_property
    def _says_article(self) -> bool:
        return bool(self.source.typed(*_ARTICLES)) or self._kind == "article"

    @cached_property
    def _says_list(self) -> bool:
        return bool(self.source.typed(*_LISTS)) or "group" in self._kind

    @property
    def _kind(self) -> str:
        return self.source.metadata.meta.get("og:type", "").lower()

    def page_features(self) -> Features:
        """Is empty for a page that neither declares a product nor shows a name and a price."""
        source, is_shown = self.source, bool(self.amounts)
        is_priced = any(offer.price for product in self.markup for offer in product.offers)
        if not (self.own or is_priced or is_shown):
            return {}
        path = urlsplit(resolve(source.metadata.address) or "").path.lower()
        features: Features = {
            "any": 1,
            "declared": bool(self.own),
            "declared_price": is_priced,
            "declared_sku": any(product.sku for product in self.own),
            "declared_others": math.log1p(len(self.declared) - len(self.own)) * (not self.own),
            "says_product": "product" in self._kind and "group" not in self._kind,
            "says_article": self._says_article,
            "says_list": self._says_list,
            "product_path": bool(_PRODUCT_PATH.search(path)),
            "other_path": path == "/" or bool(_OTHER_PATH.search(path)),
        }
        if not self.name:
            return features
        near = source.shown.texts[self._around.name_at : self._around.name_at + 80]
        buttons = [at - self._around.name_at for at in self._around.buttons]
        features |= {
            "button": any(0 < distance < 120 for distance in buttons),
            "many_buttons": math.log(max(sum(0 < distance < 150 for distance in buttons) - 1, 1)),
            "name_class": self.name.best.features["product"],
            "sorting": bool(_SORTING.search("\n".join(near))),
            "prose": math.log1p(sum(len(text) for text in near[:30] if len(text) > 100) / 500),
            "sku": sum(choice.chance for choice in self.choices("sku")),
            "stock": any("button" not in one.best.features for one in self.choices("availability")[:1]),
            "quantity": bool(source.tree.css_first("input[name*=quantity i], input[name*=qty i]")),
        }
        if price := next(iter(self.choices("price")), None):
            told = (
                "price_class_above",
                "many_alike",
                "far_in_text",
                "words",
                "link",
                "tile",
                "in_state",
                "in_title",
            )
            features |= {
                "price": price.chance,
                **{f"price_{name}": price.best.features[name] for name in told},
            }
        return features

    @cached_property
    def _around(self) -> Surroundings:
        assert self.name
        return Surroundings(self.source, self.name.best.at)

    def _find(self, question: str) -> list[Candidate]:
        if question == "name":
            return name_candidates(self.source, [one.name for one in self.declared if one.name])
        if not self.name:
            return []
        if question == "price":
            return self._around.prices(self.amounts, self.state.amounts if self.amounts else set())
        if question == "sku":
            return self._around.skus(self.state.offer(None).sku)
        return self._around.availabilities()

    def _is_here(self, product: Declared) -> bool:
        links = [product.link, *(self.source.link(offer.link) for offer in product.offers[:1])]
        here = self.source.metadata.address.partition("?")[0].rstrip("/")
        return any(re.split("[?#]", link)[0].rstrip("/") == here for link in links if link)

"""The candidates for a product's name, price, SKU and stock on the visible page, with their features."""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from gleanery.facts import cues
from gleanery.facts.products.amounts import Amount
from gleanery.facts.products.model import Candidate, Features
from gleanery.facts.products.offer import IN_STOCK, OUT_OF_STOCK
from gleanery.facts.shown import Element, Shown
from gleanery.facts.source import FactSource, likeness, words_of
from gleanery.page.tags import clean

BEFORE, AFTER = 60, 400
"""So many pieces of text around the name are searched for a SKU, a button and the stock."""

_MOST_NAMES = 40
_SHORT = 70
_BESIDE = 8
_AROUND = ("other", "tile", "frame", "dialog", "hidden", "link", "review")
_CODE = re.compile(r"[\s.:#№°)-]*+((?=[^\s]*\d)[A-Za-z0-9][\w./-]{1,38}[A-Za-z0-9])(?![\w%€$]|[.,]\d)")
_CODE_ATTRIBUTES = ("data-sku", "data-product-sku", "data-product-code", "data-article-number")
_CODE_IN_URL = re.compile(r"(?<![\d%])\d{5,20}(?!\d)")
_ID_BEFORE = re.compile(
    rb"(?i)(?:sku|(?:product|item|article)[-_ ]?(?:id|no|number|code))\W{1,6}(?:value\W{1,3})?$"
)
_NUMBER = re.compile(r"\d[\d.,]*\d|\d")


def name_candidates(source: FactSource, declared: list[str]) -> list[Candidate]:
    """`declared` has the names in the markup, which only show where the page's own name stands."""
    shown, titles = source.shown, [source.title, source.metadata.meta.get("og:title", "")]
    headings = [(at, clean(node.text(separator=" "))) for at, node in shown.headings[:_MOST_NAMES]]
    folded = "\n".join([*titles, *declared[:3]]).casefold()
    quoted = [
        (at, text) for at, text in enumerate(shown.texts) if len(text) > 3 and text.casefold() in folded
    ]
    title_words, found = [words_of(title) for title in titles], list[Candidate]()
    for at, text in sorted(dict(quoted[:_MOST_NAMES] + [one for one in headings if one[1]]).items()):
        if at < len(shown.texts) and len(text) < 300:
            element, words = shown.element(at), words_of(text)
            features: Features = {
                "h1": element.has("h1"),
                "first_h1": element.has("h1") and not any(one.features["h1"] for one in found),
                "heading": element.has("heading"),
                "like_title": max(likeness(words, title) for title in title_words),
                "starts_title": source.title.casefold().startswith(text.casefold()[:30]),
                "ends_title": source.title.casefold().endswith(text.casefold()) and text != source.title,
                "one_word": len(words) <= 1,
                **{cue: element.has(cue, 2) for cue in ("title", "product", "logo", "li")},
                **_around(element),
            }
            found.append(Candidate(text, at, features))
    return found


class Surroundings:
    """The part of a page around the product's name."""

    def __init__(self, source: FactSource, name_at: int) -> None:
        self._source, self._shown, self.name_at = source, source.shown, name_at
        self._name = self._shown.element(name_at)
        near = range(max(name_at - BEFORE, 0), min(name_at + AFTER, len(self._shown.texts)))
        self._short = [
            (at, self._shown.texts[at].lower()) for at in near if len(self._shown.texts[at]) < _SHORT
        ]
        self.buttons = [
            at for at, text in self._short if len(text) < 40 and cues.BUY.match(text.lstrip("+ "))
        ]
        """The places of the texts that offer to buy."""

    def prices(self, amounts: list[Amount], in_state: set[Decimal]) -> list[Candidate]:
        shown, found = self._shown, list[Candidate]()
        elements = [shown.element(amount.at) for amount in amounts]
        alike = defaultdict(set)
        for amount, element in zip(amounts, elements, strict=True):
            alike[_signature(element)].add(amount.money.amount)
        places = Counter(amount.money.amount for amount in amounts)
        told = f"{self._source.title} {self._source.metadata.meta.get('description', '')}"
        in_title, passed = set(_NUMBER.findall(told)), set[Decimal]()
        words = [_words_with(shown, amount) for amount in amounts]
        is_net = [bool(cues.WITHOUT_TAX.search(said)) for said in words]
        for number, (amount, element, said) in enumerate(zip(amounts, elements, words, strict=True)):
            value = amount.money.amount
            beside = [
                amounts[other].money.amount
                for other in range(max(number - 2, 0), min(number + 3, len(amounts)))
                if abs(amounts[other].at - amount.at) <= 5 and is_net[other] == is_net[number]
            ]
            has_lower = any(value / 10 < other < value for other in beside)
            is_after = amount.at >= self.name_at
            features: Features = {
                "sign": amount.has_sign,
                "words": math.log1p(sum(word.isalpha() for word in amount.text.split())),
                "price_class": element.has("price", 1),
                "price_class_above": element.has("price", 4),
                "current_class": element.has("current", 1),
                "former_class": element.has("former", 1) and has_lower,
                "without_tax": is_net[number],
                "struck": element.has("struck", 3),
                "extra_class": element.has("extra", 2),
                "former_words": bool(cues.FORMER_PRICE.search(said)),
                "extra_words": bool(cues.NOT_THE_PRICE.search(said)),
                "extra_label": bool(cues.NOT_THE_PRICE.search(_NUMBER.split(said, 1)[0])),
                "price_words": bool(cues.PRICE_LABEL.search(said)),
                "product_class": element.has("product", 4),
                "option": element.has("option"),
                "lower_beside": has_lower,
                "higher_beside": any(value < other < value * 3 for other in beside),
                "many_alike": math.log(len(alike[_signature(element)])),
                "repeated": math.log(min(places[value], 4)),
                "in_title": not in_title.isdisjoint(_NUMBER.findall(amount.text)[:1]),
                "in_state": value in in_state,
                "prices_before": math.log1p(len(passed - {value})) if is_after else 0,
                "near_button": self._near_button(amount.at),
                **self._placed(amount.at),
            }
            if is_after and amount.has_sign and not features["struck"]:
                passed.add(value)
            found.append(Candidate(value, amount.at, features))
        return found

    def skus(self, in_state: str | None) -> list[Candidate]:
        url, texts = _squeezed(self._source.metadata.address), self._shown.texts
        found = list(self._codes())
        # An address drops the dots or dashes with which the page writes a code.
        written = {_squeezed(code): code for code, _, _ in reversed(found)}
        found = [(written[_squeezed(code)], at, features) for code, at, features in found]
        places = Counter(code for code, _, _ in found)
        labelled = {code for code, _, features in found if "label" in features}
        return [
            Candidate(
                code,
                at,
                features
                | {"in_url": len(code) > 3 and _squeezed(code) in url, "in_state": code == in_state}
                | {"repeated": places[code] > 1, "many": math.log(len(labelled) or 1), "short": len(code) < 4}
                | {"in_name": code in texts[self.name_at]}
                | self._placed(at),
            )
            for code, at, features in found
        ]

    def availabilities(self) -> list[Candidate]:
        found = []
        for at, text in self._short:
            is_button, is_out = at in self.buttons, bool(cues.SOLD_OUT.search(text))
            if is_button or is_out or cues.IN_STOCK_WORDS.search(text):
                element = self._shown.element(at)
                features: Features = {
                    "says_out" if is_out else "button" if is_button else "says_in": 1,
                    "disabled_button": is_button and element.has("disabled", 2),
                    "on_button": is_out and element.has("button", 2),
                    "option": element.has("option") or (is_out and element.has("li", 2)),
                    "stock_class": element.has("stock", 2),
                    "words": math.log(len(text.split())) * (not is_button),
                }
                found.append(Candidate(OUT_OF_STOCK if is_out else IN_STOCK, at, features | self._placed(at)))
        notices = [one.at for one in found if _is_sold_out_notice(one.features)]
        for one in found:
            if "button" in one.features:
                one.features["beside_sold_out"] = any(abs(one.at - at) <= _BESIDE for at in notices)
        return found

    def _codes(self) -> Iterator[tuple[str, int, Features]]:
        texts, url = self._shown.texts, self._source.metadata.address.lower()
        for at, text in self._short:
            if (label := cues.SKU_LABEL.search(text)) and len(text) == len(texts[at]):
                rest = " ".join([texts[at][label.end() :], *texts[at + 1 : at + 3]])
                if code := _CODE.match(rest):
                    yield (
                        code[1],
                        at,
                        {"label": 1, "says_sku": label[0] == "sku", "inside": label.start() > 0},
                    )
            if (code := _CODE.fullmatch(texts[at])) and len(code[1]) > 3:
                has_class = self._shown.element(at).has("sku", 1)
                if has_class or _squeezed(code[1]) in _squeezed(url):
                    yield code[1], at, {"sku_class": has_class}
        for code in _CODE_IN_URL.findall(url.partition("//")[2].partition("/")[2])[-3:]:
            if _is_called_an_id(code.encode(), self._source.page.body):
                yield code, self.name_at, {"called_id": 1}
        for name in _CODE_ATTRIBUTES:
            if name.encode() in self._source.page.body:
                values = {node.attrs.get(name) or "" for node in self._source.tree.css(f"[{name}]")}
                if len(values) == 1 and (code := _CODE.fullmatch(values.pop())):
                    yield code[1], self.name_at, {"attribute": 1}

    def _placed(self, at: int) -> Features:
        element = self._shown.element(at)
        common = element.common(self._name)
        return {
            "before_name": at < self.name_at,
            "far_in_text": math.log1p(abs(at - self.name_at) / 8),
            "far_in_tree": math.log1p(self._name.depth - common.depth),
            # What holds the name too says nothing against a candidate.
            **{cue: element.cues.get(cue, 0) > common.depth for cue in _AROUND},
        }

    def _near_button(self, at: int) -> float:
        """Is highest just before the first button after the name."""
        first = self.buttons[bisect_left(self.buttons, self.name_at) :][:1] or self.buttons[-1:]
        return 1 / (1 + abs(first[0] - at) / (20 if first[0] > at else 5)) if first else 0


def _is_sold_out_notice(features: Features) -> bool:
    """Tells whether the page's own line on its stock says so, and not that of a size or another product."""
    is_aside = any(features[name] for name in ("option", *_AROUND))
    return "says_out" in features and bool(features["stock_class"]) and not is_aside


def _squeezed(code: str) -> str:
    return code.lower().replace(".", "").replace("-", "")


def _is_called_an_id(code: bytes, body: bytes) -> bool:
    """Tells whether the source has a code after a name such as `productId`."""
    places = (found.start() for found in islice(re.finditer(code + rb"(?!\w)", body), 200))
    return any(_ID_BEFORE.search(body, max(at - 40, 0), at) for at in places)


def _around(element: Element) -> Features:
    return {cue: element.has(cue, 6) for cue in _AROUND}


def _signature(element: Element) -> tuple[str, str, str, int]:
    return element.tag, element.classes, element.parent.classes if element.parent else "", element.depth


def _words_with(shown: Shown, amount: Amount) -> str:
    """Gives an amount's text with the label before it, and the words after it on its line."""
    element, words = shown.element(amount.at), {amount.at: amount.text}
    for at in (amount.at - 1, amount.stop):
        if 0 <= at < len(shown.texts) and len(shown.texts[at]) < _SHORT:
            other, text = shown.element(at), shown.texts[at]
            is_label = at < amount.at and text.endswith(":")
            is_next_label = at > amount.at and (text.endswith(":") or text[0].isupper())
            is_on_line = other.block is element.block and element.depth - other.common(element).depth <= 2
            if is_label or (is_on_line and not is_next_label and not _NUMBER.search(text[3:])):
                words[at] = text
    return "\n".join(words[at] for at in sorted(words)).lower()

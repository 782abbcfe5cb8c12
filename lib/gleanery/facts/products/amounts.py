"""Finds the amounts of money that a page shows, also where one is spread over several elements."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gleanery.facts.shown import Shown
from gleanery.values.currencies import codes_of
from gleanery.values.money import Money, read_money
from gleanery.values.tokens import RAISED, SEAM, is_short, plain, spelling, tokens_of

MAX_AMOUNTS = 300
"""So many are weighed, the first from a little before the product's name on."""
WIDEST_RANGE = 20
"""Ends that are further apart make no range. In `50-60k`, the first is not what it reads as."""

_LONGEST = 90
_DIGIT = re.compile(r"\d")
_BARE = re.compile(r"\d[\d.,' ]*")
_WHOLE = re.compile(r"(?<![\d.,])\d+(?:[., ']\d{3})*[.,]?\D{0,3}$")
_CENTS = re.compile(r"[.,€]? ?(?:\d\d|[-–—]+)(?: ?[^\d%]{1,4})?|[.,]")
_RANGE = re.compile(r"(?<=[\d€$łčr원円]) ?(?:[-–—~〜]|to|bis|à) ?(?=\D{0,4}\d)|[~〜]$")
_AFTER_AMOUNT = re.compile(r"(?<=\d) (?=[$£€₹¥]\d)|(?<=\d€) (?=\d+[.,]\d\d)|(?<=\d €) (?=\d+[.,]\d\d)")


class Amount(NamedTuple):
    money: Money
    at: int
    stop: int
    text: str
    has_sign: bool


def amounts_shown(shown: Shown, start: int, locale: str | None, currency: str | None) -> Iterator[Amount]:
    """Yields them from the piece `start` on. Of a range, the lower end counts."""
    texts, free, count = shown.texts, start, 0
    for at in range(start, len(texts)):
        if at < free or len(texts[at]) > _LONGEST or not _DIGIT.search(texts[at]):
            continue
        text, stop = _with_cents(shown, at)
        if not (has_sign := _has_sign(text, locale)):
            before = at > free and _is_sign(texts[at - 1], locale) and _distance(shown, at - 1, at)
            after = stop < len(texts) and _is_sign(texts[stop], locale) and _distance(shown, at, stop)
            if after and not (before and before <= after):
                text, stop, has_sign = f"{text} {texts[stop]}", stop + 1, True
            elif before:
                text, has_sign = f"{texts[at - 1]} {text}", True
            elif len(text) > 20 or not shown.element(at).has("price", 2):
                continue
        free = stop
        for part, money in _read(text, locale, currency):
            if money.amount > 0:
                yield Amount(money, at, stop, part, has_sign)
                if (count := count + 1) == MAX_AMOUNTS:
                    return


def _with_cents(shown: Shown, at: int) -> tuple[str, int]:
    text, stop = shown.texts[at], at + 1
    while (
        stop < min(at + 3, len(shown.texts)) and _CENTS.fullmatch(shown.texts[stop]) and _WHOLE.search(text)
    ):
        number, cents = shown.element(at), shown.element(stop)
        common = number.common(cents)
        is_alike = number is not cents and number.classes and number.classes == cents.classes
        if max(number.depth, cents.depth) - common.depth > 2 or number.has("struck") != cents.has("struck"):
            break
        is_marked = cents.tag == "sup" or text[-1] in ".,€" or not shown.texts[stop][0].isdigit()
        if not is_marked and (is_alike or not common.has("price", 2) or cents.has("extra", 1)):
            break
        text, stop = text + (RAISED if cents.tag == "sup" else SEAM) + shown.texts[stop], stop + 1
    return text, stop


def _distance(shown: Shown, one: int, other: int) -> int:
    """Gives how many levels lie between two pieces, plus one, or 0 if they are too far apart."""
    first, second = shown.element(one), shown.element(other)
    levels = first.depth + second.depth - 2 * first.common(second).depth
    return levels + 1 if levels <= 4 else 0


def _read(text: str, locale: str | None, currency: str | None) -> list[tuple[str, Money]]:
    if money := read_money(text, locale, currency):
        return [(text, money)]
    if len(ends := _RANGE.split(text)) == 2:
        low, high = (read_money(end, locale, currency) for end in ends)
        if low and (not ends[1] or (high and low.amount < high.amount < WIDEST_RANGE * low.amount)):
            return [(text, low._replace(currency=(high or low).currency or low.currency))]
    parts = _AFTER_AMOUNT.split(text)
    found = [(part, read_money(part, locale, currency)) for part in parts] if len(parts) > 1 else []
    return [(part, money) for part, money in found if money]


@lru_cache(4096)
def _is_sign(text: str, locale: str | None) -> bool:
    return len(text) <= 6 and not _DIGIT.search(text) and _means_money(spelling(text.rstrip("*~")), locale)


def _has_sign(text: str, locale: str | None) -> bool:
    """Tells whether a currency stands beside a number."""
    if _BARE.fullmatch(text):
        return False
    tokens = [token for token in tokens_of(plain(text)) if token.text not in ".:-,/"]
    beside = (n + step for n, token in enumerate(tokens) if token.is_number for step in (-1, 1))
    return any(0 <= n < len(tokens) and _means_money(tokens[n].text, locale) for n in beside)


@lru_cache(8192)
def _means_money(word: str, locale: str | None) -> bool:
    codes = codes_of(word, locale)
    return codes is not None and bool(codes or not is_short(word))

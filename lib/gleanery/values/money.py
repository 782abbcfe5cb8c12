"""Reads an amount with its currency."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel.core import get_global
from babel.numbers import list_currencies

from gleanery.values.locales import known_locale
from gleanery.values.numbers import read_number

_SIGNS = {
    "€": "EUR", "£": "GBP", "₹": "INR", "₽": "RUB", "₩": "KRW", "₺": "TRY",
    "₴": "UAH", "₪": "ILS", "₫": "VND", "฿": "THB", "₦": "NGN", "₱": "PHP",
    "円": "JPY", "zł": "PLN", "Kč": "CZK", "Ft": "HUF", "US$": "USD", "CA$": "CAD",
    "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "R$": "BRL", "MX$": "MXN",
    "S$": "SGD", "NT$": "TWD", "Euro": "EUR", "euro": "EUR", "euros": "EUR", "руб": "RUB",
}  # fmt: skip
# Signs that several currencies share: the page's region decides, if its currency is one of them.
_SHARED_SIGNS = {
    "$": "USD CAD AUD NZD MXN SGD HKD ARS CLP COP TWD UYU",
    "C$": "CAD NIO",
    "¥": "JPY CNY",
    "￥": "JPY CNY",
    "元": "CNY TWD",
    "kr": "SEK NOK DKK ISK",
    "Fr": "CHF",
    "Rs": "INR PKR LKR NPR",
    "lei": "RON MDL",
}
_SIGN = re.compile(r"(?<![A-Za-z])[A-Z]{0,2}\$|[€£₹₽₩₺₴₪₫฿₦₱円¥￥元]|[^\W\d_]+")


class Money(NamedTuple):
    amount: Decimal
    currency: str | None


def read_money(text: str, locale: str | None) -> Money | None:
    amount = read_number(text, locale)
    return None if amount is None else Money(amount, _currency(text, locale))


def currency_sign(text: str) -> str | None:
    signs = _SIGN.findall(text)
    codes = (sign for sign in signs if len(sign) == 3 and sign in _currencies())
    return next(codes, None) or next((s for s in signs if s in _SIGNS or s in _SHARED_SIGNS), None)


def _currency(text: str, locale: str | None) -> str | None:
    sign = currency_sign(text)
    if sign not in _SHARED_SIGNS:
        return _SIGNS.get(sign or "", sign)
    if not (known := known_locale(locale)):
        return None
    region = known.territory
    if not region and known.language not in ("en", "es", "fr", "pt", "de"):
        region = str(get_global("likely_subtags").get(known.language, "")).rpartition("_")[2]
    own = _currencies_of(region or "")
    return next((code for code in _SHARED_SIGNS[sign].split() if code in own), None)


def _currencies_of(region: str) -> list[str]:
    used = get_global("territory_currencies").get(region, ())
    return [code for code, _, end, is_tender in used if end is None and is_tender]


@cache
def _currencies() -> frozenset[str]:
    """Gives the ISO codes of currencies, without those that are also English words."""
    return frozenset(list_currencies()) - {"ALL", "TOP", "CUP", "MAD", "SOS", "BOB", "GEL", "MOP", "XXX"}

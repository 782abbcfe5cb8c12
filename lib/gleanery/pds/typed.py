"""Reads a value as a number, money, a date or a URL. What is ambiguous or unreadable is None."""

import re
import unicodedata
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_decimal_symbol, list_currencies

from gleanery.page.urls import resolve

MAX_LENGTH = 200

NUMBER = re.compile(r"(?:(?<![\w.,])[.,])?\d+(?:[.,'’٫٬]\d+|[ \u00a0\u202f\u2009]\d{3}(?!\d))*")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3}")
_SCALED = re.compile(
    r"(?:[kKMB]|bn)\b| ?(?i:thousand|[mb]illi|trilli"
    r"|mio\b|mrd\b|mln\b|bn\b|tsd\b|mil\b|lakh|crore|тыс|млн|[万萬億亿千만])"
)
_WORD = re.compile(r"[^\W\d_]+")
_ISO_DATE = re.compile(r"(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)")
_NUMERIC_DATE = re.compile(r"(?<![\d.])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d]|\.\d)")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[+-]\d\d:?\d\d)?")
_SIGNS = {
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₽": "RUB",
    "₩": "KRW",
    "₺": "TRY",
    "₴": "UAH",
    "₪": "ILS",
    "₫": "VND",
    "฿": "THB",
    "₦": "NGN",
    "₱": "PHP",
    "円": "JPY",
    "zł": "PLN",
    "Kč": "CZK",
    "Ft": "HUF",
    "US$": "USD",
    "CA$": "CAD",
    "AU$": "AUD",
    "A$": "AUD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "R$": "BRL",
    "MX$": "MXN",
    "S$": "SGD",
    "NT$": "TWD",
    "Euro": "EUR",
    "euro": "EUR",
    "euros": "EUR",
    "руб": "RUB",
}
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
# Languages whose regions disagree on these, so that the language alone decides nothing.
_DIVIDED_ON_DATES = ("en",)
_DIVIDED_ON_NUMBERS = ("es",)


class Money(NamedTuple):
    amount: Decimal
    currency: str | None


Typed = str | int | Decimal | Money | date | None


def read_typed(
    text: str, kind: str, locale: str | None = None, base_url: str = "", date_order: str | None = None
) -> Typed:
    if kind == "text":
        return text
    if kind == "url":
        return resolve(text, base_url if resolve(base_url) else None)
    if len(text) > MAX_LENGTH:
        return None
    if kind == "date":
        return read_date(text, locale, date_order)
    if (number := read_number(text, locale)) is None:
        return None
    if kind == "integer":
        return int(number) if number == int(number) and abs(number) < 2**63 else None
    return Money(number, read_currency(text, locale)) if kind == "money" else number


@lru_cache(256)
def known_locale(name: str | None) -> Locale | None:
    parts = (name or "").replace("_", "-").split("-")
    for tried in ("_".join(parts), parts[0]):
        try:
            return Locale.parse(tried)
        except (ValueError, UnknownLocaleError):
            continue
    return None


def read_number(text: str, locale: str | None) -> Decimal | None:
    """The one number in a text."""
    found = list(NUMBER.finditer(text))
    if len(found) != 1 or _SCALED.match(text, found[0].end()):
        return None
    if not text.isascii() and any(c.isnumeric() and not c.isdigit() and not c.isalpha() for c in text):
        return None
    readings = number_readings(found[0][0])
    if len(readings) > 1:
        known = known_locale(locale)
        if not known or (known.language in _DIVIDED_ON_NUMBERS and not known.territory):
            return None
        point = get_decimal_symbol(known) in found[0][0]
        readings = [min(readings) if point else max(readings)]
    if not readings or readings[0] >= 10**28 or -int(readings[0].as_tuple().exponent) > 9:
        return None
    before = text[: found[0].start()]
    is_negative = re.search(r"(?:^|[\s(:$€£])[-−–](?:[^\w\s] ?)?$", before)
    return -readings[0] if is_negative else readings[0]


def number_readings(written: str) -> list[Decimal]:
    """What digits and separators may mean: `1.234` has two readings, and `1.23.4` none."""
    written = "".join(str(unicodedata.decimal(c, c)) for c in written.replace("٫", ".").replace("٬", "'"))
    readings = []
    if written.isdigit() or (
        _GROUPED.fullmatch(re.sub(r"\D", "_", written)) and len(set(re.findall(r"\D", written))) == 1
    ):
        readings.append(Decimal(re.sub(r"\D", "", written)))
    if parts := re.fullmatch(r"(.*)([.,])(\d+)", written):
        whole, point, fraction = parts.groups()
        if point not in whole and (
            whole.isdigit() or not whole or _GROUPED.fullmatch(re.sub(r"\D", "_", whole))
        ):
            readings.append(Decimal(re.sub(r"\D", "", whole) + "." + fraction))
    return readings


def currency_sign(text: str) -> str | None:
    signs = _SIGN.findall(text)
    codes = (sign for sign in signs if len(sign) == 3 and sign in _currencies())
    return next(codes, None) or next((s for s in signs if s in _SIGNS or s in _SHARED_SIGNS), None)


def read_currency(text: str, locale: str | None) -> str | None:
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
    """Without the codes that are also English words."""
    return frozenset(list_currencies()) - {"ALL", "TOP", "CUP", "MAD", "SOS", "BOB", "GEL", "MOP", "XXX"}


def read_date(text: str, locale: str | None, order: str | None = None) -> date | None:
    readings = date_readings(text, locale)
    if order and "" not in readings:
        return readings.get(order)
    if len(set(readings.values())) > 1:
        return readings.get(_date_order(locale) or "")
    return next(iter(readings.values()), None)


def date_readings(text: str, locale: str | None) -> dict[str, date]:
    """The dates that a text may mean, by the order of their parts; under "" where the order is plain."""
    text = _TIME.sub(" ", text)
    parts: dict[str, tuple[str, int | str, str]] = {}
    if iso := _ISO_DATE.findall(text):
        parts = {"": iso[0]} if len(iso) == 1 else {}
    elif numeric := _NUMERIC_DATE.findall(text):
        a, _, b, c = numeric[0]
        if len(numeric) == 1:
            parts = {"DMY": (c, b, a), "MDY": (c, a, b)} | (
                {"YMD": (a, b, c)} if len(a) == len(c) == 2 else {}
            )
    elif len(numbers := re.findall(r"\d+", text)) == 2:
        names = _months(locale)
        months = [names[word] for word in _WORD.findall(text.casefold()) if word in names]
        day, year = sorted(numbers, key=len) if 4 in map(len, numbers) else numbers
        # A weekday, which comes first, may be spelled like a month: `mar. 3 juin`.
        if months and len(day) <= 2 and len(year) in (2, 4):
            parts = {"": (year, months[-1], day)}
    readings = {}
    for name, (year, month, day) in parts.items():
        # Two digits are read as POSIX does: 1969 to 2068.
        century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
        try:
            readings[name] = date(century + int(year), int(month), int(day))
        except ValueError:
            continue
    return readings


@lru_cache(256)
def _date_order(locale: str | None) -> str | None:
    known = known_locale(locale)
    if not known or (known.language in _DIVIDED_ON_DATES and not known.territory):
        return None
    return "".join(dict.fromkeys(re.findall("[DMY]", known.date_formats["short"].pattern.upper())))


@lru_cache(256)
def _months(locale: str | None) -> dict[str, int]:
    names = {"sept": 9}
    for known in filter(None, (known_locale("en"), known_locale(locale))):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in known.months[context][width].items():
                    names[max(_WORD.findall(name.casefold()) or [""], key=len)] = number
    return names

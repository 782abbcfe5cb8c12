"""What a sign, code or name of a currency may mean, and which currency a page means by it."""

import re
from functools import cache, lru_cache
from typing import Any

from babel.core import get_global
from babel.numbers import list_currencies

from gleanery.values.locales import known_locale, of_all_locales, region_of
from gleanery.values.tokens import is_short, key_of, spelling

Codes = frozenset[str]
"""The ISO 4217 codes that a sign may stand for. It is empty for a sign of unknown meaning."""

# What these mean outside the regions that have a currency of their own by that sign.
_SIGNS = {
    "€": "EUR", "£": "GBP", "₹": "INR", "₽": "RUB", "₩": "KRW", "₺": "TRY",
    "₴": "UAH", "₪": "ILS", "₫": "VND", "฿": "THB", "₦": "NGN", "₱": "PHP",
    "円": "JPY", "zł": "PLN", "Kč": "CZK", "Ft": "HUF", "US$": "USD", "CA$": "CAD",
    "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "R$": "BRL", "MX$": "MXN",
    "S$": "SGD", "NT$": "TWD", "Euro": "EUR", "euro": "EUR", "euros": "EUR", "руб": "RUB",
}  # fmt: skip
_SHARED_SIGNS = ("$", "C$", "¥", "￥", "元", "kr", "Fr", "Rs", "lei")
_SIGN = re.compile(r"(?<![A-Za-z])[A-Z]{0,2}\$|[€£₹₽₩₺₴₪₫฿₦₱円¥￥元]|[^\W\d_]+")
_ALSO_WORDS = frozenset(("ALL", "TOP", "CUP", "MAD", "SOS", "BOB", "GEL", "MOP", "XXX"))
# What shops write and CLDR lacks, in any case. The first code is the usual one if a `!` follows it.
_INFORMAL = {
    "EUR!": "eur евро evra eura", "USD!": "usd u$s u$d", "GBP!": "gbp", "CHF!": "chf sfr",
    "PLN!": "pln zl zł", "RON MDL": "lei leu",
    "CZK!": "czk kc kč", "HUF!": "huf ft", "TRY!": "tl", "IDR!": "rp", "MYR!": "rm", "KRW!": "원",
    "VND!": "đ vnđ vnd", "RUB! BYN": "р руб рублей рубля рубль", "UAH!": "uah грн", "BGN!": "лв",
    "CNY!": "rmb", "THB!": "บาท", "ILS!": 'nis ש"ח ש״ח שח', "CAD!": "cdn$ can$ $ca $can",
    "SEK NOK DKK ISK": "kr kronor kroner", "INR PKR LKR NPR MUR SCR": "rs rupee rupees",
    "CHF XOF XAF XPF": "fr", "CAD NIO": "c$", "PEN!": "s/", "HRK!": "kn",
    "KZT!": "тг тенге", "KGS UZS": "сом сум", "AMD!": "драм", "GEL!": "лари",
    "BDT!": "tk", "ALL!": "lek lekë", "BYN!": "бр белруб",
    "CNY TWD": "元 块", "RSD MKD": "din дин", "SAR!": "sr", "AED MAD": "dh dhs", "KES!": "ksh",
    "": "تومان تومن ₤ ₶ ¤ pound pounds dollar dollars peso pesos",
}  # fmt: skip
_MINOR_UNITS = {
    "$": "¢ c",
    "": "cent cents ct cts centavos centimes céntimos øre öre",
    "£": "p pence",
    "руб": "коп копеек",
    "zł": "gr groszy",
}
MINOR_UNITS = {word: sign for sign, words in _MINOR_UNITS.items() for word in words.split()}
"""Words for a hundredth, with the sign of the currency that they are hundredths of."""


def currency_sign(text: str) -> str | None:
    """Gives the first sign in a text that cannot be taken for anything but a currency's."""
    signs = _SIGN.findall(text)
    codes = (sign for sign in signs if len(sign) == 3 and sign in iso_codes() and sign not in _ALSO_WORDS)
    return next(codes, None) or next((s for s in signs if s in _SIGNS or s in _SHARED_SIGNS), None)


def codes_of(word: str, locale: str | None) -> Codes | None:
    """Gives what a word may mean on a page of that locale, or None if it is no currency."""
    if word in iso_codes():
        return frozenset([word])
    key = key_of(word)
    informal, anywhere = _informal().get(word.casefold()), of_all_locales()["currencies"].get(key)
    local = _words_in(locale).get(key)
    if (local and len(word) > 2) or not (informal or anywhere):
        return local
    usual, codes = informal or (None, frozenset[str]())
    codes, usual = codes.union(anywhere or ()), _SIGNS.get(word, usual)
    if own := codes & currencies_of(region_of(locale)):
        is_disputed = local and known_locale(locale).territory and not local & own
        return Codes() if is_disputed else frozenset([usual]) if usual in own else own
    # One or two letters, such as the rand's `R`, say too little away from home.
    return frozenset([usual]) if usual else frozenset() if is_short(word) and len(codes) == 1 else codes


def is_named(word: str) -> bool:
    """Tells whether a sign names its currency wherever it stands, as `USD` does and `$` does not."""
    return word in iso_codes() or len(codes_of(word, None) or ()) == 1


@lru_cache(512)
def currencies_of(region: str) -> Codes:
    used = get_global("territory_currencies").get(region, ())
    return frozenset(code for code, _, end, is_tender in used if end is None and is_tender)


def decimals_of(code: str) -> int:
    """Gives how many decimals a currency's coins have."""
    fractions = get_global("currency_fractions")
    return 3 if code == "IQD" else int(fractions.get(code, fractions["DEFAULT"])[2])


def home_of(code: str | None) -> str | None:
    """Gives the locale of the region that issues a currency."""
    return of_all_locales()["homes"].get(code) if code else None


@cache
def iso_codes() -> Codes:
    return frozenset(list_currencies())


def names_in(locale: Any) -> dict[str, set[str]]:
    """Gives each currency's names, in all plural forms, for one of Babel's locales."""
    # Babel's public functions give one form at a time, for a count.
    plurals = locale._data["currency_names_plural"]
    return {code: {name, *plurals.get(code, {}).values()} for code, name in locale.currencies.items()}


@lru_cache(256)
def _words_in(locale: str | None) -> dict[str, Codes]:
    """Gives a locale's own signs and names for all currencies."""
    words: dict[str, Codes] = {}
    if known := known_locale(locale):
        named = ((code, name) for code, names in names_in(known).items() for name in names)
        for code, written in (*known.currency_symbols.items(), *named):
            key = key_of(spelling(written))
            words[key] = words.get(key, Codes()) | {code}
    return words


@cache
def _informal() -> dict[str, tuple[str | None, Codes]]:
    return {
        spelling(word): (codes[:3] if "!" in codes else None, frozenset(codes.replace("!", "").split()))
        for codes, words in _INFORMAL.items()
        for word in words.split()
    }

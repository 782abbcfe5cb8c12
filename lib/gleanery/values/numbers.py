"""Reads numbers with the digits, separators, signs and magnitudes of any locale."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from gleanery.values.locales import decimal_mark
from gleanery.values.magnitudes import Powers, powers_of, scaled_at
from gleanery.values.tokens import POINT, RAISED, SEAM, Token, is_short, phrase_at, plain, tokens_of

NUMBER = re.compile(r"(?:(?<![\w.,])[.,])?\d+(?:[.,'’٫٬]\d+|[ \u00a0\u202f\u2009]\d{3}(?!\d))*")
MINUSES = ("-", "−")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3}|[1-9]\d{0,2}(?:_\d\d)+_\d{3}")
_EDGES = f"[{SEAM}{RAISED}]*"
_AROUND_SEPARATOR = re.compile(rf"(?<=\d){_EDGES}([.,' ]){_EDGES}(?=\d)")
_POWER_OF_UNIT = re.compile(rf"(?<=[^\W\d]){SEAM}*{RAISED}[{SEAM}{RAISED}]*[23](?!\d)")
_KILO_UNITS = re.compile("千[克米瓦卡]")
_FRACTION = re.compile("[¼-¾⅐-⅞]")


def read_number(text: str, locale: str | None) -> Decimal | None:
    """Gives the one number in a text, which a unit or a noun may follow. Else it gives None."""
    if _FRACTION.search(text) or _KILO_UNITS.search(text):
        return None
    tokens = tokens_of(_AROUND_SEPARATOR.sub(r"\1", _POWER_OF_UNIT.sub("", plain(text))))
    first = next((at for at, token in enumerate(tokens) if token.is_number), None)
    if first is None:
        return None
    look_up = partial(_powers_without_currency, locale)
    scaled = scaled_at(tokens, first, look_up)
    if not scaled or any(token.is_number for token in tokens[scaled.stop :]):
        return None
    if phrase_at(tokens, first - 1, look_up, -1) and not is_label(tokens, first, locale):
        return None
    if phrase_at(tokens, scaled.stop, partial(powers_of, locale=locale)) and scaled.is_scaled:
        return None
    if _may_be_scaled(tokens[scaled.stop : scaled.stop + 2]):
        return None
    number, sign = scaled.total(partial(settled, locale=locale)), sign_before(tokens, first)
    return storable(number * sign) if number is not None and sign else None


def is_label(tokens: Sequence[Token], number: int, locale: str | None) -> bool:
    """Tells whether the magnitude before a number is only a letter of a code, as in `B12`."""
    return is_short(tokens[number - 1].text) and not (locale or "").startswith("sw")


def sign_before(tokens: Sequence[Token], at: int) -> int | None:
    """Gives the sign of what starts at a token, or None where a dash may be a minus or a bullet."""
    if not at or tokens[at - 1].text not in MINUSES:
        return -1 if at and tokens[at - 1].text.lower() == "minus" else 1
    dash, is_first = tokens[at - 1], at == 1 or tokens[at - 2].text in ":("
    if dash.text == "−":
        return -1
    if tokens[at].is_spaced:
        return None if is_first else 1
    return -1 if is_first or dash.is_spaced or not tokens[at - 2].is_word else 1


def settled(written: str, locale: str | None) -> Decimal | None:
    """Reads digits and separators. The locale decides between two readings."""
    readings = number_readings(written)
    if len(readings) < 2:
        return next(iter(readings), None)
    if (mark := decimal_mark(locale)) is None:
        return None
    return min(readings) if mark in written else max(readings)


def storable(number: Decimal) -> Decimal | None:
    """Gives None for a number that a column of decimals cannot hold."""
    return None if abs(number) >= 10**28 or -int(number.as_tuple().exponent) > 9 else number


def number_readings(written: str) -> list[Decimal]:
    """Gives what digits and separators may mean: `1.234` has two readings, and `1.23.4` none."""
    if not written.isascii():
        written = "".join(str(unicodedata.decimal(c, c)) for c in written)
    readings = [Decimal(re.sub(r"\D", "", written))] if _is_whole(written) else []
    if parts := re.fullmatch(rf"(.*)([.,{POINT}])(\d+)", written):
        whole, point, fraction = parts.groups()
        if point not in whole and (not whole or _is_whole(whole)):
            readings.append(Decimal(re.sub(r"\D", "", whole) + "." + fraction))
    return readings


def _is_whole(written: str) -> bool:
    if written.isdigit():
        return True
    separators = set(re.findall(r"\D", written))
    is_grouped = _GROUPED.fullmatch(re.sub(r"\D", "_", written))
    return bool(is_grouped) and len(separators) == 1 and POINT not in separators


def _powers_without_currency(locale: str | None, word: str) -> Powers | None:
    """With no currency to tell, `5 T` may be tesla or trillions: the empty set makes it None."""
    found = powers_of(word, locale)
    return frozenset() if found and is_short(word) else found


def _may_be_scaled(after: Sequence[Token]) -> bool:
    """Tells `1.2k`, `2 bn` and `1.2m views`, which are None, from `1.8m`, which is a length."""
    if not after or after[0].text in ("bn", "mn", "dozen"):
        return bool(after)
    is_counted = after[0].text == "m" and len(after) > 1 and after[1].is_word
    return after[0].text in ("k", "K") or (not after[0].is_spaced and (after[0].text in "MB" or is_counted))

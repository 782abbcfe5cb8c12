"""Reads numbers with the separators of any locale."""

import re
import unicodedata
from decimal import Decimal

from babel.numbers import get_decimal_symbol

from gleanery.values.locales import known_locale

NUMBER = re.compile(r"(?:(?<![\w.,])[.,])?\d+(?:[.,'’٫٬]\d+|[ \u00a0\u202f\u2009]\d{3}(?!\d))*")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3}")
_SCALED = re.compile(
    r"(?:[kKMB]|bn)\b| ?(?i:thousand|[mb]illi|trilli"
    r"|mio\b|mrd\b|mln\b|bn\b|tsd\b|mil\b|lakh|crore|тыс|млн|[万萬億亿千만])"
)


def read_number(text: str, locale: str | None) -> Decimal | None:
    """Gives the one number in a text, or None where it has several or the locale does not settle it."""
    found = list(NUMBER.finditer(text))
    if len(found) != 1 or _SCALED.match(text, found[0].end()):
        return None
    if not text.isascii() and any(c.isnumeric() and not c.isdigit() and not c.isalpha() for c in text):
        return None
    readings = number_readings(found[0][0])
    if len(readings) > 1:
        known = known_locale(locale)
        # The regions of Spanish disagree, so that the language alone decides nothing.
        if not known or (known.language == "es" and not known.territory):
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

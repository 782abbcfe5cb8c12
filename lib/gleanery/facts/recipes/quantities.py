"""Reads how long a recipe takes, and how many it serves."""

import re
from decimal import Decimal

from gleanery.values.tokens import plain

_N = r"(\d{1,9}(?:[.,]\d{1,9})?)"
_ISO = re.compile(rf"p(?:0y)?(?:0m(?=\d+d|t))?(?:{_N}d)?t?(?:{_N}h)?(?:{_N}m)?(?:{_N}s)?")
_UNITS = {
    1440: "d day days tag tage jour jours día días",
    60: """h hr hrs hour hours std stunde stunden heure heures hora horas ora ore uur tim timmar timer godz
        ч час часа часов 時間 小时""",
    1: """m min mins minute minutes minuten minuto minutos minuti minuter minutter minut mn
        мин минут минуты 分 分钟""",
}
_MINUTES = {word: minutes for minutes, words in _UNITS.items() for word in words.split()}
_PART = re.compile(rf"{_N} ?([^\W\d]*)\.?(?:,? (?:and |und |et |y |e )?)?")
_ABOUT = re.compile(r"^(?:pt?|about|approx\.?|ca\.?|environ|約|~) ?(?=\d)")
_SERVINGS = re.compile(
    r"\D*(\d{1,4})(?:\.0+)?(?: ?(?:-|~|to|or|bis|à|a) ?(\d{1,4}))?(?![\d.,/⁄]?\d) ?([^\W\d]*)"
)
_DOZEN = ("dozen", "doz", "dutzend", "douzaine", "douzaines", "docena", "docenas")
_MEASURES = ("g", "kg", "ml", "l", "cm", "inch", "oz", "lb", "lbs", "x")


def minutes_of(text: str | None) -> int | None:
    """Reads `PT1H30M`, `1 hr 30 mins` or `90`. A range, or a word that is not known, gives None."""
    text = plain(text or "")[:100].lower()
    if iso := _ISO.fullmatch(text):
        days, hours, minutes, seconds = (Decimal((part or "0").replace(",", ".")) for part in iso.groups())
        return _storable(1440 * days + 60 * hours + minutes + seconds / 60)
    text, total, at = _ABOUT.sub("", text), Decimal(0), 0
    while at < len(text):
        if not (part := _PART.match(text, at)) or (part[2] or "m") not in _MINUTES:
            return None
        if not part[2] and part.end() < len(text):
            return None
        total, at = total + Decimal(part[1].replace(",", ".")) * _MINUTES[part[2] or "m"], part.end()
    return _storable(total)


def servings_of(text: str) -> int | None:
    """Reads a count of servings or pieces. Of a range it gives the upper end, and for a weight None."""
    found = _SERVINGS.match(plain(text)[:200].lower())
    if not found or found[3] in _MEASURES:
        return None
    return int(found[2] or found[1]) * (12 if found[3] in _DOZEN else 1) or None


def _storable(minutes: Decimal) -> int | None:
    return round(minutes) if minutes < 2**31 else None

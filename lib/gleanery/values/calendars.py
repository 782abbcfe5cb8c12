"""Tells which calendar a written date is in, and gives the Gregorian day.

Calendars that follow the sighting of the moon or a published table give no day, since it might be wrong.
"""

import re
from datetime import date, timedelta

from gleanery.values.locales import language_in, region_of

_BUDDHIST_OFFSET = 543
_BUDDHIST_YEARS = range(2400, 2700)
_HIJRI_YEARS = range(1200, 1600)
_GREGORIAN_YEARS = range(1000, 2300)
# The year before each era's first.
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867, "民國": 1911, "民国": 1911}
_ERA_LETTERS = {"r": "令和", "h": "平成", "s": "昭和"}
_ERA = re.compile(rf"({'|'.join(_ERAS)}|(?<![a-z])[rhs](?=\d\d?[./]\d\d?[./]\d)) ?(元|\d{{1,3}})(?!\d)")
_MINGUO = re.compile(r"(?<![\d./-])1[0-4]\d(?= ?[-/.年] ?\d\d? ?[-/.月] ?\d)")
_PERSIAN_MONTHS = """
    فروردین حمل, اردیبهشت ثور, خرداد جوزا, تیر سرطان, مرداد امرداد اسد, شهریور سنبله, مهر میزان, آبان عقرب,
    آذر قوس, دی جدی, بهمن دلو, اسفند حوت"""
_SOLAR = {name: n for n, names in enumerate(_PERSIAN_MONTHS.split(","), 1) for name in names.split()}
_SOLAR_DATE = re.compile(rf"(?<!\d)(\d\d?) ?({'|'.join(_SOLAR)})(?: ?ماه)?,? ?(1[2-5]\d\d)(?!\d)")
_NOWRUZ_1403 = date(2024, 3, 20)


def with_common_years(text: str, locale: str | None) -> str:
    """Rewrites the years of Japanese and Taiwanese eras, and dates with a Persian month, in a plain text."""
    if region_of(locale) == "TW":
        text = _MINGUO.sub(r"民國\g<0>", text)
    if text.isascii() and language_in(locale) != "ja":
        return text
    text = _ERA.sub(_common_year, text)
    dated, count = _SOLAR_DATE.subn(_common_date, text.replace("ي", "ی").replace("ك", "ک"))
    return dated if count else text


def gregorian(year: str, month: int, day: int, locale: str | None, is_named: bool) -> date | None:
    """Gives the day that three numbers mean in a locale. `is_named` says the month had a Gregorian name."""
    language, number = language_in(locale), int(year)
    if len(year) == 2:
        if language == "th":
            # Thai pages shorten the years of both eras, which are now 43 apart.
            return _day(2500 + number - _BUDDHIST_OFFSET, month, day) if 50 <= number < 80 else None
        if not is_named and (language in ("fa", "ps", "ne", "am") or region_of(locale) == "TW"):
            return None
        # Two digits are read as POSIX does: 1969 to 2068.
        number += 1900 if number >= 69 else 2000
    if number in _BUDDHIST_YEARS:
        return _day(number - _BUDDHIST_OFFSET, month, day)
    if number in _HIJRI_YEARS and not is_named:
        return _solar_hijri(number, month, day) if language in ("fa", "ps") else None
    if language == "ne" and number > 2040 and not is_named:
        return None
    return _day(number, month, day) if number in _GREGORIAN_YEARS else None


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _solar_hijri(year: int, month: int, day: int) -> date | None:
    """Counts by the cycle of 33 years, which agrees with Iran's calendar in these centuries."""

    def days_before(year: int) -> int:
        return 365 * year + (8 * year + 21) // 33

    passed = 31 * min(month - 1, 6) + 30 * max(month - 7, 0) + day - 1
    is_in_year = passed < days_before(year + 1) - days_before(year)
    if not (1 <= month <= 12 and 1 <= day <= (31 if month <= 6 else 30) and is_in_year):
        return None
    return _NOWRUZ_1403 + timedelta(days_before(year) - days_before(1403) + passed)


def _common_year(found: re.Match[str]) -> str:
    return f" {_ERAS[_ERA_LETTERS.get(found[1], found[1])] + int(found[2].replace('元', '1'))}"


def _common_date(found: re.Match[str]) -> str:
    return str(_solar_hijri(int(found[3]), _SOLAR[found[2]], int(found[1])) or "")

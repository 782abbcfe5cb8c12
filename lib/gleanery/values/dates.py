"""Reads dates, in numbers or with the month's name, and years."""

import re
from collections.abc import Container, Iterator
from datetime import date
from functools import lru_cache
from itertools import chain, islice, product
from typing import NamedTuple

from gleanery.values.calendars import gregorian, with_common_years
from gleanery.values.locales import known_locale, language_in
from gleanery.values.tokens import RAISED, SEAM, plain

# These are known on any page, since many declare no language or the wrong one. Others come from CLDR.
_LISTED_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "ru")
_NAMES = """
    jan january januar jän jänner janv janvier ene enero gen gennaio janeiro januari sty stycznia янв января,
    feb febr february februar fév févr février febrero febbraio fev fevereiro februari lut lutego фев февр
    февраля, mar march mär mrz märz maerz mars marzo março mrt maart marca мар марта, apr april avr avril abr
    abril aprile kwi kwietnia апр апреля, may mai mayo mag maggio maio mei maj maja мая май, jun june juni
    juin junio giu giugno junho cze czerwca июн июня, jul july juli juil juill juillet julio lug luglio julho
    lipca июл июля, aug august août aout ago agosto augustus sie sierpnia авг августа, sep sept september
    septembre septiembre setiembre set settembre setembro wrz września сен сент сентября, oct october okt
    oktober octobre octubre ott ottobre out outubro paź października окт октября, nov november novembre
    noviembre novembro ноя нояб ноября, dec december dez dezember déc décembre dic diciembre dicembre dezembro
    gru grudnia дек декабря"""
_MONTHS = {name: number for number, names in enumerate(_NAMES.split(","), 1) for name in names.split()}

_TIME = re.compile(r"(?:[01]?\d|2[0-4]):\d\d(?::\d\d)?(?:\.\d+)?(?: ?[+-]\d\d:?\d\d| [A-Z]{2,4}\b)?")
_HOUR = re.compile(r"(?<![\d./-])\d\d?(?:(?:\.\d\d)? ?(?:[ap]\.?m\b\.?|uhr\b)|h\d\d\b)")
_EDGES = re.compile(f"[{SEAM}{RAISED}]+")
_SEAM_IN_DIGITS = re.compile(rf"(?<=\d)[{SEAM}{RAISED}]+(?=\d)")
# A day beside a date, which makes it a range: `1.-3.4.2024`, `2024年3月4日~6日`.
_RANGE = re.compile(r"\d\.? ?(?:[-~〜/]|to|bis|au|al) ?\0|\0[日일.]? ?(?:[-~〜至]|to|bis|au|al) ?\d\d?(?!\d)")
_VIETNAMESE_MONTH = re.compile(r"(?<!\d)(\d\d?) (?:tháng|thg) (\d\d?),? (?:năm )?(\d{4})")
_ISO = re.compile(r"(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)")
_NUMERIC = re.compile(r"(?<!\d)(?<!\d\.)(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\.?\d)")
# `\w` would stop at the vowel signs of Indian scripts.
_LETTER = r"[^\s\d!-@\[-`{-~’–—·•،]"
_MONTH = r"(?<![^\W\d])(?P<month>[^\W\d]++)\.?"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?!\d)(?:\.|st|nd|rd|th|er|\.?[º°ª]|-го)?"
# Two digits before a word count something else: `12 March, 20 comments`. Four may run into the next element.
_YEAR = r"['’]?(?P<year>\d{4}|\d\d(?!\d| ?(?!at\b|by\b)[^\W\d]))"
_FORMS = (
    rf"{_DAY}(?:[ /-]| [/-] (?=\S+ [/-]))?(?:de |of |d['’])?{_MONTH},?[ /-]{{0,3}}(?:del? |of )?{_YEAR}",
    rf"{_MONTH}(?P<gap>[ /-]?){_DAY}(?: ?, ?| |(?P=gap)){_YEAR}",
    rf"(?<!\d)(?P<year>\d{{4}})\.?[ /-]{_MONTH}[ /-]{_DAY}",
    rf"(?<!\d)(?P<year>\d{{4}})\.? {_DAY} {_MONTH}",
)
# Matches may overlap, since one whose word is no month must not use up a number.
_NAMED = [re.compile(f"(?={form})") for form in _FORMS]
_DIGITS, _MAY_BE_DATED = re.compile(r"\d{1,4}"), re.compile(r"\d\d(?:\d\d|\.\d\d\.\d\d)")
_LONE_YEAR = re.compile(r"(?<![\d#])(?<!\d[-–/.,]\d)(1[5-9]\d\d|20[0-4]\d)(?:[-–](\d\d)(?![-–\d]))?(?!\d)")
_NOT_DATES = re.compile(
    r"(?:https?:|www\.|\b10\.\d{4})\S+"
    r"|\b(?:ISSN|ISBN|ANSI|NISO|ISO|Z39|Tel|Fax|Box|Suite|LCC|DDC)\b[^a-z]{0,25}\d"
    r"|\b(?:Act|ACT|Law|Ley|Lei|[Ll]oi|Legge|Auteurswet)\b[^.©]{0,30}?\d{4}"
    r"|\d{4},? (?:\w+ ){0,3}(?:Act|Street|Avenue|Road)\b"
    r"|\d+-\d+-\d+-[\dX-]+|\b\d{4}-\d{3}X|\b(?:1[5-9]|20)\d\d-(?!(?:19|20)\d\d)\d{3,}"
)


class _Written(NamedTuple):
    """A date as a text has it. `readings` are what it may mean, as `date_readings` gives them."""

    readings: dict[str, date]
    is_telling: bool
    """Whether it can be told from other numbers: its year is whole, or it has the form `04.03.24`."""
    is_dotted: bool = False

    def settle(self, locale: str | None) -> date | None:
        if len(set(self.readings.values())) < 2:
            return next(iter(self.readings.values()), None)
        order = _date_order(locale)
        # Where the month comes first, dots are foreign: the page may follow either custom.
        return None if self.is_dotted and order == "MDY" else self.readings.get(order)


def read_date(text: str, locale: str | None, order: str | None = None) -> date | None:
    """Gives the one date in a text. `order`, such as `DMY`, is the site's own and overrules the locale's."""
    found = _only(text, locale)
    return found.readings.get(order) if order and "" not in found.readings else found.settle(locale)


def date_readings(text: str, locale: str | None) -> dict[str, date]:
    """Gives what the one date in a text may mean, by the order of its parts; under "" where that is plain."""
    return _only(text, locale).readings


def first_date(text: str, locale: str | None, years: Container[int]) -> date | None:
    """Finds a date among other words and numbers, as in a byline. Most forms need a full year."""
    if not _MAY_BE_DATED.search(text):
        return None
    text = _plain(text, locale)
    found = chain(_numeric(text, locale), _named(text, locale))
    days = (one.settle(locale) for one in found if one.is_telling)
    return next((day for day in days if day and day.year in years), None)


def has_date(text: str) -> bool:
    """Tells whether a text has a date in numbers, whichever part of it is the day."""
    return any(one.readings and one.is_telling for one in _numeric(text, None))


def years_in(text: str) -> list[int]:
    """Gives the years in a text, the last of each range, and no number that only looks like one.

    >>> years_in("© 1988–1993, 2018–21, ISSN 2042-1990")
    [1988, 1993, 2021]
    """
    years = []
    for found in _LONE_YEAR.finditer(_NOT_DATES.sub(" ", text)):
        year = int(found[1])
        end = year // 100 * 100 + int(found[2] or 0)
        years.append(end if year < end < 2050 and int(found[2]) > 12 else year)
    return years


def _plain(text: str, locale: str | None) -> str:
    """Gives a text in lower case, with no time of day, and with the digits and years that most use."""
    if not text.isascii():
        # The ordinal indicators would become the letters `o` and `a`.
        text = _EDGES.sub("", _SEAM_IN_DIGITS.sub(" ", plain(text.replace("º", "°").replace("ª", "°"))))
        text = _VIETNAMESE_MONTH.sub(r"\3-\2-\1", text.replace("Tháng", "tháng"))
    elif " thg " in text:
        text = _VIETNAMESE_MONTH.sub(r"\3-\2-\1", text)
    text = _TIME.sub(" ", text) if ":" in text else text
    return with_common_years(" ".join(_HOUR.sub(" ", text.casefold()).split()), locale)


def _only(text: str, locale: str | None) -> _Written:
    text = _plain(text, locale)
    found = _numeric(text, locale)
    if found and _RANGE.search(_NUMERIC.sub("\0", _ISO.sub("\0", text))):
        return _Written({}, False)
    # With a third number it may be a range: `12-14 March 2024`.
    if not found and len(_DIGITS.findall(text)) == 2:
        found = list(islice(_named(text, locale), 1))
    return found[0] if len(found) == 1 else _Written({}, False)


def _numeric(text: str, locale: str | None) -> list[_Written]:
    found = [_year_first(parts, locale) for parts in _ISO.findall(text)]
    for a, mark, b, c in _NUMERIC.findall(_ISO.sub(" ", text) if found else text):
        orders = {"DMY": (c, b, a), "MDY": (c, a, b)} | ({"YMD": (a, b, c)} if len(a) == len(c) == 2 else {})
        is_telling = len(c) == 4 or (mark == "." and len(a + b) == 4)
        found.append(_Written(_valid(orders, locale), is_telling, mark == "."))
    return found


def _year_first(parts: tuple[str, str, str], locale: str | None) -> _Written:
    readings = _valid({"": parts}, locale)
    # With no language to name its calendar, it is a date all the same, but which is not known.
    if not readings and not locale and (persian := _valid({"persian": parts}, "fa")):
        readings = persian | {"other": date.min}
    return _Written(readings, True)


def _named(text: str, locale: str | None) -> Iterator[_Written]:
    text = _in_english(text, locale)
    for pattern in _NAMED:
        for found in pattern.finditer(text):
            if month := _MONTHS.get(found["month"]):
                year = found["year"]
                yield _Written(_valid({"": (year, str(month), found["day"])}, locale, True), len(year) == 4)


def _valid(
    orders: dict[str, tuple[str, str, str]], locale: str | None, is_named: bool = False
) -> dict[str, date]:
    days = {
        order: gregorian(year, int(month), int(day), locale, is_named)
        for order, (year, month, day) in orders.items()
    }
    return {order: day for order, day in days.items() if day}


@lru_cache(256)
def _date_order(locale: str | None) -> str:
    known = known_locale(locale)
    # The regions of English disagree, so that the language alone decides nothing.
    if not known or (known.language == "en" and not known.territory):
        return ""
    return "".join(dict.fromkeys(re.findall("[DMY]", known.date_formats["short"].pattern.upper())))


def _in_english(text: str, locale: str | None) -> str:
    """Puts English months for the locale's own, and drops the words that its dates always have."""
    if not locale or language_in(locale) in _LISTED_LANGUAGES or not known_locale(locale):
        return text
    pattern, english = _glossary(locale)
    return " ".join(pattern.sub(lambda found: f" {english.get(found[1], '')} ", text).split())


@lru_cache(256)
def _glossary(locale: str) -> tuple[re.Pattern[str], dict[str, str]]:
    known = known_locale(locale)
    era = known.eras["abbreviated"][1]
    fixed = [re.sub(r"%\(\w+\)s", " ", form.format) for form in known.date_formats.values()]
    fixed.append("พ.ศ." if known.language == "th" else "")
    english = dict.fromkeys(re.findall(f"{_LETTER}+", plain(" ".join([*fixed, era])).casefold()), "")
    for use, width in product(known.months, ("wide", "abbreviated")):
        for number, name in known.months[use][width].items():
            english[plain(name).casefold().rstrip(".")] = _NAMES.split(",")[number - 1].split()[0]
    if known.language == "he":
        # The preposition is written as part of the month.
        english |= {f"ב{name}": month for name, month in english.items() if month}
    words = sorted((word for word in english if not re.search(r"\d", word)), key=len, reverse=True)
    return re.compile(rf"(?<!{_LETTER})({'|'.join(map(re.escape, words))})(?!{_LETTER})\.?|[-,،’()]"), english

"""What CLDR writes in any locale is read back as the same value, or as None."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from babel import Locale, localedata
from babel.dates import format_date
from babel.numbers import format_compact_currency, format_compact_decimal, format_currency, format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.page.written import as_written
from gleanery.values.currencies import currencies_of
from gleanery.values.dates import read_date
from gleanery.values.locales import region_of
from gleanery.values.money import read_money
from gleanery.values.numbers import read_number

LOCALES = sorted(name for name in localedata.locale_identifiers() if name != "root")
DIGITS = ["0123456789", "٠١٢٣٤٥٦٧٨٩", "०१२३४५६७८९", "０１２３４５６７８９"]


def amounts(name, draw):
    for code in [
        *sorted(currencies_of(region_of(name)))[:1],
        draw.choice(["USD", "EUR", "JPY", "KWD", "CAD"]),
    ]:
        decimals = {"JPY": 0, "KWD": 3}.get(code, draw.choice([0, 2]))
        amount = Decimal(draw.randrange(1, 10 ** draw.randint(1, 8))) * draw.choice([1, 1, -1])
        amount = amount.scaleb(-decimals) if "." in format_currency(1, code, locale="en") else amount
        for form in ("standard", "accounting", "name"):
            yield format_currency(amount, code, locale=name, format_type=form), amount, code
        large = Decimal(draw.randint(11, 99)).scaleb(draw.randint(2, 10))
        # CLDR's Swahili has the pattern of billions in the place of trillions.
        if not name.startswith("sw"):
            yield format_compact_currency(large, code, locale=name, fraction_digits=4), large, code


def money_readings(name, draw):
    for text, amount, code in amounts(name, draw):
        text = text.translate(str.maketrans(DIGITS[0], draw.choice(DIGITS)))
        money = read_money(text, name)
        yield text, money, money and money.amount == amount and money.currency in (None, code)


def number_readings(name, draw):
    small = Decimal(draw.randint(-(10**7), 10**7)).scaleb(-draw.randint(0, 3))
    large = Decimal(draw.randint(11, 99)).scaleb(draw.randint(2, 10))
    compact = format_compact_decimal(large, locale=name, format_type="long", fraction_digits=4)
    for text, number in ((format_decimal(small, locale=name), small), (compact, large)):
        yield text, (found := read_number(text, name)), found == number


def date_readings(name, draw):
    for form in ("short", "medium", "long", "full") * 2:
        day = date(1990, 1, 1) + timedelta(draw.randrange(17_000))
        text = format_date(day, form, Locale.parse(name))
        yield text, (found := read_date(text, name)), found == day


@pytest.mark.parametrize(
    ("readings", "share"), [(money_readings, 0.8), (number_readings, 0.75), (date_readings, 0.8)]
)
def test_a_value_is_read_back_or_none(readings, share):
    draw = random.Random(15)
    results = [(name, *reading) for name in LOCALES for reading in readings(name, draw)]
    assert [(name, text, found) for name, text, found, is_right in results if found and not is_right] == []
    assert sum(bool(is_right) for *_, is_right in results) > share * len(results)


PIECES = "1 24 999 000 . , - ( ) $ € kr p m 万 억 % / : + ² ٫ ٣ <sup> </sup> <i> <s> 年 月 令和 March".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=400)
@given(
    st.lists(st.sampled_from([*PIECES, " "]), max_size=12),
    st.sampled_from([None, "de", "ja", "fa", "th", "!"]),
)
def test_no_text_raises(pieces, locale):
    text = as_written("".join(pieces))
    money, number, day = read_money(text, locale), read_number(text, locale), read_date(text, locale)
    assert money is None or money.amount.is_finite()
    assert number is None or number.is_finite()
    assert day is None or 1000 <= day.year < 2300

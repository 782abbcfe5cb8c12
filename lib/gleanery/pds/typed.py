"""Reads a value as a number, money, a date or a URL. What is ambiguous or unreadable is None."""

from datetime import date
from decimal import Decimal

from gleanery.page.urls import resolve
from gleanery.page.written import as_written
from gleanery.values.dates import read_date
from gleanery.values.money import Money, currency_sign, read_money
from gleanery.values.numbers import read_number

MAX_LENGTH = 200


Typed = str | int | Decimal | Money | date | None


def read_typed(
    text: str,
    kind: str,
    locale: str | None = None,
    base_url: str = "",
    date_order: str | None = None,
    markup: str = "",
) -> Typed:
    """`markup` is the source of the text, where it has tags: they show which digits are cents."""
    if kind == "text":
        return text
    if kind == "url":
        return resolve(text, base_url if resolve(base_url) else None)
    if len(text) > MAX_LENGTH:
        return None
    if markup:
        text = as_written(markup)
    if kind == "date":
        return read_date(text, locale, date_order)
    if kind == "money":
        return read_money(text, locale)
    if currency_sign(text):
        number = money.amount if (money := read_money(text, locale)) else None
    else:
        number = read_number(text, locale)
    if kind == "integer" and number is not None:
        return int(number) if number == int(number) and abs(number) < 2**63 else None
    return number

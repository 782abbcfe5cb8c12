"""The tables of docs/values.md are true."""

import re

import pytest

from gleanery.pds.typed import read_typed
from support import ROOT

MANUAL = (ROOT / "docs/values.md").read_text("utf-8")


def rows(heading):
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n#")[0]
    found = [row.split(" | ") for row in re.findall(r"^\| (`.*) \|$", section, re.M)]
    assert found
    return [(written.strip("`"), *rest) for written, *rest in found]


@pytest.mark.parametrize(("written", "locale", "amount", "currency"), rows("Money"))
def test_money(written, locale, amount, currency):
    money = read_typed(written, "money", locale, markup=written)
    assert (f"{money.amount.normalize():f}" if money else "null") == amount
    assert ((money and money.currency) or "null") == currency


@pytest.mark.parametrize(("written", "locale", "day"), rows("Dates"))
def test_dates(written, locale, day):
    assert str(read_typed(written, "date", locale) or "null") == day

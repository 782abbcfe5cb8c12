from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.pds.typed import read_typed
from gleanery.values.money import Money
from support.lessons import site, taught


@pytest.mark.parametrize(
    ("text", "kind", "locale", "expected"),
    [
        ("1,234", "integer", "en", 1234),
        ("1.234", "integer", "de", 1234),
        ("1.234", "decimal", "en", Decimal("1.234")),
        ("1.234", "decimal", None, None),
        ("1.234", "decimal", "es", None),
        ("1.234,5", "decimal", None, Decimal("1234.5")),
        ("1’234.50", "decimal", "de-CH", Decimal("1234.5")),
        ("1,23,456", "integer", "en-IN", 123456),
        ("−7 °C", "integer", None, -7),
        ("12 reviews", "integer", None, 12),
        ("4.5", "integer", None, None),
        ("3 to 5", "integer", None, None),
        ("1.2k", "decimal", "en", None),
        ("1½", "decimal", "en", None),
        ("sold out", "money", "en", None),
        ("1 299,00 €", "money", "fr", Money(Decimal(1299), "EUR")),
        ("$5", "money", "en-CA", Money(Decimal(5), "CAD")),
        ("$5", "money", "en", Money(Decimal(5), None)),
        ("249 kr", "money", "sv", Money(Decimal(249), "SEK")),
        ("CHF 12.50", "money", None, Money(Decimal("12.5"), "CHF")),
        ("01/02/2024", "date", "en-US", date(2024, 1, 2)),
        ("01/02/2024", "date", "en-GB", date(2024, 2, 1)),
        ("01/02/2024", "date", "en", None),
        ("13/02/2024", "date", None, date(2024, 2, 13)),
        ("31/02/2024", "date", "fr", None),
        ("3. März 2024", "date", "de", date(2024, 3, 3)),
        ("mar. 3 juin 2025", "date", "fr", date(2025, 6, 3)),
        ("2024-03-01T23:10:00+01:00", "date", None, date(2024, 3, 1)),
        ("2024年3月1日", "date", "ja", date(2024, 3, 1)),
        ("yesterday", "date", "en", None),
    ],
)
def test_values_are_read_by_the_locale_and_never_guessed(text, kind, locale, expected):
    assert read_typed(text, kind, locale) == expected


@given(
    st.text("0123456789.,-/ €$٣²aMay:"),
    st.sampled_from(["integer", "decimal", "money", "date", "url"]),
    st.sampled_from([None, "en", "de-CH", "ar", "xx-YY", "!"]),
)
def test_any_text_gives_its_type_or_none(text, kind, locale):
    types = {"integer": int, "decimal": Decimal, "money": Money, "date": date, "url": str}
    assert isinstance(read_typed(text, kind, locale, "https://a.example/"), types[kind] | None)


def test_types_are_inferred_and_the_sites_own_dates_show_their_order():
    rows = [("1.250,00 €", "02/03/2024", "01067", 3), ("9,90 €", "25/03/2024", "80331", 14)]
    pages = site("<b>{0}</b><i>{1}</i><u>{2}</u><em>{3}</em><a class=more href=../more/{n}>More</a>", rows)
    wrapper = taught(pages, price=rows[0][0], day=rows[0][1], zip="01067", stock=3, more="../more/0")
    found = wrapper.extract(pages[0])
    assert {name: found.typed(name, values[0]) for name, values in found.matches.items()} == {
        "price": Money(Decimal(1250), "EUR"),
        "day": date(2024, 3, 2),
        "zip": "01067",
        "stock": 3,
        "more": "https://depot.example/more/0",
    }


def test_a_value_is_read_with_its_markup():
    pages = site("<p class=price>{0}</p>", [("$49.00",), ("$19<sup>99</sup>",), ("<s>$30</s> $25",)])
    wrapper = taught(pages[:1], price="$49.00")
    found = [wrapper.extract(page) for page in pages]
    assert [str(one.typed("price", one.matches["price"][0]).amount) for one in found] == [
        "49.00",
        "19.99",
        "25",
    ]

from datetime import date

import pytest
from babel.dates import format_date

from gleanery.values.dates import first_date, read_date

YEARS = range(1990, 2100)


@pytest.mark.parametrize(
    "text",
    [
        "May 23rd, 2025",
        "23. Mai 2025",
        "23.05.2025",
        "5/23/2025",
        "2025年5月23日",
        "23 de mayo de 2025",
        "23 мая 2025",
        "23-May-2025",
        "Fri May 23 10:00:00 UTC 2025",
        "23 May 2025 by Jan Smith",
    ],
)
def test_dates_as_people_write_them(text):
    assert read_date(text, None) == first_date(text, None, YEARS) == date(2025, 5, 23)


@pytest.mark.parametrize(
    ("text", "locale"),
    [
        ("03.04.2024", "en-US"),
        ("03.04.2024", None),
        ("03/05/2025", "en"),
        ("3 Marketing 2024", "en-US"),
        ("Issue 3, March 2024", "en-US"),
        ("2025-02-30", None),
        ("March 12 at 10am", "en-US"),
        ("March 12-14", "en-US"),
        ("12. März, 20 Uhr", "de"),
        ("4 listopada 2024", None),
    ],
)
def test_what_is_no_date_or_may_be_two_is_none(text, locale):
    assert read_date(text, locale) is first_date(text, locale, YEARS) is None


def test_the_order_that_a_site_has_shown_overrules_its_locale():
    assert read_date("03.04.2024", "en-US", "DMY") == date(2024, 4, 3)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("3 comments 12. März 2024", date(2024, 3, 12)),
        ("12.03.2024, updated 14.03.2024", date(2024, 3, 12)),
        ("12 March 202412 March 2024", date(2024, 3, 12)),
    ],
)
def test_a_field_holds_one_date_and_a_byline_may_hold_more(text, first):
    assert (read_date(text, "de"), first_date(text, "de", YEARS)) == (None, first)


@pytest.mark.parametrize("text", ["4 Mar 24", "04-Mar-24", "Mar 4, '24", "4 Mar 24 at 10:00", "4.3.24"])
def test_only_a_field_may_have_a_short_year(text):
    assert (read_date(text, "en-GB"), first_date(text, "en-GB", YEARS)) == (date(2024, 3, 4), None)


def test_a_byline_may_have_a_short_year_after_a_padded_day_and_month():
    assert first_date("Kultur, 04.03.24", "de", YEARS) == date(2024, 3, 4)


@pytest.mark.parametrize(
    "locale",
    "en_US en_GB de_AT fr es it pt nl ru pl hr cs fi hu lt lv el tr hi th ar_SY ca ga ja".split(),  # noqa: SIM905
)
def test_a_locale_reads_back_what_it_writes(locale):
    for day in (date(2024, month, 4) for month in range(1, 13)):
        for form in ("medium", "long", "full"):
            assert read_date(format_date(day, form, locale), locale.replace("_", "-")) == day

from datetime import date

import pytest
from babel.dates import format_date

from gleanery.page.written import as_written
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


@pytest.mark.parametrize(
    ("text", "locale"),
    [
        ("14 มีนาคม 2568", "th"),
        ("14 มี.ค. พ.ศ. 2568", "th"),
        ("๑๔/๐๓/๖๘", "th"),
        ("14/03/2568", None),
        ("۱۴۰۳/۱۲/۲۴", "fa"),
        ("جمعه ۲۴ اسفند ۱۴۰۳", None),
        ("令和7年3月14日", "ja"),
        ("R7.3.14", "ja"),
        ("民國114年3月14日", None),
        ("114/03/14", "zh-TW"),
        ("14 tháng 3, 2025", "vi"),
        ("14 March 2025 at 10am", "en"),
        ("14 mars 2025 à 10h30", "fr"),
        (as_written("<b>14</b><sup>th</sup> March 2025"), "en"),
        (as_written("<b>Mar</b><b>14</b><b>2025</b>"), "en"),
    ],
)
def test_other_calendars_digits_and_markup(text, locale):
    assert read_date(text, locale) == date(2025, 3, 14)


@pytest.mark.parametrize(
    ("text", "day"),
    [("1403/12/30", date(2025, 3, 20)), ("1357/11/22", date(1979, 2, 11)), ("1404/12/30", None)],
)
def test_persian_leap_years(text, day):
    assert read_date(text, "fa") == day


@pytest.mark.parametrize(
    ("text", "locale"),
    [
        ("14/09/1446", "ar-SA"),
        ("1403/12/24", None),
        ("2081-12-01", "ne"),
        ("14/06/5785", "he"),
        ("14/03/25", "th"),
        ("1.-3.4.2024", "de"),
        ("01.03. - 04.03.2024", "de"),
        ("2024年3月4日～6日", "ja"),
    ],
)
def test_ranges_and_calendars_that_cannot_be_computed_are_none(text, locale):
    assert read_date(text, locale) is None

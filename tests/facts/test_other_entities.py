from datetime import UTC, date, datetime

import pytest

from gleanery import read_facts
from gleanery.facts.recipes.quantities import minutes_of, servings_of
from support.facts import main, page, script

INGREDIENTS = ["200 g flour", "2 eggs", "300 ml milk", "Salt"]
STEPS = ["Whisk the flour, the eggs and the milk until no lump is left.", "Fry thinly."]
SHOWN = f"""<p>Serves 4</p><p>Total time: <b>1 hr 5 mins</b></p><h2>Ingredients</h2>
    <ul>{"".join(f"<li>▢ {line}" for line in INGREDIENTS)}</ul>
    <h2>Method</h2><ol>{"".join(f"<li>{step}" for step in STEPS)}</ol>
    <h2>Comments</h2><ol><li>I made these twice in one week, and they were gone within minutes.</ol>"""


def test_a_declared_recipe():
    section = {"@type": "HowToSection", "itemListElement": [{"text": f"<p>{step}</p>"} for step in STEPS]}
    recipe = {
        "@type": ["Recipe"],
        "name": "Pancakes",
        "author": {"@id": "#ann"},
        "recipeYield": ["4-6 people"],
    }
    recipe |= {"recipeIngredient": INGREDIENTS, "recipeInstructions": [section]}
    recipe |= {"prepTime": "PT5M", "cookTime": "PT1H"}
    found = main(head=script({"@graph": [recipe, {"@id": "#ann", "@type": "Person", "name": "Ann"}]}))
    assert (found["type"], found["ingredients"], found["instructions"]) == ("Recipe", INGREDIENTS, STEPS)
    assert (found["author"], found["total_minutes"], found["yields"]) == ("Ann", 65, 6)


@pytest.mark.parametrize(
    "head",
    ["", script({"@type": "Recipe", "name": "Pancakes", "recipeIngredient": ["flour", "eggs", "milk"]})],
)
def test_the_page_gives_what_markup_leaves_out(head):
    found = main(SHOWN, head, name="Pancakes")
    assert (found["name"], found["ingredients"], found["instructions"]) == ("Pancakes", INGREDIENTS, STEPS)
    assert (found["total_minutes"], found["yields"], found["sources"]["ingredients"]) == (65, 4, "page")


def test_the_ingredients_of_a_cream_are_no_recipe():
    shown = f"<h2>Ingredients</h2><ul><li>Aqua<li>Glycerin<li>PEG-40</ul><h2>Directions</h2><p>{STEPS[0]}"
    assert read_facts(page(shown)) == []


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("PT1H30M", 90),
        ("P0DT0H45M0S", 45),
        ("1 Std. 10 Min.", 70),
        ("1h30", 90),
        ("P1Y", None),
        ("20-30 min", None),
    ],
)
def test_durations(text, minutes):
    assert minutes_of(text) == minutes


@pytest.mark.parametrize(
    ("text", "count"), [("Makes 12", 12), ("4 to 6", 6), ("2 dozen", 24), ("500 g", None), ("1.5 l", None)]
)
def test_servings(text, count):
    assert servings_of(text) == count


def test_a_job_posting():
    salary = {"currency": "EUR", "value": {"minValue": "50,000", "maxValue": 60000, "unitText": "year"}}
    place = {"address": {"addressLocality": "Graz", "addressCountry": {"name": "AT"}}}
    job = {
        "@type": "JobPosting",
        "title": "Baker",
        "hiringOrganization": {"name": "Crumb"},
        "baseSalary": salary,
    }
    job |= {"jobLocation": [place], "employmentType": "full-time, Temporary", "validThrough": "03/04/2025"}
    job |= {
        "datePosted": "2025-01-02T23:30:00-05:00",
        "description": "&lt;p&gt;Early.&lt;/p&gt;&lt;p&gt;Warm.",
    }
    found = main(head=script(job))
    assert (found["title"], found["organization"], found["locations"]) == ("Baker", "Crumb", ["Graz, AT"])
    assert [found[f"salary_{part}"] for part in ("min", "max", "currency", "period")] == [
        50000,
        60000,
        "EUR",
        "YEAR",
    ]
    assert (found["date_posted"], found["valid_through"]) == (date(2025, 1, 2), None)
    assert (found["employment_types"], found["description"]) == (["FULL_TIME", "TEMPORARY"], "Early.\nWarm.")


def test_an_event_and_a_list_of_them():
    def concert(start):
        offers = [{"price": 20, "availability": "SoldOut"}, {"price": "35", "availability": "InStock"}]
        place = {"name": "Hall", "address": "1 Main St"}
        return {
            "@type": "MusicEvent",
            "name": "Trio",
            "startDate": start,
            "location": place,
            "offers": offers,
        }

    found = main(head=script(concert("2025-06-01T19:30+02:00")))
    assert (found["type"], found["venue"], found["address"], found["price"]) == (
        "Event",
        "Hall",
        "1 Main St",
        35,
    )
    assert (found["start_time"], found["starts_at"]) == ("19:30", datetime(2025, 6, 1, 17, 30, tzinfo=UTC))
    tour = read_facts(page(head=script([concert("2025-06-01T19:30"), concert("2025-06-02")]), name="Trio"))
    assert [(one["start_date"].day, one["starts_at"], one["is_main"]) for one in tour] == [
        (1, None, False),
        (2, None, False),
    ]


def test_a_salary_whose_point_may_part_thousands_is_null():
    salary = {"currency": "EUR", "value": {"minValue": "45.000", "maxValue": "55000.00"}}
    found = main(head=script({"@type": "JobPosting", "title": "Baker", "baseSalary": salary}))
    assert (found["salary_min"], found["salary_max"]) == (None, 55000)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("£30,000", 30000, 30000),
        ("EUR 3000", 3000, 3000),
        ("50000-60000", 50000, 60000),
        ("$18 to $22", 18, 22),
        ("Up to £30,000", None, 30000),
        ("From £30,000", 30000, None),
        ("£30,000+", 30000, None),
        ("Tot € 3000", None, None),
        ("$50-$60k", None, None),
        ("50-60 lakh", None, None),
        ("60-50", None, None),
    ],
)
def test_a_salary_in_one_text(text, low, high):
    found = main(head=script({"@type": "JobPosting", "title": "Baker", "baseSalary": {"value": text}}))
    assert (found["salary_min"], found["salary_max"]) == (low, high)


@pytest.mark.parametrize(("other", "price"), [("Free", 0), ("1.500", None)])
def test_the_lowest_price_of_an_event_heeds_every_ticket(other, price):
    event = {"@type": "Event", "name": "Trio", "offers": [{"price": "2000"}, {"price": other}]}
    assert main(head=script(event))["price"] == price


@pytest.mark.parametrize(
    ("written", "time"),
    [("07:30 PM", "19:30"), ("12:15:00 a.m.", "00:15"), ("8:00", "08:00"), ("25:00", None)],
)
def test_the_time_of_an_event(written, time):
    event = {"@type": "Event", "name": "Trio", "startDate": f"2025-07-04 {written}"}
    assert main(head=script(event))["start_time"] == time

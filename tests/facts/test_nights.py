"""Facts from night to night: the gate, `_latest` and `changes`."""

import shutil
from functools import partial

import pytest

from gleanery_jobs.gate import facts
from support import gleanery
from support.facts import BUY, html, product, script
from support.shop import Watch

CHANGES = """select parse_filename(url), key, field, change, old_value, new_value from changes
    where wrapper = 'facts' and day(harvest_date) = {} order by all"""
LATEST = """select split_part(url, '/', 3), day(harvest_date), count(price) from products_latest
    where is_main group by all order by 1"""
WALL = "<html><title>Just a moment...</title><p>Checking your browser</p></html>"


def shop(price=lambda n: f"{20 + n}.90", currency="EUR", count=12):
    def item(n):
        data = product(f"Kettle {n}", sku=f"K{n}", offers={"price": price(n), "priceCurrency": currency})
        return html(head=script(data), name=f"Kettle {n}")

    return {f"item-{n}": item(n) for n in range(count)}


def listing(*pairs):
    return html(head=script([product(f"Mug {n}", price, sku=f"M{n}") for n, price in pairs]), name="Sale")


def watch_in(folder):
    watch = Watch(folder, stages="ingest classify facts")
    watch.night = partial(watch.night, facts=True, extract=[])
    return watch


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    watch = watch_in(tmp_path_factory.mktemp("night"))
    watch.archive(1, shop(), host="other.example:81")
    assert (
        watch.night(1, shop() | {"list-1": listing((1, 5), (2, 6)), "list-2": listing((3, 7), (4, 8))})
        == "done"
    )
    return watch.lake


@pytest.fixture
def watch(first_night, tmp_path):
    shutil.copytree(first_night, tmp_path / "lake")
    return watch_in(tmp_path)


def test_changes_follow_pages_and_the_products_of_lists(watch):
    pages = shop(lambda n: 19 if n == 0 else 20.9 + n) | {"item-1": WALL}
    assert (
        watch.night(2, pages | {"list-1": listing((4, 8), (1, 5)), "list-2": listing((2, 4), (3, 7))})
        == "done"
    )
    assert [row for row in watch.sql(CHANGES.format(2)) if row[2] == "price"] == [
        ("item-0", None, "price", "changed", "20.90", "19.00"),
        ("item-1", None, "price", "went", "21.90", None),
        ("list-2", "M2", "price", "changed", "6.00", "4.00"),
    ]
    assert watch.sql(LATEST) == [("other.example:81", 1, 12), ("shop.example", 2, 11)]


def test_a_wall_holds_its_host_until_it_is_approved(watch, monkeypatch):
    monkeypatch.setattr(facts, "NIGHTS", 1)
    for night in (2, 3):
        watch.archive(night, dict.fromkeys(shop(), WALL), host="other.example:81")
        assert watch.night(night, shop(lambda n: 10 + n)) == "held"
        assert "price: a value is found on 0 of 12 pages (before: 100%)" in watch.detail("facts")
        assert watch.sql(LATEST) == [("other.example:81", 1, 12), ("shop.example", night, 12)]
    assert watch.sql(CHANGES.format(3)) == []

    gleanery("approve", watch.lake, "--date", "2025-01-03")
    assert watch.sql(LATEST) == [("shop.example", 3, 12)]
    watch.archive(4, dict.fromkeys(shop(), WALL), host="other.example:81")
    assert watch.night(4, shop(lambda n: 10 + n)) == "done"


@pytest.mark.parametrize(
    ("pages", "finding"),
    [
        (
            shop(lambda n: 2090 + 100 * n),
            'as large or small on 12 of 12 pages (before: 0%), such as "20.90" became',
        ),
        (shop(lambda n: 25), "price: one and the same value stands on 12 of 12"),
        (
            shop(currency="USD"),
            'currency: the value has other words on 12 of 12 pages (before: 0%), such as "EUR"',
        ),
        (
            {f"item-{n}": html(f"<b class=price>€{30 + n}</b>{BUY}", name=f"Kettle {n}") for n in range(12)},
            "price: the value changed, and has another source",
        ),
    ],
    ids=["cents", "alike", "currency", "source"],
)
def test_values_that_drift_are_held(watch, pages, finding):
    assert watch.night(2, pages) == "held"
    assert finding in watch.detail("facts")
    assert watch.sql(LATEST)[1] == ("shop.example", 1, 12)


def test_held_values_are_shown_and_a_small_night_only_warns(watch):
    assert watch.night(2, shop(lambda n: 2090 + n)) == "held"
    assert "2090.00" in gleanery("approve", watch.lake, "--dry-run").stdout
    assert watch.night(3, dict.fromkeys(shop(count=2), WALL)) == "done"
    assert "only warns" in watch.detail("facts")

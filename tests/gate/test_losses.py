"""The gate also judges the pages that never came."""

import pytest

from support import gleanery
from support.shop import SALE, item, items

LATEST = "select count(*) from records_products_latest"


@pytest.mark.parametrize(("answer", "cause"), [(404, "11 answer 404"), ("", "11 answer with nothing")])
def test_a_hold_lasts_as_long_as_its_cause(watch, answer, cause):
    lost = dict.fromkeys(items(SALE), answer) | {"item-1": 403}
    for day in (3, 4):
        assert watch.night(day, lost) == "held"
        assert "12 of 12 known pages" in watch.detail()
        assert cause in watch.detail() and "1 answer 403" in watch.detail()
        assert watch.sql(LATEST) == [(12,)]
    assert watch.night(5, items(SALE)) == "done"
    assert watch.sql("select count(*) from changes where day(harvest_date) > 2") == [(0,)]


@pytest.mark.parametrize("wall", ["<p>Back soon", ""])
def test_pages_that_went_long_ago_are_not_lost_again_when_a_wall_that_answered_for_them_goes(watch, wall):
    gone = dict.fromkeys(items(SALE, range(13, 40)), 404)
    assert watch.night(3, items(SALE) | gone) == "done"
    assert watch.night(4, dict.fromkeys(items(SALE) | gone, wall)) == "held"
    assert watch.night(5, items(SALE) | gone) == "done"


def test_a_loss_can_be_approved(watch):
    gone = items(SALE, [1, 2]) | dict.fromkeys(items(SALE, range(3, 13)), 404)
    assert watch.night(3, gone) == "held"
    assert "accepted that the wrapper shop lost its pages" in gleanery("approve", watch.lake).stdout
    assert watch.sql(LATEST) == [(2,)]
    assert watch.night(4, gone) == "done"


def test_one_site_among_several_is_held_alone(watch):
    for day in (3, 4):
        watch.archive(
            day,
            dict.fromkeys(items(SALE, range(1, 5)), 404) if day == 4 else items(SALE, range(1, 5)),
            host="b.example",
        )
        state = watch.night(day, items(SALE))
    assert state == "held" and "4 of 4 known pages on b.example" in watch.detail()
    days = """select split_part(url, '/', 3), max(day(harvest_date)), count(*)
        from records_products_latest group by 1"""
    assert sorted(watch.sql(days)) == [("b.example", 3, 4), ("shop.example", 4, 12)]


def test_a_page_that_was_failing_keeps_its_rows_with_the_lost_ones(watch):
    assert watch.night(3, items(SALE) | {"item-1": 500}) == "done"
    assert watch.night(4, dict.fromkeys(items(SALE), 404)) == "held"
    assert watch.sql(LATEST) == [(12,)]


@pytest.mark.parametrize("loss", ["gone", "urls"])
def test_it_does_so_too_if_its_wrapper_was_renamed_meanwhile(watch, loss):
    (watch.folder / "shop.json").rename(watch.folder / "store.json")
    watch.extract[0]["wrapper"] = "store.json"
    assert watch.night(3, items(SALE) | {"item-1": ""}) == "done"
    watch.extract[0]["urls"] = "*/item-*" if loss == "gone" else "*/items-*"
    for day in (4, 5):
        assert watch.night(day, dict.fromkeys(items(SALE), 404) if loss == "gone" else items(SALE)) == "held"
        assert watch.sql(LATEST) == [(12,)]


def test_pages_that_move_out_of_urls_are_held(watch):
    watch.extract[0]["urls"] = "*/item-*"
    assert watch.night(3, {f"model-{n}": item(n, SALE) for n in range(1, 13)}) == "held"
    assert "new pages outside `urls`, such as http://shop.example/model-1" in watch.detail()

from collections import Counter

import pytest

from gleanery.gate.chance import Share
from gleanery.gate.relearn import Proposal
from gleanery.gate.summary import Summary
from gleanery.pds import Wrapper
from support import EXAMPLES, contents
from support.shop import LATER, NORMAL, REDESIGN, SALE, Watch, item, items


def test_a_hold_comes_with_a_proposal_and_a_sample(held):
    folder = held.lake / "_repairs/rail/shop/2025-01-03"
    assert "price agrees with 6 of 6 known pages" in held.detail() and str(folder) in held.detail()
    proposed, old = Wrapper.load(folder / "shop.json"), Wrapper.load(EXAMPLES / "shop.json")
    assert proposed.extract(item(1, LATER)).values["price"] == ["€104.30"]
    assert proposed.fields["name"] == old.fields["name"]
    sample = (folder / "sample.txt").read_text()
    assert 'known   "€' in sample and 'before  "€' in sample and 'after   "€' in sample


def test_a_repair_is_used_from_its_day_on(watch):
    assert watch.night(3, items(REDESIGN), on_drift="repair") == "done"
    assert (watch.verdicts(3), watch.price()) == ({"shop": "repaired"}, [(119.2, 3)])
    assert (watch.folder / "shop.json").read_bytes() == (EXAMPLES / "shop.json").read_bytes()
    assert watch.night(4, items(LATER), on_drift="repair") == "done"
    assert (watch.verdicts(4), watch.price()) == ({"shop": "passed"}, [(104.3, 4)])
    before = contents(watch.lake)
    assert watch.night(3, on_drift="repair") == "skipped"
    assert watch.night(3, on_drift="repair", force=True, backfill=True) == "done"
    assert contents(watch.lake) == before
    assert watch.night(5, items(LATER), on_drift="hold") == "held"


def test_earlier_days_keep_the_old_wrapper(tmp_path):
    watch = Watch(tmp_path)
    for day, look in ((1, SALE), (2, REDESIGN)):
        assert watch.night(day, items(look), on_drift="repair") == "done"
    assert watch.night(1, on_drift="repair") == "skipped"
    assert watch.night(1, on_drift="repair", force=True) == "done"
    assert watch.sql("select count(price), count(distinct produced_by) from records_products") == [(24, 2)]


def test_known_values_that_are_now_struck_through_repair_nothing(tmp_path):
    watch = Watch(tmp_path)
    watch.night(1, items(NORMAL, range(1, 10)))
    assert watch.night(2, items(REDESIGN, range(1, 10)), on_drift="repair") == "held"
    assert "It is not used" in watch.detail()
    assert watch.price() == [(149, 1)]


def test_the_lowest_recent_price_is_not_taken_for_the_price(watch):
    def after_the_sale(number):
        lowest = Wrapper.load(EXAMPLES / "shop.json").extract(item(number, SALE)).values["price"][0]
        return item(number, NORMAL).replace(
            "including VAT</span>", f"Lowest in 30 days:</span> <i>{lowest}</i>"
        )

    assert watch.night(3, {f"item-{n}": after_the_sale(n) for n in range(1, 13)}, on_drift="repair") == "held"
    assert "the pages look as they did" in watch.detail()


def test_a_wall_is_held_though_nothing_can_be_learned(watch):
    assert watch.night(3, dict.fromkeys(items(SALE), "<p>Are you human?</p>"), on_drift="repair") == "held"
    assert watch.price() == [(119.2, 2)]
    assert watch.sql("select * from changes where harvest_date = '2025-01-03'") == []


@pytest.mark.parametrize(
    ("agreeing", "tested", "changed", "is_proven"),
    [(9, 10, 0, True), (8, 10, 0, False), (8, 10, 20, True), (6, 10, 100, False), (2, 2, 0, False)],
)
def test_how_many_known_values_must_agree(agreeing, tested, changed, is_proven):
    proposal = Proposal(Wrapper.load(EXAMPLES / "shop.json"), {"price": Share(agreeing, tested)}, "")
    assert proposal.is_proven({"price": Summary(Counter(compared=100, changed=changed))}) == is_proven

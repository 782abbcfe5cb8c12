"""Nights follow each other rightly, and no slip destroys what is published."""

import json
import os
from datetime import date

import pytest
from deltalake import DeltaTable

from gleanery import GleaneryError, Page, learn_wrapper
from gleanery.lake import Lake
from gleanery_jobs.gc import collect
from support import sql, warcs
from support.days import run_day
from support.shop import NORMAL, REDESIGN, SALE, Watch, item, items

CHANGES = "select day(harvest_date), key, change, old_value, new_value from changes where field = 'price'"


@pytest.fixture
def watch(tmp_path):
    watch = Watch(tmp_path)
    assert watch.night(1, items(NORMAL, range(1, 7))) == "done"
    return watch


def test_a_rerun_that_would_lose_a_day_keeps_it(watch):
    dump = next(watch.folder.glob("*.warc.gz"))
    dump.write_bytes(dump.read_bytes()[:1500])
    with pytest.raises(GleaneryError, match=r"pages has 6 rows .* cut short.* --force"):
        watch.night(1)
    assert watch.price(6)
    assert watch.night(1, force=True) == "done"
    assert not watch.price(6)


def test_answers_that_say_nothing_leave_the_last_good_rows(watch):
    pages = {"item-1": "", "item-2": json.dumps({"error": "busy"})}
    assert watch.night(2, items(SALE, range(1, 7)) | pages) == "done"
    assert [watch.price(number)[0][1] for number in (1, 2, 3)] == [1, 1, 2]


def test_a_page_that_moved_for_good_leaves_latest(watch):
    moved = warcs.response(
        "http://shop.example/item-1", "", "2025-01-02T02:00:00Z", 301, [("Location", "/new/item-1")]
    )
    warcs.write(watch.folder / "2025-01-02-moved.warc.gz", moved)
    assert watch.night(2, items(SALE, range(2, 7)) | {"new/item-1": item(1, SALE)}) == "done"
    assert watch.price() == [(119.2, 2)]


def test_a_capture_from_the_future_or_the_past_does_not_pin_latest(watch):
    def dated(day, when):
        record = warcs.response("http://shop.example/item-1", item(1, NORMAL), when)
        warcs.write(watch.folder / f"2025-01-{day:02}-odd.warc.gz", record)

    dated(2, "2062-01-02T02:00:00Z")
    watch.night(2, items(NORMAL, range(2, 7)))
    watch.night(3, items(SALE, range(1, 7)))
    dated(4, "2024-06-01T02:00:00Z")
    watch.night(4, items(SALE, range(2, 7)))
    assert watch.price() == [(119.2, 3)]
    assert watch.sql(f"{CHANGES} and url like '%item-1' order by 1") == [
        (1, None, "appeared", None, "€149.00"),
        (3, None, "changed", "€149.00", "€119.20"),
    ]


def test_rows_stay_until_the_later_stages_have_run(watch):
    watch.stages = "ingest"
    watch.night(2, items(SALE, range(1, 7)))
    assert watch.price() == [(149, 1)]


def test_optimize_loses_neither_the_journal_nor_a_hold(watch):
    assert watch.night(2, items(REDESIGN, range(1, 7))) == "held"
    DeltaTable(watch.lake / "runs").optimize.compact()
    assert [watch.night(1), watch.night(2)] == ["skipped", "held"]
    assert watch.price() == [(149, 1)]


def test_a_touched_file_is_not_read_again(tmp_path):
    file = warcs.articles(tmp_path / "drop/a.warc.gz", "coast")
    run_day(tmp_path, 1, archives="drop")
    os.utime(file, (1, 1))
    assert run_day(tmp_path, 1, archives="drop") == {"ingest": "skipped"}
    run_day(tmp_path, 2, archives="drop")
    assert sql(tmp_path / "lake", "select day(harvest_date) from pages") == [(1,)]


def test_a_record_is_followed_by_its_key_also_after_gc(tmp_path):
    def page(*records):
        rows = (f"<li><b class=sku>S-{sku}</b> <i class=price>€{price}.00</i></li>" for sku, price in records)
        return f"<h1>Models</h1><ul>{''.join(rows)}</ul>"

    watch, first = Watch(tmp_path), Page.from_html(page((1, 10), (2, 20), (3, 30)))
    values = {"sku": ["S-1", "S-2", "S-3"], "price": ["€10.00", "€20.00", "€30.00"]}
    learn_wrapper([{"page": first, "values": values}], [first]).save(tmp_path / "list.json")
    watch.extract = [{"wrapper": "list.json", "key": ["sku"]}]
    watch.night(1, {"1": page((1, 10), (2, 20)), "2": page((3, 30), (4, 40))})
    watch.night(2, {"1": page((4, 40), (1, 10)), "2": page((2, 20), (3, 30))})
    watch.night(3, {"1": page((4, 40), (1, 30)), "2": page((2, 20), (3, 10))})
    changes = watch.sql(f"{CHANGES} order by all")
    assert changes[4:] == [
        (3, "S-1", "changed", "€10.00", "€30.00"),
        (3, "S-3", "changed", "€30.00", "€10.00"),
    ]
    list(collect(Lake(watch.lake), "rail", date(2025, 1, 4), False))
    assert watch.sql("select distinct day(harvest_date) from pages") == [(3,)]
    assert watch.sql(f"{CHANGES} order by all") == changes


def test_article_changes(tmp_path):
    watch = Watch(tmp_path, stages="ingest classify strip")
    watch.extract, same = [], {"same": warcs.article("same")}
    watch.night(1, same | {"edited": warcs.article("coast"), "gone": warcs.article("gone")})
    watch.night(2, same | {"edited": warcs.article("hills"), "gone": 404, "new": warcs.article("new")})
    assert watch.sql("select title, change from article_changes where day(harvest_date) = 2 order by 1") == [
        ("gone", "went"),
        ("hills", "changed"),
        ("new", "appeared"),
    ]

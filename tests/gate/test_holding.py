import json
import shlex
import shutil
from datetime import date

import pytest

from gleanery.errors import GleaneryError
from gleanery.lake import Lake
from gleanery_jobs import engines
from gleanery_jobs.gate.approval import Approval
from gleanery_jobs.gate.held import Held
from gleanery_jobs.gc import collect
from gleanery_schemas.stages import EXTRACT
from support import ROOT, contents, gleanery, sql
from support.days import make_run
from support.shop import LATER, NORMAL, REDESIGN, SALE, Watch, items

REASONS = "select reason, count(*) from rejections where stage = 'extract' group by 1"


def approve(watch, day=3, name="shop"):
    return Approval(make_run(watch.folder, day, lake=str(watch.lake)), EXTRACT).approve([name])


def edit(watch, field, extractor, name="shop.json"):
    wrapper = json.loads((watch.folder / "shop.json").read_text())
    wrapper["fields"][field]["extractors"] = [{"kind": "markup", **extractor}]
    (watch.folder / name).write_text(json.dumps(wrapper))


def test_a_held_night_publishes_nothing_and_stays_held(held):
    assert 'price: the value is struck through on 9 of 9 pages (before: 0%), such as "€' in held.detail()
    assert "name:" not in held.detail()
    assert held.price() == [(119.2, 2)]
    assert held.sql(REASONS) == [("held", 12)]
    assert held.sql("select * from changes where harvest_date = '2025-01-03'") == []
    before = contents(held.lake)
    assert held.night(3) == held.night(3, backfill=True) == "held"
    assert contents(held.lake) == before
    assert held.night(4, items(LATER)) == "held"
    assert held.price(12) == []


def test_approval_gives_the_rows_of_a_night_that_was_never_held(held, two_nights, tmp_path):
    list(collect(Lake(held.lake), "rail", date(2025, 1, 1), dry_run=False))
    assert "published the wrapper shop" in gleanery("approve", held.lake).stdout
    shutil.copytree(two_nights, tmp_path / "other")
    other = Watch(tmp_path, tmp_path / "other")
    assert other.night(3, on_drift="warn") == "done"
    assert (held.verdicts(3), other.verdicts(3)) == ({"shop": "approved"}, {"shop": "warned"})
    assert contents(held.lake, ("runs", "checks")) == contents(other.lake, ("runs", "checks"))
    assert not list(held.lake.glob("_held/**/*.*"))
    assert (held.night(3), held.night(3, force=True)) == ("skipped", "done")
    assert held.verdicts(3) == {"shop": "approved"}
    assert held.night(4, items(LATER)) == "done"


def test_approve_shows_and_refuses_before_it_publishes(held):
    before = contents(held.lake, ())
    (held.folder / "rail.yaml").write_text("name: rail\narchives: none\n")
    shown = gleanery("approve", held.folder / "rail.yaml", "--dry-run").stdout
    assert "struck through" in shown and "Tank engine, green" in shown
    wrong = gleanery("approve", held.lake, "--only", "shoq", status=2).stderr
    assert "Choose from shop of 2025-01-03" in wrong
    next(held.lake.glob("_held/**/attributes-*")).unlink()
    with pytest.raises(GleaneryError, match="Run that day again"):
        approve(held)
    assert contents(held.lake, ()) == before


def test_a_stopped_approval_can_be_repeated_but_a_stopped_run_is_not_approved(held, monkeypatch):
    replace = Lake.replace

    def full_disk(lake, table, *rest):
        if table.name == "records_products":
            raise OSError("full")
        replace(lake, table, *rest)

    def stopped(work):
        with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
            patch.setattr(Lake, "replace", full_disk)
            work()

    stopped(lambda: held.night(3))
    with pytest.raises(GleaneryError, match="did not finish"):
        approve(held)
    assert held.night(3) == "held"
    stopped(lambda: approve(held))
    assert approve(held)
    query = "select count(*) from attributes where day(harvest_date) = 3 and field = 'name'"
    assert (held.sql(query), held.price(), held.night(3)) == ([(12,)], [(149, 3)], "skipped")


def test_other_wrappers_of_the_same_pages_and_table_are_published(watch, monkeypatch):
    # As for a large night, whose files the workers read.
    monkeypatch.setattr(engines, "DRIVER_ROWS", 0)
    edit(watch, "price", {"tag": "span", "where": [{"probe": "mark", "value": ".price"}]}, "twin 'b.json")
    edit(watch, "price", {"tag": "strong"}, "new.json")
    watch.extract += [{"wrapper": name, "table": "products"} for name in ("new.json", "twin 'b.json")]
    assert watch.night(3, items(REDESIGN)) == "held"
    assert watch.verdicts(3) == {"shop": "held", "new": "passed", "twin 'b": "held"}
    latest = (
        "select wrapper, day(harvest_date), count(*) from records_products_latest group by all order by 1"
    )
    assert watch.sql(latest) == [("new", 3, 12), ("shop", 2, 12)]
    approve(watch, name="twin 'b")
    assert watch.sql(latest) == [("new", 3, 12), ("shop", 2, 12), ("twin 'b", 3, 12)]
    assert watch.night(3) == "held"
    assert watch.verdicts(3) == {"shop": "held", "new": "passed", "twin 'b": "approved"}


def test_what_the_day_had_published_stays(watch):
    assert watch.night(3, items(SALE) | {"about": "<p>Us</p>"}) == "done"
    watch.archive(3, items(REDESIGN), hour=9)
    assert watch.night(3) == "held"
    assert watch.price() == [(119.2, 3)]
    assert sorted(watch.sql(REASONS)) == [("held", 12), ("no_values", 1)]
    approve(watch)
    assert (watch.price(), watch.sql(REASONS)) == ([(149, 3)], [("no_values", 1)])


def test_a_bad_edit_of_the_wrapper_is_held_and_a_good_one_ends_the_hold(watch):
    assert watch.night(3, items(SALE)) == "done"
    edit(watch, "price", {"tag": "td", "first": True})
    assert (watch.night(3), watch.price()) == ("held", [(119.2, 3)])
    edit(watch, "price", {"tag": "h1"})
    assert watch.night(3) == "held"
    edit(watch, "price", {"tag": "span", "first": True})
    assert watch.night(3) == "done"
    assert not list(watch.lake.glob("_held/**/*.*"))


def test_a_field_that_is_taught_anew_after_a_hold_may_look_different(watch):
    pages = {name: page.replace('"price">€', '"cost">EUR ') for name, page in items(SALE).items()}
    assert watch.night(3, pages) == "held"
    shutil.copy(watch.lake / "_repairs/rail/shop/2025-01-03/shop.json", watch.folder)
    assert (watch.night(4, pages), watch.night(5, pages)) == ("done", "done")
    assert (watch.verdicts(4), watch.verdicts(5)) == ({"shop": "warned"}, {"shop": "passed"})
    assert watch.price() == [(119.2, 5)]


def test_small_nights_and_backfills_only_warn(watch, caplog):
    assert watch.night(3, {f"item-{n}": "<p>Moved</p>" for n in (1, 2)}) == "done"
    assert "under 5 pages only warns" in watch.detail()
    assert watch.night(4, items(REDESIGN), backfill=True) == "done"
    assert watch.verdicts(3) == watch.verdicts(4) == {"shop": "warned"}
    assert "struck through" in caplog.text


def test_a_night_on_which_no_url_matches_warns(watch, caplog):
    watch.extract[0]["urls"] = "*/item-*"
    assert watch.night(3, {"p/1": items(SALE)["item-1"]}) == "done"
    assert "no page matches the `urls` of the wrapper shop" in caplog.text


@pytest.mark.slow
def test_rows_wait_on_s3_too(tmp_path, s3):
    """Through the command, whose workers are new and so know the test server's address."""
    Watch(tmp_path).archive(1, items(REDESIGN))
    (harvest := tmp_path / "rail.yaml").write_text(
        f"name: rail\nlake: {s3}\narchives: '*.warc.gz'\nextract: {{wrapper: shop.json}}\n"
    )
    held = gleanery("run", harvest, "--stages", "ingest,classify,extract", "--workers", 1, status=3)
    gleanery(*shlex.split(held.stderr.splitlines()[-1])[1:])
    assert sql(s3, "select count(*) from records_shop_latest") == [(12,)]


def test_the_first_night_is_compared_with_what_was_taught(tmp_path):
    watch = Watch(tmp_path)
    assert watch.night(1, items(REDESIGN)) == "held"
    assert watch.sql("select count(*) from records_products") == [(0,)]
    approve(watch, 1)
    assert watch.price() == [(149, 1)]


def test_the_baseline_is_no_part_of_the_fingerprint(tmp_path):
    watch = Watch(tmp_path)
    assert (watch.night(2, items(SALE)), watch.night(1, items(NORMAL))) == ("done", "done")
    assert watch.night(2) == "skipped"


def test_a_released_manifest_is_read_and_a_newer_one_is_refused(tmp_path):
    released = ROOT / "tests/released/0.1"
    held = Held.load(str(released))
    assert (held.ruling.subject, held.files["records_products"][0].rows) == ("shop", 12)
    manifest = json.loads((released / "held.json").read_text())
    for text, words in ((json.dumps(manifest | {"format": 2}), "Upgrade gleanery"), ("{", "is damaged")):
        (tmp_path / "held.json").write_text(text)
        with pytest.raises(GleaneryError, match=words):
            Held.load(str(tmp_path))

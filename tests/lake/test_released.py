"""The lake and the harvest file of every release still open."""

import json
import shutil

import pytest

from gleanery import Wrapper, read_book
from gleanery.lake import Lake
from gleanery.lake.forgotten import Forgotten
from gleanery.lake.summary import Summary
from gleanery.page import JSON, Page
from support import EXAMPLES, ROOT, gleanery, readers, sql

DAY = "2025-01-01"


@pytest.fixture(params=sorted(ROOT.glob("tests/released/*/harvest")), ids=lambda path: path.parent.name)
def released(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "harvest")


def test_every_stored_value_is_read(released):
    lake, counts = released / "lake", json.loads((released / "counts.json").read_text())
    assert sorted(counts) == readers.tables_in(lake)
    for table, columns in counts.items():
        counted = ", ".join(f'count("{column}")' for column in columns)
        assert sql(lake, f"select {counted} from {table}") == [tuple(columns.values())]
    assert sql(lake, "select price::double from records_products_latest where name = 'Diesel railcar'") == [
        (119.9,)
    ]


def test_its_day_is_rebuilt_from_its_archives(released):
    kept = "select page_id, price from pages left join records_products using (page_id) order by 1"
    before = sql(released / "lake", kept)
    gleanery("backfill", released / "demo.yaml", "--from", DAY, "--to", DAY, "--force")
    assert sql(released / "lake", kept) == before


def test_what_release_0_2_added_is_still_understood():
    folder = ROOT / "tests/released/0.2"
    lake = folder / "harvest/lake"
    assert [pattern.rpartition("/leisure")[2] for pattern in Forgotten.read(str(lake)).patterns] == ["/*"]
    assert Summary.read(Lake(lake), "demo").stands_for(Lake(lake), ["runs", "articles"])
    assert sql(lake, "select title from articles join pages using (page_id) where rendered") == [
        ("Departures",)
    ]
    page = Page(
        "https://depot.example/list", (folder / "wrapper-page.json").read_bytes(), {"content-type": JSON}
    )
    records = json.loads((folder / "wrapper-records.json").read_text())
    assert Wrapper.load(folder / "wrapper.json").extract(page).records == records
    book = read_book(EXAMPLES / "site/books/narrow-gauge.pdf", model=folder / "books-model.json")
    assert book.title == "Narrow Gauge"

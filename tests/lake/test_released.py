"""The lake and the harvest file of every release still open."""

import json
import shutil

import pytest

from support import ROOT, gleanery, readers, sql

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

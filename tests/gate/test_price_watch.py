"""The four nights of examples/price-watch, through the command and a real crawl."""

import re
import subprocess
import sys

import pytest

from support import EXAMPLES, sql


@pytest.mark.slow
def test_four_nights(tmp_path):
    played = subprocess.run(
        [sys.executable, "-B", EXAMPLES / "price-watch/story.py", tmp_path], capture_output=True, text=True
    )
    assert played.returncode == 0, played.stdout + played.stderr
    runs = re.findall(r"gleanery run \S+ --date \S+(\d)\n.*?\(exit status (\d)\)", played.stdout, re.S)
    assert runs == [("1", "0"), ("2", "0"), ("3", "3"), ("3", "0"), ("4", "0")]
    assert "price: the value is struck through on 9 of 9 pages" in played.stderr
    while_held = played.stdout.partition("order by price desc limit 4")[2].partition("(exit")[0]
    assert re.search(r"Express locomotive +231.6 +2025-01-02", while_held)

    lake = tmp_path / "lake"
    prices = (
        "select list(price::double order by harvest_date) from records_products where url like '%/item-1.%'"
    )
    assert sql(lake, prices) == [([149, 119.2, 119.2, 104.3],)]
    assert sql(lake, "select count(*), min(day(harvest_date)) from records_products_latest") == [(11, 4)]
    changes = """select day(harvest_date), change, count(*) from changes where field = 'price'
        group by all order by all"""
    assert sql(lake, changes) == [(1, "appeared", 12), (2, "changed", 9), (4, "changed", 1), (4, "went", 1)]
    assert sql(lake, "select count(*) from changes where day(harvest_date) = 3") == [(0,)]
    assert sql(lake, "select distinct verdict from checks") == [("passed",)]

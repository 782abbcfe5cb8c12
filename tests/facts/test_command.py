import json

from support import gleanery, sql
from support.days import run_day
from support.facts import BUY, html, product, script


def write_pages(folder):
    folder.mkdir()
    (folder / "a.html").write_text(html(head=script(product(sku="K\x1b[2J")) + script('{"a": 1 2}')))
    (folder / "b.html").write_bytes(html(f"<p class=price>€7,50</p>{BUY}").encode("utf-16"))
    (folder / "c.html").write_text("<h1>About us</h1>")


def test_the_command_prints_entities_and_tells_of_losses(tmp_path):
    write_pages(tmp_path / "pages")
    done = gleanery("facts", tmp_path / "pages", "--format", "jsonl", "--workers", "1")
    rows = list(map(json.loads, done.stdout.splitlines()))
    assert [(row["type"], row["price"]) for row in rows] == [("Product", 24.9), ("Product", 7.5)]
    assert "a.html: broken_json_ld" in done.stderr and "c.html" in done.stderr
    text = gleanery("facts", tmp_path / "pages/a.html").stdout
    assert "24.90  (json-ld)" in text and "\x1b" not in text
    assert '"@type": "Product"' in gleanery("facts", tmp_path / "pages/a.html", "--items").stdout


def test_every_page_ends_as_rows_or_a_reason(tmp_path):
    write_pages(tmp_path / "pages")
    assert run_day(tmp_path, stages="ingest classify facts", archives="pages", facts=True)["facts"] == "done"
    lake = tmp_path / "lake"
    prices = "select price::double, sources['price'] from products_latest order by url"
    assert sql(lake, prices) == [(24.9, "json-ld"), (7.5, "page")]
    assert sql(lake, "select type, data->>'$.offers.price' from structured_data") == [("Product", "24.90")]
    reasons = "select parse_filename(url), reason from rejections where stage = 'facts' order by 1"
    assert sql(lake, reasons) == [("a.html", "broken_json_ld"), ("c.html", "no_facts")]

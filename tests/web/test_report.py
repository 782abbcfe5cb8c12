"""`gleanery report`, opened in Chromium."""

import pytest

from support import gleanery, sql
from support.shop import NORMAL, Watch, items


@pytest.fixture
def opened(tab, tmp_path):
    """Writes a report and shows it. It may ask for nothing else."""
    requests, file = [], tmp_path / "report.html"
    tab.on("request", lambda request: requests.append(request.url))

    def show(lake, *words):
        gleanery("report", lake, "-o", file, *words)
        tab.goto(file.as_uri())

    yield show
    assert set(requests) == {file.as_uri()}


def table(tab, name):
    rows = tab.get_by_role("region", name=name, exact=True).locator("tbody tr")
    return rows.evaluate_all("rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))")


def test_the_figures_are_those_of_the_tables(tab, opened, demo):
    opened(lake := demo.parent / "lake")
    counted = {
        "Found": "frontier",
        "Requested": "pages",
        "Fetched": "pages where status = 200",
        "Relevant": "classifications where relevant",
        "Articles": "articles where has_content",
        "Books": "books where is_book",
        "Extracted": "records_products",
    }
    counts = {step: sql(lake, f"select count(*) from {rows}")[0][0] for step, rows in counted.items()}
    assert {row[0].split()[0]: int(row[2]) for row in table(tab, "Funnel")} == counts
    assert tab.locator("h1").text_content() == "demo 2025-01-01 Done"
    rate = f"{counts['Relevant'] / counts['Fetched']:.0%} after {counts['Fetched']} pages"
    assert tab.get_by_role("img", name=rate).is_visible()
    assert [row[1:3] for row in table(tab, "Hosts")] == [[str(counts["Fetched"]), "1"]]
    assert sorted((row[0], row[1], int(row[3])) for row in table(tab, "Rejections")) == sql(
        lake, "select stage, reason, count(*) from rejections group by all order by all"
    )
    assert [row[0] for row in table(tab, "Timings")][:3] == ["crawl", "ingest", "classify"]
    assert ["shop.price", "", "12 of 12", "100%"] in table(tab, "Fill rates")
    assert len(table(tab, "records_products")) == 5
    tab.set_viewport_size({"width": 380, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") == 380


def test_a_held_night_shows_what_drifted_and_what_to_do(tab, opened, nights):
    opened(nights)
    assert tab.locator("h1").text_content() == "watch 2025-01-03 Held back"
    notice = tab.locator(".notice", has_text="Held back: extract")
    commands = notice.locator(".commands code").all_text_contents()
    assert commands[0].startswith("gleanery why") and commands[-1].startswith("gleanery approve")
    assert "price: " in notice.text_content() and "€10.00nothing" in notice.text_content()
    assert table(tab, "Funnel")[-1] == ["Held back by the gate", "", "12"]
    assert "held shop.price" in tab.get_by_role("region", name="Drift").text_content()
    assert table(tab, "Fill rates")[0] == ["shop.price", "", "0 of 12", "0%"]
    bars = tab.locator(".nights").first.locator(".night").evaluate_all("bars => bars.map((bar) => bar.title)")
    assert bars == ["2025-01-01: 12 of 12", "2025-01-02: 12 of 12", "2025-01-03: 0 of 12, drifted"]


@pytest.mark.parametrize(("usual", "other"), [(404, 410), (403, 404)], ids=["gone", "refused"])
def test_the_first_screen_tells_of_a_night_without_pages(tab, opened, tmp_path, usual, other):
    watch = Watch(tmp_path)
    watch.night(1, items(NORMAL))
    watch.night(2, dict.fromkeys(items(NORMAL), usual) | {"item-1": other})
    tab.set_viewport_size({"width": 1280, "height": 720})
    opened(watch.lake)
    assert tab.locator("h1").text_content() == "rail 2025-01-02 Held back"
    notice = tab.locator(".notice.bad")
    assert f"11 answer {usual}, 1 answer {other}" in notice.text_content()
    assert "keep their last good rows" in notice.text_content()
    assert ["pages fetched", "0", "12"] in table(tab, "Counts")
    for part in (notice, tab.get_by_role("region", name="Counts")):
        assert (box := part.bounding_box())["y"] + box["height"] < 720


def test_drift_that_was_published_is_not_green(tab, opened, tmp_path):
    watch = Watch(tmp_path)
    watch.night(1, items(NORMAL))
    watch.night(2, dict.fromkeys(items(NORMAL), 404), on_drift="warn")
    opened(watch.lake)
    assert tab.locator("h1").text_content() == "rail 2025-01-02 Published with drift"


def test_page_text_stays_text(tab, opened, nights):
    opened(nights, "--date", "2025-01-01")
    assert "Nothing drifted" in tab.locator("main").text_content()
    assert any("<img src=x onerror=alert(1)>" in cell for row in table(tab, "records_shop") for cell in row)
    assert tab.locator("img, script, a").count() == 0


def test_the_file_is_named_for_its_run_and_wrong_requests_are_explained(nights, tmp_path):
    gleanery("report", nights, cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["report-watch-2025-01-03.html"]
    assert (
        "nearest day with a run is 2025-01-03"
        in gleanery("report", nights, "--date", "2025-02-01", status=2).stderr
    )
    assert "no ordinary file" in gleanery("report", nights, "-o", tmp_path, status=2).stderr

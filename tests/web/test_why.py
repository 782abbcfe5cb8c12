"""`gleanery why`, on the demo's crawl and on nights of archives."""

import json
import re
import shlex
from datetime import date

import pytest

from gleanery.errors import UsageError
from gleanery.explain.page import explain_url
from gleanery.lake import Lake
from gleanery.lake.sql import Database
from support import EXAMPLES, gleanery, jsonl, warcs
from support.web import serving


def told(lake, typed, **options):
    with Database(Lake.existing(lake)) as database:
        return explain_url(database, typed, **options)


@pytest.fixture(scope="module")
def site(demo):
    return re.search(r"http://127[^/]*", demo.read_text())[0]


@pytest.fixture(scope="module")
def story(demo, site):
    with Database(Lake.existing(demo.parent / "lake")) as database:
        yield lambda path: explain_url(database, site + path)[0]


def test_a_harvested_page_is_told_from_its_link_to_its_bytes(demo, site, tmp_path):
    (story,) = jsonl("why", demo.parent / "lake", f"{site}/shop/item-2.html")
    steps = {name: "\n".join(lines) for name, lines in story["steps"].items()}
    assert story["verdict"].startswith("Harvested on 2025-01-01") and "records_products" in story["verdict"]
    assert f"by a link on {site}/shop/index.html\nwith the text “Express locomotive”" in steps["found"]
    assert re.match(r"[01]\.\d\d of 1", steps["priority"])
    assert steps["robots"] == "no rule stood in its way"
    assert "status 200, text/html" in steps["fetch"]
    assert re.search(r"its score 0\.\d+ .* the threshold 0\.\d+", steps["classify"])
    assert "shop.price: “€289.50”" in steps["extract"]
    gleanery(*shlex.split(story["steps"]["stored"][-1])[1:], cwd=tmp_path)
    assert (tmp_path / "page.html").read_bytes() == (EXAMPLES / "site/shop/item-2.html").read_bytes()


@pytest.mark.parametrize(
    ("path", "verdict"),
    [
        ("/members/login.html", "Not fetched: the site's robots.txt says `Disallow: /members/`"),
        ("/imprint.html", "No page on 2025-01-01: the server answered 404."),
        ("/leisure/sourdough.html", "Stored on 2025-01-01, and not harvested: off the topic"),
        ("/books/narrow-gauge.pdf", "Harvested on 2025-01-01, with rows in books."),
        ("/nowhere", "Never seen"),
    ],
)
def test_each_fate_has_its_verdict(story, path, verdict):
    assert story(path).verdict.startswith(verdict)


def test_a_misspelt_url_gets_suggestions(story, site):
    assert story("/shop/itme-2.html").steps["similar"][0] == f"{site}/shop/item-2.html"


@pytest.mark.parametrize(
    "typed",
    [
        "shop.example/item/1",
        "HTTPS://WWW.Shop.Example/item/1/",
        " <http://shop.example:80/item/../item/%31?utm_source=x#top> ",
    ],
)
def test_a_url_may_be_typed_in_another_form(nights, typed):
    assert [story.url for story in told(nights, typed)] == ["http://shop.example/item/1"]


def test_a_held_page_says_what_drifted_and_an_earlier_day_can_be_asked(nights):
    (held,) = told(nights, "http://shop.example/item/1")
    assert "extract held its rows back" in held.verdict
    assert re.search(r"price.*gleanery approve", " ".join(held.steps["extract"]))
    assert held.steps["fetch"][0].endswith(", changed")
    assert held.steps["before"][0].endswith(", unchanged")
    (before,) = told(nights, "http://shop.example/item/1", day=date(2025, 1, 2))
    assert "shop.price: “€11.00”" in before.steps["extract"]
    assert "held" not in before.verdict


def test_a_failed_fetch_does_not_hide_the_capture_before_it(nights):
    (story,) = told(nights, "http://shop.example/flaky")
    assert story.verdict.startswith("Harvested on 2025-01-01")
    assert story.verdict.endswith("The fetch of 2025-01-03 gave no page: the server answered 503.")


def test_page_text_cannot_steer_the_terminal(nights):
    printed = gleanery("why", nights, "http://shop.example/item/0", "--date", "2025-01-01").stdout
    assert "[31m<img" in printed
    assert "\x1b" not in printed


@pytest.mark.slow
def test_urls_that_wait_are_excluded_or_redirect_are_explained(tmp_path):
    (folder := tmp_path / "site" / "a").mkdir(parents=True)
    (folder / "index.html").write_text("<html><a href='/b.html'>B</a> <a href='/cart'>Cart</a></html>")
    with serving(folder.parent) as site:
        crawl = {"seeds": f"{site}/a", "max_pages": 1, "exclude": "*/cart", "delay": 0, "allow_private": True}
        (tmp_path / "h.yaml").write_text(json.dumps({"name": "h", "lake": "lake", "crawl": crawl}))
        gleanery("run", tmp_path / "h.yaml", "--stages", "crawl,ingest")
    moved, target = told(tmp_path / "lake", f"{site}/a")
    assert (moved.verdict, target.url) == (f"It redirects to {site}/a/", f"{site}/a/")
    assert "classify has not run" in target.verdict
    (waiting,) = told(tmp_path / "lake", f"{site}/b.html")
    assert waiting.verdict.startswith("Seen, and not fetched yet")
    assert "number 1 of 1 waiting" in waiting.steps["priority"][0]
    assert re.match("Not fetched: .*exclude", told(tmp_path / "lake", f"{site}/cart")[0].verdict)


@pytest.mark.slow
def test_a_file_is_told_by_its_path_and_a_lake_may_be_on_s3(s3, tmp_path):
    (page := tmp_path / "côte 1.html").write_text(warcs.article("coast"))
    gleanery("run", "--input", page, "--lake", s3, "--workers", 1)
    printed = gleanery("why", s3, page.name, "--save", "copy.html", cwd=tmp_path).stdout
    assert "with rows in articles" in printed
    assert (tmp_path / "copy.html").read_bytes() == page.read_bytes()
    gleanery("report", s3, "-o", tmp_path / "report.html")
    assert "c%C3%B4te%201.html" in (tmp_path / "report.html").read_text()


def test_wrong_requests_are_explained(nights, tmp_path):
    with pytest.raises(UsageError, match="Choose from watch"):
        told(nights, "shop.example", harvest="wacth")
    for typed in ("'; drop table pages; --", "http://[", "%", "http://", "?"):
        assert told(nights, typed)[0].verdict.startswith("Never seen")
    failed = gleanery("why", nights, "shop.example/none", "--save", tmp_path / "page", status=1)
    assert "nothing was saved" in failed.stderr

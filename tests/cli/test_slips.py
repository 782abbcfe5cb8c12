"""Settings that are allowed, and almost surely not meant."""

import resource

import pytest

from gleanery_jobs.framework.slips import likely_slips
from gleanery_schemas.harvest import Harvest
from support import EXAMPLES, gleanery, sql, warcs

CRAWL = {"seeds": "https://shop.example/"}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"topic": {"keywords": "a, b, c"}}, "write keywords: [a, b, c]"),
        ({"extract": {"wrapper": "shop.json", "urls": "/item/*"}}, "Did you mean '*/item/*'?"),
        ({"crawl": CRAWL, "schedule": "@hourly"}, "only once a day"),
        ({"crawl": CRAWL | {"cookies": {"shop.exampel": {"a": "b"}}}}, "Did you mean shop.example?"),
        ({"crawl": CRAWL | {"headers": {"shop.example": {"Key": "Bearer $TOKEN"}}}}, "Key is sent as typed"),
    ],
)
def test_a_slip_is_named_with_its_likely_meaning(settings, said):
    (warning,) = likely_slips(Harvest(name="rail", **settings))
    assert said in warning


@pytest.mark.parametrize("lake", ["${LAKE}/x", "s3:/bucket", "lakes/{date}"])
def test_a_mistaken_lake_is_not_made(tmp_path, lake):
    (tmp_path / "h.yaml").write_text(f"name: rail\narchives: {EXAMPLES / 'site/articles'}\nlake: '{lake}'")
    assert "in its path" in gleanery("run", tmp_path / "h.yaml", status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["h.yaml"]


def test_slips_on_the_command_line_under_a_limit_of_address_space(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2_000_000 << 10,) * 2)

    warcs.articles(tmp_path / "a.warc.gz", "coast")
    (harvest := tmp_path / "h.yaml").write_text("name: rail\narchives: a.warc.gz")
    assert "--input is empty" in gleanery("run", harvest, "--input", "", status=2).stderr
    said = gleanery(
        "run", harvest, "--stages", "ingest", "--stages", "classify,strip", preexec_fn=limit
    ).stderr
    assert "creating a new lake" in said and "--stages ingest,classify,strip" in said
    assert sql(tmp_path / "lake", "select title from articles_latest") == [("coast",)]
    harvest.write_text("name: Rail\narchives: a.warc.gz")
    assert "Write `name: rail`" in gleanery("run", harvest, status=2).stderr

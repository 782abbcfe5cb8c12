import pytest

from gleanery.lake import Lake
from gleanery_schemas.captures import GOOD_SQL, is_good
from support import sql, warcs
from support.days import run_day

STAGES = "ingest classify strip"


def capture(name, day, status=200):
    page = warcs.article(f"{name} of day {day}")
    return warcs.response(f"http://rail.example/{name}", page, f"2025-01-0{day}T02:00:00Z", status)


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    folder = tmp_path_factory.mktemp("views")
    first = [capture(name, 1) for name in ("changed", "left", "gone", "erring", "back", "unread")]
    second = [
        capture("changed#top", 2),
        capture("gone", 2, 410),
        capture("erring", 2, 500),
        capture("back", 2, 404),
    ]
    for day, records in enumerate((first, second, [capture("back", 3)], [capture("unread", 4)]), 1):
        warcs.write(folder / f"2025-01-0{day}.warc.gz", *records)
        stages = "ingest" if day == 4 else STAGES
        run_day(folder, day, stages, archives="{date}.warc.gz", strip={"method": "shallow"})
    return folder / "lake"


def days_shown(lake, view):
    return dict(sql(lake, f"select distinct split_part(url_key, '/', 4), day(harvest_date) from {view}"))


def test_latest_is_the_newest_good_capture_of_each_url(lake):
    assert days_shown(lake, "pages_latest") == {"changed": 2, "left": 1, "erring": 1, "back": 3, "unread": 4}


def test_a_day_that_a_stage_has_not_read_hides_nothing(lake):
    expected = {"changed": 2, "left": 1, "erring": 1, "back": 3, "unread": 1}
    assert days_shown(lake, "articles_latest") == days_shown(lake, "blocks_latest") == expected


def test_a_filter_on_the_day_reads_only_its_files(lake, tmp_path):
    import shutil

    copy = shutil.copytree(lake, tmp_path / "copy")
    for file in Lake(copy).files("pages", {"harvest_date": "2025-01-01"}):
        with open(file.location, "r+b") as damaged:
            damaged.truncate(10)
    for condition in ("= '2025-01-02'", "between '2025-01-02' and '2025-01-02'", "in (date '2025-01-02')"):
        assert sql(copy, f"select count(url) from pages where harvest_date {condition}") == [(4,)]
    with pytest.raises(Exception, match="Parquet"):
        sql(copy, "select count(url) from pages")


def test_sql_and_python_agree_on_a_good_capture(lake):
    every = "range(100, 600) a(status), (values (true), (false)) b(revisit)"
    found = sql(lake, f"select status, revisit, {GOOD_SQL} from {every}")
    assert all(is_good(status, revisit) == good for status, revisit, good in found)

import json
import re
from importlib.resources import files

import pytest

from gleanery.errors import UsageError
from gleanery_jobs.harvest_file import load_harvest, parse_harvest
from gleanery_schemas.harvest import Harvest
from support import gleanery

TEXT = """\
name: rail
lake: Gare de Genève   # a folder
archives: ["dumps/{date}/*.warc.gz"]
crawl:
  seeds: https://rail.example/
  max_pages: 5000
topic:
  keywords: [no, 1.10, 007]
strip:
"""


def test_paths_are_relative_to_the_file_and_words_stay_words():
    harvest = parse_harvest(TEXT.encode(), "/data/rail.yaml")
    assert (harvest.lake, harvest.archives) == ("/data/Gare de Genève", ["/data/dumps/{date}/*.warc.gz"])
    assert (harvest.crawl.max_pages, harvest.topic.keywords) == (5000, ["no", "1.10", "007"])


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("cp1252"),
        f"---\n{TEXT}...\n".encode(),
        TEXT.replace("max_pages", "Max-Pages").replace("strip:", "STRIP: {Method: Learned}").encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    assert parse_harvest(saved, "rail.yaml") == parse_harvest(TEXT.encode(), "rail.yaml")


def test_anchors_repeat_and_merge_values_and_may_be_given_again():
    text = """\
name: rail
extract:
  - &shop {wrapper: a.json, table: products, urls: "*/item/*"}
  - &shop {<<: *shop, wrapper: b.json, table: toys}
  - {<<: *shop, wrapper: c.json, urls: ~}
"""
    extracts = parse_harvest(text.encode(), "/rail.yaml").extract
    assert [(one.wrapper, one.table, one.urls) for one in extracts[1:]] == [
        ("/b.json", "toys", ["*/item/*"]),
        ("/c.json", "toys", ["*"]),
    ]


LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 8}]\n" for n in range(20)
)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            TEXT.replace("max_pages", "max_page"),
            "line 6: unknown key `crawl.max_page`. Did you mean `max_pages`?",
        ),
        (
            TEXT + "extract:\n  - wraper: a.json\n",
            "line 11: unknown key `extract.wraper`. Did you mean `wrapper`?",
        ),
        (TEXT + "zzz: 1\n", "line 10: unknown key `zzz`. The keys here are name, lake,"),
        (TEXT.replace("5000", "many"), "line 6: `crawl.max_pages`: it should be a valid integer"),
        (TEXT + "  method: best\n", "line 10: `strip.method`: it should be 'learned', 'shallow'"),
        (TEXT.replace("strip:", "strip: shallow"), "line 9: `strip` holds keys of its own: method"),
        (TEXT + "name: again\n", "line 10: `name` is given twice"),
        (TEXT.replace("name: rail", "name: ../up"), "line 1: `name`: start with a letter"),
        (TEXT.replace("name: rail", ""), "`name` is missing"),
        (TEXT + "schedule: nightly\n", "line 10: `schedule`: write a cron line"),
        (TEXT + "date: captured\n", "leave out `crawl`"),
        ("name: rail\narchives: *.warc\n", "line 2"),
        ("name: rail\narchives: {date}/a.warc\n", "quote values"),
        ("name: rail\ncrawl:\n\tseeds: []\n", "line 3"),
        (TEXT + "---\nname: other\n", "line 11: a second document"),
        ("", "holds no settings"),
        ("\0\1", "is not text"),
        ("name: " + "[" * 30, "over 20 levels"),
        ("name: " + "[" * 100_000, "line 1: "),
        (LAUGHS, "1,000,000 values"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(text, said):
    with pytest.raises(UsageError, match=re.escape(said)):
        parse_harvest(text.encode(), "rail.yaml")


def test_a_secret_is_never_repeated():
    with pytest.raises(UsageError) as error:
        parse_harvest(b"name: a\naws_secret: hunter2\ncrawl: {seeds: ['http://me:hunter2@a.example/']}", "a")
    assert "hunter2" not in str(error.value)


def test_init_writes_a_file_that_loads_with_every_comment_switched_on(tmp_path):
    gleanery("init", "rail", cwd=tmp_path)
    text = (tmp_path / "rail.yaml").read_text()
    assert load_harvest(tmp_path / "rail.yaml").name == "rail"
    full = parse_harvest(re.sub(r"^# (?=[a-z]+:|  )", "", text, flags=re.M).encode(), "rail.yaml")
    assert full.crawl and full.topic and full.extract and full.archives and full.schedule
    assert "is left as it is" in gleanery("init", "rail", cwd=tmp_path, status=2).stderr
    assert "nothing to read" in gleanery("run", "rail.yaml", cwd=tmp_path, status=2).stderr


def test_the_json_schema_is_that_of_the_model():
    stored = files("gleanery_schemas").joinpath("harvest.schema.json").read_text("utf-8")
    assert json.loads(stored) == Harvest.model_json_schema(), "run `make docs`"


def test_a_path_may_start_with_a_tilde_that_names_no_user(tmp_path):
    (harvest := tmp_path / "rail.yaml").write_text("name: rail\narchives: ~no-such-user/x")
    assert load_harvest(harvest).archives == [str(tmp_path / "~no-such-user/x")]


def test_a_table_is_named_in_any_letter_case(tmp_path):
    (harvest := tmp_path / "rail.yaml").write_text("name: rail\nextract: {wrapper: a.json, table: Products}")
    assert load_harvest(harvest).extract[0].table == "products"

import json
import os
import pty
import subprocess

import pyarrow.parquet as pq
import pytest

from gleanery.errors import UsageError
from gleanery.lake import Lake
from gleanery.senses.query import read_query
from gleanery.senses.search import IndexSearch
from gleanery.senses.snippet import snippet
from support import COMMAND, gleanery, jsonl, sql
from support.days import run_day
from support.subjects import TEXTS, archive, html_of
from support.warcs import response, write

ANIMAL, PROGRAM = "spider%1:05:00::", "spider%1:10:00::"
STAGES = "ingest classify strip senses"


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    archive(folder / "2025-01-01.warc.gz")
    hostile = html_of("brand").replace("Zorblatt", "Quux \x1b[2J")
    write(
        folder / "2025-01-02.warc.gz",
        response(
            "http://a.test/garden-spider?utm_source=x", html_of("garden-spider"), "2025-01-02T10:00:00Z"
        ),
        response("http://a.test/hostile", hostile),
        response("http://a.test/empty", "<html><title>Nothing</title>"),
    )
    for day in (1, 2):
        run_day(folder, day, STAGES, archives="{date}.warc.gz", senses=True)
    return folder / "lake"


def found(lake, words, *keys, narrower=False, harvest=None):
    terms = read_query(words, keys, narrower)
    total, results = IndexSearch(Lake.existing(lake), terms, harvest).results(terms, 10)
    assert total == len(results)
    return [result.url.rpartition("/")[2].partition("?")[0] for result in results]


@pytest.mark.parametrize(
    ("words", "key", "pages"),
    [
        ("spider", ANIMAL, ["garden-spider"]),
        ("Spiders", PROGRAM, ["web-spider"]),
        ("spider", "spider%1:06:00::", []),
        ("mercury", "mercury%1:17:00::", ["planet"]),
        ("mercury", "mercury%1:27:00::", ["metal", "quicksilver"]),
    ],
)
def test_a_sense_finds_its_pages_and_then_those_with_a_synonym(lake, words, key, pages):
    assert found(lake, words, key) == pages


def test_narrower_terms_come_on_request(lake):
    assert found(lake, "spider", ANIMAL, narrower=True) == ["garden-spider", "tarantula"]


@pytest.mark.parametrize(
    ("words", "pages"),
    [
        ("ZORBLATT", ["brand"]),
        ("Spinne", ["german"]),
        ("東京", ["japanese"]),
        ("spider venom", ["garden-spider"]),
        ("search engines", ["web-spider"]),
        ("zorblatt'; drop table senses; --", []),
    ],
)
def test_plain_keywords_compounds_and_several_words(lake, words, pages):
    assert found(lake, words) == pages


def test_a_page_of_many_days_comes_once_as_its_newest_capture(lake):
    (result,) = jsonl("search", lake, "spider", "--sense", ANIMAL)
    assert (result["title"], result["harvest_date"], result["senses"]) == (
        "The garden spider",
        "2025-01-02",
        [ANIMAL],
    )
    assert "spider spins a web" in result["snippet"]


def test_in_a_script_the_senses_are_counted_and_all_are_searched(lake):
    done = gleanery("search", lake, "spider", input="")
    counts = [line.split()[1:3] for line in done.stderr.splitlines() if "%1:" in line]
    assert counts == [[ANIMAL, "1"], [PROGRAM, "1"], ["spider%1:06:00::", "0"]]
    assert "garden-spider" in done.stdout and "web-spider" in done.stdout


def test_on_a_terminal_it_asks_until_the_answer_is_a_sense(lake):
    ours, theirs = pty.openpty()
    os.write(ours, b"9\n2\n")
    words = [*COMMAND, "search", str(lake), "spider", "--format", "jsonl"]
    done = subprocess.run(words, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, check=True, timeout=300)
    assert os.read(ours, 1 << 16).count(b"Which one? 1 to 3") == 2
    os.close(ours)
    os.close(theirs)
    assert json.loads(done.stdout)["url"] == "http://a.test/web-spider"


def test_a_page_cannot_steer_the_terminal(lake):
    said = gleanery("search", lake, "quux").stdout
    assert "a.test/hostile" in said and "\x1b" not in said


def test_the_index_is_sorted_and_explains_each_article(lake):
    for file in Lake.existing(lake).files("senses"):
        lemmas = pq.read_table(file.location)["lemma"].to_pylist()
        assert lemmas == sorted(lemmas)
    assert sql(lake, "select count(distinct page_id) from senses") == [(len(TEXTS) + 2,)]
    rejected = sql(lake, "select url, reason from rejections where stage = 'senses'")
    assert rejected == [("http://a.test/empty", "no_keywords")]


@pytest.mark.parametrize(
    ("words", "keys", "said"),
    [
        ("spider", ["spider%1:99:00::"], f"(?s)is no sense of 'spider'.*{ANIMAL}.*{PROGRAM}"),
        ("zorblatt", [ANIMAL], "leave out --sense"),
        ("the of", [], "only stop words"),
        ("spider " * 33, [], "up to 32 words"),
    ],
    ids=["unknown key", "no senses", "stop words", "too long"],
)
def test_bad_queries(words, keys, said):
    with pytest.raises(UsageError, match=said):
        read_query(words, keys)


def test_a_lake_or_harvest_with_no_index_names_the_setting(lake, tmp_path):
    run_day(tmp_path, archives=str(archive(tmp_path / "a.warc.gz", ["planet"])))
    assert "`senses: true`" in gleanery("search", tmp_path / "lake", "planet", status=2).stderr
    with pytest.raises(UsageError, match="These have one: rail"):
        found(lake, "spider", harvest="other")


def test_a_snippet_is_cut_at_words_around_the_first_use_in_prose():
    text = "Flies\n" + "Some words come first. " * 9 + "Then two flies land. " + "More words follow it. " * 20
    said = snippet(text, ["fly"])
    assert said[0] == said[-1] == "…" and "two flies land" in said and len(said) <= 202
    assert set(said.strip("…").split()) <= set(text.split())


@pytest.mark.slow
def test_a_lake_on_s3(s3, tmp_path):
    archive(tmp_path / "a.warc.gz")
    (harvest := tmp_path / "rail.yaml").write_text(
        f"{{name: rail, lake: '{s3}', archives: a.warc.gz, senses: true}}"
    )
    gleanery("run", harvest, "--workers", 1)
    assert [row["title"] for row in jsonl("search", s3, "spider", "--sense", PROGRAM)] == ["Writing a spider"]
    assert "is remembered" in gleanery("search", s3, "aardvark").stderr

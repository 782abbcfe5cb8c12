import shutil
import subprocess
import sys

import pytest
from pydantic import ValidationError

from gleanery.errors import GleaneryError, UsageError
from gleanery_schemas.harvest.topic import TopicSettings
from support import ROOT, sql
from support.days import run_day
from support.sites import Web, page
from support.subjects import TEXTS, archive, html_of
from support.warcs import response, write

MODEL = str(ROOT / "tests/released/0.1/topic.model")


def classify(folder, **settings):
    if not (folder / "a.warc.gz").exists():
        archive(folder / "a.warc.gz")
    return run_day(folder, 1, "ingest classify", archives="a.warc.gz", **settings)["classify"]


def relevant(folder):
    return [
        url.rpartition("/")[2]
        for (url,) in sql(folder / "lake", "select url from classifications where relevant order by 1")
    ]


def test_without_a_topic_every_page_is_relevant_and_has_its_language(tmp_path):
    classify(tmp_path)
    rows = sql(
        tmp_path / "lake",
        "select language, count(*), bool_and(relevant), max(score) from classifications group by 1",
    )
    assert sorted(rows) == [("de", 1, True, None), ("en", len(TEXTS) - 2, True, None), ("ja", 1, True, None)]


def test_without_a_topic_no_parser_or_learner_is_loaded():
    code = (
        "import sys; from gleanery.page import Page; from gleanery_jobs.stages.classify import _Judge\n"
        "_Judge(None, False)(Page('http://a.test/', b'<html><p>Hello', {}))\n"
        "assert not {'selectolax', 'sklearn', 'gleanery.topic'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_stage_is_redone_when_the_topic_changes_and_not_when_its_files_move(tmp_path):
    (tmp_path / "good").mkdir()
    (tmp_path / "good/a.html").write_text(html_of("german"))
    assert classify(tmp_path, topic={"relevant": "good"}) == "done"
    assert relevant(tmp_path) == ["german"]
    shutil.move(tmp_path / "good", tmp_path / "moved")
    assert classify(tmp_path, topic={"relevant": "moved"}) == "skipped"
    (tmp_path / "moved/a.html").write_text(html_of("brand"))
    assert classify(tmp_path, topic={"relevant": "moved"}) == "done"
    assert relevant(tmp_path) == ["brand"]


def test_a_trained_model_and_keywords_add_up(tmp_path):
    write(
        tmp_path / "a.warc.gz",
        *(response(f"http://a.test/{w}", page(text=f"{w} " * 9)) for w in ("comet", "soup", "zebra")),
    )
    classify(tmp_path, topic={"model": MODEL, "labels": "sky", "keywords": "zebra"})
    assert relevant(tmp_path) == ["comet", "zebra"]
    with pytest.raises(UsageError, match=r"has no label 'sea'. Its labels are: food, rail, sky"):
        classify(tmp_path, topic={"model": MODEL, "labels": "sea"})


def test_example_urls_are_fetched_once_and_their_links_are_not_followed(tmp_path):
    examples = {
        "http://b.test/good": html_of("planet", "http://b.test/next"),
        "http://b.test/bad": html_of("brand"),
    }
    topic = {"relevant": ["http://b.test/good", "http://b.test/gone"], "irrelevant": "http://b.test/bad"}
    with Web(examples | {"http://a.test/planet": html_of("planet")}) as web:
        crawl = {"seeds": "http://a.test/planet", "scope": "any", "delay": 0, "proxy": web.address}
        for day in (1, 2):
            run_day(tmp_path, day, "crawl ingest classify", crawl=crawl, topic=topic)
    assert sorted(url for url in web.asked if "b.test" in url) == [
        *sorted(examples)[:1],
        "http://b.test/gone",
        "http://b.test/good",
    ]
    assert relevant(tmp_path) == ["planet", "planet"]


def test_examples_that_cannot_be_used_stop_the_run(tmp_path):
    (tmp_path / "blank.html").write_text("<html><body></body></html>")
    with pytest.raises(GleaneryError, match=r"none of the examples under `topic.relevant`.*no text"):
        classify(tmp_path, topic={"relevant": "blank.html"})


def test_links_are_kept_on_request_and_other_captures_are_explained(tmp_path):
    write(
        tmp_path / "a.warc.gz",
        response("http://a.test/", page(("b?utm_source=x", "B"), ("b?utm_source=x", "B"), "mailto:x@a.test")),
        response("http://a.test/gone", "No.", status=404),
    )
    classify(tmp_path, links=True)
    assert sql(tmp_path / "lake", "select target_key, anchor from links") == [("http://a.test/b", "B")]
    assert sql(tmp_path / "lake", "select reason from rejections where stage = 'classify'") == [
        ("http_status",)
    ]


@pytest.mark.parametrize(
    "given", [{}, {"searches": True}, {"irrelevant": "a", "keywords": "b"}, {"keywords": "a", "labels": "b"}]
)
def test_incomplete_topics_are_refused(given):
    with pytest.raises(ValidationError):
        TopicSettings.model_validate(given)

import gzip
import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from gleanery import strip_page
from gleanery.boilerplate.labels import read_labels
from gleanery.boilerplate.model import Model
from gleanery.errors import UsageError
from support import ROOT, gleanery, jsonl, warcs
from support.pages import PARAGRAPHS, STORY, framed, story

OPENING = "Drawn from the minutes of meeting"


def test_a_page_is_printed_as_text_or_markdown_and_cannot_steer_the_terminal(tmp_path):
    (page := tmp_path / "é 1.html").write_text(story(PARAGRAPHS.replace("Monday", "<b>Mon\x1b[2Jday</b>")))
    assert gleanery("strip", page).stdout.startswith("Harbour to be dredged\n\nThe harbour board")
    markdown = gleanery("strip", page, "--format", "markdown").stdout
    assert markdown.startswith("# Harbour to be dredged\n")
    assert "**Mon\ufffd\\[2Jday**" in markdown


def test_a_refused_page_is_reported_and_the_rest_go_on(tmp_path):
    pages = {"a": story(), "deep": "<div>" * 5000 + "x", "b": framed("<h1>Page not found</h1>", "404")}
    records = (warcs.response(f"http://coast.example/{name}", html) for name, html in pages.items())
    archive = warcs.write(tmp_path / "a.warc.gz", *records)
    done = gleanery("strip", archive, "--workers", 1, "--format", "jsonl")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["url"][-1], row["reason"]) for row in rows] == [("a", None), ("b", "soft_404")]
    assert "deep: too_deep" in done.stderr
    assert jsonl("strip", archive, "--workers", 2) == rows


def test_explain_shows_every_block_with_its_role_as_text(tmp_path):
    hostile = "&lt;img src=x&gt;&lt;/div&gt;"
    (page := tmp_path / "a.html").write_text(story(PARAGRAPHS.replace("Monday", hostile), title=hostile))
    shown = LexborHTMLParser(gleanery("strip", page, "--explain").stdout)
    assert [node.text() for node in shown.css("li.headline div")] == ["Harbour to be dredged"]
    assert "<img src=x></div>" in shown.css_first("li.body div").text()
    assert "Terms" in [node.text() for node in shown.css("li.boilerplate div")]
    assert not shown.css("img, script")
    (link,) = shown.css("a")
    assert shown.css_first(link.attributes["href"]).text().startswith("Harbour to be dredged")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["-o", "out"], "goes with --explain or --train"),
        (["--train", "labels.jsonl"], "needs -o"),
        (["--model", "a.html"], "not a strip model"),
        (["--model", "none"], "no model file"),
        (["b.html", "--explain"], "one page"),
    ],
)
def test_wrong_usage_is_explained(tmp_path, words, said):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(story())
    assert said in gleanery("strip", "a.html", *words, status=2, cwd=tmp_path).stderr


def minutes(number):
    """A site on which only the short line is wanted, as no packaged model would guess."""
    return story(f'<div class="ref"><p>{OPENING} {number}</p></div><div class="text">{PARAGRAPHS}</div>')


def test_a_model_is_trained_on_own_pages_and_is_the_same_each_time(tmp_path):
    with (tmp_path / "labels.jsonl").open("w") as labels:
        for number in range(12):
            (tmp_path / f"{number}.html").write_text(minutes(number))
            wanted = {"text": f"{OPENING} {number}"} if number else {"with": [OPENING], "without": STORY}
            print(json.dumps({"url": f"{number}.html", **wanted}), file=labels)
    for name in ("one", "two"):
        gleanery("strip", "*.html", "--train", "labels.jsonl", "-o", name, cwd=tmp_path)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    assert strip_page(minutes(99), model=tmp_path / "one").text == f"{OPENING} 99"
    assert STORY[0] in strip_page(minutes(99)).text


def test_a_released_model_still_opens():
    assert STORY[0] in strip_page(story(), model=ROOT / "tests/released/0.1/strip.model").text


def test_a_model_that_was_cut_short_is_refused(tmp_path):
    (tmp_path / "cut").write_bytes((ROOT / "tests/released/0.1/strip.model").read_bytes()[:5000])
    with pytest.raises(UsageError, match="damaged"):
        Model.load(tmp_path / "cut")


LINE = '{"url": "http://coast.example/", "text": "Marée"}\n'


@pytest.mark.parametrize(
    "data",
    [
        LINE.encode("utf-8-sig"),
        LINE.encode("utf-16"),
        f"\r\n{LINE}\r\n".encode(),
        gzip.compress(LINE.encode()),
    ],
    ids=["bom", "utf-16", "crlf", "gzip"],
)
def test_labels_as_people_save_them(tmp_path, data):
    (path := tmp_path / "labels").write_bytes(data)
    assert read_labels([str(path)])["http://coast.example/"]["text"] == "Marée"


@pytest.mark.parametrize("line", ["{", "[]", '{"url": "a"}', '{"url": "a", "with": "b"}'])
def test_a_wrong_label_names_its_line(tmp_path, line):
    (path := tmp_path / "labels").write_text(LINE + line)
    with pytest.raises(UsageError, match="line 2"):
        read_labels([str(path)])


def test_selectors_have_the_last_word_and_an_idle_one_is_named(tmp_path):
    (page := tmp_path / "a.html").write_text(story())
    done = gleanery(
        "strip", page, "--keep", "footer", "--drop", "footer p", "--drop", ".gone", "--workers", 1
    )
    assert done.stdout.split("\n\n")[1:] == ["Terms\n"]
    assert "'.gone' matched no page" in done.stderr
    assert "footer" not in done.stderr
    assert "--keep: 'p[' is not a CSS selector" in gleanery("strip", page, "--keep", "p[", status=2).stderr


def test_explain_gives_reasons_for_a_page_of_an_archive(tmp_path):
    records = (warcs.response(f"http://coast.example/{name}", story(title=name)) for name in "ab")
    archive = warcs.write(tmp_path / "a.warc.gz", *records)
    said = gleanery(
        "strip", archive, "--explain", "--url", "http://coast.example/b", "--drop", "footer"
    ).stdout
    shown = LexborHTMLParser(said)
    assert shown.css_first("dd").text().strip() == "http://coast.example/b"
    assert "≥ cut" in shown.css_first("li.body small").text()
    assert "dropped: the selector drop: footer" in shown.css("li small")[-1].text()


def test_saved_documents_are_read_like_pages(tmp_path):
    for name in ("a.md", "b.markdown", "c.txt"):
        (tmp_path / name).write_text(f"Tides\n=====\n\n{STORY[0]}\n")
    found = [
        (row["produced_by"], row["title"], row["text"]) for row in jsonl("strip", tmp_path, "--workers", 1)
    ]
    assert found == [(kind, "Tides", STORY[0]) for kind in ("markdown", "markdown", "text")]

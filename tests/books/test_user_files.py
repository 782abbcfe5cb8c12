"""Rule files and corrections."""

import shutil

import pytest

from gleanery import read_book
from gleanery.errors import UsageError
from support import EXAMPLES, ROOT, sql
from support.books import book_of, isbns_of
from support.days import run_day

RULES = ROOT / "tests" / "released" / "0.1" / "book-rules.yaml"
CORRECTIONS = RULES.with_name("book-corrections.csv")
BOOK = EXAMPLES / "site" / "books" / "narrow-gauge.pdf"
HOUSE_STYLE = """\
26b| Branch Lines

11| Marshalled by
14| Marian Oakhollow
~
11| Fishplate
---
© 2018 the contributors
FP/2020/17
ISBN {A} (screen)"""


def test_a_rule_file_adds_cues_and_patterns():
    plain, ruled = book_of(HOUSE_STYLE), book_of(HOUSE_STYLE, rules=RULES)
    assert (plain.editors, plain.year, isbns_of(plain)) == ((), 2018, "A")
    assert (ruled.editors, ruled.year, isbns_of(ruled)) == (("Marian Oakhollow",), 2020, "A electronic")
    assert ruled.publisher == "Fishplate"
    assert ("year", "2020", 0.99, 2, "fishplate_code") in ruled.evidence


def test_a_pattern_holds_only_when_its_condition_does():
    assert book_of(HOUSE_STYLE.replace("Fishplate", "Lantern"), rules=RULES).year == 2018


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("version: 2", "has version 2"),
        ("cues: {editor: [x]}", "Did you mean `editors`"),
        ("cues: {editors: [1]}", "list of phrases"),
        ("patterns: [{name: a, field: year, pattern: '('}]", "no regular expression"),
        ("patterns: [{name: a, field: year, pattern: 'x'}]", r"\(\?P<value>"),
        ("patterns: [{name: a, field: yaer, pattern: 'x'}]", "Did you mean `year`"),
        ("cues: [", "line 1"),
    ],
)
def test_a_faulty_rule_file_is_explained(tmp_path, text, said):
    (tmp_path / "rules.yaml").write_text(text)
    with pytest.raises(UsageError, match=said):
        read_book(BOOK, rules=tmp_path / "rules.yaml")


def test_corrections_replace_and_clear_only_their_fields():
    book = read_book(BOOK, corrections=CORRECTIONS)
    assert (book.title, book.authors) == ("Narrow Gauge, Revised", ("Marian Oakhollow", "Zoë Lund"))
    assert (book.year, book.publisher, isbns_of(book), book.edition) == (2022, None, "A print", "2")
    assert ("year", "2022", 1, None, "correction") in book.evidence
    other = BOOK.with_name("alpenbahnen.pdf")
    assert read_book(other, corrections=CORRECTIONS) == read_book(other)


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffURL,Title\r\nnarrow-gauge.pdf,Zoë\r\n".encode(),
        "url;title\nnarrow-gauge.pdf;Zoë\n".encode("cp1252"),
        "url\ttitle\nnarrow-gauge.pdf\tZoë\n".encode("utf-16"),
        "My corrections\n\nfile, title,\n\nbooks\\narrow-gauge.pdf, Zoë ,\n,,\n".encode(),
    ],
)
def test_corrections_as_spreadsheets_save_them(tmp_path, data):
    (tmp_path / "fixes.csv").write_bytes(data)
    assert read_book(BOOK, corrections=tmp_path / "fixes.csv").title == "Zoë"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("title\nx", "no header"),
        ("url,titel\na.pdf,x", "Did you mean `title`"),
        ("url,year\na.pdf,soon", "line 2: `year`"),
        ("url,isbns\na.pdf,9.79E+12", "line 2: `isbns`"),
        ("url,title\na.pdf,Trains, Boats", "in quotes"),
        ("url,title\na.pdf,x\na.pdf,y", "line 3 gives a.pdf a second `title`"),
    ],
)
def test_faulty_corrections_are_explained(tmp_path, text, said):
    (tmp_path / "fixes.csv").write_text(text)
    with pytest.raises(UsageError, match=said):
        read_book(BOOK, corrections=tmp_path / "fixes.csv")


def test_a_harvest_respects_corrections_and_reruns_when_they_change(tmp_path):
    shutil.copy(BOOK, tmp_path)

    def run(year):
        (tmp_path / "fixes.csv").write_text(f"url,year\n{BOOK.name},{year}")
        states = run_day(
            tmp_path, stages="ingest classify books", archives=[BOOK.name], books={"corrections": "fixes.csv"}
        )
        return states["books"], sql(tmp_path / "lake", "select year, isbn_print, produced_by from books")

    assert run(1999) == ("done", [(1999, "9789999901017", "rules+corrections")])
    assert run(1999)[0] == "skipped"
    assert run(2001) == ("done", [(2001, "9789999901017", "rules+corrections")])
    query = "select title, level, page, produced_by from book_contents where position = 1"
    assert sql(tmp_path / "lake", query) == [("2 The Quarry Inclines", 1, 8, "outline")]

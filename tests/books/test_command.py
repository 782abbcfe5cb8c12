import csv
import io
import json
import os
import pty
import subprocess

import pytest

from gleanery import read_book
from support import COMMAND, EXAMPLES, gleanery, jsonl
from support.books import as_pdf, as_text, pages_of

DEMO = EXAMPLES / "site" / "books"
PAGES = pages_of(
    "26b| =SUM(A1) & 100% {Rail}\n\n14| Ludwig van Houten and Zoë Lund\n---\n"
    "© 2020 Fishplate Press\nISBN {A} (pbk)",
    body_pages=20,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    (folder / "a.pdf").write_bytes(as_pdf(PAGES))
    (folder / "b.txt").write_bytes(as_text(PAGES))
    return folder


def test_the_demo_as_json_lines():
    rows = jsonl("books", DEMO)
    assert [
        (row["is_book"], row["title"], row["publisher"], row["year"], len(row["contents"])) for row in rows
    ] == [
        (True, "Alpenbahnen", "Prellbock Verlag", 2016, 4),
        (True, "Narrow Gauge", "Fishplate Press", 2021, 4),
        (True, "Signals and Points", "Tarnmouth University Press", 2018, 5),
        (False, "Summer Timetable", None, None, 0),
        (True, "Trains de nuit", "Éditions du Ballast", 2012, 3),
    ]
    assert rows[0]["url"] == (DEMO / "alpenbahnen.pdf").as_uri()


def test_csv_is_safe_in_a_spreadsheet_and_can_be_edited_into_corrections(folder, tmp_path):
    text = gleanery("books", folder, "--format", "csv").stdout
    first, _ = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert (first["title"], first["isbns"]) == ("'=SUM(A1) & 100% {Rail}", "978-9999910019 (print)")
    (tmp_path / "fixes.csv").write_text(text.replace(",2020,", ",2021,"))
    book = read_book(folder / "a.pdf", corrections=tmp_path / "fixes.csv")
    assert (book.title, book.year) == ("=SUM(A1) & 100% {Rail}", 2021)


def test_bibtex_is_escaped_and_its_keys_differ(folder):
    text = gleanery("books", folder, "--format", "bibtex").stdout
    assert [line for line in text.splitlines() if line.startswith("@")] == [
        "@book{vanhouten2020suma1,",
        "@book{vanhouten2020suma1-2,",
    ]
    assert r"title = {{=SUM(A1) \& 100\% \textbraceleft{}Rail\textbraceright{}}}," in text
    assert "author = {van Houten, Ludwig and Lund, Zoë}," in text


def test_csl_json_is_one_array(folder):
    first, _ = json.loads(gleanery("books", folder, "--format", "csl-json").stdout)
    assert first["author"][0] == {"family": "van Houten", "given": "Ludwig"}
    assert (first["type"], first["issued"], first["ISBN"]) == (
        "book",
        {"date-parts": [[2020]]},
        "9789999910019",
    )


def test_a_terminal_shows_progress(folder):
    screen, terminal = pty.openpty()
    subprocess.run([*COMMAND, "books", folder], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert b"2 done, of 2 files" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)

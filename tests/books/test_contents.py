import io

import pytest
from pypdf import PdfWriter

from gleanery import read_book
from support.books import as_pdf, as_text, pages_of

TITLE = "26b| Branch Lines\n\n14| Marian Oakhollow"
(TEXT,) = pages_of("", body_pages=1)[1:]
TABLE = """\
16b| Contents
Part I Building 1
1 The Survey . . . . . . 3
1.1 Maps of 1850 . . . . . . 5
2 Cuttings, Embankments and
the Navvies Who Made Them . . . . . . 31
Part II Running 50
3 Timetables . . . . . . 52"""
ENTRIES = [
    ("Part I Building", 1, 1),
    ("1 The Survey", 2, 3),
    ("1.1 Maps of 1850", 3, 5),
    ("2 Cuttings, Embankments and the Navvies Who Made Them", 2, 31),
    ("Part II Running", 1, 50),
    ("3 Timetables", 2, 52),
]


def numbered(numbers):
    return [f"{TEXT}\n~\n9| {number}" for number in numbers]


def pages_in(data):
    return [entry.page for entry in read_book(data).contents]


@pytest.mark.parametrize("form", [as_pdf, as_text])
def test_printed_pages_become_pages_of_the_file(form):
    book = read_book(form([TITLE, "", TABLE, "", *numbered(range(1, 61))]))
    assert list(book.contents) == [(title, level, page + 4) for title, level, page in ENTRIES]


def test_the_offset_changes_where_blank_pages_were_left_out():
    kept = [number for number in range(1, 61) if number not in (30, 49)]
    assert pages_in(as_pdf([TITLE, TABLE, *numbered(kept)])) == [kept.index(page) + 3 for *_, page in ENTRIES]


def test_without_page_numbers_the_page_is_null():
    assert pages_in(as_pdf([TITLE, TABLE, *[TEXT] * 60])) == [None] * 6


def test_an_offset_is_not_carried_over_pages_that_contradict_it():
    front = [TITLE, TABLE, *numbered(["iii", "iv", "v", "vi", "vii", "viii"])]
    assert pages_in(as_text([*front, *[""] * 53, *numbered(range(57, 61))])) == [None] * 6


def test_page_labels_that_the_pages_contradict_are_ignored():
    writer, file = (
        PdfWriter(clone_from=io.BytesIO(as_pdf([TITLE, TABLE, *numbered(range(1, 61))]))),
        io.BytesIO(),
    )
    writer.set_page_label(0, 3, "/r")
    writer.set_page_label(4, 61, "/D", start=1)
    writer.write(file)
    assert pages_in(file.getvalue()) == [page + 2 for *_, page in ENTRIES]


def test_contents_at_the_end_of_the_book():
    table = "16b| Table des matières\nLes premières voitures 1\nLes grands express 14\nLe retour 27"
    assert pages_in(as_pdf([TITLE, "", *numbered(range(1, 41)), table])) == [3, 16, 29]


def test_the_authors_of_chapters_are_not_part_of_their_titles():
    table = (
        "Contents\n1. Why Trains\nRun Late 1\nAnn Lee and Peter Lund\n2. Night Mail 9\nOlga Marsh\nIndex 20"
    )
    book = read_book(as_text([TITLE, table, *numbered(range(1, 25))]))
    assert [entry.title for entry in book.contents] == ["1. Why Trains Run Late", "2. Night Mail", "Index"]


def test_the_outline_comes_first_unless_a_machine_named_it():
    pages = [TITLE, TABLE, *numbered(range(1, 61))]
    outline = [("Building", 1, 3), ("The Survey", 2, 5), ("Running", 1, 52)]
    assert list(read_book(as_pdf(pages, outline=outline)).contents) == outline
    files = [(f"chapter_{number}.pdf", 1, number) for number in range(1, 6)]
    assert pages_in(as_pdf(pages, outline=files)) == [page + 2 for *_, page in ENTRIES]

"""The confidence, the fields to review, and fitting a model to corrections."""

import csv
import io
import json

import pytest

from gleanery import read_book
from gleanery.books.candidates import Proposal
from gleanery.books.describe import describe
from gleanery.books.file import from_text
from gleanery.books.model import Model, packaged_model
from gleanery.books.reader import BookReader
from gleanery.books.rules import rules_with
from gleanery.errors import UsageError
from support import EXAMPLES, gleanery, sql
from support.books import as_pdf, book_of, pages_of
from support.days import run_day

CLEAR = EXAMPLES / "site" / "books" / "narrow-gauge.pdf"
TITLES = ("Branch Lines", "Night Trains", "Signal Boxes", "Level Crossings", "Goods Yards", "Water Towers")


def memoir(title):
    """A house that sets the name of its series larger than the title."""
    front = f"26b| Trackside Memories\n\n\n20| {title}\n\n14| Marian Oakhollow\n---\n© 2020 Marian Oakhollow"
    return as_pdf(pages_of(front, body_pages=16))


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    """A folder with a model fitted to all memoirs but the last, and to one book that was read rightly."""
    folder = tmp_path_factory.mktemp("memoirs")
    for title in TITLES[:-1]:
        (folder / f"{title}.pdf").write_bytes(memoir(title))
    other, fixes = CLEAR.with_name("alpenbahnen.pdf"), folder / "fixes.csv"
    rows = [f"{title}.pdf,{title}" for title in TITLES[:-1]]
    fixes.write_text("\n".join(["url,title", *rows, f"{other.name},{read_book(other).title}"]), "utf-8")
    books = (other, *folder.glob("*.pdf"))
    said = gleanery("books", *books, "--corrections", fixes, "--fit", folder / "model.json")
    assert "6 values of 6 books" in said.stdout
    return folder


def test_a_fitted_model_reads_a_new_book_of_the_collection_and_still_reads_others(fitted):
    new, model = memoir(TITLES[-1]), fitted / "model.json"
    assert read_book(new).title == "Trackside Memories"
    assert read_book(new, model=model).title == TITLES[-1]
    assert read_book(CLEAR, model=model).title == "Narrow Gauge"


def test_a_harvest_runs_again_with_another_model(fitted, tmp_path):
    (tmp_path / "new.pdf").write_bytes(memoir(TITLES[-1]))

    def title_by(model):
        (tmp_path / "model.json").write_text(model)
        run_day(tmp_path, stages="ingest classify books", archives=["new.pdf"], books={"model": "model.json"})
        return sql(tmp_path / "lake", "select title, needs_review = (len(review) > 0) from books")

    assert title_by(packaged_model().dumps()) == [("Trackside Memories", True)]
    assert title_by((fitted / "model.json").read_text()) == [(TITLES[-1], True)]


def test_the_version_changes_with_the_packaged_model(monkeypatch):
    before = BookReader().version
    monkeypatch.setattr("gleanery.books.reader.packaged_model", lambda: Model({}))
    assert BookReader().version != before


def test_fitting_overwrites_no_file_but_a_model(fitted):
    fixes = fitted / "fixes.csv"
    before = fixes.read_bytes()
    assert "is no model" in gleanery("books", CLEAR, "--corrections", fixes, "--fit", fixes, status=2).stderr
    assert fixes.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_model_as_an_editor_saves_it(tmp_path, encoding):
    text = json.dumps(json.loads(packaged_model().dumps()), indent=1).replace("\n", "\r\n")
    (tmp_path / "model.json").write_bytes(text.encode(encoding))
    assert read_book(CLEAR, model=tmp_path / "model.json") == read_book(CLEAR)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no model"),
        ('{"wrapper": 1}', "no model"),
        ('{"books_model": 1, "subjects": {"title": {"signs": ["size"], "weights": [NaN]}}}', "damaged"),
        ('{"books_model": 2}', "later release"),
    ],
)
def test_a_faulty_model_is_explained(tmp_path, text, said):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(UsageError, match=said):
        read_book(CLEAR, model=tmp_path / "model.json")


def test_doubtful_rows_come_first_and_a_correction_settles_them(tmp_path):
    (tmp_path / "a.pdf").write_bytes(CLEAR.read_bytes())
    (tmp_path / "b.pdf").write_bytes(as_pdf([""] * 30))
    text = gleanery("books", tmp_path, "--format", "csv").stdout
    blank, clear = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert (clear["title"], clear["review"]) == ("Narrow Gauge", "")
    assert blank["title"] == ""
    assert "title" in blank["review"].split("; ")
    (tmp_path / "fixes.csv").write_text("url,title\nb.pdf,Branch Lines")
    assert "title" not in read_book(tmp_path / "b.pdf", corrections=tmp_path / "fixes.csv").review


def test_a_question_holds_no_sign_of_a_later_choice():
    questions = []

    def judge(question):
        questions.append(question)
        return packaged_model()(question)

    describe(from_text("Branch Lines\n\nby Marian Oakhollow"), rules_with(), judge)
    known = {one.field: set(one.book) for one in questions}
    assert "authors" not in known["authors"]
    assert "authors" in known["publisher"]


def test_a_legal_form_does_not_make_another_publisher():
    short, long = (Proposal("publisher", name, 1, "") for name in ("Fishplate Press", "Fishplate Press Ltd."))
    assert short.key == long.key


def test_a_life_span_gives_no_year():
    assert book_of("26b| Branch Lines\n\n14| Marian Oakhollow\n12| Author (1859-1930)").year is None


def test_the_cells_of_a_table_are_no_authors():
    rows = ("Upper Mill || 1.2 || North || Parish", "Peter Lund || 2.4 || South || County") * 2
    book = book_of("17| Wear of Rails\n---\n" + "\n".join(f"10| {row}" for row in rows))
    assert (book.title, book.authors) == ("Wear of Rails", ())

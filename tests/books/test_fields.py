import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.xmp import XmpInformation

from gleanery import read_book
from gleanery.page.mend import mend
from support import EXAMPLES
from support.books import PROSE, as_pdf, book_of, isbns_of, pages_of

TITLE_PAGE = "26b| Branch Lines\n\n14| Marian Oakhollow\n"


@pytest.mark.parametrize(
    ("extracted", "mended"),
    [
        ("ﬁrst oﬃce", "first office"),
        ("Ra´ul Gonz´alez, Fran¸cois M¨uller", "Raúl González, François Müller"),
        ("Copyright c 2011 Ann Lee", "Copyright © 2011 Ann Lee"),
        ("c○2011 Ann Lee", "©2011 Ann Lee"),
        ("B R A N C H  L I N E S", "BRANCH LINES"),
        ("A\uf76e\uf76e", "Ann"),
        ("Vitamin c and the driver´s health", "Vitamin c and the driver´s health"),
    ],
)
def test_extracted_text_is_mended(extracted, mended):
    assert mend(extracted) == mended


@pytest.mark.parametrize("junk", ["Microsoft Word - final.docx", "untitled", "9789999910019_txt", "book.dvi"])
def test_a_file_name_is_no_title(junk):
    assert read_book(as_pdf([""] * 30, {"title": junk})).title is None


def test_info_and_xmp_speak_where_the_pages_do_not():
    writer, packet, file = (
        PdfWriter(clone_from=io.BytesIO(as_pdf([""] * 30))),
        XmpInformation.create(),
        io.BytesIO(),
    )
    packet.dc_title, packet.dc_creator = {"x-default": "Branch Lines"}, ["Marian Oakhollow", "Peter Lund"]
    packet.dc_identifier = "urn:isbn:9789999910019"
    writer.xmp_metadata = packet
    writer.write(file)
    book = read_book(file.getvalue())
    assert (book.title, book.authors, isbns_of(book)) == (
        "Branch Lines",
        ("Marian Oakhollow", "Peter Lund"),
        "A",
    )
    assert read_book(as_pdf([""] * 30, {"title": "Branch Lines"})).title == "Branch Lines"


def test_the_title_page_outweighs_whoever_made_the_file():
    book = book_of(TITLE_PAGE, info={"title": "Template for reports", "author": "Peter Lund"})
    assert (book.title, book.authors) == ("Branch Lines", ("Marian Oakhollow",))


def test_capitals_give_way_to_a_spelling_that_another_source_has():
    assert book_of("26b| BRANCH LINES", info={"title": "Branch Lines"}).title == "Branch Lines"


def test_each_value_has_its_page_and_rule_and_agreement_raises_confidence():
    book = book_of(TITLE_PAGE + "---\n© 2020 Marian Oakhollow\nPublished by Fishplate Press\nISBN {A}")
    evidence = {one.field: one for one in book.evidence}
    assert {field: (one.page, one.rule) for field, one in evidence.items() if field != "language"} == {
        "is_book": (None, "isbn"),
        "title": (1, "title_page"),
        "authors": (1, "title_page"),
        "publisher": (2, "published_by"),
        "year": (2, "copyright_line"),
        "isbns": (2, "copyright_page"),
    }
    (alone,) = (one for one in book_of(TITLE_PAGE).evidence if one.field == "authors")
    assert alone.confidence < evidence["authors"].confidence < 1


@pytest.mark.parametrize(
    ("name", "code"), [("narrow-gauge", "en"), ("alpenbahnen", "de"), ("trains-de-nuit", "fr")]
)
def test_the_language_is_that_of_the_text(name, code):
    assert read_book(EXAMPLES / "site" / "books" / f"{name}.pdf").language == code


def test_a_paper_is_no_book_and_the_isbn_of_its_proceedings_is_not_its_own():
    (text,) = pages_of("", body_pages=1)[1:]
    first = (
        f"17b| Delay at Junctions\n11| Peter Lund\nAbstract\n{text}\nKeywords: delay\n© 2019 ACM. ISBN {{A}}"
    )
    book = read_book(as_pdf(pages_of(first, body_pages=9)))
    assert (book.is_book, book.title, book.isbns) == (False, "Delay at Junctions", ())


def test_slides_and_a_leaflet_are_no_books():
    slides = [f"30b| Signal {number}\n20| Red means stop" for number in range(40)]
    assert not read_book(as_pdf(slides, pagesize=(720, 405))).is_book
    assert not read_book(EXAMPLES / "site" / "books" / "timetable-leaflet.pdf").is_book


PIECES = st.sampled_from(
    [
        *(
            "\n",
            "\n",
            "\n",
            "\f",
            " ",
            ", ",
            ": ",
            ".",
            "(",
            ")",
            " / ",
            "-",
            "&",
            "©",
            "2020",
            "12",
            "iv",
            "²",
        ),
        *(
            "by",
            "and",
            "with",
            "Edited by",
            "(eds.)",
            "Editors",
            "Translated by",
            "Ann Lee",
            "Dr.",
            "J.",
            "von",
        ),
        *(
            "Contents",
            "Part",
            "I",
            ". . . . .",
            "ISBN",
            "978-99999-10-01-9",
            "Published by",
            "Press",
            "Berlin",
        ),
        *("2nd edition", "Cataloging", "Title", "Citation", "Series", "The", "İ", "本", PROSE[:90]),
    ]
)


@settings(max_examples=300)
@given(st.lists(PIECES, max_size=60), st.sampled_from(["", " "]))
def test_any_front_matter_gives_values_without_line_breaks(pieces, glue):
    book = read_book(f"Text\n{glue.join(pieces)}".encode())
    assert all(one.value.strip() and "\n" not in one.value for one in book.evidence)
    assert all(entry.page is None or 1 <= entry.page <= book.page_count for entry in book.contents)

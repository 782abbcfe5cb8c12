"""The tables of the books stage."""

import pyarrow as pa

from gleanery_schemas.table import PAGE_KEYS, PRODUCED_BY, STRINGS, Column, Table

_ISBN = pa.struct([("isbn", pa.string()), ("isbn10", pa.string()), ("format", pa.string())])
_EVIDENCE = pa.struct(
    [
        ("field", pa.string()),
        ("value", pa.string()),
        ("confidence", pa.float64()),
        ("page", pa.int32()),
        ("rule", pa.string()),
    ]
)

BOOKS = Table(
    "books",
    "What a PDF says of itself. A null or an empty list means that it does not say.",
    (
        *PAGE_KEYS,
        Column(
            "is_book", pa.bool_(), "True for books, manuals and reports; false for papers, slides and forms."
        ),
        Column("title", pa.string(), "The title, as on the title page."),
        Column("subtitle", pa.string(), "The subtitle."),
        Column("authors", STRINGS, "Its authors; no translators, illustrators or staff."),
        Column("editors", STRINGS, "The editors of this book, not of its series."),
        Column("publisher", pa.string(), "The publisher or imprint."),
        Column("year", pa.int32(), "The year of this edition; failing that, the latest copyright year."),
        Column("edition", pa.string(), "The number of the edition, such as `2` or `1.6`."),
        Column("language", pa.string(), "The ISO 639 code of its text."),
        Column("doi", pa.string(), "Its DOI, such as `10.1000/182`."),
        Column(
            "isbns",
            pa.list_(_ISBN),
            "Its own ISBNs: `isbn` has 13 digits, `isbn10` is null for the prefix 979, and `format` is "
            "`print`, `electronic` or null.",
        ),
        Column("isbn13", pa.string(), "The first of `isbns`, without hyphens."),
        Column("isbn10", pa.string(), "The same ISBN in its form of 10 characters."),
        Column("isbn_print", pa.string(), "The first ISBN that is marked as print."),
        Column("isbn_electronic", pa.string(), "The first ISBN that is marked as electronic."),
        Column("page_count", pa.int32(), "The number of pages in the file."),
        Column("needs_ocr", pa.bool_(), "Whether its front pages are images without text."),
        Column(
            "evidence",
            pa.list_(_EVIDENCE),
            "For each value: its `field`, its `confidence` (the probability that it is right), the PDF "
            "`page` (null for the file's own metadata and for corrections) and the `rule` that found it.",
        ),
        PRODUCED_BY,
        Column(
            "confidence",
            pa.float64(),
            "The probability that its most doubtful field, filled or empty, is right.",
        ),
        Column("needs_review", pa.bool_(), "Whether `review` names a field."),
        Column(
            "review",
            STRINGS,
            "The fields to check, the most doubtful first: unsure values, and those probably missed.",
        ),
    ),
)

BOOK_CONTENTS = Table(
    "book_contents",
    "An entry of a book's table of contents.",
    (
        *PAGE_KEYS,
        Column("position", pa.int32(), "Its place in the contents, from 0."),
        Column("title", pa.string(), "Its title, with its number if it has one."),
        Column("level", pa.int32(), "Its depth, from 1."),
        Column("page", pa.int32(), "The PDF page on which it starts, from 1; null where that is not known."),
        Column("produced_by", pa.string(), "`outline` or `printed_contents`."),
    ),
)

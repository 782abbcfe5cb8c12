"""Reads a user's CSV file of right values, which replace those read from a book."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import zip_longest
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote

from gleanery.books.book import Book, Isbn
from gleanery.books.candidates import Candidate
from gleanery.books.isbn import to_isbn13
from gleanery.errors import UsageError
from gleanery.user_files import csv_rows

CLEAR = "-"

_KEYS = ("url", "file")
# `gleanery books --format csv` writes these too, and its output may be edited into corrections.
_IGNORED = ("page_count", "needs_ocr", "confidence", "review", "note", "notes", "comment")
_TRUTH = dict.fromkeys(("true", "yes", "y", "1", "wahr", "vrai", "verdadero"), True)
_TRUTH |= dict.fromkeys(("false", "no", "n", "0", "falsch", "faux", "falso"), False)
_ISBN = re.compile(r"(?:isbn:? ?)?([\dX –-]+?) ?(?:\((print|electronic)\))?", re.I)


@dataclass(frozen=True)
class Corrections:
    rows: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The key is a book's URL, or the end of its path."""

    @classmethod
    def parse(cls, text: str, name: str) -> "Corrections":
        rows: dict[str, dict[str, Any]] = {}
        try:
            for line, cells in _records(text):
                key = next((cells[column] for column in _KEYS if cells.get(column)), None)
                if key is None:
                    raise ValueError(f"line {line} has no `url`. Give the book's URL or file name.")
                known = rows.setdefault(_plain(key), {})
                for column, value in _values(cells, line):
                    if known.setdefault(column, value) != value:
                        raise ValueError(f"line {line} gives {key} a second `{column}`. Keep one.")
        except (ValueError, csv.Error) as error:
            raise UsageError(f"The corrections file {name} cannot be used: {error}") from None
        return cls(rows)

    def row_for(self, url: str) -> dict[str, Any]:
        """Gives a book's right values. Of several rows, the one that names most of the URL wins."""
        steps = _plain(url).split("/")
        endings = ("/".join(steps[start:]) for start in range(len(steps)))
        return next((self.rows[ending] for ending in endings if ending in self.rows), {})

    def apply(self, url: str, book: Book) -> Book:
        """Gives the book with its corrections."""
        row = self.row_for(url)
        if not row:
            return book
        kept = [one for one in book.evidence if one.field not in row]
        texts = ((name, text) for name in row for text in as_texts(name, row[name]))
        corrected = [Candidate(name, text, 1, None, "correction") for name, text in texts]
        missing = tuple(one for one in book.missing if one.field not in row)
        return replace(book, **row, evidence=(*kept, *corrected), missing=missing)


def _plain(key: str) -> str:
    return normalize("NFC", unquote(key)).replace("\\", "/").removeprefix("./").lstrip("/")


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yields the number and the cells of each line below the header, which is the first with `url`."""
    rows = csv_rows(io.StringIO(text), ",;\t|", lambda row: set(_column_names(row)) & set(_KEYS))
    header = _column_names(next(rows)[1])
    _check_header(header)
    for line, row in rows:
        cells = [" ".join(re.sub(r"^'(?=\s*[=+\-@])", "", cell).split()) for cell in row]
        if any(cell and not name for name, cell in zip_longest(header, cells)):
            raise ValueError(f"line {line} has a cell under no column. Put values with separators in quotes.")
        if any(cells):
            yield line, dict(zip(header, cells, strict=False))


def _column_names(row: list[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in row]


def _check_header(header: list[str]) -> None:
    if set(header).isdisjoint(_KEYS):
        raise ValueError("it has no header with a column `url`. Start it with a line like `url,title,year`.")
    for name in filter(None, header):
        if name not in (*_KEYS, *_PARSERS, *_IGNORED):
            nearest = get_close_matches(name, _PARSERS, 1)
            remedy = f"Did you mean `{nearest[0]}`?" if nearest else f"Use: {', '.join(_PARSERS)} or note."
            raise ValueError(f"`{name}` is no column. {remedy}")
        if header.count(name) > 1:
            raise ValueError(f"it has the column `{name}` twice. Keep one.")


def _values(cells: dict[str, str], line: int) -> Iterator[tuple[str, Any]]:
    for column, (parse, expected) in _PARSERS.items():
        if cell := cells.get(column):
            cleared = () if column in ("authors", "editors", "isbns") else None
            try:
                yield column, cleared if cell == CLEAR and column != "is_book" else parse(cell)
            except (ValueError, KeyError):
                raise ValueError(f"line {line}: `{column}` is {cell!r}, and should be {expected}.") from None


def _names(cell: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in cell.split(";") if name.strip())


def _year(cell: str) -> int:
    if not re.fullmatch(r"[12]\d{3}(?:[.,]0+)?", cell):
        raise ValueError(cell)
    return int(cell[:4])


def _isbns(cell: str) -> tuple[Isbn, ...]:
    isbns = []
    for text in _names(cell.replace(",", ";")):
        found = _ISBN.fullmatch(text)
        if not found or not (number := to_isbn13(found[1])):
            raise ValueError(text)
        isbns.append(Isbn.of(number, found[2] and found[2].lower()))
    return tuple(isbns)


def as_texts(name: str, value: Any) -> list[str]:
    """Writes a field's value as its evidence does."""
    if name == "isbns" and value:
        return [isbn.isbn for isbn in value]
    if isinstance(value, tuple):
        return ["; ".join(value)]
    return [str(value).lower() if isinstance(value, bool) else str(value or "")]


_PARSERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "is_book": (lambda cell: _TRUTH[cell.lower()], "true or false"),
    **dict.fromkeys(("title", "subtitle", "publisher", "edition", "language", "doi"), (str, "text")),
    **dict.fromkeys(("authors", "editors"), (_names, "names parted by `;`")),
    "year": (_year, "a year of four digits"),
    "isbns": (_isbns, "ISBNs with a right check digit, as in `978-0764589614 (print); 0-7645-8961-X`"),
}

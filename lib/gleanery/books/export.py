"""Books as rows of a spreadsheet, as BibTeX and as CSL-JSON."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from gleanery.books.book import Book
from gleanery.books.cues import fold
from gleanery.books.publishers import is_organisation
from gleanery.books.rules import rules_with

CSV_COLUMNS = (
    *("url", "is_book", "title", "subtitle", "authors", "editors", "publisher", "year", "edition"),
    *("language", "doi", "isbns", "page_count", "needs_ocr", "confidence", "review"),
)

_TEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_"}
    # BibTeX counts braces even after a backslash.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
_NOT_VERBATIM = re.compile(r"[{}\\\s^]")


def csv_row(url: str, book: Book) -> list[object]:
    """Gives a book's cells. An ISBN keeps a hyphen, or a spreadsheet would round it as a number."""
    isbns = [f"{isbn[:3]}-{isbn[3:]}" + (f" ({format})" if format else "") for isbn, _, format in book.isbns]
    values = vars(book) | {"url": url, "isbns": isbns, "confidence": book.confidence, "review": book.review}
    cells = (values[name] for name in CSV_COLUMNS)
    return ["; ".join(cell) if isinstance(cell, tuple | list) else cell for cell in cells]


def with_keys(books: Iterable[tuple[str, Book]]) -> Iterator[tuple[str, str, Book]]:
    """Gives each a citation key such as `lowe2005java`, which no other has."""
    used = Counter[str]()
    for url, book in books:
        person = next((_name_parts(name) for name in (*book.authors, *book.editors)), {})
        word = next((one for one in (book.title or "").split() if one not in rules_with()["small_words"]), "")
        key = fold(f"{person.get('family', '')}{book.year or ''}{word}")
        key = key.encode("ascii", "ignore").decode() or "book"
        used[key] += 1
        yield key if used[key] == 1 else f"{key}-{used[key]}", url, book


def bibtex_entry(key: str, url: str, book: Book) -> str:
    def people(names: tuple[str, ...]) -> str:
        parts = ({role: text.translate(_TEX) for role, text in _name_parts(name).items()} for name in names)
        return " and ".join(
            f"{{{name['literal']}}}"
            if "literal" in name
            else ", ".join(name[part] for part in ("family", "suffix", "given") if part in name)
            for name in parts
        )

    def verbatim(text: str | None) -> str:
        return _NOT_VERBATIM.sub(lambda found: f"%{ord(found[0]):02X}", text or "")

    title = _whole_title(book)
    fields = {
        "title": title and f"{{{title.translate(_TEX)}}}",
        "author": people(book.authors),
        "editor": people(book.editors),
        "publisher": (book.publisher or "").translate(_TEX),
        "year": book.year,
        "edition": (book.edition or "").translate(_TEX),
        "isbn": ", ".join(isbn.isbn for isbn in book.isbns),
        "doi": verbatim(book.doi),
        "language": (book.language or "").translate(_TEX),
        "url": verbatim(url),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{'book' if book.is_book else 'misc'}{{{key},\n{lines}}}\n"


def csl_item(key: str, url: str, book: Book) -> dict[str, Any]:
    item = {
        "id": key,
        "type": "book" if book.is_book else "document",
        "title": _whole_title(book),
        "title-short": book.subtitle and book.title,
        "author": [_name_parts(name) for name in book.authors],
        "editor": [_name_parts(name) for name in book.editors],
        "publisher": book.publisher,
        "issued": book.year and {"date-parts": [[book.year]]},
        "edition": book.edition,
        "ISBN": " ".join(isbn.isbn for isbn in book.isbns),
        "DOI": book.doi,
        "language": book.language,
        "number-of-pages": book.page_count,
        "URL": url,
    }
    return {name: value for name, value in item.items() if value}


def _whole_title(book: Book) -> str:
    return ": ".join(filter(None, (book.title, book.subtitle)))


def _name_parts(name: str) -> dict[str, str]:
    """Parts a name. The family name starts at a particle such as "van", or else is the last word."""
    words, rules = unicodedata.normalize("NFC", name).split(), rules_with()
    if len(words) < 2 or "," in name or "and" in name.lower().split() or is_organisation(name, rules):
        return {"literal": name}
    has_suffix = len(words) > 2 and re.fullmatch(r"[JS]r\.?|III?|IV", words[-1])
    suffix = {"suffix": words.pop()} if has_suffix else {}
    start = next((place for place, word in enumerate(words) if place and word.islower()), len(words) - 1)
    return {"family": " ".join(words[start:]), "given": " ".join(words[:start])} | suffix

"""A book's metadata, as `read_book` returns it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gleanery.books.candidates import Candidate
from gleanery.books.file import ContentsEntry
from gleanery.books.isbn import ELECTRONIC, PRINT, to_isbn10

SURE = 0.8
"""A field whose confidence is lower needs review."""


class Isbn(NamedTuple):
    isbn: str
    """The number, in 13 digits."""
    isbn10: str | None
    format: str | None

    @classmethod
    def of(cls, isbn13: str, format: str | None) -> "Isbn":
        return cls(isbn13, to_isbn10(isbn13), format)


@dataclass(frozen=True, kw_only=True)
class Book:
    """A book's metadata and contents. None and an empty tuple mean that the book does not say."""

    is_book: bool
    title: str | None = None
    subtitle: str | None = None
    authors: tuple[str, ...] = ()
    editors: tuple[str, ...] = ()
    publisher: str | None = None
    year: int | None = None
    edition: str | None = None
    language: str | None = None
    doi: str | None = None
    isbns: tuple[Isbn, ...] = ()
    page_count: int = 0
    needs_ocr: bool = False
    contents: tuple[ContentsEntry, ...] = ()
    evidence: tuple[Candidate, ...] = ()
    missing: tuple[Candidate, ...] = ()
    """The fields left empty, each with the probability that the book indeed does not state it."""

    @property
    def review(self) -> tuple[str, ...]:
        """The fields to check, the most doubtful first: unsure values, and those probably missed."""
        doubts = sorted((*self.evidence, *self.missing), key=lambda one: one.confidence)
        return tuple(dict.fromkeys(one.field for one in doubts if one.confidence < SURE))

    @property
    def confidence(self) -> float:
        """The probability that the most doubtful field is right, be it filled or empty."""
        return min((one.confidence for one in (*self.evidence, *self.missing)), default=1)

    def as_dict(self) -> dict[str, Any]:
        """Plain values, under the names of the table `books`, and `contents`."""
        first = self.isbns[0] if self.isbns else None
        by_format = {isbn.format: isbn.isbn for isbn in reversed(self.isbns)}
        plain = {name: _plain(value) for name, value in vars(self).items()}
        last = {name: plain.pop(name) for name in ("page_count", "needs_ocr", "contents", "evidence")}
        isbns = {"isbn13": first and first.isbn, "isbn10": first and first.isbn10}
        isbns |= {"isbn_print": by_format.get(PRINT), "isbn_electronic": by_format.get(ELECTRONIC)}
        del plain["missing"]
        review = {"confidence": self.confidence, "needs_review": bool(self.review)}
        return plain | isbns | last | review | {"review": list(self.review)}


def _plain(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    return [item if isinstance(item, str) else item._asdict() for item in value]

"""`gleanery books`: the metadata and contents of PDF books."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery_jobs.cli.terminal import as_json, print_csv, print_jsonl, printable, warn

if TYPE_CHECKING:
    from gleanery.books import Book

Books = Iterable[tuple[str, "Book"]]


def books(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="PDFs, folders, archives, URLs, or .txt files.")
    ],
    format: Annotated[
        Literal["text", "jsonl", "csv", "bibtex", "csl-json"], typer.Option(help="How to print.")
    ] = "text",
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="YAML with more cues and patterns. May be repeated."),
    ] = None,
    corrections: Annotated[
        str | None, typer.Option(metavar="FILE", help="CSV of values that replace those read.")
    ] = None,
    ocr: Annotated[bool, typer.Option("--ocr", help="Read the front pages of scans with Tesseract.")] = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes that read books.")] = None,
) -> None:
    """Read the title, people, publisher, ISBNs and contents of PDF books."""
    from gleanery.books.reader import BookReader
    from gleanery.page import PDF, TEXT
    from gleanery_jobs.cli.inputs import each_page

    reader = BookReader.load(rules or (), corrections, ocr)
    found = each_page(paths, reader, media_types=(PDF, TEXT), workers=workers, isolate=True, progress="books")
    _PRINTERS[format](found if ocr else _noting_scans(found))


def _noting_scans(found: Books) -> Books:
    for url, book in found:
        if book.needs_ocr:
            warn(f"{url}: its front pages are pictures. Pass --ocr to read them.")
        yield url, book


def _print_text(found: Books) -> None:
    for url, book in found:
        facts = {
            "title": book.title,
            "subtitle": book.subtitle,
            "authors": "; ".join(book.authors),
            "editors": "; ".join(book.editors),
            "publisher": book.publisher,
            "year": book.year,
            "edition": book.edition,
            "language": book.language,
            "doi": book.doi,
            "isbns": "; ".join(one.isbn + (f" ({one.format})" if one.format else "") for one in book.isbns),
            "pages": book.page_count,
            "contents": book.contents and f"{len(book.contents)} entries",
        }
        lines = [f"  {name:<10} {value}" for name, value in facts.items() if value]
        print(printable("\n".join([url if book.is_book else f"{url} (not a book)", *lines, ""])))


def _print_jsonl(found: Books) -> None:
    for url, book in found:
        print_jsonl({"url": url} | book.as_dict())


def _print_csv(found: Books) -> None:
    from gleanery.books.export import CSV_COLUMNS, csv_row

    if not sys.stdout.isatty():
        # Without the mark, Excel reads a CSV file in the machine's old code page.
        sys.stdout.reconfigure(encoding="utf-8-sig")  # type: ignore[union-attr]
    print_csv(CSV_COLUMNS, (csv_row(url, book) for url, book in found))


def _print_bibtex(found: Books) -> None:
    from gleanery.books.export import bibtex_entry, with_keys

    for key, url, book in with_keys(found):
        sys.stdout.buffer.write(printable(bibtex_entry(key, url, book)).encode() + b"\n")


def _print_csl(found: Books) -> None:
    from gleanery.books.export import csl_item, with_keys

    for place, (key, url, book) in enumerate(with_keys(found)):
        sys.stdout.buffer.write((b",\n" if place else b"[\n") + as_json(csl_item(key, url, book)).encode())
    sys.stdout.buffer.write(b"\n]\n")


_PRINTERS = {
    "text": _print_text,
    "jsonl": _print_jsonl,
    "csv": _print_csv,
    "bibtex": _print_bibtex,
    "csl-json": _print_csl,
}

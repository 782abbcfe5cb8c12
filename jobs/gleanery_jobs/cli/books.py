"""`gleanery books`: the metadata and contents of PDF books."""

import sys
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.terminal import as_json, print_csv, print_jsonl, printable, warn

if TYPE_CHECKING:
    from gleanery.books import Book
    from gleanery.books.fitting import Answered
    from gleanery.books.reader import BookReader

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
    model: Annotated[str | None, typer.Option(metavar="FILE", help="A model that --fit wrote.")] = None,
    fit: Annotated[
        str | None, typer.Option(metavar="FILE", help="Fit a model to the corrections, and write it here.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes that read books.")] = None,
) -> None:
    """Read the title, people, publisher, ISBNs and contents of PDF books."""
    from gleanery.books.reader import BookReader
    from gleanery.page import PDF, TEXT
    from gleanery_jobs.cli.inputs import each_page

    reader = BookReader.load(rules or (), corrections, ocr, model)
    each_book = partial(
        each_page, paths, media_types=(PDF, TEXT), workers=workers, isolate=True, progress="books"
    )
    if fit is None:
        found = each_book(reader)
        _PRINTERS[format](found if ocr else _noting_scans(found))
    elif corrections is None:
        raise UsageError("--fit learns from corrections. Pass them with --corrections FILE.")
    else:
        from gleanery.books.fitting import answered_by_corrections

        _check_replaceable(fit)
        _fit(dict(each_book(partial(answered_by_corrections, reader))), reader, fit)


def _check_replaceable(path: str) -> None:
    from gleanery import storage
    from gleanery.books.reader import BookReader

    if storage.stat(storage.locate(path)) is not None:
        try:
            BookReader.load(model=path)
        except UsageError:
            raise UsageError(f"--fit would overwrite {path}, which is no model. Name a new file.") from None


def _fit(answered: dict[str, list["Answered"]], reader: "BookReader", path: str) -> None:
    from gleanery import storage
    from gleanery.books.fitting import fit
    from gleanery.books.model import packaged_model

    every = [one for own in answered.values() for one in own]
    if not every:
        raise UsageError("No correction gives a value for one of these books. Check the column `url`.")
    for url, own in answered.items():
        for field in dict.fromkeys(one.question.field for one in own if one.right[-1]):
            warn(f"{url}: no rule proposes the corrected {field}. A rule file can add a cue or a pattern.")
    model = fit(every, reader.model or packaged_model())
    storage.write_bytes(storage.locate(path), model.dumps().encode())
    count = sum(map(bool, answered.values()))
    print(printable(f"Fitted to {len(every)} values of {count} books. Use it with --model {path}"))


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
            "review": ", ".join(book.review),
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
    rows = sorted(((book.confidence, csv_row(url, book)) for url, book in found), key=lambda row: row[0])
    print_csv(CSV_COLUMNS, (row for _, row in rows))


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

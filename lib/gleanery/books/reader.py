"""From the bytes of a file to its `Book`."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from gleanery import storage
from gleanery.books.book import Book
from gleanery.books.corrections import Corrections
from gleanery.books.describe import Judge, describe
from gleanery.books.file import from_text
from gleanery.books.model import Model, packaged_model
from gleanery.books.ocr import languages, require_tesseract, tesseract_release, with_recognised_text
from gleanery.books.pdf import open_pdf
from gleanery.books.rules import RuleFile, rules_with
from gleanery.errors import Rejected, UsageError
from gleanery.page import PDF, TEXT, Page
from gleanery.page.decode import decode_file

MAX_SETTINGS_BYTES = 64 << 20

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class BookReader:
    """Reads books. It holds the content of the user's files, so that a worker needs no access to them."""

    rule_files: tuple[RuleFile, ...] = ()
    corrections: Corrections = field(default_factory=Corrections)
    ocr: bool = False
    model: Model | None = None
    """A model that the user fitted, in place of the packaged one."""

    @classmethod
    def load(
        cls,
        rules: Iterable[Path] = (),
        corrections: Path | None = None,
        ocr: bool = False,
        model: Path | None = None,
    ) -> "BookReader":
        """Reads the user's files. Raises UsageError for whatever is wrong with them."""
        rule_files = tuple(RuleFile(os.fspath(path), _text_of(path, "rule file")) for path in rules)
        if rule_files:
            rules_with(rule_files)
        if ocr:
            require_tesseract()
        corrected = Corrections()
        if corrections is not None:
            corrected = Corrections.parse(_text_of(corrections, "corrections file"), os.fspath(corrections))
        fitted = None if model is None else Model.parse(_text_of(model, "model"), os.fspath(model))
        return cls(rule_files, corrected, ocr, fitted)

    @property
    def version(self) -> str:
        """A hash of what the values depend on: the model, Tesseract, and the content of the user's files."""
        rules, model = [file.text for file in self.rule_files], self.model or packaged_model()
        content = (rules, self.corrections.rows, self.ocr and (tesseract_release(), languages()), model)
        return hashlib.sha256(repr(content).encode()).hexdigest()

    def __call__(self, page: Page) -> Book:
        """Reads a book and corrects it. Raises Rejected, with the reason, for a file that cannot be read."""
        return self.corrections.apply(page.url, self.read(page, self.model or packaged_model()))

    def read(self, page: Page, judge: Judge) -> Book:
        """Reads a book without correcting it."""
        rules = rules_with(self.rule_files)
        if not page.body:
            raise Rejected("empty", "the file has no bytes")
        if page.media_type == TEXT:
            return describe(from_text(page.text), rules, judge)
        if page.media_type != PDF:
            raise Rejected("unsupported_type", f"it is {page.media_type}, not PDF or plain text")
        with open_pdf(page.body) as (file, pdf):
            return describe(with_recognised_text(file, pdf) if self.ocr else file, rules, judge)


def _text_of(path: Path, what: str) -> str:
    location, name = storage.locate(path), f"The {what} {os.fspath(path)}"
    if storage.stat(location) is None:
        raise UsageError(f"{name} does not exist, or is a folder. Check the path.")
    data = storage.read_bytes(location, 0, MAX_SETTINGS_BYTES + 1)
    if len(data) > MAX_SETTINGS_BYTES:
        raise UsageError(f"{name} is over {MAX_SETTINGS_BYTES >> 20} MiB. Check the path.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise UsageError(f"{name} is not text. From a spreadsheet, save it as CSV.")
    return decode_file(data)

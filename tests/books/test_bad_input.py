import io
import zlib

import pytest
from pypdf import PdfWriter

from gleanery import read_book
from gleanery.books import pdf
from gleanery.errors import Rejected, UsageError
from support import gleanery, sql
from support.books import as_pdf, pages_of
from support.days import run_day

GOOD = as_pdf(pages_of("26b| Branch Lines\n\n14| Marian Oakhollow", body_pages=24))


def encrypted(password):
    writer, file = PdfWriter(clone_from=io.BytesIO(GOOD)), io.BytesIO()
    writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(file)
    return file.getvalue()


def endless():
    """Each form draws the next ten times, so that the page has a billion pieces."""

    def stream(head, content):
        data = zlib.compress(content)
        return b"<<%s/Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (head, len(data), data)

    def form(number):
        head = b"/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X %d 0 R>>>>" % (number + 1)
        return stream(head, b"/X Do " * 10)

    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R/Resources<</XObject<</X 5 0 R>>>>>>",
        stream(b"", b"/X Do"),
        *map(form, range(5, 14)),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


BAD = {
    "empty": b"",
    "encrypted_pdf": encrypted("secret"),
    "truncated_pdf": GOOD[: len(GOOD) // 2],
    "damaged_pdf": b"%PDF-1.4\nnothing\n%%EOF",
    "unsupported_type": b"<!doctype html><title>Sign in</title>",
}


@pytest.mark.parametrize("reason", BAD)
def test_a_bad_file_gives_its_reason(reason):
    with pytest.raises(Rejected) as raised:
        read_book(BAD[reason])
    assert raised.value.reason == reason


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"gone\.pdf does not exist"):
        read_book(tmp_path / "gone.pdf")


def test_an_empty_password_opens_the_file():
    assert read_book(encrypted("")) == read_book(GOOD)


def test_the_command_reports_each_bad_file_and_goes_on(tmp_path):
    for name, data in (BAD | {"good": GOOD}).items():
        (tmp_path / f"{name}.pdf").write_bytes(data)
    done = gleanery("books", *sorted(tmp_path.iterdir()), "--workers", 1)
    assert done.stdout.count("file://") == 1
    assert "Branch Lines" in done.stdout
    assert [reason for reason in BAD if f"{reason}.pdf: {reason}: " in done.stderr] == list(BAD)


@pytest.mark.slow
def test_a_pdf_that_never_ends_costs_that_file_alone(tmp_path):
    (tmp_path / "in").mkdir()
    for name, data in {"a": GOOD, "endless": endless(), "z": GOOD + b"\n"}.items():
        (tmp_path / "in" / f"{name}.pdf").write_bytes(data)
    run_day(
        tmp_path,
        stages="ingest classify books",
        archives=["in"],
        limits={"page_seconds": 30, "page_megabytes": 400},
    )
    assert sql(tmp_path / "lake", "select title from books") == [("Branch Lines",)] * 2
    ((url, reason),) = sql(tmp_path / "lake", "select url, reason from rejections where stage = 'books'")
    assert url.endswith("endless.pdf")
    assert reason in ("timeout", "out_of_memory", "crashed")


def test_only_the_first_and_last_pages_are_parsed(monkeypatch):
    parsed, read_sheet = [], pdf._read_sheet
    monkeypatch.setattr(
        pdf, "_read_sheet", lambda file, number: parsed.append(number) or read_sheet(file, number)
    )
    assert read_book(as_pdf(["26b| Branch Lines", *["text"] * 999])).page_count == 1000
    assert parsed == [*range(1, 21), *range(997, 1001)]

import io

import pytest
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from gleanery import strip_page
from gleanery.boilerplate.documents import pdf
from gleanery.boilerplate.documents.wrapping import Joiner
from gleanery.errors import Rejected
from gleanery.page import Page
from support.pages import STORY

NAMES = ["Basin", "Marsh", "Fleet", "Reserves"]


def report():
    """Four pages of two columns, drawn across the page, under a running head and above their numbers."""
    canvas = Canvas(file := io.BytesIO(), pagesize=(460, 700))
    for number, name in enumerate(NAMES, 1):
        canvas.setFont("Times-Roman", 9)
        canvas.drawString(40, 670, "Minutes of the harbour board")
        canvas.drawString(230, 30, str(number))
        columns = [simpleSplit(f"{name}: {text}", "Times-Roman", 9, 170) for text in STORY[:2]]
        for row in range(max(map(len, columns))):
            for left, lines in zip((40, 250), columns, strict=True):
                canvas.drawString(left, 560 - 11 * row, "".join(lines[row : row + 1]))
        if number == 1:
            canvas.setFont("Courier-Bold", 20)
            canvas.drawString(40, 625, "Dredging")
        canvas.setFont("Times-Bold", 13)
        canvas.drawString(40, 590, f"The {name}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def document(name, data):
    return strip_page(Page(f"file:///{name}", data))


def test_a_pdf_is_read_down_its_columns_without_its_margins():
    article = document("a.pdf", report())
    assert article.title == "Dredging"
    expected = (f"The {name} {name}: {STORY[0]} {name}: {STORY[1]}" for name in NAMES)
    assert article.text.split() == " ".join(expected).split()
    assert (article.blocks[-1].section, article.blocks[-1].anchor) == (("Dredging", "The Reserves"), "page=4")


def test_a_scan_gives_a_reason():
    canvas = Canvas(file := io.BytesIO())
    canvas.rect(10, 10, 100, 100, fill=1)
    canvas.save()
    article = document("a.pdf", file.getvalue())
    assert (article.has_content, article.reason) == (False, "scan")


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["the rail-", "way"], "the railway"),
        (["a well-known, well-", "known port"], "a well-known, well-known port"),
        (["the Anglo-", "Dutch fleet"], "the Anglo-Dutch fleet"),
        (["sea-", "and airports"], "sea- and airports"),
        (["see http://coast.example/", "tides/today"], "see http://coast.example/tides/today"),
        (["see http://coast.example/", "for more"], "see http://coast.example/ for more"),
    ],
)
def test_what_a_line_end_broke_is_mended(lines, text):
    assert Joiner("\n".join(lines)).join(lines) == text


MARKDOWN = "---\nauthor: Ann Marsh\n---\n# Marées\n\nTwice *a day*: $h_1$.\n\n## Use\n\n```py\nsail()\n```\n"
PLAIN = "Marées\n======\n\nThe harbour dries out twice a day, and so the boats\nleave early.\n"


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    ],
    ids=["clean", "bom", "utf-16", "windows"],
)
def test_markdown_and_plain_text_as_people_save_them(saved):
    article = document("README.MD", saved(MARKDOWN))
    assert (article.author, article.blocks[-1].anchor) == ("Ann Marsh", "use")
    assert article.markdown == MARKDOWN.split("---\n")[2].strip()
    article = document("a.txt", saved(PLAIN))
    assert (article.title, article.text) == ("Marées", " ".join(PLAIN.split()[2:]))


def test_the_limits_hold_for_documents(monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 3)
    for name, data, reason in [
        ("a.pdf", report(), "too_large"),
        ("a.txt", b"tide " * 4_000_000, "too_large"),
        ("a.md", b"> " * 5000 + b"tide", "too_deep"),
    ]:
        with pytest.raises(Rejected, match=reason):
            document(name, data)

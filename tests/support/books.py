"""Books composed from a few lines of text.

`---` starts a page. `24| Words` is a centred line of 24 points (`24b|` bold, `24i|` italic), and a line
without a size is small print. An empty line is a gap, `~` goes to the foot, and ` || ` parts columns.
`{A}` to `{E}` are ISBNs of one publisher, and `{X}` and `{Y}` of another.
"""

import io
import re

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from gleanery import read_book

ISBNS = {
    "A": "978-99999-10-01-9",
    "B": "978-99999-10-02-6",
    "C": "978-99999-10-03-3",
    "D": "978-99999-10-04-0",
    "E": "978-99999-10-05-7",
    "X": "978-1-9999999-1-9",
    "Y": "978-1-9999999-2-6",
}
PROSE = (
    "The line was opened in the spring, and the first trains carried coal and timber down to the harbour. "
    * 12
)
SIZE = (460, 700)

_LINE = re.compile(r"(?:(\d+)([bi]?)\| )?(.*)")
_FONTS = {"": "Times-Roman", "b": "Times-Bold", "i": "Times-Italic"}


def pages_of(markup, body_pages=0):
    markup = re.sub(r"\{([A-Z])\}", lambda found: ISBNS[found[1]], markup)
    body = "\n".join(simpleSplit(PROSE, "Times-Roman", 8, 380))
    return [page.strip("\n") for page in re.split(r"(?m)^---$", markup)] + [body] * body_pages


def as_text(pages):
    """As `pdftotext` gives it, without sizes or gaps."""
    kept = ([_LINE.match(line)[3] for line in page.splitlines() if line not in ("", "~")] for page in pages)
    return "\f".join("\n".join(lines) for lines in kept).replace(" || ", " ").encode()


def as_pdf(pages, info=None, outline=(), **options):
    """`outline` holds titles with their levels and pages."""
    file = io.BytesIO()
    canvas = Canvas(file, **{"pagesize": SIZE} | options)
    canvas.setTitle((info or {}).get("title", ""))
    canvas.setAuthor((info or {}).get("author", ""))
    for number, page in enumerate(pages, 1):
        height = options.get("pagesize", SIZE)[1] - 50
        for line in page.splitlines():
            size, face, text = _LINE.match(line).groups()
            points = int(size or 8)
            height = min(height, 130) if line == "~" else height - (1.25 * points if text else 34)
            canvas.setFont(_FONTS[face or ""], points)
            columns = text.split(" || ") if line != "~" else []
            for place, column in enumerate(columns):
                if size:
                    canvas.drawCentredString(SIZE[0] * (place + 0.5) / len(columns), height, column)
                else:
                    canvas.drawString(40 + 380 * place / len(columns), height, column)
        canvas.bookmarkPage(str(number))
        canvas.showPage()
    for title, level, page in outline:
        canvas.addOutlineEntry(title, str(page), level - 1)
    canvas.save()
    return file.getvalue()


def book_of(markup, back=None, info=None, **options):
    """Reads a PDF with these pages around some of running text."""
    pages = pages_of(markup, body_pages=22) + (pages_of(back) if back else [])
    return read_book(as_pdf(pages, info), **options)


def isbns_of(book):
    """Such as "A print, B"."""
    letters = {number.replace("-", ""): letter for letter, number in ISBNS.items()}
    return ", ".join(f"{letters[one.isbn]} {one.format or ''}".strip() for one in book.isbns)

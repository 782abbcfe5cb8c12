"""A PDF as HTML: its paragraphs in reading order, each with the number of the page on which it starts."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

import pypdfium2 as pdfium

from gleanery.boilerplate.align import squash
from gleanery.boilerplate.documents.columns import columns_of
from gleanery.boilerplate.documents.head import head
from gleanery.boilerplate.documents.margins import without_margins
from gleanery.boilerplate.documents.paragraphs import (
    Paragraph,
    is_monospaced,
    joined,
    paragraphs_of,
    usual_style,
)
from gleanery.boilerplate.documents.wrapping import BULLET, Joiner
from gleanery.errors import Rejected
from gleanery.page.mend import Line, mend, mend_lines
from gleanery.page.parse import MAX_BYTES
from gleanery.page.pdf import load_pdf
from gleanery.page.pdf_lines import PageText

MAX_PAGES = 3_000
MAX_PAGE_CHARACTERS = 100_000
_LONGEST_HEADING = 160
_NUMBERED = re.compile(r"(?:\d+|[A-Z])((?:\.\d+)*)\.? ")
_NO_HEADING = re.compile(r"(?:fig(?:ure|ura)?|tab(?:le|la|elle)?|abbildung)\b\.? ?\d|.* … |.*[,;]$", re.I)


def as_html(data: bytes) -> str:
    with load_pdf(data) as pdf:
        if len(pdf) > MAX_PAGES:
            raise Rejected("too_large", f"{len(pdf):,} pages; the limit is {MAX_PAGES:,}")
        upright, turned = _read_pages(pdf)
        said = {name: mend(pdf.get_metadata_value(name)) for name in ("Title", "Author")}
    body = usual_style(line for lines in upright + turned for line in lines)
    columns = []
    for number, lines in enumerate(without_margins(upright, body[0])):
        columns += [
            (number + 1, [line for row in rows for line in _mended(joined(row))])
            for rows in columns_of(lines)
        ]
        if turned[number]:
            columns.append((number + 1, turned[number]))
    paragraphs = paragraphs_of(columns, body)
    joiner = Joiner(" ".join(line.text for _, lines in columns for line in lines))
    texts = [
        _code(own) if own.is_code else joiner.join([line.text for line in own.lines]) for own in paragraphs
    ]
    tags = _tags(paragraphs, texts, body[0])
    # What a file says of itself is often left over from a template, so it counts only if the pages agree.
    opening = squash(" ".join(text for own, text in zip(paragraphs, texts, strict=True) if own.page < 4))
    title, author = (
        text if len(squash(text)) > 5 and squash(text) in opening else "" for text in said.values()
    )
    shown = next((text for tag, text in zip(tags, texts, strict=True) if tag == "h1"), "")
    parts = (
        f"<{tag} data-page={own.page}>{escape(text.lstrip('•▪■◦●○‣∙ ') if tag == 'li' else text)}</{tag}>"
        for own, tag, text in zip(paragraphs, tags, texts, strict=True)
    )
    return head(title if squash(shown) != squash(title) and title else shown, author) + "".join(parts)


def _read_pages(pdf: Any) -> tuple[list[list[Line]], list[list[Line]]]:
    """Gives each page's upright lines, and those that are turned, which keep the order of the file."""
    upright, turned, characters = list[list[Line]](), list[list[Line]](), 0
    for number in range(len(pdf)):
        try:
            text = PageText(page := pdf[number], MAX_PAGE_CHARACTERS)
        except pdfium.PdfiumError:
            raise Rejected("damaged_pdf", f"page {number + 1} cannot be read; fetch the file again") from None
        characters += len(text.text)
        if text.owner.count_chars() > MAX_PAGE_CHARACTERS or characters > MAX_BYTES:
            limits = f"{MAX_PAGE_CHARACTERS:,} characters on a page, or {MAX_BYTES:,} in all"
            raise Rejected("too_large", f"it has more than {limits}")
        upright.append([])
        turned.append([])
        for words, is_upright in text.rows():
            if is_upright:
                upright[-1] += map(joined, _parts(words))
            elif words:
                turned[-1] += mend_lines(
                    [Line(" ".join(word.text for word in words), words[0].size, right=1)]
                )
        upright[-1] = [mended for line in upright[-1] for mended in _mended(line)]
        text.owner.close()
        page.close()
    return upright, turned


def _parts(words: list[Line]) -> Iterator[list[Line]]:
    """Cuts a row where a gap is wide enough to part two columns, or where it drops to another line."""
    start = 0
    for at in range(1, len(words)):
        before, word = words[at - 1], words[at]
        size = max(before.size, word.size)
        is_wide = word.left - before.right > (3 if is_monospaced(word.font) else 1.1) * size
        if is_wide or abs(word.baseline - before.baseline) > 0.8 * size:
            yield words[start:at]
            start = at
    if words:
        yield words[start:]


def _mended(line: Line) -> tuple[Line, ...]:
    """Mending would fold the spaces of code, and take its backticks for accents."""
    is_plain_code = is_monospaced(line.font) and line.text.isascii() and line.text.isprintable()
    return (line,) if is_plain_code else mend_lines([line])


def _code(paragraph: Paragraph) -> str:
    lines = paragraph.lines
    longest, margin = max(lines, key=lambda line: len(line.text)), min(line.left for line in lines)
    width = max((longest.right - longest.left) / len(longest.text), 1)
    rows = []
    for before, line in zip([lines[0], *lines], lines, strict=False):
        is_apart = line.baseline - before.baseline > 1.9 * line.size
        rows.append("\n" * is_apart + " " * min(round((line.left - margin) / width), 80) + line.text)
    return "\n".join(rows)


def _tags(paragraphs: list[Paragraph], texts: list[str], body_size: float) -> list[str]:
    """Headings are larger than the text, or bold. The largest text of the first page is the title."""
    ranks = [_rank(own, text, body_size) for own, text in zip(paragraphs, texts, strict=True)]
    first = [at for at, own in enumerate(paragraphs) if own.page == paragraphs[0].page and ranks[at]]
    title = max(first, key=lambda at: paragraphs[at].size, default=None)
    if title is not None and (
        paragraphs[title].size < 1.15 * body_size
        or (_NUMBERED.match(texts[title]) and texts[title][0].isdigit())
    ):
        title = None
    tags, above = [], list[tuple[int, int]]()
    for at, (own, text, rank) in enumerate(zip(paragraphs, texts, ranks, strict=True)):
        if at == title:
            tags.append("h1")
        elif rank:
            # What stands on the title pages opens no section of the text.
            is_front = own.page < 3 and paragraphs[-1].page > 7
            above = [] if is_front else [*(other for other in above if other > rank), rank]
            tags.append(f"h{min(1 + max(len(above), 1), 6)}")
        else:
            is_item = (bullet := BULLET.match(text)) and not bullet[0].isascii() and text[0] != "–"
            tags.append("pre" if own.is_code else "li" if is_item else "p")
    return tags


def _rank(paragraph: Paragraph, text: str, body_size: float) -> tuple[int, int] | None:
    """Gives what orders a heading among the others, or None if the paragraph is no heading."""
    if (
        paragraph.is_code
        or len(text) > _LONGEST_HEADING
        or _NO_HEADING.match(text)
        or sum(map(str.isalpha, text)) < 3
    ):
        return None
    numbered = _NUMBERED.match(text)
    is_large = paragraph.size > 1.15 * body_size
    is_line = len(paragraph.lines) < 3 and paragraph.size > 0.95 * body_size and not text.endswith(".")
    if is_large or (
        is_line and not text[0].islower() and (paragraph.is_bold or (numbered and text.isupper()))
    ):
        return round(paragraph.size), -len(numbered[1].split(".")) if numbered and numbered[1] else 0
    return None

"""A book's contents: from the outline, or else from the printed table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from gleanery.books.cues import fold
from gleanery.books.file import BookFile, ContentsEntry, Sheet
from gleanery.books.folios import Folio, Folios, parse_folio
from gleanery.books.names import LIKELY, POSSIBLE, Names
from gleanery.books.roles import has_heading, lists_pages
from gleanery.books.rules import Rules
from gleanery.page.mend import Line

MAX_CONTENTS_PAGES = 40

_MAX_ENTRY_LINES = 6
_MACHINE_MADE = re.compile(
    r"\.(?:pdf|docx?|indd|tiff?|jpe?g)$|^(?:page|seite|slide|p\.?)? ?\d+$|^\S*_\S*$|^\d{9}", re.I
)
_LEADERS = re.compile(r"(?: ?[.·…_]){2,} ?| [·|/] (?=\w{1,5}$)")
_PAGE = re.compile(r"(?:^|\s)(\d{1,4}|[ivxl]{1,7}|[IVXL]{1,7})$")
_INDEXED = re.compile(r", \d")
_BARE_PART = re.compile(r"[IVX]{1,4} +\w")
_NUMBERING = re.compile(r"(?:(\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.?|[IVX]{1,4}\.|[A-Z]\.)(?=\s|$)")


@dataclass
class _Printed:
    title: str
    folio: Folio | None
    line: Line


def read_contents(
    file: BookFile, first: Sheet | None, names: Names
) -> tuple[tuple[ContentsEntry, ...], int | None]:
    """The entries, and the page on which they are printed unless they come from the outline."""
    outline = tuple(entry for entry in file.outline if not _MACHINE_MADE.search(entry.title))
    if len(outline) < len(file.outline) / 2:
        outline = ()
    chapters = [entry for entry in outline if entry.title not in names.rules["headings", "contents"]]
    if len(chapters) >= 3 or not (first := first or _start_at_back(file, names.rules)):
        return outline, None
    sheets = _contents_pages(file, first, names.rules)
    rows = [row for sheet in sheets for row in _rows(sheet, names.rules)]
    printed = list(_entries(rows, names, file.page_count))
    if len(printed) < max(2, len(outline)):
        return outline, None
    folios = Folios(file, range(first.number, sheets[-1].number + 1))
    entries = tuple(
        ContentsEntry(entry.title, level, folios.page_of(entry.folio) if entry.folio else None)
        for entry, level in zip(printed, _levels(printed, names.rules), strict=True)
    )
    return entries, first.number


def _start_at_back(file: BookFile, rules: Rules) -> Sheet | None:
    """Finds where the contents start at the back, as they often do in French, Italian and Spanish."""
    last = next((sheet for sheet in reversed(file.back) if _is_table(sheet)), None)
    first = last if last and has_heading(last, rules, "contents") else None
    for number in range(last.number - 1, max(last.number - MAX_CONTENTS_PAGES, 0), -1) if last else ():
        sheet = file.sheet(number)
        if not _is_table(sheet):
            break
        first = sheet if has_heading(sheet, rules, "contents") else first
    return first


def _is_table(sheet: Sheet) -> bool:
    """Tells a page of contents from one of an index, which lists pages too, but after commas."""
    is_index = sum(bool(_INDEXED.search(line.text)) for line in sheet.lines) > len(sheet.lines) / 4
    return lists_pages(sheet) and not is_index


def _contents_pages(file: BookFile, first: Sheet, rules: Rules) -> list[Sheet]:
    sheets = [first]
    for number in range(first.number + 1, min(first.number + MAX_CONTENTS_PAGES, file.page_count + 1)):
        sheet = file.sheet(number)
        opening = [re.sub(r"^(?:\d+|[ivx]+)\b|\b[ivx]+$", "", line.text).strip() for line in sheet.lines[:2]]
        is_other = any(rules["lists", "contributors"].match(one) and not _PAGE.search(one) for one in opening)
        if not sheet.lines or is_other or not (lists_pages(sheet) or has_heading(sheet, rules, "contents")):
            break
        sheets.append(sheet)
    return sheets


def _rows(sheet: Sheet, rules: Rules) -> list[Line]:
    """Lines with their page numbers, which may be drawn apart, and without the heading and running head."""
    rows = list(sheet.lines)
    if rows[0].size:
        is_one_column = not any(len(line.text) > 12 and line.left > 0.5 * sheet.width for line in rows)
        rows = sorted(rows, key=lambda line: (round(line.baseline / 3), line.left)) if is_one_column else rows
        levels = [list(row) for _, row in groupby(rows, lambda line: round(line.baseline / 3))]
        rows = [row[0]._replace(text=" ".join(line.text for line in row)) for row in levels]
    headings = rules["contents", "brief_contents"]
    start = next((place for place, row in enumerate(rows[:40]) if row.text.strip(" :") in headings), -1)
    rows = rows[start + 1 :] if start < len(rows) - 3 else rows

    def is_margin(place: int, text: str) -> bool:
        head = re.fullmatch(r"(\d{1,2}|[ivxl]+|[IVXL]+)?\s?(.*?)\s?(\d{1,2}|[ivxl]+|\b[IVXL]+)?", text)
        if head is None or not (place < (start < 0) * 2 or place >= len(rows) - 2):
            return False
        is_own_number = (folio := parse_folio(head[1] or head[3] or "")) and abs(folio[1] - sheet.number) <= 6
        is_title = place == 0 and is_own_number and all(n.isalpha() for n in (head[1], head[3]) if n)
        is_bare = not head[2] and ((place in (0, len(rows) - 1) and is_own_number) or not text.isdigit())
        return text in headings or head[2].strip(" |•·") in headings or bool(is_title or is_bare)

    return [row for place, row in enumerate(rows) if len(row.text) > 150 or not is_margin(place, row.text)]


def _entries(rows: list[Line], names: Names, page_count: int) -> Iterator[_Printed]:
    rules = names.rules
    rows = [row._replace(text=_LEADERS.sub("  ", row.text).strip()) for row in rows]
    has_pages = sum(bool(_PAGE.search(row.text)) for row in rows) >= len(rows) / 5
    lines: list[Line] = []
    last, after_byline = 0, False
    for place, row in enumerate(rows):
        following = rows[place + 1].text if place + 1 < len(rows) else ""
        parted = _split_page(row.text, following, last, page_count, rules) if has_pages else None
        text, folio = parted or (row.text, None)
        if lines and text and _starts_anew(lines, text, has_pages, rules):
            if _is_numbered(lines[0].text, rules) or not has_pages:
                yield _Printed(_joined(lines), None, lines[0])
            lines = []
        if not folio and has_pages and not following.isdigit():
            # After one line of names, only plain names are more of them.
            if not lines and _is_byline(text, names, LIKELY if after_byline else POSSIBLE):
                after_byline = not text.endswith((",", "/")) and text.split()[-1] not in rules["and"]
                continue
            if lines and _ends_credit(lines, text, names):
                lines = []
                continue
        after_byline = False
        lines += [row._replace(text=text)] if text else []
        if folio and lines:
            yield _Printed(_joined(lines[-_MAX_ENTRY_LINES:]), folio, lines[0])
            lines, last = [], folio[1] if folio[0] else last
    if lines and not has_pages:
        yield _Printed(_joined(lines[:_MAX_ENTRY_LINES]), None, lines[0])


def _split_page(
    text: str, following: str, last: int, page_count: int, rules: Rules
) -> tuple[str, Folio | None]:
    """Parts an entry from its page number. A title may end in a number too, but pages only rise."""
    found = _PAGE.search(text)
    folio = parse_folio(found[1]) if found else None
    if not found or not folio:
        return text, None
    title = text[: found.start()]
    if title in rules["part", "chapter"] or (following.isdigit() and title and not title.endswith(" ")):
        return text, None
    if not folio[0]:
        return (title.strip(), folio) if not last else (text, None)
    digits = re.search(r"\s(\d{1,2})$", title)
    if folio[1] < last and digits and 0 <= int(digits[1] + found[1]) - last < 100:
        return title[: digits.start()].strip(), (True, int(digits[1] + found[1]))
    is_year = folio[1] > max(page_count, 1400)
    is_small = folio[1] < min(last, 40)
    is_chapter_number = not title and is_small and _PAGE.search(following) and not _NUMBERING.match(following)
    return (text, None) if is_year or is_chapter_number else (title.strip(), folio)


def _is_numbered(text: str, rules: Rules) -> bool:
    cue = rules["part", "chapter"].match(text)
    is_cued = cue and re.match(r" (?:\d+|[IVXL]+|[A-Z]|One|Two|Three|Four|Five)\b", text[cue.end() :])
    return bool(is_cued or _NUMBERING.match(text))


def _starts_anew(lines: list[Line], text: str, has_pages: bool, rules: Rules) -> bool:
    """Whether the lines so far, which have no page number, are an entry of their own or are left over."""
    above = lines[-1].text
    is_open = above.split()[-1] in rules["small_words"] or above.endswith((",", ":", "-", "–"))
    if _is_numbered(text, rules):
        return not is_open or not text.split()[0].isdigit()
    is_bare_number = _NUMBERING.fullmatch(above) or (len(above.split()) == 2 and _is_numbered(above, rules))
    if is_open or text[0].islower() or is_bare_number:
        return False
    if not has_pages:
        return not _is_numbered(lines[0].text, rules) or len(above) < 40
    is_part = rules["part"].match(lines[0].text) and _is_numbered(lines[0].text, rules)
    are_capitals = above.isupper() and text.isupper()
    return bool(is_part) and not are_capitals and (len(text.split()) > 3 or len(above) < 45)


def _is_byline(text: str, names: Names, enough: float) -> bool:
    byline = names.byline(text)
    people = names.read((byline.rest if byline else text).replace("_", ""))
    if people.likelihood >= enough:
        return True
    # Extraction breaks words, so a list of mostly good names is enough.
    pieces = [piece for piece in re.split(r",|/| and | und | et ", text) if piece.strip()]
    good = sum(names.read(piece).likelihood >= LIKELY for piece in pieces)
    return good >= len(pieces) / 2 > 0.5 and len(text.split()) <= 4 * len(pieces)


def _ends_credit(lines: list[Line], text: str, names: Names) -> bool:
    """Tells whether `text` is the name that ends a credit such as "An interview with A and"."""
    is_open = lines[-1].text.split()[-1] in names.rules["and"]
    return is_open and not _is_numbered(lines[0].text, names.rules) and names.read(text).likelihood >= LIKELY


def _joined(lines: list[Line]) -> str:
    text = "\n".join(line.text for line in lines)
    return " ".join(re.sub(r"(?<=\w)-\n(?=[a-zß-ÿ])", "", text).replace("-\n", "-").split())


def _levels(entries: list[_Printed], rules: Rules) -> Iterator[int]:
    """Yields each entry's level by its numbering, or else by the entries that are set like it."""

    def style(entry: _Printed) -> tuple[int, str]:
        return round(entry.line.size), entry.line.font

    def depth(entry: _Printed) -> int | None:
        if rules["part"].match(entry.title) and _is_numbered(entry.title, rules):
            return 0
        number = _NUMBERING.match(entry.title)
        return 1 + (number[2] or "").count(".") if number else 1 if _is_numbered(entry.title, rules) else None

    depths = [depth(entry) for entry in entries]
    for place, (entry, following) in enumerate(pairwise(entries)):
        if _BARE_PART.match(entry.title) and re.match(r"\d+\.? ", following.title):
            depths[place] = 0
    by_style = {style(one): known for one, known in zip(entries[::-1], depths[::-1], strict=True) if known}
    margin = min(entry.line.left for entry in entries)
    in_part, has_begun, previous = False, False, 1
    for entry, known in zip(entries, depths, strict=True):
        in_part = in_part or known == 0
        if known is None:
            is_inset = (has_begun and style(entry) not in by_style) or entry.line.left > margin + 8
            is_matter = entry.title in rules["headings"] and fold(entry.title) and previous <= 1
            in_part = in_part and not (is_matter and entry.folio and not is_inset)
            is_section = (is_inset and not is_matter) or (previous > 1 and not entry.line.size)
            known = (by_style.get(style(entry)) if entry.line.size else None) or (2 if is_section else 1)
        else:
            has_begun, previous = True, known
        yield known + in_part if known else 1

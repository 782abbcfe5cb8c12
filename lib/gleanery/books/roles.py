"""What each of the first and last pages is: copyright page, contents, series page and so on."""

import re
from dataclasses import dataclass
from itertools import takewhile

from gleanery.books.file import BookFile, Sheet
from gleanery.books.isbn import printed_isbns
from gleanery.books.rules import Rules

COPYRIGHT = re.compile(
    r"©|\b(?:copyright|derechos reservados|d\. ?r\.)\W{0,3}(?:by )?(?=(?:1[6-9]|20)\d\d)", re.I
)

_LAST_TITLE_PAGE = 14
_DISPLAY_WORDS = 130
_ENDS_IN_PAGE = re.compile(r"(?:^|[\s.])(?:\d{1,3}|[ivx]{1,6})$")
_LISTED = re.compile(r"(?:\w{2,6}\.? )?\d{1,3}[.:)]? +\D|.*\(\d{4}\)")


@dataclass(frozen=True)
class Roles:
    displays: tuple[Sheet, ...]
    """The pages that may be the cover, the half-title or the title page."""
    imprints: tuple[Sheet, ...]
    """The copyright page and the colophon, the likeliest first."""
    adverts: tuple[Sheet, ...]
    """Series pages and other lists of other books."""
    contents: Sheet | None
    """The first page of the contents."""

    def signs(self, sheet: Sheet) -> dict[str, float]:
        """Gives the signs of a page's role and place."""
        return {
            "first page": sheet.number == 1,
            "page number": min(sheet.number, 12) / 12,
            "copyright page": sheet in self.imprints[:1],
            "further imprint": sheet in self.imprints[1:],
            "before imprint": any(imprint.number == sheet.number + 1 for imprint in self.imprints),
            "after contents": self.contents is not None and sheet.number > self.contents.number,
            "words": min(sheet.words, 200) / 200,
            "garbled": sheet.is_garbled,
        }


def find_roles(file: BookFile, rules: Rules) -> Roles:
    written = [sheet for sheet in file.front if sheet.lines]
    headed = [sheet for sheet in written if has_heading(sheet, rules, "contents")]
    brief = [sheet for sheet in written if has_heading(sheet, rules, "brief_contents")]
    contents = next(iter(headed or brief or [sheet for sheet in written if _has_leaders(sheet)]), None)
    adverts = tuple(sheet for sheet in (*written[:10], *file.back) if _is_advert(sheet, rules))
    imprints = _imprints(file, rules, contents, adverts)
    listing = (*adverts, *takewhile(lists_pages, written[written.index(contents) + 1 :] if contents else ()))
    displays = tuple(
        sheet
        for sheet in written
        if sheet not in listing
        and min(sheet.lines, key=lambda line: line.baseline).text not in rules["contents", "brief_contents"]
        and (sheet is written[0] or (sheet.number <= _LAST_TITLE_PAGE and _is_display(sheet, rules)))
    )
    return Roles(displays, imprints, adverts, contents)


def has_heading(sheet: Sheet, rules: Rules, *kinds: str) -> bool:
    """Tells whether a page has such a heading, which may be drawn last, or lower down on a first page."""
    lines = sheet.lines[:40] if sheet.number == 1 else (*sheet.lines[:4], *sheet.lines[-2:])
    return any(len(line.text) < 40 and line.text.strip(" :.0123456789") in rules[kinds] for line in lines)


def lists_pages(sheet: Sheet) -> bool:
    """Whether many of its lines end in a page number."""
    numbered = sum(bool(_ENDS_IN_PAGE.search(line.text[-8:])) for line in sheet.lines)
    return numbered >= max(2, len(sheet.lines) / 5)


def _has_leaders(sheet: Sheet) -> bool:
    dotted = sum("....." in line.text or ". . . ." in line.text for line in sheet.lines)
    return dotted > 4 and lists_pages(sheet)


def _is_display(sheet: Sheet, rules: Rules) -> bool:
    if sheet.words > 2 * _DISPLAY_WORDS or has_heading(sheet, rules, "contents", "brief_contents", "lists"):
        return False
    sizes = sorted(line.size for line in sheet.lines)
    stands_out = sizes[-1] > 1.5 * sizes[len(sizes) // 2]
    first = sheet.lines[0].text
    runs_on = len(first.split()) > 9 and first[0].islower()
    is_prose = runs_on or (sheet.words > _DISPLAY_WORDS and not stands_out)
    is_chapter = re.match(r"\w+ (?:\d+|[IVX]+)\b", first) and rules["part", "chapter"].match(first)
    is_dedication = sheet.number > 1 and not stands_out and rules["dedication"].match(first)
    return not (is_prose or is_chapter or is_dedication or first in rules["headings"] or _has_leaders(sheet))


def _is_advert(sheet: Sheet, rules: Rules) -> bool:
    if not sheet.lines or _has_notice(sheet):
        return False
    if sheet.number == 1:
        return bool(rules["praise"].match(sheet.lines[0].text))
    openings = [line.text for line in sheet.lines[:12] if len(line.text) < 90]
    if any(rules["adverts", "praise"].match(text) for text in openings):
        return True
    if any(rules["series_staff"].search(text) for text in openings):
        sizes = sorted(line.size for line in sheet.lines)
        return sizes[-1] < 20 and not rules["imprint"].count(sheet.text) > 2
    isbns = printed_isbns(sheet, rules)
    return sum(isbn.format is None for isbn in isbns) > 2 and len({isbn.number for isbn in isbns}) > 2


def _has_notice(sheet: Sheet) -> bool:
    lines = sheet.lines if "©" in sheet.text or "copyright" in sheet.text.lower() else ()
    return any((found := COPYRIGHT.search(line.text)) and found.start() < 60 for line in lines)


def _imprint_signs(sheet: Sheet, rules: Rules) -> int:
    has_notice, has_isbn = _has_notice(sheet), bool(printed_isbns(sheet, rules))
    # A preface on copyright has cues too, but no legal formulas.
    is_legal = sheet.number < 5 and rules["rights", "catalogue", "citation", "printed_in"].search(sheet.prose)
    if sheet.words > 250 and not (has_notice or has_isbn or is_legal):
        return 0
    is_in_place = (sheet.number <= 6 or sheet.words < 100) and (sheet.words < 300 or has_notice)
    cues = min(rules["imprint"].count(sheet.prose), 4) + (sheet.lines[0].text in rules["imprint_headings"])
    return 2 * has_notice + 3 * has_isbn + cues + is_in_place


def _imprints(
    file: BookFile, rules: Rules, contents: Sheet | None, adverts: tuple[Sheet, ...]
) -> tuple[Sheet, ...]:
    found: list[Sheet] = []
    for sheet in file.front:
        # Chapters have notices of their own, so after the contents only the first copyright page counts.
        is_past = contents is not None and sheet.number > contents.number
        if found and (is_past or sheet.number > found[-1].number + 6):
            break
        if found and sheet.words > 150 and not (_has_notice(sheet) or printed_isbns(sheet, rules)):
            continue
        if sheet.lines and sheet not in adverts and _imprint_signs(sheet, rules) >= 3:
            is_late = sheet.number > 8 and sheet.words > 300
            if not is_late or printed_isbns(sheet, rules) or _imprint_signs(sheet, rules) > 4:
                found.append(sheet)
    found.sort(key=lambda sheet: -_imprint_signs(sheet, rules))
    last = (sheet for sheet in file.back or file.front[-2:] if sheet not in (*found, *adverts))
    return (*found, *(sheet for sheet in last if sheet.lines and _is_colophon(sheet, rules)))


def _is_colophon(sheet: Sheet, rules: Rules) -> bool:
    """Tells a colophon from a licence or a bibliography, which have signs of a copyright page too."""
    if printed_isbns(sheet, rules):
        cites = sum(bool(_LISTED.match(line.text) or line.text.startswith("[")) for line in sheet.lines)
        return _imprint_signs(sheet, rules) >= 6 or (cites < 4 and sheet.words < 150)
    is_dated = rules["deposit"].search(sheet.prose)
    return sheet.words < 200 and (bool(is_dated) or _imprint_signs(sheet, rules) >= 4)

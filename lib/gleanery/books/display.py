"""What each line of a cover, half-title or title page is."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from gleanery.books.candidates import Signs
from gleanery.books.cues import fold
from gleanery.books.editions import edition_in, is_date
from gleanery.books.file import Sheet
from gleanery.books.names import LIKELY, NOBODY, OTHERS, POSSIBLE, Byline, Names, People
from gleanery.books.publishers import is_publisher, publisher_in
from gleanery.books.roles import COPYRIGHT, Roles
from gleanery.books.rules import Rules
from gleanery.page.mend import Line

_MAX_PAGES = 7
_MAX_LINES = 60
_PROSE_WORDS = 11
_REFERENCE = re.compile(
    r"https?:|www\.|\S@\S|\bI\.?S\.?[BS]\.?N\b|\bDOI\b|^[a-z.-]+\.(?:org|com|net|edu|io)\b\S*$"
    r"|^[ivxl]{1,4}$|^\d{1,5} .*, .*\d{4,5}$"
)
_REPORT_NUMBER = re.compile(r"^\S+ \d{1,3}/\d{4}$|\d{2,} \d{2,} \d{2,}")


class LineKind(Enum):
    TEXT = auto()
    PEOPLE = auto()
    EDITION = auto()
    DATE = auto()
    PUBLISHER = auto()
    ORGANISATION = auto()
    PLACE = auto()
    SERIES = auto()
    OTHER = auto()


@dataclass
class DisplayLine:
    line: Line
    kind: LineKind
    people: People = NOBODY
    byline: Byline | None = None

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def size(self) -> float:
        return self.line.size


@dataclass
class Display:
    """A page that may show the title. `title` and `subtitle` are their lines, once they are chosen."""

    sheet: Sheet
    parts: list[DisplayLine]
    signs: Signs
    rule: str
    title: range = range(0)
    subtitle: range = range(0)


def read_displays(roles: Roles, names: Names) -> list[Display]:
    """Reads the pages that may be a cover or a title page, and the top of the copyright page."""
    displays = []
    for place, sheet in enumerate(dict.fromkeys((*roles.displays[:_MAX_PAGES], *roles.imprints[:1]))):
        is_display, signs = sheet in roles.displays, roles.signs(sheet)
        parts = read_parts(sheet, names, _MAX_LINES if is_display else 4)
        sizes, levels = {round(part.size) for part in parts}, {round(part.line.baseline) for part in parts}
        signs["first display"] = place == 0
        signs["flat"] = any(sizes) and len(parts) > 2 and len(sizes) == 1
        signs["table"] = any(sizes) and len(levels) < 0.6 * len(parts)
        displays.append(Display(sheet, parts, signs, "title_page" if is_display else "copyright_page"))
    return displays


def read_parts(sheet: Sheet, names: Names, most: int) -> list[DisplayLine]:
    """Classifies the lines from the top of the page down to where running text begins."""
    lines = _with_bylines_whole(_in_reading_order(sheet.lines[: 4 * _MAX_LINES])[: 2 * most], names)
    parts: list[DisplayLine] = []
    largest = max(line.size for line in sheet.lines)
    for line in lines[:most]:
        is_small = not line.size or line.size < largest or sheet.words > 130
        ends_head = line.text.rstrip(".:") in names.rules["contents", "brief_contents", "paper"]
        may_end = parts and sheet.words > 60
        if may_end and (ends_head or (is_small and _starts_prose(line.text, names))):
            if sheet.words > 130 or ends_head:
                break
            parts.append(DisplayLine(line, LineKind.OTHER))
        else:
            parts.append(_part(line, names))
    for above, part, following in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if part.byline and not part.byline.rest and not part.byline.follows:
            _settle_bare_cue(above, part, following, names.rules)
        elif following and _is_vouched_for(part, following, largest, names.rules):
            part.kind = LineKind.PEOPLE
    return parts


def is_near(upper: Line, lower: Line, leading: float = 2.1) -> bool:
    """Whether no more than ordinary leading parts two lines."""
    if not upper.size:
        return not lower.after_gap
    return lower.baseline - upper.baseline <= leading * max(upper.size, lower.size)


def is_alike(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.06 * max(one.size, other.size)


def _in_reading_order(lines: tuple[Line, ...]) -> list[Line]:
    if not lines[0].size:
        return list(lines)
    rows: list[list[Line]] = []
    for line in sorted(dict.fromkeys(lines), key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < 0.3 * min(line.size, rows[-1][0].size):
            # A shadow or an outline draws the same words twice.
            if all(line.text != other.text for other in rows[-1]):
                rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.left)]


def _with_bylines_whole(lines: list[Line], names: Names) -> list[Line]:
    """Joins "Translated from the French" to "by A", and a given name to its family name."""
    rules, whole = names.rules, lines[:1]
    for line in lines[1:]:
        above = whole[-1]
        opening = rules["with", "articles"].without(above.text).strip()
        is_credit = (
            line.text.split()[0] in rules["by", "with"]
            and line.text[0].islower()
            and rules[OTHERS].match(opening)
            and len(above.text.split()) > 2
            and not rules["by"].search(above.text)
            and is_alike(above, line)
        )
        is_name = abs(above.size - line.size) <= line.size / 2 and names.is_broken_over(above.text, line.text)
        is_body = line.text.endswith(")") and above.text in rules["organisations", "groups"]
        if is_near(above, line) and (is_credit or is_name or (is_body and names.byline(line.text))):
            whole[-1] = line._replace(text=f"{above.text} {line.text}")
        else:
            whole.append(line)
    return whole


def _is_vouched_for(part: DisplayLine, below: DisplayLine, largest: float, rules: Rules) -> bool:
    """What may be a name is one if a job, an institution or an e-mail address stands under it."""
    if part.kind is not LineKind.TEXT or not part.people.names or not is_near(part.line, below.line):
        return False
    is_institution = below.kind is LineKind.ORGANISATION and below.size <= part.size < largest
    return is_institution or "@" in below.text or bool(rules["jobs"].match(below.text))


def _starts_prose(text: str, names: Names) -> bool:
    is_long = len(text.split()) >= _PROSE_WORDS and sum(word.islower() for word in text.split()) >= 6
    return is_long and not names.read(text).names and not names.byline(text)


def _part(line: Line, names: Names) -> DisplayLine:
    rules, text = names.rules, line.text
    if COPYRIGHT.search(text) or rules["rights"].search(text) or not fold(text):
        return DisplayLine(line, LineKind.TEXT if text in ("&", "+") else LineKind.OTHER)
    if rules["other_works"].match(text) or (rules["published_by"].match(text) and rules["by"].search(text)):
        return DisplayLine(line, LineKind.OTHER)
    if text in rules["publishers"]:
        return DisplayLine(line, LineKind.PUBLISHER)
    if text in rules["genres"]:
        return DisplayLine(line, LineKind.TEXT)
    if (byline := names.byline(text)) and not rules["jobs"].match(text):
        people = names.read(byline.rest)
        is_with = rules["with"].match(text)
        is_sure = byline.role != OTHERS and (byline.follows or not is_with or text[:4].lower() == "with")
        is_group = is_sure and rules["organisations", "groups"].search(byline.rest)
        is_body = is_group and not byline.rest.removeprefix("the ")[0].islower() and rules["by"].search(text)
        enough = 0.2 if is_sure and not is_with else 0.5
        if not byline.rest or byline.follows or is_body or people.likelihood >= enough:
            return DisplayLine(line, LineKind.PEOPLE, people, byline)
        if byline.role == OTHERS and (":" in text or rules["by"].search(text)):
            return DisplayLine(line, LineKind.OTHER)
    people = names.read(text)
    if people.likelihood >= LIKELY and not is_date(text, rules):
        return DisplayLine(line, LineKind.PEOPLE, people)
    kind = _kind(text, rules)
    is_affiliated = kind is LineKind.ORGANISATION and line.size and not rules[OTHERS].search(text)
    is_possible = people.likelihood >= POSSIBLE and (kind is LineKind.TEXT or is_affiliated)
    return DisplayLine(line, kind, people if is_possible else NOBODY)


def _kind(text: str, rules: Rules) -> LineKind:
    if _REFERENCE.search(text) or (text.isdigit() and len(text) != 4):
        return LineKind.OTHER
    edition = edition_in(text, rules)
    rest = rules["edition", "edition_words"].without(text)
    if (edition and edition.start() < 12) or (rules["edition"].search(text) and len(fold(rest)) < 7):
        return LineKind.EDITION
    version = rules["version"].search(text)
    is_numbered = version and re.match(r"\W{0,3}v?\d", text[version.end() :])
    is_version = is_numbered or (version and not fold(rules["version"].without(text)))
    if is_date(text, rules) or is_version or re.fullmatch(r"[vV]?\.? ?\d+(?:\.\d+)+\w?(?:\W.{0,30})?", text):
        return LineKind.DATE
    has_place = rules["places"].search(text)
    if has_place and len(fold(rules["places", "and"].without(text))) <= len(fold(text)) / 3:
        return LineKind.PLACE
    if (name := publisher_in(text, rules)) and is_publisher(name, rules):
        return LineKind.PUBLISHER
    series = rules["series"].search(text)
    is_series = series and (series[0] not in rules["numbering"] or re.search(r"\d|\b[IVX]+\b", text))
    if is_series or _REPORT_NUMBER.search(text):
        return LineKind.SERIES
    is_body = text.split()[-1] in rules["collectives"] or rules["companies"].search(text, 3)
    if is_body or rules["organisations", "jobs", "thesis"].search(text):
        return LineKind.ORGANISATION
    return LineKind.TEXT


def _settle_bare_cue(
    above: DisplayLine | None, part: DisplayLine, following: DisplayLine | None, rules: Rules
) -> None:
    """Decides whether a lone cue such as "Editors" covers the names above or below, or is in the title."""
    assert part.byline
    has_names_below = following is not None and not following.byline and following.kind is LineKind.PEOPLE
    is_plain_cue = part.byline.role != OTHERS and part.text not in rules["with", "common_words"]
    *words, last = part.text.split()
    ends_in_by = last in rules["by"] or last.endswith(":") or (len(words) > 1 and last in rules["with"])
    has_names_above = above and (above.people.names or above.kind is LineKind.ORGANISATION)
    points_down = ends_in_by or (has_names_below and last in rules["with"])
    if has_names_above and is_plain_cue and not points_down:
        if not has_names_below or part.text.startswith("("):
            part.byline = part.byline._replace(follows=True)
    elif not (has_names_below or ends_in_by or (is_plain_cue and following and following.people.names)):
        part.kind, part.byline = LineKind.TEXT, None
    elif following and following.people.names and following.kind is LineKind.TEXT:
        following.kind = LineKind.PEOPLE

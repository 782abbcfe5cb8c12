"""Find the title page among the pages that could be it, and read it, the cover and the half-title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gleanery.books.candidates import Candidate
from gleanery.books.cues import fold
from gleanery.books.display import DisplayLine, LineKind, is_alike, is_near, read_parts
from gleanery.books.editions import edition_in, edition_number, is_date
from gleanery.books.file import BookFile, Sheet
from gleanery.books.names import AUTHORS, EDITORS, LIKELY, OTHERS, Names
from gleanery.books.publishers import is_organisation, publisher_in
from gleanery.books.roles import Roles
from gleanery.books.titles import Heading, find_heading, split_title
from gleanery.values.dates import years_in

_WEIGHTS = {"title_page": 1, "cover": 0.7, "half_title": 0.6}
_PLACE_AND_YEAR = re.compile(r"(?P<name>[^,\d]{3,60}), (?P<place>[^,\d]{3,30}),? (?:19|20)\d\d")


@dataclass
class Display:
    sheet: Sheet
    parts: list[DisplayLine]
    heading: Heading | None
    people: dict[str, list[tuple[str, float]]]


def read_displays(
    file: BookFile, roles: Roles, names: Names, others: Sequence[Candidate]
) -> tuple[Sheet | None, list[Candidate]]:
    """Gives the title page, and what it, the cover and the half-title say. `others` are earlier findings."""
    parts = {sheet.number: read_parts(sheet, names) for sheet in roles.displays}
    names = names.knowing([*names.known, *(name for page in parts.values() for name in _plainly_named(page))])
    said = {fold(text) for one in others if one.field == "title" for text in (split_title(one.value)[0],)}
    said |= _repeated_lines(file, roles)
    displays = []
    for sheet in roles.displays:
        page = parts[sheet.number]
        if any(len(name.split()) > 3 for part in page for name in part.people.names):
            page = read_parts(sheet, names)
        echoes = {_prominent(parts[other.number]) for other in roles.displays if other is not sheet}
        heading = find_heading(page, said | echoes, names)
        displays.append(Display(sheet, page, heading, _people(page, heading, names)))
    titled = [display for display in displays if display.heading]
    if not titled:
        return None, []
    best = max(titled, key=lambda display: _title_page_signs(display, titled, roles))
    if _title_page_signs(best, titled, roles) < 0:
        return None, []
    candidates = list(_said(best, "title_page", names))
    for display in displays:
        if display is not best and (display.sheet.number == 1 or _is_echo(display, best, roles)):
            is_cover = display.sheet.number == 1 or len(display.parts) > 3
            candidates += _said(display, "cover" if is_cover else "half_title", names)
    if not any(best.people.values()):
        candidates += _byline_overleaf(best, displays, names)
    return best.sheet, candidates


def _plainly_named(parts: list[DisplayLine]) -> Iterator[str]:
    """Yields the names that stand in a list of names, and so can be nothing else."""
    for part in parts:
        if part.people.likelihood >= LIKELY and len(part.people.names) > 1:
            yield from (name for name in part.people.names if len(name.split()) < 4)


def _repeated_lines(file: BookFile, roles: Roles) -> set[str]:
    """Gives lines that may be the title: the first of the copyright page, and running heads."""
    heads = [
        fold(re.sub(r"^(?:\d+|[ivx]+\b)|(?:\d+|\b[ivx]+)$", "", sheet.lines[0].text))
        for sheet in file.front
        if sheet.words > 60
    ]
    first = {
        fold(split_title(sheet.lines[0].text)[0]) for sheet in roles.imprints if sheet not in roles.displays
    }
    return {text for text in first | {head for head in heads if heads.count(head) > 1} if len(text) > 3}


def _prominent(parts: list[DisplayLine]) -> str:
    """What a cover or a half-title shows of the title, folded: it tells where the title starts and ends."""
    texts = [part for part in parts if part.kind in (LineKind.TEXT, LineKind.ORGANISATION) or len(parts) == 1]
    if not texts or len(parts) > 8:
        return ""
    if texts[0].size:
        largest = max((part.line for part in parts), key=lambda line: line.size)
        texts = [part for part in texts if is_alike(part.line, largest)]
    elif len(parts) > 4 or 1 < len(texts) < len(parts):
        return ""
    return fold(split_title(" ".join(part.text for part in texts))[0])


def _is_echo(display: Display, best: Display, roles: Roles) -> bool:
    """Tells whether a page repeats the title as a cover or half-title does, and not as a running head."""
    is_late = roles.contents is not None and display.sheet.number > roles.contents.number > best.sheet.number
    is_record = display.sheet in roles.imprints and any(" / " in part.text for part in display.parts)
    return _repeats(display, best) and not is_late and not is_record


def _repeats(display: Display, best: Display) -> bool:
    if not (display.heading and best.heading):
        return False
    one, other = fold(display.heading.title), fold(best.heading.title)
    return one in other or other in one


def _title_page_signs(display: Display, titled: list[Display], roles: Roles) -> float:
    assert display.heading
    sheet, heading = display.sheet, display.heading
    kinds = {part.kind for place, part in enumerate(display.parts) if place not in heading.lines}
    imprints = {imprint.number for imprint in roles.imprints}
    largest = max(one.heading.size for one in titled if one.heading)
    is_echoed = heading.is_witnessed or any(
        _repeats(other, display) for other in titled if other is not display
    )
    is_late = roles.contents is not None and sheet.number > roles.contents.number
    sizes = {round(line.size) for line in sheet.lines}
    is_flat = len(sheet.lines) > 2 and sheet.lines[0].size > 0 and len(sizes) == 1
    return (
        1
        + 2 * any(display.people.values())
        + 0.7 * (LineKind.PUBLISHER in kinds)
        + 0.3 * bool(heading.subtitle)
        + 0.3 * bool(kinds & {LineKind.EDITION, LineKind.DATE, LineKind.PLACE})
        + (1.2 if sheet.number + 1 in imprints else 0.4 * (sheet.number + 2 in imprints))
        + 1.5 * is_echoed
        + (2.5 * min(heading.size / min(largest, 20), 1) - 1.5 if largest else 0)
        - 2 * (sheet.number in imprints and (not largest or heading.size < 14))
        - 1.5 * is_flat
        - 1.5
        * (display.parts[heading.lines.start].kind is not LineKind.TEXT and not is_echoed and not largest)
        - 1.5 * (sheet.words > 130)
        - 2.5 * (is_late and not is_echoed)
        - 1.5 * (len(heading.title.split()) > 20 or (heading.title[0].islower() and not is_echoed))
        - (0.03 if is_echoed else 0.3) * (sheet.number - titled[0].sheet.number)
    )


def _said(display: Display, role: str, names: Names) -> Iterator[Candidate]:
    def candidate(field: str, value: object, confidence: float) -> Candidate:
        return Candidate(field, str(value), confidence * _WEIGHTS[role], display.sheet.number, role)

    rules, heading = names.rules, display.heading
    if heading:
        yield candidate(
            "title", heading.title, 0.85 if heading.is_witnessed or any(display.people.values()) else 0.65
        )
        if heading.subtitle:
            yield candidate("subtitle", heading.subtitle, 0.8)
    for field, people in display.people.items():
        if people:
            confidence = 0.5 + 0.4 * max(likelihood for _, likelihood in people)
            yield candidate(field, "\n".join(dict.fromkeys(name for name, _ in people)), confidence)
    for place, part in enumerate(display.parts):
        if edition := edition_in(part.text, rules):
            yield candidate("edition", edition_number(edition, rules), 0.9)
        if heading and place in heading.lines:
            continue
        is_imprint = (found := _PLACE_AND_YEAR.fullmatch(part.text)) and found["place"] in rules["places"]
        years = years_in(part.text)
        is_dated = (
            is_imprint
            or (part.people.names and rules["months"].search(part.text))
            or part.kind in (LineKind.DATE, LineKind.EDITION, LineKind.PUBLISHER, LineKind.PLACE)
        )
        if years and is_dated and not (is_date(part.text, rules) and len(years) > 1):
            yield candidate("year", max(years), 0.9)
        is_foot = place >= len(display.parts) - 3 and part.line.baseline >= 0.7 * display.sheet.height
        above = display.parts[place - 1]
        is_affiliation = place > 0 and above.people.names and is_near(above.line, part.line)
        if (name := publisher_in(part.text, rules)) is None:
            continue
        if part.kind is LineKind.PUBLISHER:
            yield candidate("publisher", name, 0.78)
        elif is_imprint and not is_date(part.text, rules) and not names.is_known(name):
            yield candidate("publisher", name, 0.6)
        elif (
            part.kind in (LineKind.ORGANISATION, LineKind.TEXT)
            and not is_affiliation
            and not part.people.names
        ):
            confidence = 0.3 if is_foot else 0.22 * is_organisation(name, rules)
            if confidence:
                yield candidate("publisher", name, confidence)


def _people(
    parts: list[DisplayLine], heading: Heading | None, names: Names
) -> dict[str, list[tuple[str, float]]]:
    """Gives the people by role. A cue covers the names below or above it, up to the next cue or the title."""
    found: dict[str, list[tuple[str, float]]] = {AUTHORS: [], EDITORS: [], OTHERS: []}
    doubtful: list[tuple[str, float]] = []
    bodies: list[tuple[str, float]] = []
    role: str | None = None
    run: list[tuple[str, float]] = []
    in_series = False

    def close() -> None:
        found[role or AUTHORS] += run
        run.clear()

    parts = _with_lists_joined(parts, heading, names)
    for place, part in enumerate(parts):
        before = parts[place - 1] if place else None
        cue = before and before.byline
        is_cued = cue and not cue.rest and not cue.follows
        people = [(name, part.people.likelihood) for name in part.people.names]
        last = parts[place - 2] if place > 1 and parts[place - 1].text in names.rules["and"] else before
        goes_on = last is not None and bool(last.people.names) and is_alike(last.line, part.line)
        if is_cued and part.kind is LineKind.TEXT and _is_one_name(part.text, names):
            people = [(part.text.title() if part.text.isupper() else part.text, 0.5)]
        if part.kind is LineKind.SERIES:
            close()
            role, in_series = None, True
        elif part.byline:
            if not people and part.byline.rest and part.byline.role != OTHERS:
                is_body = part.byline.role == EDITORS or is_organisation(part.byline.rest, names.rules)
                people = [(part.byline.rest, 0.6)] if is_body else []
            is_more = role and part.text.split()[0] in names.rules["with"] and part.byline.role == AUTHORS
            if not part.byline.follows and not is_more:
                close()
            role = (
                role if is_more else OTHERS if in_series and part.byline.role == EDITORS else part.byline.role
            )
            run += [(name, max(likelihood, 0.9)) for name, likelihood in people]
            if part.byline.follows:
                close()
                role = None
        elif part.kind is LineKind.PEOPLE or (
            people and (is_cued or _is_set_like(part, parts) or (run and goes_on))
        ):
            if (
                role == OTHERS
                and before
                and part.size
                and (
                    (part.size > 1.15 * before.size and not is_cued) or not is_near(before.line, part.line, 4)
                )
            ):
                close()
                role = None
            run += people
        elif people and role != OTHERS:
            doubtful += people if goes_on or not doubtful else []
        elif part.kind is LineKind.ORGANISATION and part.text.split()[-1] in names.rules["collectives"]:
            bodies.append((part.text, 0.4))
        elif part.kind is LineKind.OTHER and not part.text:
            close()
            role, in_series = None, False
    close()
    if found[EDITORS]:
        found[AUTHORS] = [one for one in found[AUTHORS] if not is_organisation(one[0], names.rules)]
    if not (found[AUTHORS] or found[EDITORS]):
        found[AUTHORS] = [(name, likelihood - 0.5) for name, likelihood in doubtful or bodies[:1]]
    return {AUTHORS: found[AUTHORS], EDITORS: found[EDITORS]}


def _is_one_name(text: str, names: Names) -> bool:
    return text.isalpha() and text[0].isupper() and text not in names.rules["common_words", "small_words"]


def _is_set_like(part: DisplayLine, parts: list[DisplayLine]) -> bool:
    """Whether a line that may be a name is set like one that is."""
    sure = [other for other in parts if other.kind is LineKind.PEOPLE and other.people.names]
    if part.size:
        return any(is_alike(part.line, other.line) and part.line.font == other.line.font for other in sure)
    place = next(place for place, one in enumerate(parts) if one is part)
    return any(other in sure for other in parts[max(place - 1, 0) : place + 2])


def _with_lists_joined(parts: list[DisplayLine], heading: Heading | None, names: Names) -> list[DisplayLine]:
    """The title becomes one empty part, and a name that a line's end broke becomes whole."""
    joined: list[DisplayLine] = []
    for place, part in enumerate(parts):
        if heading and place in heading.lines:
            joined.append(DisplayLine(part.line._replace(text=""), LineKind.OTHER))
        elif joined and (whole := _one_name(joined[-1], part, names)):
            joined[-1] = whole
        else:
            joined.append(part)
    return joined


def _one_name(upper: DisplayLine, lower: DisplayLine, names: Names) -> DisplayLine | None:
    may_be_names = {upper.kind, lower.kind} <= {LineKind.TEXT, LineKind.PEOPLE}
    if not (may_be_names and upper.text and is_near(upper.line, lower.line)):
        return None
    first = upper.byline.rest if upper.byline else upper.text
    second = lower.byline.rest if lower.byline and lower.byline.follows else lower.text
    is_parted = (lower.byline and not lower.byline.follows) or (upper.byline and upper.byline.follows)
    if not first or not second or is_parted:
        return None
    people = names.read(f"{first} {second}")
    apart = upper.people.names + lower.people.names
    is_broken = (
        not (upper.people.names and lower.people.names)
        and people.likelihood >= LIKELY
        and (is_alike(upper.line, lower.line) or not apart)
    )
    is_likely = len(upper.people.names) == 1 and upper.people.likelihood >= LIKELY
    is_whole = is_likely and not re.search(r"[,&]| and ", first)
    is_broken = is_broken and not is_whole and (len(people.names) > 1 or not apart)
    is_known = (
        len(people.names) == 1 and names.is_known(people.names[0]) and not any(map(names.is_known, apart))
    )
    if not (is_broken or is_known):
        return None
    byline = upper.byline or lower.byline
    return DisplayLine(
        lower.line._replace(text=f"{upper.text} {lower.text}"), LineKind.PEOPLE, people, byline
    )


def _byline_overleaf(best: Display, displays: list[Display], names: Names) -> Iterator[Candidate]:
    """Finds authors on the next two pages, since converted e-books break a title page over several."""
    found = [
        part.people.names[0]
        for display in displays
        if 0 < display.sheet.number - best.sheet.number <= 2
        for part in display.parts[:1]
        if part.kind is LineKind.PEOPLE and not part.byline and len(part.people.names) == 1
    ]
    if found:
        yield Candidate(AUTHORS, "\n".join(found), 0.45, best.sheet.number + 1, "byline_overleaf")

"""What a copyright page or a colophon says: its notice, its labels, its citation and its catalogue record."""

import re
from collections.abc import Iterator

from gleanery.books.candidates import Candidate
from gleanery.books.cues import fold
from gleanery.books.editions import dated_statements, without_edition
from gleanery.books.file import Sheet
from gleanery.books.names import AUTHORS, EDITORS, LIKELY, OTHERS, POSSIBLE, Names
from gleanery.books.publishers import is_organisation, is_publisher, publisher_in
from gleanery.books.roles import COPYRIGHT
from gleanery.books.rules import Pattern, Rules
from gleanery.values.dates import years_in

_NOTICE_FILLER = re.compile(
    r"©|\b(?:copyright|by|par|por|bei|di)\b|(?<![\w-])(?:19|20)\d\d(?:\s*[-–]\s*\d{0,4})?,?", re.I
)
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3})\.(?:\s|$)|(?<=\))\.|(?<=\s)\.|;")
_PLACE_AND_PUBLISHER = re.compile(
    r"(?:[.(¶]|[–—-] )\s*(?P<place>[A-ZÀ-Þ][^\s:()]*(?:[ ,;/]+[^\s:().]+\.?){0,4})"
    r" ?: ?(?=(?P<publisher>[^\s:/][^:]{1,90}))"
)
_CITED_YEAR = re.compile(r"[.,]? \(?(?:19|20)\d\d\)?[.:,] ")
_CITED_ROLE = re.compile(r",? \(([^()]{2,12})\)[.,:]? |, (eds?\.?),? ")
_CATALOGUED = re.compile(
    r"^(?:Title: )?(?P<title>[^/\n]{3,160}(?:\n[^/\n]{1,100})?) /\s(?P<people>[^;=\n]+(?:\n[^;=:\n]+)?)", re.M
)
_CALL_NUMBER = re.compile(r"^[A-Z][a-z]?\d{2,4}[a-z]? +")
_PLACE_AND_YEAR = re.compile(r", [A-Z][^\d]{2,40}[,:]? (?:19|20)\d\d\.?")
_ADDRESS = re.compile(r"^\d{1,5},? [A-Za-z]\w+|\w\.?,? \d{1,4}\b|\bP\.? ?O\.? Box|\b\d{4,5} [A-Z]")


def imprint_candidates(sheet: Sheet, names: Names) -> Iterator[Candidate]:
    lines = sheet.prose.split("\n")
    yield from dated_statements(sheet, names.rules)
    for source in (_heading, _notices, _labels, _publisher_lines, _citations, _catalogue_record):
        for field, value, confidence, rule in source(lines, names):
            if value:
                yield Candidate(field, value, confidence, sheet.number, rule)
    for pattern in names.rules.patterns:
        if not pattern.is_users:
            yield from pattern_candidates(pattern, sheet, names)


def pattern_candidates(pattern: Pattern, sheet: Sheet, names: Names) -> Iterator[Candidate]:
    for found in pattern.pattern.finditer(sheet.prose):
        value: str | None = " ".join((found["value"] or "").split())
        if pattern.field in (AUTHORS, EDITORS):
            value = "\n".join(names.read(value or "").names) or (value if pattern.is_users else None)
        elif pattern.field == "year":
            value = next(map(str, years_in(value or "")), None)
        elif pattern.field == "publisher" and not pattern.is_users:
            following = sheet.prose[found.end() :].split("\n")[1:2]
            is_foreign = _tells_of_another_work(sheet.prose[: found.start("value")], names.rules)
            value = _run_on(value or "", following, names.rules)
            value = None if is_foreign else publisher_in(value, names.rules)
        if value:
            yield Candidate(pattern.field, value, pattern.confidence, sheet.number, pattern.name)


_Found = Iterator[tuple[str, str | None, float, str]]


def _heading(lines: list[str], names: Names) -> _Found:
    """Reads the title with which many copyright pages start, for when the title page is a picture."""
    rules = names.rules
    for row, line in enumerate(lines[1:3], 1):
        is_credit = rules["published_by", "by"].match(line) and rules["by"].search(line)
        if is_credit or COPYRIGHT.search(line[:20]):
            title = without_edition(" ".join(lines[:row]), rules)
            is_other = (
                rules[
                    "imprint", "published", "rights", "original", "series", "headings", "organisations"
                ].search(title)
                or is_publisher(title, rules)
                or names.byline(title)
                or names.read(title).likelihood >= LIKELY
                or re.search(r"©|/|www\.|\.$|\d{4}", title)
            )
            if not is_other and len(title) < 150 and not title[0].islower():
                yield "title", title, 0.5 if is_credit else 0.3, "copyright_page"
            return


def _notices(lines: list[str], names: Names) -> _Found:
    """Reads the © lines, which name the author as often as the publisher."""
    rules = names.rules
    for row, line in enumerate(lines):
        notice = COPYRIGHT.search(line)
        if not notice or rules["credits"].search(line[: notice.start()]):
            continue
        if _tells_of_another_work("\n".join([*lines[max(row - 1, 0) : row], line]), rules):
            continue
        text = line[notice.end() :]
        for following in lines[row + 1 : row + 4]:
            is_open = not fold(_NOTICE_FILLER.sub("", text)) or (
                text.endswith(",") and not following[0].isdigit()
            )
            if not (is_open or text.split()[-1] in rules["and"]) or COPYRIGHT.search(following):
                break
            text += f" {following}"
        text = " ".join(_NOTICE_FILLER.sub(" ", text).split()).strip(" ,.:-–")
        label, colon, rest = text.partition(":")
        is_translation = rules[OTHERS].search(line[: notice.start()] + (label if colon else ""))
        text = _SENTENCE_END.split(rest.strip() if colon and len(label) < 40 else text)[0]
        if rights := rules["rights"].search(text):
            text = text[: rights.start()]
        byline = names.byline(text)
        people = names.read(byline.rest if byline else text)
        holder = publisher_in(text, rules)
        if holder and is_publisher(holder, rules):
            yield "publisher", holder, 0.65, "copyright_line"
        elif people.likelihood >= POSSIBLE and not is_translation and not (byline and byline.role == OTHERS):
            role = byline.role if byline else AUTHORS
            yield role, "\n".join(people.names), 0.6 * people.likelihood, "copyright_line"
        elif holder and not holder[0].islower() and not rules[AUTHORS, EDITORS, OTHERS].search(holder):
            yield "publisher", holder, 0.3 if is_organisation(holder, rules) else 0.25, "copyright_holder"


def _labels(lines: list[str], names: Names) -> _Found:
    """Reads "Authors: ..." and "Edited by ...", with the names on that line or on those below."""
    for row, line in enumerate(lines):
        byline = (
            names.byline(line) if (len(line) < 200 and not line[0].islower()) or line[:3] == "by " else None
        )
        if not byline or byline.role == OTHERS or byline.follows or _is_under_series(lines, row, names.rules):
            continue
        people = list(names.read(byline.rest).names)
        if byline.rest and not people:
            if byline.role == EDITORS and is_organisation(byline.rest, names.rules):
                yield "publisher", publisher_in(byline.rest, names.rules), 0.6, "issuing_body"
            continue
        is_listed, above = not byline.rest, line
        for following in lines[row + 1 : row + (60 if is_listed else 4)]:
            more = names.read(following)
            if not is_listed and not above.endswith(",") and above.split()[-1] not in names.rules["and"]:
                break
            is_next = names.read(above).names and more.likelihood >= 0.5
            if (is_next or more.likelihood >= (LIKELY if people else POSSIBLE)) and not names.byline(
                following
            ):
                people += more.names
            elif not people and byline.role == EDITORS and is_organisation(following, names.rules):
                body = _run_on(following, lines[row + 2 : row + 3], names.rules)
                yield "publisher", publisher_in(body, names.rules), 0.6, "issuing_body"
                break
            elif (
                not people
                or len(following) > 70
                or ":" in following
                or names.byline(following)
                or names.rules["imprint"].search(following)
            ):
                break
            above = following
        # "Editor: A" on a copyright page is as often a member of the publisher's staff.
        is_staff = byline.role == EDITORS and len(people) == 1 and not names.rules["by"].search(line)
        is_credit = not names.rules[AUTHORS, EDITORS].search(line) and row > 4
        confidence = 0.3 if is_staff or is_credit else 0.5 if byline.role == EDITORS else 0.65
        yield byline.role, "\n".join(dict.fromkeys(people)), confidence, "labelled"


def _publisher_lines(lines: list[str], names: Names) -> _Found:
    rules = names.rules
    for row, line in enumerate(lines):
        following = lines[row + 1 : row + 3]
        if _tells_of_another_work("\n".join([*lines[max(row - 1, 0) : row], line[:30]]), rules):
            continue
        cue = rules["published_by"].match(line)
        rest = line[cue.end() :] if cue else ""
        is_label = cue and (
            rest.lstrip()[:1] in ("", ":") or cue[0] not in rules["publisher_words", "publisher_label"]
        )
        if cue and is_label and (not line[0].islower() or row == 0):
            value = rest.strip(" :") or "".join(following[:1])
            value = _run_on(value, following if rest.strip(" :") else following[1:], rules)
            people = names.read(value.partition(",")[0])
            if not (
                people.likelihood >= LIKELY
                or (names.byline(value) and " " in value and value not in rules["publishers"])
                or (value[:1].islower() and len(value.split()) > 8)
            ):
                yield "publisher", publisher_in(value, rules), 0.88, "published_by"
        elif len(line) < 110 and not COPYRIGHT.search(line) and not names.byline(line):
            if row and len(lines[row - 1]) > 60 and lines[row - 1].split()[-1] in rules["small_words"]:
                continue
            name = publisher_in(line, rules)
            runs_on = name and line[len(name) :].lstrip()[:1].isalpha() and not rules["places"].search(line)
            if not name or runs_on or ":" in line[: len(name) + 2]:
                continue
            has_address = bool(following and len(following[0]) < 70 and _ADDRESS.search(following[0]))
            if is_publisher(name, rules) and not rules["printed_in"].search(
                " ".join(lines[max(row - 1, 0) : row + 1])[-len(line) - 12 :]
            ):
                yield "publisher", name, 0.65 if has_address else 0.55, "imprint_line"
            elif is_organisation(name, rules) and _PLACE_AND_YEAR.fullmatch(line, len(name)):
                yield "publisher", name, 0.5, "imprint_line"
            elif has_address and is_organisation(name, rules):
                yield "publisher", name, 0.25, "address"


def _citations(lines: list[str], names: Names) -> _Found:
    """Reads a citation such as "A. Author. 2015. Title. Berlin: Publisher", in the usual styles."""
    rules = names.rules
    for row, line in enumerate(lines):
        cue = rules["citation"].search(line)
        is_announced = (row > 0 and rules["citation"].search(lines[row - 1])) or (
            row > 0 and lines[row - 1].endswith(":")
        )
        text = " ".join(lines[row : row + 5])
        if cue and ":" in line[cue.end() :]:
            text, is_announced = text[line.index(":", cue.end()) + 1 :].strip(), True
        if not (is_announced or row == 0) or _tells_of_another_work(
            "\n".join(lines[max(row - 2, 0) : row + 1]), rules
        ):
            continue
        marks = [
            mark for mark in (_CITED_ROLE.search(text, 0, 400), _CITED_YEAR.search(text, 0, 400)) if mark
        ]
        first_end = min((mark.end() for mark in marks), default=0)
        touching = [mark.span() for mark in marks if mark.start() <= first_end]
        cuts = [(min(touching)[0], max(end for _, end in touching))] if marks else []
        cuts += [cut.span() for cut in re.finditer(r"[.,:] ", text[:200])][::-1]
        for start, end in cuts:
            people = names.read(re.sub(r"\b([A-Z])$", r"\1.", text[:start]))
            if people.likelihood >= LIKELY or (
                marks and (start, end) == cuts[0] and is_announced and years_in(text[start:end])
            ):
                cited = people.names if people.likelihood >= POSSIBLE else ()
                yield from _cited(text[:start], text[start:end], text[end:], cited, rules)
                break
    text = " ".join(
        f"¶{line}" if line.partition(":")[0].strip() in rules["places"] else line for line in lines
    )
    for found in _PLACE_AND_PUBLISHER.finditer(text):
        name = publisher_in(found["publisher"], rules)
        is_cited = rules["places"].match(found["place"]) or (
            name and is_publisher(name, rules) and not rules[OTHERS, "imprint"].search(found["place"])
        )
        is_foreign = rules["original", "credits"].search(text[max(found.start() - 150, 0) : found.start()])
        if name and is_cited and not is_foreign:
            yield "publisher", name, 0.75, "citation"
            if years := years_in(found["publisher"][: len(name) + 10]):
                yield "year", str(years[0]), 0.6, "citation"


def _cited(head: str, mark: str, rest: str, people: tuple[str, ...], rules: Rules) -> _Found:
    title = re.split(r"(?<![A-Z])\.\s|\s\(|, (?:\d{4}|https?:)", rest)[0].strip(' “”"')
    pieces = title.split(", ")
    for place, piece in enumerate(pieces[1:], 1):
        if is_publisher(piece, rules):
            title = ", ".join(pieces[:place])
            yield "publisher", publisher_in(piece, rules), 0.75, "citation"
            break
    is_title = " / " not in title and 4 < len(fold(title)) < 250 and not rules["imprint"].search(title)
    if not is_title or not years_in(f"{mark} {rest[:300]}"):
        return
    yield EDITORS if rules[EDITORS].search(mark) else AUTHORS, "\n".join(people), 0.65, "citation"
    yield "title", title, 0.55, "citation"
    yield "year", next(map(str, years_in(mark)), None), 0.7, "citation"


def _catalogue_record(lines: list[str], names: Names) -> _Found:
    """A library's record: "Title : subtitle / edited by A and B. -- 2nd ed."."""
    text = "\n".join(lines)
    start = names.rules["catalogue"].search(text)
    if not start or not (record := _CATALOGUED.search(text, start.end())):
        return
    title = record["title"]
    first, _, second = title.partition("\n")
    is_apart = first.endswith(".") or len(first) < 45 or second.startswith("Title:")
    if second and (is_apart or names.rules["catalogue"].search(first)):
        title = second.removeprefix("Title: ")
    title = _CALL_NUMBER.sub("", title)
    yield "title", " ".join(title.split()).replace(" : ", ": "), 0.5, "catalogue_record"
    said = re.split(r"\.? ?(?:--|[–—]| - )|(?<=[^\W\d]{3})\.(?:\s|$)", " ".join(record["people"].split()))[0]
    byline = names.byline(said)
    if not byline or byline.role != OTHERS:
        people = names.read(byline.rest if byline else said).names
        yield byline.role if byline else AUTHORS, "\n".join(people), 0.65, "catalogue_record"


def _run_on(value: str, following: list[str], rules: Rules) -> str:
    """A name goes on in the next line if it ends in a word such as "of", or that line starts with "Press"."""
    if not following or not value.strip():
        return value or "".join(following[:1])
    is_open = value.split()[-1] in rules["small_words", "and"] or value.endswith("&")
    ending = following[0].split(",")[0].strip(".")
    is_ended = ending in rules["organisations", "groups"] or (
        rules["publisher_words"].match(ending) and len(ending.split()) < 3
    )
    goes_on = is_open or (is_ended and value[-1].isalpha() and not is_publisher(value, rules))
    return f"{value} {following[0]}" if goes_on else value


def _tells_of_another_work(before: str, rules: Rules) -> bool:
    """Whether the sentence that has begun is about the original edition or is part of a licence."""
    *earlier, last = before[-200:].split("\n")
    if rules.this_edition(last):
        return False
    above = (
        earlier[-1] if earlier and not earlier[-1].endswith(".") and not years_in(earlier[-1][-6:]) else ""
    )
    return bool(rules["original", "as_published"].search(f"{above} {last}"))


def _is_under_series(lines: list[str], row: int, rules: Rules) -> bool:
    return any(rules["series"].search(line) for line in lines[max(row - 2, 0) : row] if len(line) < 80)

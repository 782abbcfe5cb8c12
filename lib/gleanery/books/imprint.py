"""What a copyright page or a colophon says: its notice, its labels, its citation and its catalogue record."""

import re
from collections.abc import Iterator

from gleanery.books.candidates import Proposal
from gleanery.books.cues import fold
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

_Found = Iterator[tuple[str, str | None, str]]


def imprint_proposals(sheet: Sheet, names: Names) -> Iterator[Proposal]:
    lines = sheet.prose.split("\n")
    for source in (_notices, _citations, _catalogue_record):
        found = source(lines, names)
        yield from (Proposal(field, value, sheet.number, rule) for field, value, rule in found if value)
    yield from _labels(lines, sheet.number, names)
    for pattern in names.rules.patterns:
        if not pattern.trust:
            yield from pattern_proposals(pattern, sheet, names)


def pattern_proposals(pattern: Pattern, sheet: Sheet, names: Names) -> Iterator[Proposal]:
    for found in pattern.pattern.finditer(sheet.prose):
        value: str | None = " ".join((found["value"] or "").split())
        if pattern.field in (AUTHORS, EDITORS):
            value = "\n".join(names.read(value or "").names) or (value if pattern.trust else None)
        elif pattern.field == "year":
            value = next(map(str, years_in(value or "")), None)
        elif pattern.field == "publisher" and not pattern.trust:
            following = sheet.prose[found.end() :].split("\n")[1:2]
            is_foreign = tells_of_another_work(sheet.prose[: found.start("value")], names.rules)
            value = run_on(value or "", following, names.rules)
            value = None if is_foreign else publisher_in(value, names.rules)
        if value:
            yield Proposal(pattern.field, value, sheet.number, pattern.name, trust=pattern.trust)


def _notices(lines: list[str], names: Names) -> _Found:
    """Reads the © lines, which name the author as often as the publisher."""
    rules = names.rules
    for row, line in enumerate(lines):
        notice = COPYRIGHT.search(line)
        if not notice or rules["credits"].search(line[: notice.start()]):
            continue
        if tells_of_another_work("\n".join([*lines[max(row - 1, 0) : row], line]), rules):
            continue
        text = line[notice.end() :]
        for following in lines[row + 1 : row + 4]:
            is_listing = text.endswith(",") and not following[0].isdigit()
            is_open = is_listing or not fold(_NOTICE_FILLER.sub("", text))
            if not (is_open or text.split()[-1] in rules["and"]) or COPYRIGHT.search(following):
                break
            text += f" {following}"
        text = " ".join(_NOTICE_FILLER.sub(" ", text).split()).strip(" ,.:-–")
        label, colon, rest = text.partition(":")
        is_translation = rules[OTHERS].search(line[: notice.start()] + (label if colon else ""))
        text = _SENTENCE_END.split(rest.strip() if colon and len(label) < 40 else text)[0]
        if rights := rules["rights"].search(text):
            text = text[: rights.start()]
        role, people = names.credited(text)
        if people.likelihood >= POSSIBLE and not is_translation and role != OTHERS:
            yield role, "\n".join(people.names), "copyright_line"
        is_person = people.likelihood >= LIKELY and not is_organisation(text, rules)
        if (holder := publisher_in(text, rules)) and not is_translation and not is_person:
            yield "publisher", holder, "copyright_line" if is_publisher(holder, rules) else "copyright_holder"


def _labels(lines: list[str], page: int, names: Names) -> Iterator[Proposal]:
    """Reads "Authors: ..." and "Edited by ...", with the names on that line or on those below."""
    rules = names.rules
    for row, line in enumerate(lines):
        byline = names.byline(line) if len(line) < 200 else None
        if not byline or byline.role == OTHERS or byline.follows or line.startswith("("):
            continue
        body = run_on(byline.rest, lines[row + 1 : row + 3], rules)
        if is_organisation(body, rules) and (name := publisher_in(body, rules)):
            yield Proposal("publisher", name, page, "issuing_body", {"edits": byline.role == EDITORS})
        signs = {
            "stated": bool(rules[AUTHORS, EDITORS].search(line)),
            "by": bool(rules["by"].search(line)),
            "lower case": line[0].islower(),
            "near top": row < 5,
            "series": any(rules["series"].search(above[:80]) for above in lines[max(row - 2, 0) : row]),
        }
        people, above = list(names.read(byline.rest).names), line
        for following in lines[row + 1 : row + 60]:
            if byline.rest and not (people and (above.endswith(",") or above.split()[-1] in rules["and"])):
                break
            role, more = names.credited(following)
            is_label = ":" in following or names.byline(following)
            is_next = people and names.read(above).names
            if more.likelihood >= (0.5 if is_next else LIKELY if people else POSSIBLE) and role == AUTHORS:
                people += more.names
            elif not people or len(following) > 70 or is_label or rules["imprint"].search(following):
                break
            above = following
        if people:
            yield Proposal(byline.role, "\n".join(dict.fromkeys(people)), page, "labelled", signs)


def _citations(lines: list[str], names: Names) -> _Found:
    """Reads a citation such as "A. Author. 2015. Title. Berlin: Publisher", in the usual styles."""
    rules = names.rules
    for row, line in enumerate(lines):
        cue = rules["citation"].search(line)
        is_announced = row > 0 and (rules["citation"].search(lines[row - 1]) or lines[row - 1].endswith(":"))
        text = " ".join(lines[row : row + 5])
        if cue and ":" in line[cue.end() :]:
            text, is_announced = text[line.index(":", cue.end()) + 1 :].strip(), True
        before = "\n".join(lines[max(row - 2, 0) : row + 1])
        if not (is_announced or row == 0) or tells_of_another_work(before, rules):
            continue
        marks = list(filter(None, (_CITED_ROLE.search(text, 0, 400), _CITED_YEAR.search(text, 0, 400))))
        first_end = min((mark.end() for mark in marks), default=0)
        touching = [mark.span() for mark in marks if mark.start() <= first_end]
        cuts = [(min(touching)[0], max(end for _, end in touching))] if marks else []
        cuts += [cut.span() for cut in re.finditer(r"[.,:] ", text[:200])][::-1]
        for start, end in cuts:
            people = names.read(re.sub(r"\b([A-Z])$", r"\1.", text[:start]))
            is_dated = marks and (start, end) == cuts[0] and is_announced and years_in(text[start:end])
            if people.likelihood >= LIKELY or is_dated:
                cited = people.names if people.likelihood >= POSSIBLE else ()
                yield from _cited(text[start:end], text[end:], cited, rules)
                break
    text = " ".join("¶" * (line.partition(":")[0].strip() in rules["places"]) + line for line in lines)
    for found in _PLACE_AND_PUBLISHER.finditer(text):
        name = publisher_in(found["publisher"], rules)
        is_house = name and is_publisher(name, rules) and not rules[OTHERS, "imprint"].search(found["place"])
        is_cited = is_house or rules["places"].match(found["place"])
        is_foreign = rules["original", "credits"].search(text[max(found.start() - 150, 0) : found.start()])
        if name and is_cited and not is_foreign:
            yield "publisher", name, "citation"
            if years := years_in(found["publisher"][: len(name) + 10]):
                yield "year", str(years[0]), "citation"


def _cited(mark: str, rest: str, people: tuple[str, ...], rules: Rules) -> _Found:
    title = re.split(r"(?<![A-Z])\.\s|\s\(|, (?:\d{4}|https?:)", rest)[0].strip(' “”"')
    pieces = title.split(", ")
    for place, piece in enumerate(pieces[1:], 1):
        if is_publisher(piece, rules):
            title = ", ".join(pieces[:place])
            yield "publisher", publisher_in(piece, rules), "citation"
            break
    is_title = " / " not in title and 4 < len(fold(title)) < 250 and not rules["imprint"].search(title)
    if not is_title or not years_in(f"{mark} {rest[:300]}"):
        return
    yield EDITORS if rules[EDITORS].search(mark) else AUTHORS, "\n".join(people), "citation"
    yield "title", title, "citation"
    yield "year", next(map(str, years_in(mark)), None), "citation"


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
    yield "title", " ".join(title.split()).replace(" : ", ": "), "catalogue_record"
    said = re.split(r"\.? ?(?:--|[–—]| - )|(?<=[^\W\d]{3})\.(?:\s|$)", " ".join(record["people"].split()))[0]
    role, people = names.credited(said)
    yield role, "\n".join(people.names), "catalogue_record"


def run_on(value: str, following: list[str], rules: Rules) -> str:
    """A name goes on in the next line if it ends in a word such as "of", or that line starts with "Press"."""
    if not following or not value.strip():
        return value or (run_on(following[0], following[1:], rules) if following else "")
    is_open = value.split()[-1] in rules["small_words", "and"] or value.endswith("&")
    ending = re.split(r",| \(", following[0])[0].strip(".")
    is_press = rules["publisher_words"].match(ending) and len(ending.split()) < 3
    is_ended = is_press or ending in rules["organisations", "groups"]
    goes_on = is_open or (is_ended and value[-1].isalpha() and not is_publisher(value, rules))
    return f"{value} {following[0]}" if goes_on else value


def tells_of_another_work(before: str, rules: Rules) -> bool:
    """Whether the sentence that has begun is about the original edition or is part of a licence."""
    *earlier, last = before[-200:].split("\n")
    if rules.this_edition(last):
        return False
    above = "".join(line for line in earlier[-1:] if not line.endswith(".") and not years_in(line[-6:]))
    return bool(rules["original", "as_published"].search(f"{above} {last}"))

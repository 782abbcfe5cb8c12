"""Gather what every source says of a book, and choose by agreement."""

import re
from collections.abc import Iterator, Sequence

from gleanery.books.book import Book, Isbn
from gleanery.books.candidates import ENOUGH, Candidate, choose, support
from gleanery.books.contents import read_contents
from gleanery.books.cues import fold
from gleanery.books.editions import is_date
from gleanery.books.embedded import embedded_candidates
from gleanery.books.file import BookFile, ContentsEntry, Sheet
from gleanery.books.identifiers import doi_candidates, own_isbns
from gleanery.books.imprint import imprint_candidates, pattern_candidates
from gleanery.books.kind import judge_kind
from gleanery.books.names import AUTHORS, EDITORS, Names, same_person
from gleanery.books.publishers import is_organisation, same_publisher
from gleanery.books.roles import Roles, find_roles
from gleanery.books.rules import Rules
from gleanery.books.title_page import read_displays
from gleanery.books.titles import choose_title
from gleanery.page.language import detect
from gleanery.values.dates import years_in

_PEOPLE = (AUTHORS, EDITORS)
_PLAIN_RULES = ("published_by", "copyright_line", "edition_statement", "published")
_HOST = re.compile(r"(?:www\.|://|@)([\w.-]{1,80})")


def describe(file: BookFile, rules: Rules) -> Book:
    roles = find_roles(file, rules)
    names = Names(rules, _vocabulary(file))
    title_page, candidates = _gather(file, roles, names)
    isbns = own_isbns(file, roles, rules)
    kind = judge_kind(file, roles, title_page, bool(isbns), rules)
    if kind.value == "false":
        # The ISBN on a paper is that of the proceedings.
        isbns = []

    def said(field: str) -> list[Candidate]:
        return [candidate for candidate in candidates if candidate.field == field]

    people = {fold(name) for field in _PEOPLE for one in said(field) for name in one.value.splitlines()}
    publishers = [
        one
        for one in said("publisher")
        if one.confidence > 0.5 or not (fold(one.value) in people or rules["collectives"].search(one.value))
    ]
    contents, printed_on = read_contents(file, roles.contents, names)
    chosen = {
        one.field: one
        for one in (
            kind,
            *choose_title(candidates),
            *_choose_people([one for one in candidates if one.field in _PEOPLE]),
            _choose_publisher(publishers, roles, bool(isbns), rules),
            *(
                choose(said(field), lambda one, other: fold(one) == fold(other))
                for field in ("year", "edition", "doi")
            ),
            _language(file),
            _contents_evidence(contents, printed_on),
        )
        if one
    }
    values = {field: one.value for field, one in chosen.items()}
    return Book(
        is_book=kind.value == "true",
        title=values.get("title"),
        subtitle=values.get("subtitle"),
        authors=tuple(values.get(AUTHORS, "").splitlines()),
        editors=tuple(values.get(EDITORS, "").splitlines()),
        publisher=values.get("publisher"),
        year=int(values["year"]) if "year" in values else None,
        edition=values.get("edition"),
        language=values.get("language"),
        doi=values.get("doi"),
        isbns=tuple(Isbn.of(isbn.value, format) for isbn, format in isbns),
        page_count=file.page_count,
        needs_ocr=file.needs_ocr,
        contents=contents,
        evidence=tuple(
            one._replace(value=one.value.replace("\n", "; "), confidence=round(min(one.confidence, 0.99), 2))
            for one in (*chosen.values(), *(isbn for isbn, _ in isbns))
        ),
    )


def _contents_evidence(contents: tuple[ContentsEntry, ...], printed_on: int | None) -> Candidate | None:
    confidence, rule = (0.8, "printed_contents") if printed_on else (0.95, "outline")
    return Candidate("contents", str(len(contents)), confidence, printed_on, rule) if contents else None


def _gather(file: BookFile, roles: Roles, names: Names) -> tuple[Sheet | None, list[Candidate]]:
    """Gives the title page and all candidates. Other sources come first, to help tell title from names."""
    printed = fold("".join(sheet.text[:1500] for sheet in (*roles.displays, *roles.imprints)))
    candidates = list(embedded_candidates(file, names, printed))
    for place, sheet in enumerate(roles.imprints[:4]):
        weight = 1 if place == 0 else 0.8
        candidates += (
            one._replace(confidence=one.confidence * weight) for one in imprint_candidates(sheet, names)
        )
    names = names.knowing(
        name for one in candidates if one.field in _PEOPLE for name in one.value.splitlines()
    )
    title_page, displayed = read_displays(file, roles, names, candidates)
    if title_page:
        displayed += _small_print(title_page, file, roles, names)
    candidates += displayed
    if not any(one.field == "year" for one in candidates):
        candidates += _lone_dates(roles, names.rules)
    candidates += doi_candidates(file, roles, names.rules)
    return title_page, [*candidates, *_by_users_patterns(file, names)]


def _small_print(title_page: Sheet, file: BookFile, roles: Roles, names: Names) -> Iterator[Candidate]:
    """A notice on the title page or overleaf that is too short to make a copyright page."""
    overleaf = [sheet for sheet in file.front[title_page.number :][:1] if 0 < sheet.words < 150]
    for sheet in (title_page, *overleaf):
        if sheet not in (*roles.imprints, *roles.adverts, roles.contents):
            heard = _PLAIN_RULES if sheet is title_page else (*_PLAIN_RULES, "labelled", "imprint_line")
            yield from (one for one in imprint_candidates(sheet, names) if one.rule in heard)


def _by_users_patterns(file: BookFile, names: Names) -> Iterator[Candidate]:
    sheets = (*file.front, *file.back)
    for pattern in names.rules.patterns:
        if pattern.is_users and (
            not pattern.when or any(pattern.when.search(sheet.prose) for sheet in sheets)
        ):
            for sheet in sheets:
                yield from pattern_candidates(pattern, sheet, names)


def _lone_dates(roles: Roles, rules: Rules) -> Iterator[Candidate]:
    for sheet in roles.displays:
        for line in sheet.lines:
            if sheet.words < 40 and is_date(line.text, rules) and len(years := years_in(line.text)) == 1:
                yield Candidate("year", str(years[0]), ENOUGH, sheet.number, "date")


def _choose_publisher(
    candidates: list[Candidate], roles: Roles, has_isbn: bool, rules: Rules
) -> Candidate | None:
    """Chooses the publisher. A name counts for more if the copyright page repeats it, or a URL spells it."""
    hosts = fold(" ".join(host for sheet in roles.imprints for host in _HOST.findall(sheet.text)))
    if has_isbn and all(one.confidence < 0.5 for one in candidates):
        candidates = [_as_issuer(one, rules) for one in candidates]
    candidates += [
        one._replace(confidence=0.2, rule="repeated")
        for one in candidates
        if one.rule == "title_page"
        and is_organisation(one.value, rules)
        and any(
            fold(one.value) in fold(sheet.prose) for sheet in roles.imprints[:1] if sheet.number != one.page
        )
    ]
    candidates += [
        one._replace(confidence=0.2, rule="web_address")
        for one in candidates
        if has_isbn and len(fold(one.value)) > 4 and fold(one.value) in hosts
    ]
    best = choose(candidates, lambda one, other: same_publisher(one, other, rules))
    if best is None or (best.confidence >= 0.99 and best in candidates):
        return best
    spellings = (one.value for one in candidates if fold(one.value) == fold(best.value))
    return best._replace(value=min((best.value, *spellings), key=str.isupper))


def _as_issuer(candidate: Candidate, rules: Rules) -> Candidate:
    """A book with an ISBN has a publisher: if it names none, that is the body which stands behind it."""
    is_holder = candidate.rule == "copyright_holder" or is_organisation(candidate.value, rules)
    return candidate._replace(confidence=candidate.confidence + 0.15) if is_holder else candidate


def _choose_people(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Chooses authors or editors. A list without a cue is of editors if another source calls them so."""
    editors = [one for one in candidates if one.field == EDITORS]
    certain = [one for one in candidates if one.confidence >= 0.99]
    if certain:
        return list({one.field: one for one in reversed(certain)}.values())
    named_both = {(one.page, one.rule) for one in editors} & {
        (one.page, one.rule) for one in candidates if one.field == AUTHORS
    }
    best = choose(candidates, _overlap)
    if best is None:
        return []
    for shown in candidates:
        # Other sources run names together, and list only some.
        is_fuller = (
            shown.value.count("\n") > best.value.count("\n") and _overlap(best.value, shown.value) > 0.9
        )
        if shown.rule == "title_page" and is_fuller:
            best = shown._replace(confidence=best.confidence)
    source = (best.page, best.rule)
    if source in named_both and best.rule != "labelled":
        own = [one for one in candidates if (one.page, one.rule) == source]
        confidences = (max(one.confidence, support(one.value, candidates, _overlap)) for one in own)
        backed = (one._replace(confidence=sure) for one, sure in zip(own, confidences, strict=True))
        return [_best_spelled(one, candidates) for one in backed]
    editors = [one for one in editors if len(one.value.splitlines()) > len(best.value.splitlines()) / 2]
    if best.field == AUTHORS and support(best.value, editors, _overlap) >= 0.35:
        best = best._replace(field=EDITORS)
    return [_best_spelled(best, candidates)]


def _overlap(one: str, other: str) -> float:
    """Rates how far `other` supports `one`. A short list supports a long one more than the reverse."""
    first, second = one.splitlines(), other.splitlines()
    shared = sum(any(same_person(name, another) for another in first[:40]) for name in second[:40])
    return shared / len(second) * (0.7 + 0.3 * min(shared / len(first), 1))


def _best_spelled(best: Candidate, candidates: Sequence[Candidate]) -> Candidate:
    """Takes each name's best spelling from any source: capitals lose accents, and extraction splits words."""
    spellings = [name for one in candidates for name in one.value.splitlines()]
    alike = (
        [name, *(one for one in spellings if fold(one) == fold(name))] for name in best.value.splitlines()
    )
    names = (min(own, key=lambda one: (one.isascii(), one.count(" "))) for own in alike)
    return best._replace(value="\n".join(names))


def _vocabulary(file: BookFile) -> set[str]:
    words = {word for sheet in file.front for word in sheet.text.split()}
    return {bare for word in words if word.islower() and (bare := word.rstrip(".,;:")).isalpha()}


def _language(file: BookFile) -> Candidate | None:
    """Detects the language on the fullest pages, since a copyright page is often in English."""
    sheets = sorted(file.front, key=lambda sheet: -min(len(sheet.text), 1500) - sheet.number)[:5]
    code = detect(" ".join(sheet.prose[:1500] for sheet in sheets))
    confidence = 0.95 if sheets[0].words > 100 else 0.7
    return Candidate("language", code, confidence, sheets[0].number, "text") if code else None

"""Gather what every source proposes, and choose the fields in turn, each in the light of those before."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from gleanery.books.book import Book, Isbn
from gleanery.books.candidates import Candidate, Proposal, Question, Signs, with_agreement
from gleanery.books.contents import read_contents
from gleanery.books.cues import fold
from gleanery.books.display import Display, LineKind, read_displays
from gleanery.books.editions import dated_statements, ranked
from gleanery.books.embedded import embedded_proposals
from gleanery.books.file import BookFile, Sheet
from gleanery.books.identifiers import doi_proposals, own_isbns
from gleanery.books.imprint import imprint_proposals, pattern_proposals
from gleanery.books.issuers import displayed_publishers, printed_publishers, publisher_proposals
from gleanery.books.kind import kind_proposals
from gleanery.books.names import AUTHORS, EDITORS, Names
from gleanery.books.people import displayed_people, mentioned_people, people_proposals
from gleanery.books.roles import Roles, find_roles
from gleanery.books.rules import CERTAIN, Rules
from gleanery.books.titles import subtitle_proposals, title_proposals
from gleanery.page.detectors import detect

Judge = Callable[[Question], Sequence[float]]
"""Gives the probability of each proposal, and then that the book does not state the field."""

_MAX_PROPOSALS = 120
_LEAST, _ENOUGH = 0.2, 0.4
_LOGOS = re.compile(r"\b(Lua|Bib|Xe|pdf)?(LA|)TEX\b")


class _Choices:
    """The fields chosen so far. A value is given if it is likelier than that the book states none."""

    def __init__(self, judge: Judge, book: Signs, users: Sequence[Proposal]) -> None:
        self.judge, self.book, self.users = judge, book, users
        self.evidence: dict[str, Candidate] = {}
        self.missing: list[Candidate] = []

    def __getitem__(self, field: str) -> str:
        return self.evidence[field].value if field in self.evidence else ""

    def choose(self, field: str, proposals: Iterable[Proposal]) -> list[Proposal]:
        """Chooses a field's value, and gives the proposals of that value, the likeliest first."""
        proposals = with_agreement(islice(proposals, _MAX_PROPOSALS))
        if certain := [one for one in self.users if one.field == field and one.trust >= CERTAIN]:
            best = max(certain, key=lambda one: one.trust)
            self.evidence[field] = Candidate(field, best.value, CERTAIN, best.page, best.rule)
            return [one for one in proposals if one.key == best.key]
        *shares, unstated = self.judge(Question(field, proposals, dict(self.book)))
        chances: dict[str, float] = defaultdict(float)
        for one, share in zip(proposals, shares, strict=True):
            chances[one.key] += share
        trusted = {(one.key, one.rule): one for one in self.users if one.field == field}.values()
        for one in trusted:
            chances[one.key] += (1 - chances[one.key]) * one.trust
        key = max(chances, key=chances.__getitem__, default=None)
        if key is None or chances[key] < max(_LEAST, min(unstated, _ENOUGH if trusted else 1)):
            self.missing.append(Candidate(field, "", _rounded(unstated), None, "unstated"))
            return []
        weighed = [*zip(proposals, shares, strict=True), *((one, one.trust) for one in trusted)]
        same = [one for one, _ in sorted(weighed, key=lambda pair: -pair[1]) if one.key == key]
        value, chance = _best_spelled(same[0].value, proposals), chances[key]
        if field == "subtitle" and "title" in self.evidence and not trusted:
            chance *= self.evidence["title"].confidence
        self.evidence[field] = Candidate(field, value, _rounded(chance), same[0].page, same[0].rule)
        return same


def describe(file: BookFile, rules: Rules, judge: Judge) -> Book:
    roles = find_roles(file, rules)
    names = Names(rules, _vocabulary(file))
    sheets = _telling_sheets(file, roles)
    said = [*embedded_proposals(file, names)]
    for sheet in sheets:
        may_cite = sheet in roles.imprints or sheet.number == 1
        stated = (one for one in imprint_proposals(sheet, names) if may_cite or one.rule != "citation")
        said += (one.showing(roles.signs(sheet)) for one in stated)
    people = [one for one in said if one.field in (AUTHORS, EDITORS)]
    names = names.knowing(name for one in people for name in one.value.splitlines())
    displays, isbns = read_displays(roles, names), own_isbns(file, roles, rules)
    book = {"isbn": bool(isbns), "scan": file.needs_ocr, "plain": not file.front[0].width}
    book["picture"] = any(sheet.is_picture or sheet.is_garbled for sheet in file.front[:4])
    chosen = _Choices(judge, book, list(_by_users_patterns(file, names)))

    def of(field: str) -> list[Proposal]:
        return [one for one in said if one.field == field][:_MAX_PROPOSALS]

    titles = list(title_proposals(file, displays, of("title"), names))
    title_page = _place_title(displays, titles, chosen.choose("title", titles), chosen)
    subtitles = subtitle_proposals(chosen["title"], displays, of("title"), names)
    for one in chosen.choose("subtitle", subtitles):
        for page in displays:
            page.subtitle = one.lines if page.sheet.number == one.page and one.lines else page.subtitle
    has_title_page = title_page is not None and title_page.words < 150
    chosen.choose("is_book", kind_proposals(file, roles, has_title_page, bool(isbns), rules))
    # The ISBN on a paper is that of the proceedings.
    isbns = isbns if chosen["is_book"] == "true" else []

    people = [*displayed_people(displays, names), *people]
    for sheet in sheets[:4]:
        people += (one.showing(roles.signs(sheet)) for one in mentioned_people(sheet, names))
    printed = fold("".join(sheet.text[:1500] for sheet in (*roles.displays, *roles.imprints)))
    for role in (EDITORS, AUTHORS):
        chosen.choose(role, people_proposals(role, people, chosen[EDITORS].splitlines(), printed, names))
        book[role] = role in chosen.evidence

    said += (one for page in displays for one in displayed_publishers(page, rules))
    for sheet in dict.fromkeys(filter(None, (*sheets, title_page))):
        signs = roles.signs(sheet) | {"title page": sheet is title_page}
        signs["shows title"] = any(page.sheet is sheet and page.title for page in displays)
        found = chain(printed_publishers(sheet, names), dated_statements(sheet, rules))
        said += (one.showing(signs) for one in found)
    credited = f"{chosen[AUTHORS]}\n{chosen[EDITORS]}"
    publishers = publisher_proposals(of("publisher"), sheets, chosen["title"], credited, bool(isbns), names)
    chosen.choose("publisher", publishers)
    for field in ("year", "edition"):
        chosen.choose(field, ranked(of(field), file.info.get("CreationDate", "")))
    chosen.choose("doi", doi_proposals(file, roles, rules))

    evidence = [one._replace(value=one.value.replace("\n", "; ")) for one in chosen.evidence.values()]
    evidence += _language(file)
    contents, printed_on = read_contents(file, roles.contents, names)
    if contents:
        confidence, rule = (0.9, "printed_contents") if printed_on else (0.95, "outline")
        evidence.append(Candidate("contents", str(len(contents)), confidence, printed_on, rule))
    for isbn, _ in isbns:
        confidence = _rounded(judge(Question("isbns", with_agreement([isbn]), book))[0])
        evidence.append(Candidate("isbns", isbn.value, confidence, isbn.page, isbn.rule))
    if not isbns and chosen["is_book"] == "true":
        chosen.choose("isbns", ())
    return Book(
        is_book=chosen["is_book"] == "true",
        **{field: chosen[field] or None for field in ("title", "subtitle", "publisher", "edition", "doi")},
        authors=tuple(chosen[AUTHORS].splitlines()),
        editors=tuple(chosen[EDITORS].splitlines()),
        year=int(chosen["year"]) if chosen["year"] else None,
        language=next((one.value for one in evidence if one.field == "language"), None),
        isbns=tuple(Isbn.of(isbn.value, format) for isbn, format in isbns),
        page_count=file.page_count,
        needs_ocr=file.needs_ocr,
        contents=contents,
        evidence=tuple(evidence),
        missing=tuple(chosen.missing),
    )


def _telling_sheets(file: BookFile, roles: Roles) -> list[Sheet]:
    """Gives the pages whose small print is read: the imprints, the first pages, and short last ones."""
    first = [sheet for sheet in file.front[:8] if sheet.lines][:4]
    last = [sheet for sheet in (*file.front, *file.back)[-2:] if 0 < sheet.words < 150]
    others = (one for one in (*first, *roles.displays[:3], *last) if one.words < 300 or one.number == 1)
    listings = [sheet for sheet in (*roles.adverts, roles.contents) if sheet is not file.front[0]]
    return list(dict.fromkeys((*roles.imprints[:4], *(sheet for sheet in others if sheet not in listings))))


def _place_title(
    displays: list[Display], titles: list[Proposal], same: list[Proposal], chosen: _Choices
) -> Sheet | None:
    """Marks the title's lines on each page, and gives the title page: the fullest page that shows them."""
    key = fold(chosen["title"])
    firm = (one for one in titles if key and not one.signs.get("loose"))
    echoes, pages = [one for one in firm if one.key in key or key in one.key], {one.page for one in same}
    for page in displays:
        own = [one for one in (*same, *echoes) if one.page == page.sheet.number and one.lines]
        page.title = max(own, key=lambda one: (one.key == key, one.signs["size"])).lines if own else range(0)
    showing = [page for page in displays if page.title and page.rule == "title_page"]
    best = max(
        showing,
        key=lambda page: (
            not page.signs["after contents"],
            page.sheet.number in pages,
            not (page.signs["copyright page"] or page.signs["further imprint"]),
            any(part.kind is LineKind.PEOPLE for part in page.parts),
            any(part.byline and part.people.names for part in page.parts),
            page.signs["before imprint"],
        ),
        default=None,
    )
    for page in displays:
        page.signs = {**page.signs, "shows title": bool(page.title), "title page": page is best}
        if page is not best and page.rule == "title_page":
            page.rule = "cover" if page.sheet.number == 1 else "half_title" if page.title else "front_page"
    if best and best.sheet.number in pages and (title := chosen.evidence["title"]).rule == "title_page":
        chosen.evidence["title"] = title._replace(page=best.sheet.number)
    return best.sheet if best else None


def _by_users_patterns(file: BookFile, names: Names) -> Iterator[Proposal]:
    sheets = (*file.front, *file.back)
    for pattern in names.rules.patterns:
        if pattern.trust and (not pattern.when or any(pattern.when.search(sheet.prose) for sheet in sheets)):
            for sheet in sheets:
                yield from pattern_proposals(pattern, sheet, names)


def _best_spelled(value: str, proposals: Sequence[Proposal]) -> str:
    """Takes the best spelling from any source: capitals lose accents, and extraction splits words."""
    spellings = [text for one in proposals for text in one.value.split("\n")]

    def faults(text: str) -> tuple[int, ...]:
        is_capitals = sum(map(str.isupper, text)) > sum(map(str.islower, text))
        return is_capitals, text.isascii(), len(re.findall(r"\w+", text)), -spellings.count(text)

    def best(text: str) -> str:
        text = min((text, *(other for other in spellings if fold(other) == fold(text))), key=faults)
        # TeX's logos extract in capitals.
        return text if text.isupper() else _LOGOS.sub(lambda it: (it[1] or "") + it[2].title() + "TeX", text)

    return "\n".join(map(best, value.split("\n")))


def _rounded(probability: float) -> float:
    return round(min(float(probability), CERTAIN), 2)


def _vocabulary(file: BookFile) -> set[str]:
    words = set(" ".join(sheet.text for sheet in file.front).split())
    return {bare for word in words if word.islower() and (bare := word.rstrip(".,;:")).isalpha()}


def _language(file: BookFile) -> Iterator[Candidate]:
    """Detects the language on the fullest pages, since a copyright page is often in English."""
    sheets = sorted(file.front, key=lambda sheet: -min(len(sheet.text), 1500) - sheet.number)[:5]
    if code := detect(" ".join(sheet.prose[:1500] for sheet in sheets)):
        yield Candidate("language", code, 0.95 if sheets[0].words > 100 else 0.8, sheets[0].number, "text")

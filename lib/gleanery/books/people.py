"""Propose lists of authors and editors."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from gleanery.books.candidates import Proposal
from gleanery.books.cues import fold
from gleanery.books.display import Display, DisplayLine, LineKind, is_alike, is_near
from gleanery.books.file import Sheet
from gleanery.books.names import AUTHORS, EDITORS, LIKELY, OTHERS, POSSIBLE, Names, same_person
from gleanery.books.publishers import is_organisation

_MAX_LISTS = 30
_CAPITALISED = re.compile(r"[:,]?\s((?:(?:[A-ZÀ-Þ][\w’'-]+|[A-Z]\.|and|[y&]|und|et|de|van|von),?\s?){2,30})")

_Credit = tuple[str, DisplayLine]


def displayed_people(displays: Sequence[Display], names: Names) -> Iterator[Proposal]:
    """Proposes the people of each page: all of them, those set like the first, and with doubtful names."""
    rules = names.rules
    for page in (page for page in displays if page.title or not page.signs["table"]):
        found, doubtful = _credits(page, names)
        lists = [(role, credits, "all") for role, credits in found.items()]
        for role, credits in found.items():
            lists.append((role, [one for one in credits if _is_same_type(one[1], credits[0][1])], "alike"))
            lists.append((role, [one for one in credits if not is_organisation(one[0], rules)], "persons"))
            lists.append((role, [one for one in credits if one[1] is credits[0][1]], "first"))
        everyone = sorted(found[AUTHORS] + doubtful, key=lambda one: one[1].line.baseline)
        lists += [(AUTHORS, everyone, "doubtful"), *((AUTHORS, [one], "lone") for one in doubtful[:3])]
        seen = set()
        for role, credits, how in lists:
            value = "\n".join(dict.fromkeys(name for name, _ in credits))
            if credits and (role, value) not in seen:
                seen.add((role, value))
                first, largest = credits[0][1], max(part.size for part in page.parts)
                signs = {**page.signs, f"list {how}": 1, "loose": how not in ("all", "persons", "doubtful")}
                signs["stated"] = any(part.byline and part.byline.role == role for part in page.parts)
                signs["size"] = largest and first.size / largest
                signs["low"] = first.line.baseline > 0.8 * page.sheet.height > 0
                signs["beside editors"] = role == AUTHORS and bool(found[EDITORS])
                signs["apart"] = any(not is_near(a.line, b.line, 5) for (_, a), (_, b) in pairwise(credits))
                yield Proposal(role, value, page.sheet.number, page.rule, signs)


def mentioned_people(sheet: Sheet, names: Names) -> Iterator[Proposal]:
    """Proposes the names after "by" or "Author:" anywhere in a page's text."""
    rules, text = names.rules, sheet.prose[:3000]
    for cue in rules["by", AUTHORS].all(text)[:10]:
        if (found := _CAPITALISED.match(text, cue.end())) is None:
            continue
        before = text[max(cue.start() - 30, 0) : cue.end()].rpartition("\n")[2]
        signs = {"loose": 1, "stated": bool(rules[AUTHORS, EDITORS].search(before))}
        signs["other role"] = bool(rules[OTHERS, "published"].search(before))
        for run in dict.fromkeys((found[1].partition("\n")[0], " ".join(found[1].split()))):
            if (people := names.read(run)).likelihood >= POSSIBLE:
                role = EDITORS if rules[EDITORS].search(before) else AUTHORS
                yield Proposal(role, "\n".join(people.names), sheet.number, "mention", signs)


def people_proposals(
    role: str, said: Sequence[Proposal], taken: Sequence[str], printed: str, names: Names
) -> Iterator[Proposal]:
    """Proposes the lists for a role. A list without a cue may be of either, unless its people are `taken`."""
    strangers = names.knowing(())
    lists = [(one, one.value.split("\n")) for one in said[:_MAX_LISTS]]
    authors = [people for one, people in lists if one.field == AUTHORS and one.signs.get("stated")]
    for one, people in lists:
        if (one.field != role and role == AUTHORS) or _shared(people, taken) > 0.5:
            continue
        signs: dict[str, float] = {}
        for other, others in lists:
            is_apart = (other.page, other.rule) != (one.page, one.rule) and not other.signs.get("loose")
            if is_apart and (share := _shared(people, others)):
                kind = "this role" if other.field == role else "other role"
                signs[f"{role} in {kind}"] = max(signs.get(f"{role} in {kind}", 0), share)
                signs["confirmed"] = max(signs.get("confirmed", 0), share)
                signs |= {"longer elsewhere": 1} if share == 1 and len(others) > len(people) else {}
        if one.field != role and not signs.get(f"{role} in this role"):
            continue
        is_stated, shows_title = bool(one.signs.get("stated")), bool(one.signs.get("shows title"))
        words = [word for word in one.value.lower().split() if len(word) > 3]
        likelihoods = [strangers.likelihood(name) for name in people[:10]]
        signs |= {
            "least name": min(likelihoods),
            "odd name": max(likelihoods) - min(likelihoods),
            "mean name": fmean(likelihoods),
            "several": len(people) > 1,
            "many": len(people) > 8,
            "word twice": len(words) > len(set(words)),
            "long name": any(len(name.split()) > 3 for name in people),
            "body": is_organisation(one.value, names.rules),
            "printed twice": fmean(printed.count(fold(name)) > 1 for name in people[:20]),
            "role changed": one.field != role,
            f"{role} by {one.rule}": 1,
            "one editor": role == EDITORS and len(people) == 1,
            "has editors": bool(taken),
            "editors under authors": role == EDITORS and any(_shared(people, others) for others in authors),
            "aside, beside editors": bool(taken) and not (is_stated or shows_title),
            f"{role} stated under title": one.field == role and is_stated and shows_title,
        }
        yield one._replace(field=role).showing(signs)


def _shared(people: Sequence[str], others: Sequence[str]) -> float:
    """Gives the share of `people` who are among `others`."""
    return fmean(any(same_person(name, other) for other in others[:20]) for name in people[:20])


def _credits(page: Display, names: Names) -> tuple[dict[str, list[_Credit]], list[_Credit]]:
    """Gives the people by role, and doubtful names. A cue covers names up to the next cue or the title."""
    found: dict[str, list[_Credit]] = {AUTHORS: [], EDITORS: [], OTHERS: []}
    doubtful: list[_Credit] = []
    run: list[_Credit] = []
    role: str | None = None
    in_series = False

    def close(next_role: str | None = None) -> str | None:
        found[role or AUTHORS] += run
        run.clear()
        return next_role

    parts = _with_lists_joined(page, names)
    for place, part in enumerate(parts):
        before = parts[place - 1] if place else None
        cue = before and before.byline
        is_cued = cue and not cue.rest and not cue.follows
        people = [(name, part) for name in part.people.names]
        last = parts[place - 2] if place > 1 and parts[place - 1].text in names.rules["and"] else before
        goes_on = run and last and last.people.names and is_alike(last.line, part.line)
        if is_cued and part.kind is LineKind.TEXT and part.text.isalpha() and part.text[0].isupper():
            people = [(part.text.title() if part.text.isupper() else part.text, part)]
        if part.kind is LineKind.SERIES:
            role, in_series = close(), True
        elif part.byline:
            if not people and part.byline.rest and part.byline.role != OTHERS:
                is_body = part.byline.role == EDITORS or is_organisation(part.byline.rest, names.rules)
                people = [(part.byline.rest, part)] if is_body else []
            if not (role and part.text.split()[0] in names.rules["with"] and part.byline.role == AUTHORS):
                stated = OTHERS if in_series and part.byline.role == EDITORS else part.byline.role
                role = stated if part.byline.follows else close(stated)
            run += people
            if part.byline.follows:
                role = close()
        elif part.kind is LineKind.PEOPLE or (people and (is_cued or _is_set_like(parts, place) or goes_on)):
            if role == OTHERS and before and part.size:
                is_larger = part.size > 1.15 * before.size and not is_cued
                role = close() if is_larger or not is_near(before.line, part.line, 4) else role
            run += people
        elif people and role != OTHERS:
            doubtful += people
        elif part.kind is LineKind.ORGANISATION and part.text.split()[-1] in names.rules["collectives"]:
            doubtful.append((part.text, part))
        elif part.kind is LineKind.OTHER and not part.text:
            role, in_series = close(), False
    close()
    return {AUTHORS: found[AUTHORS], EDITORS: found[EDITORS]}, doubtful


def _is_same_type(one: DisplayLine, other: DisplayLine) -> bool:
    return is_alike(one.line, other.line) and one.line.font == other.line.font


def _is_set_like(parts: list[DisplayLine], place: int) -> bool:
    """Whether a line that may be a name is set like one that is."""
    sure = [other for other in parts if other.kind is LineKind.PEOPLE and other.people.names]
    if parts[place].size:
        return any(_is_same_type(parts[place], other) for other in sure)
    return any(other in sure for other in parts[max(place - 1, 0) : place + 2])


def _with_lists_joined(page: Display, names: Names) -> list[DisplayLine]:
    """The title becomes one empty part, and a name that a line's end broke becomes whole."""
    joined: list[DisplayLine] = []
    for place, part in enumerate(page.parts):
        if place in page.title or place in page.subtitle:
            joined.append(DisplayLine(part.line._replace(text=""), LineKind.OTHER))
        elif joined and (whole := _one_name(joined[-1], part, names)):
            joined[-1] = whole
        else:
            joined.append(part)
    return joined


def _one_name(upper: DisplayLine, lower: DisplayLine, names: Names) -> DisplayLine | None:
    may_be_names = {upper.kind, lower.kind} <= {LineKind.TEXT, LineKind.PEOPLE}
    is_beside = lower.line.right < upper.line.left
    if is_beside or not (may_be_names and upper.text and is_near(upper.line, lower.line)):
        return None
    first = upper.byline.rest if upper.byline else upper.text
    second = lower.byline.rest if lower.byline and lower.byline.follows else lower.text
    is_parted = (lower.byline and not lower.byline.follows) or (upper.byline and upper.byline.follows)
    if not first or not second or is_parted:
        return None
    people = names.read(f"{first} {second}")
    apart = upper.people.names + lower.people.names
    is_half = not (upper.people.names and lower.people.names) and people.likelihood >= LIKELY
    is_broken = is_half and (is_alike(upper.line, lower.line) or not apart)
    is_likely = len(upper.people.names) == 1 and upper.people.likelihood >= LIKELY
    is_whole = is_likely and not re.search(r"[,&]| and ", first)
    is_broken = is_broken and not is_whole and (len(people.names) > 1 or not apart)
    is_known = [*map(names.is_known, people.names)] == [True] and not any(map(names.is_known, apart))
    line, byline = lower.line._replace(text=f"{upper.text} {lower.text}"), upper.byline or lower.byline
    return DisplayLine(line, LineKind.PEOPLE, people, byline) if is_broken or is_known else None

"""The year and the number of this edition, among ranges, printing histories and notes on the original."""

import re
from collections.abc import Iterator

from gleanery.books.candidates import Proposal
from gleanery.books.cues import flat, fold
from gleanery.books.file import Sheet
from gleanery.books.roles import COPYRIGHT
from gleanery.books.rules import Rules
from gleanery.values.dates import has_date, years_in

_YEARS_ONLY = re.compile(r"[\d\s,–-]{4,}")
_LIFE_SPAN = re.compile(r"(?<!©)\s\(?1[0-8]\d\d ?[-–] ?1\d{3}\b")
_FOREIGN = ("loose", "original", "licence", "credits")
_CUES = (
    *("original", "licence", "credits", "earlier_record", "deposit", "published", "reprint", "version"),
    *("months", "places", "publisher_words", "citing"),
)


def edition_in(text: str, rules: Rules) -> re.Match[str] | None:
    return rules.edition.search(flat(text)) if rules["edition"].search(text) else None


def without_edition(title: str, rules: Rules) -> str:
    edition = edition_in(title, rules)
    is_last = edition and edition.start() and edition.end() >= len(title) - 1
    return title[: edition.start()].rstrip(" ,(–-:") if edition and is_last else title


def is_date(text: str, rules: Rules) -> bool:
    """Whether a line is a date, perhaps with a place or a word such as "updated"."""
    if not years_in(text) and not has_date(text):
        return False
    rest = rules["months", "places", "version", "published", "small_words"].without(text)
    rest = re.sub(r"\d+(?:st|nd|rd|th|er)?", "", rest)
    return len(fold(rest)) <= (12 if rules["months"].search(text) else 2)


def dated_statements(sheet: Sheet, rules: Rules) -> Iterator[Proposal]:
    """Proposes the latest year and the edition of each statement on a page."""
    for text in _statements(sheet, rules):
        years, edition = years_in(_LIFE_SPAN.sub("", text)), edition_in(text, rules)
        if not (years or edition):
            continue
        is_ours = rules.this_edition(text)
        signs = {kind: bool(rules[kind].search(text)) for kind in _CUES} | {"long": len(text) > 70}
        if is_ours and signs["original"]:
            years, signs["original"] = years_in(text[is_ours.start() :]), False
        if edition:
            said = edition["digits"] or edition["spelled"] or edition["after"]
            number = str(rules.ordinals.get(said, said))
            yield Proposal("edition", number, sheet.number, "edition_statement", signs)
            years = years_in(text[edition.start() :])[:1] or years
        kinds = {
            "this_edition": is_ours,
            "edition_statement": edition,
            "copyright_line": COPYRIGHT.search(text),
            "legal_deposit": signs["deposit"],
            "published": signs["published"],
            "printing": signs["reprint"],
            "version": signs["version"],
            "date": is_date(text, rules) or re.match(r"\W{0,3}(?:19|20)\d\d(?![\d ]{2}| [A-Z])", text),
        }
        if years:
            rule = next((kind for kind, found in kinds.items() if found), "mention")
            signs = signs | {"loose": rule == "mention", "several": len(years) > 1}
            signs["ends line"] = str(max(years)) in text[-6:]
            yield Proposal("year", str(max(years)), sheet.number, rule, signs)


def ranked(proposals: list[Proposal], made: str) -> Iterator[Proposal]:
    """Adds how each year or edition compares with the others, and with the date of the file."""

    def number(one: Proposal) -> float:
        return float(found[0]) if (found := re.match(r"\d+(?:\.\d+)?", one.value)) else 0

    firm = [one for one in proposals if not any(map(one.signs.get, _FOREIGN))]
    for one in proposals:
        later = {other.rule for other in firm if number(other) > number(one)}
        signs = {"latest": not later, "superseded": one.rule in later, "year of file": made[2:6] == one.value}
        signs["old"] = 1000 < number(one) < 1970
        yield one.showing(signs | {f"before {rule}": True for rule in later})


def _statements(sheet: Sheet, rules: Rules) -> Iterator[str]:
    """Lines, joined where a notice or a label runs on into the next."""
    statement = ""
    for text in sheet.prose.split("\n")[:80]:
        runs_on = (_YEARS_ONLY.match(text) and statement.endswith((",", "©", ":"))) or (
            statement
            and not years_in(statement)
            and len(statement) < 100
            and not COPYRIGHT.search(text)
            and rules["published", "original", "deposit", "this_edition"].search(statement)
            and not rules["published", "edition"].match(text)
            and not edition_in(text, rules)
        )
        if runs_on and len(statement) < 400:
            statement += f" {text}"
        else:
            yield statement
            statement = text
    yield statement

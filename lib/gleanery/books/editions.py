"""The year and the number of this edition, among ranges, printing histories and notes on the original."""

import re
from collections.abc import Iterator

from gleanery.books.candidates import Candidate
from gleanery.books.cues import flat, fold
from gleanery.books.file import Sheet
from gleanery.books.roles import COPYRIGHT
from gleanery.books.rules import Rules
from gleanery.values.dates import has_date, years_in

_YEARS_ONLY = re.compile(r"[\d\s,–-]{4,}")


def edition_in(text: str, rules: Rules) -> re.Match[str] | None:
    return rules.edition.search(flat(text)) if rules["edition"].search(text) else None


def edition_number(found: re.Match[str], rules: Rules) -> str:
    said = found["digits"] or found["spelled"] or found["after"]
    return str(rules.ordinals.get(said, said))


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


def dated_statements(sheet: Sheet, rules: Rules) -> Iterator[Candidate]:
    """The latest year of each kind of statement on a copyright page, and its highest edition."""
    latest: dict[str, tuple[int, float]] = {}
    editions: list[tuple[float, str, int | None]] = []
    for text in _statements(sheet, rules):
        years = years_in(text)
        is_ours = rules.this_edition(text)
        if rules["original"].search(text) and not is_ours:
            continue
        if is_ours and rules["original"].search(text):
            years = years_in(text[is_ours.start() :])
        edition, is_aside = edition_in(text, rules), rules["licence", "earlier_record"].search(text)
        if edition and (edition.start() < 25 or len(text) < 70 or " / " in text) and not is_aside:
            number = edition_number(edition, rules)
            dated = years_in(text[edition.start() :]) or years
            editions.append((float(".".join(number.split(".")[:2])), number, dated[0] if dated else None))
        if years and (kind := _kind(text, rules, is_ours=bool(is_ours), is_edition=bool(edition))):
            rule, confidence = kind
            latest[rule] = max(latest.get(rule, (0, 0)), (max(years), confidence))
    if editions:
        highest = max(editions, key=lambda edition: (edition[0], edition[2] or 0))
        yield Candidate("edition", highest[1], 0.75, sheet.number, "edition_statement")
        if highest[2]:
            latest["edition_statement"] = (highest[2], 0.85)
    notice = latest.get("copyright_line", (0, 0))[0]
    for rule, (year, confidence) in latest.items():
        # A history that stops well before the copyright year tells of earlier editions.
        is_stale = year < notice - 1 or (
            rule == "published" and year < latest.get("edition_statement", (0, 0))[0]
        )
        yield Candidate("year", str(year), confidence * (0.4 if is_stale else 1), sheet.number, rule)


def _statements(sheet: Sheet, rules: Rules) -> Iterator[str]:
    """Lines, joined where a notice or a label runs on into the next."""
    texts = sheet.prose.split("\n")
    statement = ""
    for text in texts:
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


def _kind(text: str, rules: Rules, is_ours: bool, is_edition: bool) -> tuple[str, float] | None:
    if is_ours:
        return "this_edition", 0.9
    if notice := COPYRIGHT.search(text):
        return None if rules["credits"].search(text[: notice.start()]) else ("copyright_line", 0.7)
    if is_edition or rules["credits", "licence"].search(text):
        return None
    if rules["deposit"].search(text):
        return "legal_deposit", 0.55
    if rules["published"].search(text[:60]):
        return "published", 0.75
    if rules["reprint"].search(text):
        return "printing", 0.4
    if len(text) < 100 and rules["version"].search(text):
        return "version", 0.6
    if _YEARS_ONLY.fullmatch(text) and len(years_in(text)) > 1:
        return None
    starts_with_year = re.match(r"\W{0,3}(?:19|20)\d\d(?![\d ]{2}| [A-Z])", text)
    if starts_with_year or is_date(text, rules):
        return "date", 0.72 if starts_with_year and not is_date(text, rules) else 0.5
    is_imprint = len(text) < 90 and rules["months", "places", "publisher_words"].search(text)
    return ("date", 0.42) if is_imprint else None

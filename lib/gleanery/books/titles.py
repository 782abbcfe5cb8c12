"""The title and subtitle among the lines of a page, and the choice between pages and other sources."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from gleanery.books.candidates import Candidate, choose
from gleanery.books.cues import fold
from gleanery.books.display import DisplayLine, LineKind, is_alike, is_near
from gleanery.books.editions import without_edition
from gleanery.books.names import OTHERS, Names
from gleanery.books.rules import Rules

_MAX_LINES = 8
_MAX_CHARACTERS = 300
_SUBTITLE_MARK = re.compile(r"\s*:\s+|\s[–—]\s|\s--?\s|：")
_LOGOS = re.compile(r"\b(?:Lua|Bib|Xe|pdf)?(?:LA)?TEX\b")
_SOFT = (LineKind.ORGANISATION, LineKind.SERIES, LineKind.PUBLISHER, LineKind.PLACE)


class Heading(NamedTuple):
    title: str
    subtitle: str | None
    lines: range
    size: float
    is_witnessed: bool


def split_title(text: str) -> tuple[str, str | None]:
    title, *rest = _SUBTITLE_MARK.split(text, maxsplit=1)
    return (title, rest[0]) if rest and fold(title) and fold(rest[0]) else (text, None)


def find_heading(parts: list[DisplayLine], witnesses: Collection[str], names: Names) -> Heading | None:
    """Finds the title and subtitle. `witnesses` are what other sources take for the title, folded."""
    rules = names.rules
    spans = _witnessed(parts, witnesses)
    anchor = _anchor(parts, spans, names)
    if anchor is None:
        return None
    span = _grown(parts, anchor, rules)
    around = [one for one in spans if anchor in one and (not parts[anchor].size or _covers(one, span))]
    if around and span not in around:
        span = min(around, key=lambda one: (not _covers(one, span), len(one)))
    title, subtitle = split_title(without_edition(_joined(parts[span.start : span.stop]), rules))
    if subtitle and title in rules["title_label"]:
        title, subtitle = split_title(subtitle)
    if len(title) > _MAX_CHARACTERS or not fold(title):
        return None
    below = range(span.stop, span.stop) if subtitle else _subtitle_lines(parts, span.stop, rules)
    said = without_edition(_joined(parts[below.start : below.stop]), rules)
    subtitle, end = subtitle or said.lstrip("–—- ") or None, below.stop if below else span.stop
    return Heading(title, subtitle, range(span.start, end), parts[anchor].size, bool(around))


def choose_title(candidates: Sequence[Candidate]) -> tuple[Candidate | None, Candidate | None]:
    """The title and its subtitle, each in the best spelling that any source has."""
    titles, subtitles = [], [one for one in candidates if one.field == "subtitle"]
    for one in (one for one in candidates if one.field == "title"):
        title, subtitle = split_title(one.value) if one.confidence < 0.99 else (one.value, None)
        titles.append(one._replace(value=title))
        if subtitle:
            subtitles.append(one._replace(field="subtitle", value=subtitle))
    best = choose(titles, _likeness)
    if best is None:
        return None, None
    sources = {(one.page, one.rule) for one in titles if fold(one.value) == fold(best.value)}
    own = [one for one in subtitles if (one.page, one.rule) in sources or one.confidence >= 0.99]
    below = choose((one for one in own if fold(one.value) != fold(best.value)), _likeness)
    return _best_spelled(best, titles), below and _best_spelled(below, subtitles)


def _likeness(one: str, other: str) -> float:
    """Rates how far `other` supports the title `one`. A cover or a half-title often shortens it."""
    first, second = fold(one), fold(other)
    return 1 if first == second else 0.7 if second in first and len(second) > len(first) / 3 else 0


def _best_spelled(best: Candidate, candidates: Sequence[Candidate]) -> Candidate:
    if best.confidence >= 0.99 and best in candidates:
        return best
    spellings = [best.value, *(one.value for one in candidates if fold(one.value) == fold(best.value))]
    value = min(
        spellings, key=lambda text: (_is_shouted(text), text.isascii(), len(re.findall(r"\w+", text)))
    )
    if not value.isupper():
        # TeX's logos extract in capitals.
        value = _LOGOS.sub(lambda found: found[0].replace("LA", "La").replace("TEX", "TeX"), value)
    return best._replace(value=value)


def _is_shouted(text: str) -> bool:
    return sum(map(str.isupper, text)) > sum(map(str.islower, text))


def _witnessed(parts: list[DisplayLine], witnesses: Collection[str]) -> list[range]:
    folded = [fold(part.text) for part in parts]
    return [
        range(start, stop)
        for start in range(len(parts))
        for stop in range(start + 1, min(start + _MAX_LINES, len(parts)) + 1)
        if "".join(folded[start:stop]) in witnesses
        and folded[start]
        and folded[stop - 1]
        and not (stop > start + 1 and parts[stop - 1].people.likelihood > 0.8)
    ]


def _covers(outer: range, inner: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop


def _anchor(parts: list[DisplayLine], spans: list[range], names: Names) -> int | None:
    """The line that is most surely part of the title."""
    witnessed = {place for span in spans for place in span}
    name_sizes = {part.size for part in parts if part.kind is LineKind.PEOPLE and part.people.names}

    def weight(place: int) -> float:
        part = parts[place]
        is_known = any(map(names.is_known, part.people.names))
        if is_known or (part.byline and part.byline.role != "others" and place not in witnessed):
            return 0
        if all(word in names.rules["small_words"] for word in part.text.split()) and place not in witnessed:
            return 0
        if part.kind is LineKind.PEOPLE:
            if part.people.names and not part.byline and fold(part.text) != fold("".join(part.people.names)):
                return 0.1 * part.size
            # A novel or a biography may bear a person's name; then another name is the author's.
            is_lone = len(part.people.names) < 2 or bool(part.byline)
            trust = (
                0.9 if place in witnessed else 0.8 if is_lone and part.size and len(name_sizes) > 1 else 0.25
            )
        elif part.kind is LineKind.TEXT:
            may_be_name = part.people.names and not _has_other_author(parts, place, names)
            trust = 0.3 if len(fold(part.text)) < 2 else 0.85 if may_be_name else 1
        elif part.kind in _SOFT:
            trust = (
                1 if place in witnessed and part.kind is LineKind.ORGANISATION else 0.65 if part.size else 0.2
            )
        else:
            trust = 0.4 * (part.kind is not LineKind.OTHER and part.size > 0)
        earliness = 1 - (0.004 if part.size else 0.06) * min(place, 12)
        return trust * (part.size or 1) * (1.3 if place in witnessed else 1) * earliness

    best = max(range(len(parts)), key=weight, default=None)
    return best if best is not None and weight(best) else None


def _has_other_author(parts: list[DisplayLine], place: int, names: Names) -> bool:
    """Whether the book's people are named elsewhere: not in a list of which this line may be part."""
    sure = [other for other, part in enumerate(parts) if part.kind is LineKind.PEOPLE and part.people.names]
    return all(abs(other - place) > 1 for other in sure) and bool(sure or names.known)


def _grown(parts: list[DisplayLine], anchor: int, rules: Rules) -> range:
    start, stop = anchor, anchor + 1
    while (
        stop < len(parts)
        and stop - start < _MAX_LINES
        and _goes_on(parts[stop - 1], parts[stop], parts[anchor], rules)
    ):
        stop += 1
    while (
        start > 0
        and stop - start < _MAX_LINES
        and _goes_on(parts[start - 1], parts[start], parts[anchor], rules)
    ):
        start -= 1
    return range(start, stop)


def _goes_on(upper: DisplayLine, lower: DisplayLine, anchor: DisplayLine, rules: Rules) -> bool:
    """Whether two lines are of one phrase, which is set like `anchor`."""
    if any(part is not anchor and _is_apart(part, anchor) for part in (upper, lower)):
        return False
    if lower.text in rules["genres"] and not (anchor.size and is_alike(upper.line, lower.line)):
        return False
    last, first = upper.text.split()[-1], lower.text.split()[0]
    is_open = last in rules["small_words"] or last in ("&", "+") or upper.text.endswith((",", "-"))
    is_tied = (first in rules["small_words"] and first not in rules["articles"]) or first in ("&", "+")
    if not anchor.size:
        is_caps = upper.text.isupper() and lower.text.isupper()
        is_single = " " not in lower.text and lower.text.isalpha()
        is_plain = upper.kind is lower.kind is LineKind.TEXT and not lower.people.names
        runs_on = is_open or first.islower() or (is_plain and (is_tied or is_caps or is_single))
        return runs_on and not upper.text.endswith((":", ".", "?")) and is_near(upper.line, lower.line)
    if is_alike(upper.line, lower.line) and is_alike(upper.line, anchor.line):
        is_same_face = upper.line.font == lower.line.font and upper.text.isupper() == lower.text.isupper()
        is_close = is_near(upper.line, lower.line, 1.45)
        return is_near(upper.line, lower.line, 3.2 if is_open or is_tied else 2.3) and (
            is_open or is_tied or is_same_face or first.islower() or (is_close and " " not in lower.text)
        )
    smaller = min(upper.size, lower.size) / anchor.size
    is_link = is_tied and (
        all(word in rules["small_words"] for word in lower.text.split())
        or (smaller > 0.45 and first.islower())
    )
    is_kicker = lower.size > upper.size and (upper.text in rules["articles"] or is_tied)
    return (is_open or is_link or is_kicker) and is_near(upper.line, lower.line, 3.2) and smaller > 0.25


def _is_apart(part: DisplayLine, anchor: DisplayLine) -> bool:
    is_set_alike = bool(part.size) and is_alike(part.line, anchor.line) and part.line.font == anchor.line.font
    if part.kind is LineKind.PEOPLE:
        is_credited = part.byline and part.byline.role != OTHERS
        return not (is_set_alike and part.people.likelihood < 0.8 and not is_credited)
    if part.kind is LineKind.DATE:
        return not (is_set_alike and part.text.isdigit())
    return part.kind in (LineKind.EDITION, LineKind.OTHER) or (
        part.kind in _SOFT and not is_set_alike and bool(part.size)
    )


def _subtitle_lines(parts: list[DisplayLine], start: int, rules: Rules) -> range:
    """Gives the lines of the subtitle, before which the edition may stand."""
    if start + 1 < len(parts) and parts[start].kind is LineKind.EDITION:
        has_people_below = any(part.kind is LineKind.PEOPLE for part in parts[start + 2 :])
        start += has_people_below or parts[start + 1].size > parts[start].size
    if start == len(parts) or not _may_be_subtitle(parts, start, rules):
        return range(start, start)
    first, stop = parts[start], start + 1
    if first.size and not is_near(parts[start - 1].line, first.line, 4.5):
        return range(start, start)
    while stop < len(parts) and stop - start < 5:
        upper, lower = parts[stop - 1], parts[stop]
        is_more = (
            not lower.size
            and upper.text not in rules["genres"]
            and lower.kind is LineKind.TEXT
            and not lower.people.names
            and is_near(upper.line, lower.line)
        )
        is_set_alike = not lower.size or (
            is_alike(upper.line, lower.line) and is_near(upper.line, lower.line, 1.9)
        )
        if not (is_set_alike and (is_more or _goes_on(upper, lower, first, rules))):
            break
        stop += 1
    return range(start, stop)


def _may_be_subtitle(parts: list[DisplayLine], place: int, rules: Rules) -> bool:
    part = parts[place]
    has_people = any(
        other.kind is LineKind.PEOPLE and not (other.byline and other.byline.role == OTHERS)
        for other in parts
    )
    if part.kind is LineKind.SERIES:
        # "Studies in ..." is a subtitle too, unless it is numbered or says that it is a series.
        cue = rules["series"].match(part.text)
        is_numbered = any(
            rules["numbering"].search(one.text) or one.text[-1].isdigit() for one in parts[place : place + 2]
        )
        return cue is not None and (": " in part.text or (" " in cue[0] and not is_numbered))
    if part.kind is LineKind.ORGANISATION:
        cue = rules["organisations", "jobs"].search(part.text)
        is_in_phrase = cue is not None and part.text[: cue.start()].count(" ") > 2
        is_phrase = is_in_phrase or part.text.split()[0] in rules["small_words"]
        return is_phrase and not rules["thesis", "collectives"].search(part.text)
    return part.kind is LineKind.TEXT and (not part.people.names or has_people) and len(fold(part.text)) > 2


def _joined(parts: list[DisplayLine]) -> str:
    text = ""
    for part in parts:
        if re.search(r"\w-$", text):
            text = (text[:-1] if part.text[0].islower() else text) + part.text
        else:
            is_unspaced = text[-1:] >= "\u3040" and "\u3040" <= part.text[0] < "\uac00"
            text += part.text if is_unspaced else f" {part.text}"
    return re.sub(r"(?<=[^\W\d]{4})\.$", "", text.strip(" :,*∗†"))

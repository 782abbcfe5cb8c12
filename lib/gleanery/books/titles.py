"""Propose titles and subtitles from the lines of a page and from other sources."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from gleanery.books.candidates import Proposal, Signs
from gleanery.books.cues import fold
from gleanery.books.display import Display, DisplayLine, LineKind, is_alike, is_near
from gleanery.books.editions import without_edition
from gleanery.books.file import BookFile
from gleanery.books.names import OTHERS, Names
from gleanery.books.rules import Rules

_MAX_LINES = 8
_MAX_CHARACTERS = 300
_ANCHORS = 5
_SUBTITLE_MARK = re.compile(r"\s*:\s+|\s[–—]\s|\s--?\s|：")
_FOLIO = re.compile(r"^(?:\d+|[ivx]+\b)|(?:\d+|\b[ivx]+)$")
_CREDITS = (LineKind.PEOPLE, LineKind.PUBLISHER, LineKind.DATE)
_CUES = ("imprint", "collectives", "version", "groups", "organisations")
_SOFT = (LineKind.ORGANISATION, LineKind.SERIES, LineKind.PUBLISHER, LineKind.PLACE)


def split_title(text: str) -> tuple[str, str | None]:
    title, *rest = _SUBTITLE_MARK.split(text, maxsplit=1)
    return (title, rest[0]) if rest and fold(title) and fold(rest[0]) else (text, None)


def title_proposals(
    file: BookFile, displays: Sequence[Display], others: Sequence[Proposal], names: Names
) -> Iterator[Proposal]:
    """Proposes what `others` say, and the runs of lines around the largest or first lines of each page."""
    rules = names.rules
    heads = Counter(fold(_FOLIO.sub("", sheet.lines[0].text)) for sheet in file.front if sheet.words > 60)
    found = [one._replace(value=split_title(one.value)[0]) for one in others]
    witnesses = {one.key for one in found} | {head for head, count in heads.items() if count > 1}
    leads = {page.sheet: _grown(page.parts, _anchors(page.parts)[0], rules) for page in displays}
    shown = {page.sheet: fold(_text(page.parts, leads[page.sheet], rules)[0]) for page in displays}
    largest = max((part.size for page in displays for part in page.parts), default=0)
    for page in displays:
        kinds = {f"page with {part.kind.name.lower()}": 1 for part in page.parts if part.kind in _CREDITS}
        echoes = {text for sheet, text in shown.items() if sheet is not page.sheet}
        for span, signs in _spans(page.parts, witnesses | echoes, rules).items():
            title, subtitle = _text(page.parts, span, rules)
            signs = {**signs, **page.signs, **kinds, **_layout(page, span, names), "split": bool(subtitle)}
            signs["size in book"] = largest and max(page.parts[row].size for row in span) / largest
            found.append(Proposal("title", title, page.sheet.number, page.rule, signs, span))
    texts = {sheet.number: fold(sheet.text[:1500]) for sheet in file.front[:10]}
    for one in found:
        if one.key and len(one.value) <= _MAX_CHARACTERS:
            pages = sum(one.key in text for page, text in texts.items() if page != one.page)
            signs = {"running head": heads[one.key] > 1, "printed": min(pages, 3) / 3 * (len(one.key) > 5)}
            signs["unprinted" if any(texts.values()) else "no text"] = not (one.page or pages)
            yield one.showing(signs | _wording(one.value, rules))


def subtitle_proposals(
    title: str, displays: Sequence[Display], others: Sequence[Proposal], names: Names
) -> Iterator[Proposal]:
    """Proposes what follows the title, in its own lines or below them, wherever it stands."""
    rules, key = names.rules, fold(title)
    split = ((one._replace(field="subtitle"), *split_title(one.value)) for one in others)
    found = [one._replace(value=rest) for one, head, rest in split if rest and fold(head) == key]
    for page in (page for page in displays if page.title):
        parts, end = page.parts, page.title.stop
        head, rest = _text(parts, page.title, rules)
        signs: dict[str, float] = {"title page": page.signs["title page"], "whole title": fold(head) == key}
        if rest and fold(rest) not in key:
            found.append(Proposal("subtitle", rest, page.sheet.number, page.rule, signs | {"after colon": 1}))
            continue
        if page.rule == "copyright_page":
            continue
        start = end + (end + 1 < len(parts) and parts[end].kind is LineKind.EDITION)
        signs |= {"after edition": start > end, "colon above": parts[end - 1].text.endswith(":")}
        for stop in range(start + 1, min(start + 5, len(parts)) + 1):
            if stop > start + 1 and not _is_block(parts[stop - 2], parts[stop - 1]):
                break
            span = range(start, stop)
            value = without_edition(_joined(parts[start:stop]), rules).lstrip("–—- ")
            shown = signs | _layout(page, span, names)
            gap = parts[start].line.baseline - parts[start - 1].line.baseline
            shown["distance"] = 5 * min(gap / (page.sheet.height or 1), 0.3)
            shown["far"] = not is_near(parts[start - 1].line, parts[start].line, 4.5)
            shown["people below"] = any(part.kind is LineKind.PEOPLE for part in parts[stop:])
            found.append(Proposal("subtitle", value, page.sheet.number, page.rule, shown, span))
    return (one.showing(_wording(one.value, rules)) for one in found if one.key not in ("", key))


def _anchors(parts: list[DisplayLine]) -> list[int]:
    """Gives the lines at which a title is sought: the largest plain text first, then the largest lines."""
    rows = sorted(range(len(parts)), key=lambda row: -parts[row].size)
    texts = [row for row in rows if parts[row].kind is LineKind.TEXT and len(fold(parts[row].text)) > 1]
    first = [row for row in texts if parts[row].size >= 0.65 * parts[rows[0]].size]
    first = [row for row in first if parts[row].size or not parts[row].people.names] or first
    return list(dict.fromkeys((*first[:1], *rows[:2], *texts, *rows)))[:_ANCHORS]


def _spans(parts: list[DisplayLine], witnesses: Collection[str], rules: Rules) -> dict[range, Signs]:
    """Gives runs of lines: phrases, what another source has too, and the first phrase with other ends."""
    anchors, folded = _anchors(parts), [fold(part.text) for part in parts]
    grown = [_grown(parts, anchor, rules) for anchor in anchors]
    witnessed = [
        range(start, stop)
        for start in range(len(parts))
        for stop in range(start + 1, min(start + _MAX_LINES, len(parts)) + 1)
        if folded[start] and folded[stop - 1] and "".join(folded[start:stop]) in witnesses
    ]
    start, stop = grown[0].start, grown[0].stop
    spans = [*grown, *witnessed, range(anchors[0], anchors[0] + 1)]
    phrase = "".join(folded[start:stop])
    if parts[0].size or any(other.startswith(phrase) and other != phrase for other in witnesses):
        spans += [range(start - 1, stop)] * (start > 0) + [range(start, stop + 1)] * (stop < len(parts))
    spans += [range(start, stop - 1), range(start + 1, stop)] * (stop - start > 1)
    return {
        span: {
            "phrase": span in grown,
            "first phrase": span == grown[0],
            "witnessed": span in witnessed,
            "within witnessed": any(set(span) < set(other) for other in witnessed),
            "beyond witnessed": any(set(span) > set(other) for other in witnessed),
            "loose": span != grown[0] and not (span in witnessed and anchors[0] in span),
        }
        for span in spans
    }


def _text(parts: list[DisplayLine], span: range, rules: Rules) -> tuple[str, str | None]:
    title, subtitle = split_title(without_edition(_joined(parts[span.start : span.stop]), rules))
    return split_title(subtitle) if subtitle and title in rules["title_label"] else (title, subtitle)


def _layout(page: Display, span: range, names: Names) -> dict[str, float]:
    """Gives the signs of how some lines are set, and of what stands around them."""
    parts, rules = page.parts, names.rules
    own = parts[span.start : span.stop]
    sizes, largest = [part.size for part in own], max(part.size for part in parts)
    signs: dict[str, float] = {f"holds {part.kind.name.lower()}": 1 for part in own}
    for side, row, inner in (("above", span.start - 1, own[0]), ("below", span.stop, own[-1])):
        if 0 <= row < len(parts):
            pair = (parts[row], inner) if side == "above" else (inner, parts[row])
            signs[f"{parts[row].kind.name.lower()} {side}"] = 1
            signs[f"goes on {side}"] = _goes_on(*pair, inner, rules)
            signs[f"lower case {side}"] = pair[1].text[0].islower() and pair[1].kind is LineKind.TEXT
            signs[f"block {side}"] = _is_block(*pair) and parts[row].kind is LineKind.TEXT
    others = [part for part in parts if part.kind is LineKind.PEOPLE and part not in own]
    likelihood = max(part.people.likelihood for part in own)
    return signs | {
        "size": largest and max(sizes) / largest,
        "largest": 0 < largest <= 1.02 * max(sizes),
        "large": min(max(sizes), 30) / 30,
        "mixed sizes": largest and 1 - min(sizes) / (max(sizes) or 1),
        "first line": span.start == 0,
        "first text": all(part.kind is not LineKind.TEXT for part in parts[: span.start]),
        "line number": min(span.start, 8) / 8,
        "lines": min(len(own) - 1, 4) / 4,
        "broken": any(not _goes_on(*pair, own[0], rules) for pair in pairwise(own)),
        "name": likelihood,
        "only name": likelihood * (not others),
        "known name": any(names.is_known(name) for part in own for name in part.people.names),
        "byline": any(part.byline and part.byline.role != OTHERS for part in own),
        "low": own[0].line.baseline > 0.7 * page.sheet.height > 0,
    }


def _wording(text: str, rules: Rules) -> dict[str, float]:
    words = text.split()
    signs = {kind: bool(rules[kind].search(text)) for kind in _CUES}
    return signs | {
        "lower case": text[0].islower(),
        "opens with link": words[0] in rules["small_words"] and words[0] not in rules["articles"],
        "opens with article": words[0] in rules["articles"],
        "ends open": words[-1] in rules["small_words", "and"] and len(words[-1]) > 1,
        "one word": len(words) == 1,
        "long": min(max(len(words) - 10, 0) / 10, 2),
        "not letters": 1 - sum(map(str.isalpha, text)) / len("".join(words)),
        "ends in number": text[-1].isdigit(),
        "heading": text in rules["headings", "contents"] or bool(rules["chapter"].match(text)),
        "small words": any(word in rules["small_words"] for word in words),
    }


def _is_block(upper: DisplayLine, lower: DisplayLine) -> bool:
    return is_alike(upper.line, lower.line) and is_near(upper.line, lower.line)


def _grown(parts: list[DisplayLine], anchor: int, rules: Rules) -> range:
    def may_grow(row: int) -> bool:
        return stop - start < _MAX_LINES and _goes_on(parts[row - 1], parts[row], parts[anchor], rules)

    start, stop = anchor, anchor + 1
    while stop < len(parts) and may_grow(stop):
        stop += 1
    while start > 0 and may_grow(start):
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
        is_imprint = lower.text[-4:].isdigit() and rules["places"].search(lower.text) and not is_tied
        is_lower = first.islower() and not is_imprint
        runs_on = is_open or is_lower or (is_plain and (is_tied or is_caps or is_single))
        return runs_on and not upper.text.endswith((":", ".", "?")) and is_near(upper.line, lower.line)
    if is_alike(upper.line, lower.line) and is_alike(upper.line, anchor.line):
        is_same_face = upper.line.font == lower.line.font and upper.text.isupper() == lower.text.isupper()
        is_close = is_near(upper.line, lower.line, 1.45)
        is_linked = is_open or is_tied
        is_phrase = is_same_face or first.islower() or (is_close and " " not in lower.text)
        return (is_linked or is_phrase) and is_near(upper.line, lower.line, 3.2 if is_linked else 2.3)
    smaller = min(upper.size, lower.size) / anchor.size
    is_small = all(word in rules["small_words"] for word in lower.text.split())
    is_link = is_tied and (is_small or (smaller > 0.45 and first.islower()))
    is_kicker = lower.size > upper.size and (upper.text in rules["articles"] or is_tied)
    return (is_open or is_link or is_kicker) and is_near(upper.line, lower.line, 3.2) and smaller > 0.25


def _is_apart(part: DisplayLine, anchor: DisplayLine) -> bool:
    is_set_alike = bool(part.size) and is_alike(part.line, anchor.line) and part.line.font == anchor.line.font
    if part.kind is LineKind.PEOPLE:
        is_credited = part.byline and part.byline.role != OTHERS
        return not (is_set_alike and part.people.likelihood < 0.8 and not is_credited)
    if part.kind is LineKind.DATE:
        return not (is_set_alike and part.text.isdigit())
    is_soft = part.kind in _SOFT and not is_set_alike and bool(part.size)
    return is_soft or part.kind in (LineKind.EDITION, LineKind.OTHER)


def _joined(parts: list[DisplayLine]) -> str:
    text = ""
    for part in parts:
        if re.search(r"\w-$", text):
            text = (text[:-1] if part.text[0].islower() else text) + part.text
        else:
            is_unspaced = text[-1:] >= "\u3040" and "\u3040" <= part.text[0] < "\uac00"
            text += part.text if is_unspaced else f" {part.text}"
    return re.sub(r"(?<=[^\W\d]{4})\.$", "", text.strip(" :,*∗†"))

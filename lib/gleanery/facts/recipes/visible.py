"""Finds a recipe on the visible page, by the headings over its ingredients and its steps."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice, pairwise, takewhile
from operator import eq
from typing import Any

from gleanery.facts import cues
from gleanery.facts.recipes.quantities import minutes_of, servings_of
from gleanery.facts.shown import Element, Line
from gleanery.facts.source import FactSource

_HEADING = 45
_MOST_HEADINGS = 20
_MOST_LINES = 120
_LONGEST_INGREDIENT = 200
_MEASURED = re.compile(r"^\W{0,3}[\d¼-¾⅐-⅞]|\d ?(?:g|kg|ml|cl|dl|l|г|гр|мл|шт|個|克)\b|[大小]さじ")
_ONLY_MEASURE = re.compile(r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞ /.,–-]*(?:[^\W\d]{1,7}\.?)?")
_BULLET = re.compile(r"^(?:[▢□☐•·*●○▪✔✓–-]\s*)+")
_STEP_NUMBER = re.compile(
    r"(?i)^(?:(?:step|schritt|étape|paso|passo|stap|шаг) ?\d+[.:]?|\d\d?[.)](?!\d)|\d\d?$)\s*"
)
_SERVES = re.compile(
    r"(?i)^(?:serves|servings?|yields?|makes|portion(?:s|en|er)?|porciones|porzioni|rendimento)\b:? ?\d.*"
    r"|\d+(?: ?[-–] ?\d+)? ?(?:servings|portion|person|people|porciones|porzioni|porções|порци|人分)"
)
_TIMING = re.compile(r"(?i)time|zeit|tid\b|idő|\d ?(?:min|h\b)")
_TOTAL = re.compile(r"(?i)^(?:total(?: time)?|ready in|gesamtzeit|temps total|t[ie]+mpo total\w?):? ?")


def shown_recipe(source: FactSource, is_declared: bool) -> dict[str, Any]:
    """Gives nothing unless a list of measured ingredients has steps, or the markup declares a recipe."""
    if not is_declared and not any(_heads(text, cues.INGREDIENTS) for text in source.shown.texts):
        return {}
    lines = list(_by_item([line for line in source.shown.lines if not line.element.has("option")]))
    headings = (at for at, line in enumerate(lines) if _is_heading(line, cues.INGREDIENTS))
    lists = [(at, _ingredients(lines, at + 1)) for at in islice(headings, _MOST_HEADINGS)]
    start, ingredients = max(lists, key=lambda pair: _measured(pair[1]), default=(0, []))
    if _measured(ingredients) < max(2, len(ingredients) / 3):
        ingredients = []
    stop = next(
        (
            at
            for at in range(start, len(lines))
            if ingredients and lines[at].element is ingredients[-1].element
        ),
        start,
    )
    steps = _steps(lines, stop if ingredients else None)
    if not is_declared and not (ingredients and steps):
        return {}
    near = [line.text for line in lines[max(start - 25, 0) : stop + 5] if len(line.text) < 2 * _HEADING]
    pairs = [*near, *map(" ".join, pairwise(near))]
    times = (minutes_of(text[found.end() :]) for text in pairs if (found := _TOTAL.match(text)))
    return {
        "ingredients": [_BULLET.sub("", line.text) for line in ingredients],
        "instructions": [text for line in steps if (text := _STEP_NUMBER.sub("", line.text))],
        "total_minutes": next(filter(None, times), None),
        "yields": next((servings_of(found[0]) for text in pairs if (found := _SERVES.search(text))), None),
    }


def has_amounts(ingredients: list[str]) -> bool:
    return sum(bool(re.search(r"[\d¼-¾⅐-⅞]", line)) for line in ingredients) > len(ingredients) / 5


def _heads(text: str, words: re.Pattern[str]) -> bool:
    return len(text) <= 2 * _HEADING and bool(words.match(_BULLET.sub("", text.lower()).lstrip("【[")))


def _is_heading(line: Line, words: re.Pattern[str]) -> bool:
    is_short = len(line.text) <= _HEADING or line.element.has("heading")
    return (
        is_short
        and _heads(line.text, words)
        and not (_TIMING.search(line.text) or line.element.has("link", 2))
    )


def _item_of(element: Element) -> Element | None:
    """Gives the list item or table row that an element is a part of."""
    one: Element | None = element
    while one and element.depth - one.depth < 6 and one.tag not in ("li", "tr"):
        one = one.parent
    return one if one and one.tag in ("li", "tr") else None


def _by_item(lines: list[Line]) -> Iterator[Line]:
    """Joins the few short lines of a list item or row, such as an amount and what it is of."""
    for item, group in groupby(lines, lambda line: _item_of(line.element)):
        own = list(group)
        if item and len(own) <= 4 and sum(len(line.text) for line in own) < _LONGEST_INGREDIENT / 2:
            yield Line(" ".join(line.text for line in own), own[0].element)
        else:
            yield from own


def _measured(lines: list[Line]) -> int:
    return sum(bool(_MEASURED.search(line.text)) for line in lines)


def _form(line: Line) -> tuple[str, int]:
    holder = _item_of(line.element) or line.element.block
    return holder.tag, holder.depth


def _ingredients(lines: list[Line], start: int) -> list[Line]:
    """Gives the lines after a heading that are set like the measured ones among them."""
    section: list[Line] = []
    for line in lines[start : start + _MOST_LINES]:
        if _is_heading(line, cues.STEPS) or _is_heading(line, cues.AFTER_INGREDIENTS):
            break
        if _is_sentence(line.text) and _measured(section) > 1 and not _is_in_list(line, section[-1]):
            break
        if section and _ONLY_MEASURE.fullmatch(section[-1].text) and not _MEASURED.match(line.text):
            section[-1] = Line(f"{section[-1].text} {line.text}", section[-1].element)
        elif not _SERVES.match(line.text):
            section.append(line)
    kept = _set_alike(section, [line for line in section if _MEASURED.search(line.text)])
    return _in_one_system([line for line in kept if not _is_subheading(line)])


def _is_sentence(text: str) -> bool:
    if _MEASURED.match(text) and not _STEP_NUMBER.match(text):
        return len(text) > _LONGEST_INGREDIENT
    return len(text) > 2 * _HEADING or (len(text) > _HEADING and text.endswith((".", "!", "。")))


def _set_alike(lines: list[Line], telling: list[Line]) -> list[Line]:
    """Keeps the lines that are set as most of the telling ones are, or in a list nested in those."""
    forms = Counter(_form(line) for line in telling)
    tag, depth = max(forms, key=forms.__getitem__, default=("", 0))
    alike = [line for line in lines if _form(line) in ((tag, depth), ("li", depth + 2), (tag, depth - 2))]
    pairs = zip(alike, [*alike[1:], None], strict=True)
    # The item that holds a nested list is its heading.
    return [line for line, after in pairs if not (after and _holds(line, after))] if alike else []


def _holds(line: Line, other: Line) -> bool:
    item, inner = _item_of(line.element), _item_of(other.element)
    return bool(item and inner and item is not inner and inner.common(item) is item)


def _in_one_system(lines: list[Line]) -> list[Line]:
    """Drops the copies of a list in other units, which a switch shows in its place."""
    lines = [line for line in lines if not line.element.has("hidden")] or lines
    ends = [line.text.split()[-1] for line in lines]
    for copies in (3, 2):
        size, rest = divmod(len(lines), copies)
        if size > 2 and not rest and sum(map(eq, ends, ends[size:])) >= 0.7 * (len(lines) - size):
            return lines[:size]
    return lines


def _is_in_list(line: Line, before: Line) -> bool:
    item, other = _item_of(line.element), _item_of(before.element)
    return bool(item and other and item.parent is other.parent)


def _is_subheading(line: Line) -> bool:
    is_set_off = line.element.has("heading") or (line.element.has("bold", 1) and not _item_of(line.element))
    return line.text.endswith(":") or (is_set_off and not _MEASURED.search(line.text))


def _steps(lines: list[Line], last_ingredient: int | None) -> list[Line]:
    """Gives the lines under the heading of the steps, or else the sentences that follow the ingredients."""
    after = last_ingredient or 0
    headings = [at for at, line in enumerate(lines) if _is_heading(line, cues.STEPS)][:_MOST_HEADINGS]
    near = [at for at in headings if after < at and (not after or at < after + _MOST_LINES)]
    starts = [*near, *([after] if after else ()), *(at for at in reversed(headings) if at < after)]
    return next(
        filter(None, (_steps_after(lines[at], lines[at + 1 : at + _MOST_LINES]) for at in starts)), []
    )


def _steps_after(before: Line, following: list[Line]) -> list[Line]:
    leading = takewhile(lambda line: not _is_heading(line, cues.AFTER_STEPS), following[:8])
    first = next((line for line in leading if len(line.text) > _HEADING and not _is_subheading(line)), None)
    if not first:
        return []
    section, steps = first.element.common(before.element), list[Line]()
    for line in following:
        is_outside = line.element.common(section) is not section
        is_over = _is_heading(line, cues.AFTER_STEPS) or line.element.cues.get("review", 0) > section.depth
        if steps and (is_outside or is_over or _is_heading(line, cues.INGREDIENTS)):
            break
        if not _is_subheading(line) or _is_sentence(line.text):
            steps.append(line)
    return _set_alike(steps, [line for line in steps if len(line.text) > _HEADING][:5])

"""Works out from the values of all fields how they form records."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from gleanery.page.tags import BLOCKS
from gleanery.pds.json_path import Path, list_of, parse_path, show_path
from gleanery.pds.json_records import shared_list
from gleanery.pds.learning.scoring import turn_taking
from gleanery.pds.records import containers, element_of, in_order
from gleanery.pds.source import Source
from gleanery.pds.text import Value
from gleanery_schemas.wrapper import Extractor, FieldHint, JsonPlace, Layout, Role

Values = Mapping[str, Sequence[Sequence[Value]]]
"""For each field, its values on each page."""


class Arrangement(NamedTuple):
    roles: dict[str, Role]
    repeating: set[str]
    layout: Layout


def arrange(pages: Sequence[Source], values: Values, hints: Mapping[str, FieldHint]) -> Arrangement:
    lists = [name for name, found in values.items() if _is_list(found)]
    told = {name: hint.role for name, hint in hints.items() if hint.role and name in values}
    free = [name for name in lists if told.get(name, "item") == "item"]
    roles: dict[str, Role] = dict.fromkeys(values, "page")
    key = _key(pages, values, [name for name in free if name in told] or free)
    if key and (len(values) == 1 or told or any(_mingle(values[key], values[n]) for n in lists if n != key)):
        for name in values:
            roles[name] = "item" if name == key else _role(pages, values, key, name)
    roles |= told
    items = {name: values[name] for name in values if roles[name] == "item"}
    repeating = {n for n in values if roles[n] == "page" and any(len(_texts(page)) > 1 for page in values[n])}
    repeating |= {name for name in lists if roles[name] == "page"}
    if not items:
        return Arrangement(roles, repeating, Layout())
    key = key if key in items else next(iter(items))
    repeating |= {name for name in items if name != key and _repeats(values[key], values[name])}
    is_boxed = len(items) > 1 and all(_boxed(pages, values, key, name) > 0.9 for name in items)
    return Arrangement(roles, repeating, Layout(order=_order(items, key), key=key if is_boxed else None))


def arrange_json(
    values: Values, rules: Mapping[str, Sequence[Extractor]], hints: Mapping[str, FieldHint]
) -> Arrangement | None:
    """Takes the records from the innermost array that holds two fields. Gives None if no array holds them."""
    first = {name: own[0] for name, own in rules.items()}
    paths = {name: (e.script, parse_path(e.path)) for name, e in first.items() if e.kind == "json"}
    lists = {n: (script, list_of(path)) for n, (script, path) in paths.items() if not first[n].first}
    told = {name: hint.role for name, hint in hints.items() if hint.role and name in values}
    arrays = Counter(own for name, own in lists.items() if own[1] and told.get(name, "item") == "item")

    def within(array: tuple[str | None, Path]) -> list[str]:
        return [n for n, (s, path) in lists.items() if (s, path[: len(array[1])]) == array]

    def rank(array: tuple[str | None, Path]) -> tuple[bool, bool, int, int]:
        is_told = any(lists[name] == array for name in told if name in lists)
        return is_told, arrays[array] > 1, len(array[1]) * (arrays[array] > 1), len(within(array))

    if not (array := max(arrays, key=rank, default=None)):
        return None
    if not rank(array)[0] and len(within(array)) < min(2, len(values)):
        return None
    script, items = array
    roles: dict[str, Role] = dict.fromkeys(values, "page")
    repeating = {name for name, own in values.items() if any(len(_texts(page)) > 1 for page in own)}
    for name, (own_script, own) in lists.items():
        if own_script == script and (shared := shared_list(items, own)):
            roles[name] = "item" if shared == items else "heading"
            repeating = repeating - {name} if own == shared else repeating | {name}
    return Arrangement(roles, repeating, Layout(items=JsonPlace(script=script, path=show_path(items))))


def _texts(values: Sequence[Value]) -> set[str]:
    return {value.text for value in values}


def _is_list(found: Sequence[Sequence[Value]]) -> bool:
    return fmean([len(page) > 1 for page in found if page] or [0]) >= 0.4


def _runs(one: Sequence[Value], other: Sequence[Value]) -> list[tuple[str, int]]:
    merged = in_order({"one": one, "other": other})
    return [(name, len(list(run))) for name, run in groupby(found.field for found in merged)]


def _mingle(one: Sequence[Sequence[Value]], other: Sequence[Sequence[Value]]) -> bool:
    return any(len(_runs(ours, theirs)) > 3 for ours, theirs in zip(one, other, strict=True))


def _key(pages: Sequence[Source], values: Values, lists: list[str]) -> str | None:
    """The field that each record has once: the one with which most others take turns."""
    partners = dict.fromkeys(lists, 0.0)
    for one, other in combinations(lists, 2):
        turns = turn_taking(values[one], values[other])
        for name in (one, other):
            partners[name] += turns + (turns > 0.9) if _mingle(values[one], values[other]) else 0

    def rank(name: str) -> tuple[float, bool, int]:
        return round(partners[name], 1), not _is_inline(pages, values[name]), sum(map(len, values[name]))

    return max(lists, key=rank, default=None)


def _is_inline(pages: Sequence[Source], found: Sequence[Sequence[Value]]) -> bool:
    """Whether values stand side by side in a line, as a book's authors do."""
    for page, values in zip(pages, found, strict=True):
        for one, other in pairwise(values[:50] if page.is_html else ()):
            if BLOCKS.isdisjoint(
                page.markup.names[element_of(page.markup, one) + 1 : element_of(page.markup, other) + 1]
            ):
                return True
    return False


def _role(pages: Sequence[Source], values: Values, key: str, name: str) -> Role:
    own, keys = values[name], values[key]
    runs = [_runs(ours, theirs) for ours, theirs in zip(own, keys, strict=True) if ours and theirs]
    is_among = any(len(page) > 3 or (len(page) == 3 and page[0][0] == "other") for page in runs)
    is_boxed = _boxed(pages, values, key, name) > 0.6
    if not is_among:
        return "item" if is_boxed and sum(map(len, keys)) > len(runs) else "page"
    leads = fmean(page[0][0] == "one" for page in runs) > 0.9
    is_sparse = sum(map(len, own)) < 0.9 * sum(map(len, keys))
    return "heading" if leads and is_sparse and not is_boxed else "item"


def _boxed(pages: Sequence[Source], values: Values, key: str, name: str) -> float:
    """The share of a field's values that lie in the element of one key."""
    inside = total = 0
    for page, keys, own in zip(pages, values[key], values[name], strict=True):
        if page.is_html and len(keys) > 1 and own:
            boxes = containers(page.markup, keys, in_order({key: keys})) or []
            found = containers(page.markup, keys, in_order({name: own})) or []
            inside, total = inside + sum(map(set(boxes).__contains__, found)), total + len(own)
    return inside / max(total, 1)


def _repeats(keys: Sequence[Sequence[Value]], own: Sequence[Sequence[Value]]) -> bool:
    """Whether records hold several values, beyond what a few records without the key would explain."""
    runs = [size for a, b in zip(own, keys, strict=True) for name, size in _runs(a, b) if name == "one"]
    return sum(size > 1 for size in runs) > 0.05 * len(runs) and sum(runs) > 0.5 * sum(map(len, keys))


def _order(items: Values, key: str) -> list[str]:
    pages = [in_order(dict(zip(items, page, strict=True))) for page in zip(*items.values(), strict=True)]
    leader = Counter(page[0].field for page in pages if page).most_common(1) or [(key, 0)]
    before = Counter[tuple[str, str]]()
    for page in pages:
        met: list[str] = []
        for found in page[:2000]:
            met = [] if found.field == leader[0][0] else met
            if found.field not in met:
                before.update((earlier, found.field) for earlier in met)
                met.append(found.field)
    return sorted(items, key=lambda name: sum(before[other, name] > before[name, other] for other in items))

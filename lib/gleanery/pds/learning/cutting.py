"""Proposes cuts for an example that is part of a text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from gleanery.page.markup import Memo
from gleanery.pds.cuts import TOKEN, cutter
from gleanery.pds.learning.clues import names
from gleanery.pds.learning.locate import Sighting
from gleanery.pds.shapes import likeness
from gleanery.pds.text import fold
from gleanery_schemas.wrapper import Cut, Slot

_Token = tuple[str, str]
_START, _END = Slot(node="start"), Slot(node="end")
_DIVIDER = (Slot(node="divider"),)
_SEPARATORS = ",;|/·•、"
_KEPT = 4
_slot = lru_cache(4096)(Slot)


def best_cuts(sighting: Sighting, peers: Sequence[str], wanted: Sequence[str], field: str) -> list[Cut]:
    """Gives the cuts that find the example, and the most values like `wanted` in the texts of `peers`."""
    keys, rated = set(map(fold, wanted)), dict[tuple[str, ...], tuple[float, Cut]]()
    fit = Memo[str, float](lambda part: max(likeness(part, text) for text in wanted))
    peers = list(dict.fromkeys(peers))
    for cut in _cuts(sighting):
        apply = cutter(cut)
        if sighting.span not in apply(sighting.text):
            continue
        parts = [[text[start:end] for start, end in apply(text)] for text in (sighting.text, *peers)]
        fits = [min(map(fit.__getitem__, own)) for own in parts if own]
        found = tuple(part for own in parts for part in own)
        ends = {text[end : end + 4] for text in (sighting.text, *peers) for _, end in apply(text)}
        worth = (
            sum(fit - 0.45 for fit in fits) / len(parts)
            + len(keys & set(map(fold, found)))
            + 0.1 * (len(ends) == 1)
            + 0.3 * has_label(cut, field) * len(fits) / len(parts)
            - 0.01 * cost(cut)
            - 0.12 * bool(cut.data and not any(map(str.isdigit, sighting.value)))
        )
        if found not in rated or worth > rated[found][0]:
            rated[found] = worth, cut
    return [cut for _, cut in sorted(rated.values(), key=lambda pair: -pair[0])[:_KEPT]]


def by_shape(value: str) -> Cut | None:
    """Gives a cut that takes what is built like this value, if it is short and has a number in it."""
    tokens = _tokens(value)
    has_number = any(kind == "number" for kind, _ in tokens)
    return Cut(data=tuple(map(_class_slot, tokens))) if has_number and 1 < len(tokens) <= 7 else None


def cost(cut: Cut) -> float:
    """Rates how risky a cut is. Marks and labels are the template's; numbers and other words may be data."""
    total = 0.6 * cut.last + 0.5 * cut.lenient + 0.7 * bool(cut.separator)
    total += 0.2 + 0.1 * len(cut.data) if cut.data else 0
    for side in (cut.prefix, cut.suffix):
        for slot in side:
            text = slot.text or ""
            total += 3 if text[:1].isdigit() else 0.6 if text[:1].isalpha() else 0.3 if text else 0.8
    return total - 0.8 * has_label(cut)


def has_label(cut: Cut, field: str = "") -> bool:
    """Tells whether the cut follows a word and a colon, or stands beside the field's name."""
    words = [slot.text or "" for slot in cut.prefix[-2:]]
    is_label = len(words) == 2 and words[1] in (":", "=") and words[0].isalpha()
    unit = [slot.text or "" for slot in cut.suffix[:1]]
    return not cut.lenient and (is_label or any(names(word, field) for word in (*words, *unit)))


def _cuts(sighting: Sighting) -> Iterator[Cut]:
    text, (start, end) = sighting.text, sighting.span
    before, inside, after = (_tokens(part) for part in (text[:start], text[start:end], text[end:]))
    prefixes = [side[::-1] for side in _sides(before[::-1], _START)]
    suffixes = _sides(after, _END)
    if cutter(Cut(suffix=_DIVIDER))(text[start:]) == [(0, end - start)]:
        suffixes.append(_DIVIDER)
    for prefix, suffix in product(prefixes, suffixes):
        yield Cut(prefix=prefix, suffix=suffix)
        yield Cut(prefix=prefix, suffix=suffix, last=True)
        is_worded = any((slot.text or "").isalpha() for slot in suffix[:1])
        yield Cut(prefix=prefix, suffix=suffix, lenient=True, loose=is_worded)
    if len(inside) <= 9 and (len(inside) == 1 or any(kind == "number" for kind, _ in inside)):
        data = tuple(map(_class_slot, inside))
        for prefix, suffix in product([(), *(prefixes[:3] if before else [(_START,)])], [(), *suffixes[:2]]):
            yield Cut(prefix=prefix, data=data, suffix=suffix)
            yield Cut(prefix=prefix, data=data, suffix=suffix or (_END,))
    if " " not in sighting.value:
        for prefix in prefixes[:3] if before else [(_START,)]:
            yield Cut(prefix=prefix, data=(_slot(node="run"),))
    for separator in sorted({word for _, word in (*before[-1:], *after[:1]) if word in _SEPARATORS}):
        colon = [(_slot(text=":"),)] if ":" in text[:start] else []
        for prefix, suffix in product(
            [(), *colon, *prefixes[:2]], [(), *[(_slot(text="."), _END)] * (text[-1] == ".")]
        ):
            yield Cut(prefix=prefix, suffix=suffix, separator=separator)


def _tokens(text: str) -> list[_Token]:
    return [(token.lastgroup or "mark", token[0]) for token in TOKEN.finditer(text)]


def _class_slot(token: _Token) -> Slot:
    return _slot(text=token[1]) if token[0] == "mark" else _slot(node=token[0])


def _sides(tokens: list[_Token], edge: Slot) -> list[tuple[Slot, ...]]:
    """Slots for the tokens on one side of the value, the nearest first."""
    if not tokens:
        return [()]
    literal = tuple(_slot(text=text[:200]) for _, text in tokens[:3])
    shaped = tuple(map(_class_slot, tokens[:8]))
    worded = tuple(
        _slot(node=kind) if kind == "number" else _slot(text=text[:200]) for kind, text in tokens[:3]
    )
    sides = [literal[:1], literal[:2], shaped[:1], shaped[:2], worded[:2], worded, shaped[:4]]
    return list(dict.fromkeys(sides + [(*shaped, edge)] * (len(tokens) <= 8)))

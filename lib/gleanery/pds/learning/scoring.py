"""Judges candidates by what they find. The score is linear in named features, so it can be read."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import islice, pairwise
from math import log
from statistics import fmean, median

from gleanery.page.markup import Memo
from gleanery.page.tags import clean_markup
from gleanery.pds.currency import currency_beside
from gleanery.pds.learning.goal import Example, Goal, RuleCandidate
from gleanery.pds.shapes import likeness, shape
from gleanery.pds.source import Source
from gleanery.pds.text import Value
from gleanery.values.currencies import currency_sign

_SAMPLE = 24
_IS_ENDING = re.compile(r"[./_-]\w+").fullmatch
_BLOCK = re.compile(r"</?(?:div|p|t[dr]|h\d|ul|dd)\b", re.I)


@cache
def weights(task: str) -> dict[str, tuple[float, float]]:
    """For each feature of `learn` or `repair`: its weight for one value a page, and for many."""
    file = files(__package__).joinpath("weights", f"{task}.json")
    loaded: dict[str, tuple[float, float]] = json.loads(file.read_bytes())
    return loaded


def score(candidate: RuleCandidate) -> float:
    table, column = weights("learn"), int(candidate.plural)
    candidate.score = sum(table[name][column] * value for name, value in candidate.features.items())
    return candidate.score


def judged(goal: Goal, candidates: Iterable[RuleCandidate]) -> list[RuleCandidate]:
    """Scores the candidates that find every example, best first. Of those that find the same, one stays."""
    fits = Memo[tuple[str, ...], Memo[str, float]](
        lambda shown: Memo(lambda text: max(likeness(text, example) for example in shown))
    )
    of_values: dict[object, tuple[bool, dict[str, float]] | None] = {}
    best: dict[object, RuleCandidate] = {}
    for candidate in candidates:
        key = tuple(tuple([value[:2] for value in page]) for page in candidate.values)
        if key not in of_values:
            is_complete = all(example.is_in(candidate.values) for example in goal.examples)
            of_values[key] = _features(goal, candidate, fits) if is_complete else None
        if known := of_values[key]:
            candidate.plural = known[0]
            candidate.features |= known[1] | {"echoes": 0, "echoed_by_json_ld": 0}
            _add_pairs(candidate.features)
            if score(candidate) > (best[key].score if key in best else -1e9):
                best[key] = candidate
    _add_echoes(goal, list(best.values()))
    return sorted(best.values(), key=score, reverse=True)


def _add_pairs(features: dict[str, float]) -> None:
    """Adds features that are made of others: a value that follows its label, say, may look as it likes."""
    is_vouched = features.get("vouched", 0)
    features["vouched_odd"] = is_vouched * features["odd"]
    features["vouched_unlike"] = is_vouched * features["unlike"]
    is_by_text = features.get("by_text", 0) or features.get("cut_by_shape", 0)
    features["text_rule_empty"] = is_by_text * features["empty"]
    # Among many pages one miss is a small share, but a rule that nothing vouches for may rest on an accident.
    features["any_empty"] = float(features["empty"] > 0 and not is_vouched)
    features["any_several"] = float(features.get("several", 0) > 0)


def _features(
    goal: Goal, candidate: RuleCandidate, fits_to: Mapping[tuple[str, ...], Mapping[str, float]]
) -> tuple[bool, dict[str, float]]:
    values, is_json = candidate.values, candidate.extractors[0].kind == "json"
    # An amount is compared as the rule's own place spells it.
    spelled = [next(filter(e.is_met_by, values[e.page])).text if e.amounts else e.text for e in goal.examples]
    fit = fits_to[tuple(spelled[:4])]
    taught = {example.page for example in goal.examples}
    plural = any(len(values[page]) > 1 for page in taught)
    filled = [page for page in values if page]
    texts = [[value.text for value in page] for page in filled]
    sample = [text for page in texts for text in {*page[:: len(page) // _SAMPLE + 1], page[0], page[-1]}]
    given = set(spelled)
    fits = [fit[text] for text in sample if text not in given] or [0.85]
    on_pages = Counter(text for page in texts for text in set(page))
    is_fixed = {text for text, pages in on_pages.items() if pages > max(0.7 * len(values), 1)}
    distinct = [len(set(page)) for page in texts]
    shapes = Counter(map(shape, sample))
    features = {
        "empty": 1 - len(filled) / len(values),
        "unlike": 1 - fmean(fits),
        "odd": fmean(value < 0.55 for value in fits),
        "oddest": 1 - min(fits),
        "mixed_shapes": 1 - max(shapes.values()) / len(sample),
        "fixed": fmean(text in is_fixed for text in sample),
        "fixed_strangers": float(is_fixed.isdisjoint(given) and bool(is_fixed)),
        "repeats": 1 - sum(distinct) / sum(map(len, texts)),
        "respelled": fmean(_respelling(goal, e, candidate) * (e.text not in on_pages) for e in goal.examples),
        "negatives": float(sum(negative.is_in(values) for negative in goal.negatives)),
        "against_hint": float(goal.many is not None and goal.many != plural),
    }
    cut = getattr(candidate.extractors[0], "cut", None)
    if not is_json and not (cut and cut.loose):
        features |= _edges(goal, values)
    if not plural:
        pages = [(source, own) for source, own in zip(goal.pages, values, strict=True) if own]
        return False, features | {
            "several": fmean(len(own) > 1 and not _side_by_side(source, own) for source, own in pages),
            "several_beside": fmean(len(own) > 1 and _side_by_side(source, own) for source, own in pages),
        }
    is_array = goal.pages[0].sort == "json" and len(taught) == 1
    is_untold = goal.many is None and not is_array and not _fills_lines(goal, values)
    # JSON-LD repeats a product's price for each size, which is no sign of a list.
    is_price = is_untold and candidate.extractors[0].kind == "json-ld" and goal.examples[0].amounts
    is_repeated = is_price and len({value.text for page in taught for value in values[page]}) == 1
    return True, features | {
        "count": 0 if is_repeated else log(fmean(map(len, texts))),
        "count_spread": fmean(abs(log(len(page) / median(map(len, texts)))) for page in texts),
        "only_examples": float(
            all(text in given for page in taught for text in (v.text for v in values[page]))
        ),
        "skips": 0 if is_array else _skips(goal, values),
        "gaps": fmean([_unevenness(page) for page in filled if len(page) > 2] or [0]),
        "untold": float(is_untold),
        "untold_pages": float(is_untold and len(taught) > 1),
        "untold_variety": float(is_untold)
        * min(log(max(len({v.text for v in values[p]}) for p in taught)), 1),
    }


def _respelling(goal: Goal, example: Example, candidate: RuleCandidate) -> float:
    """Another spelling of an amount is as good as the typed one, unless it loses the currency."""
    if not example.amounts:
        return 1
    value = next(filter(example.is_met_by, candidate.values[example.page]))
    if not currency_sign(example.text) or currency_sign(value.text):
        return 0.1
    return 0.1 if currency_beside(goal.pages[example.page], value, candidate.extractors[0]) else 1


def _fills_lines(goal: Goal, values: list[list[Value]]) -> bool:
    """Tells whether nearly every line has a value, as in a log, where one example asks for them all."""
    source, found = goal.pages[goal.examples[0].page], values[goal.examples[0].page]
    return source.sort == "text" and 0.8 <= len(found) / len(source.text.strip().split("\n")) <= 1


def _side_by_side(source: Source, values: Sequence[Value]) -> bool:
    """Tells whether values stand as two authors do, with no more than a comma or an `and` between."""
    gaps = (source.text[one.end : other.start] for one, other in pairwise(values[:6]))
    return all(len(gap) < 600 and len(clean_markup(gap)) <= 5 and not _BLOCK.search(gap) for gap in gaps)


def _edges(goal: Goal, values: list[list[Value]]) -> dict[str, float]:
    """How many values end, or start, amid a text where no example does."""
    taught = [(e.page, v) for e in goal.examples[:4] for v in islice(filter(e.is_met_by, values[e.page]), 2)]
    sample = [(page, v) for page, own in enumerate(values) for v in own[:: len(own) // _SAMPLE + 1]]
    shown = [
        {*side, "<", ">"} for side in zip(*(_beside(goal.pages[p].text, v) for p, v in taught), strict=True)
    ]
    found = [_beside(goal.pages[page].text, value) for page, value in sample]
    ragged = fmean(before not in shown[0] or after not in shown[1] for before, after in found)
    # What follows nearly all values, such as a file's ending, should follow every one.
    tails = Counter(goal.pages[page].text[value.end : value.end + 4].split(" ")[0] for page, value in sample)
    tail, most = tails.most_common(1)[0]
    is_broken = 0.6 * len(sample) < most < len(sample) and _IS_ENDING(tail) is not None
    return {"ragged": ragged, "any_ragged": float(ragged > 0), "broken_tail": float(is_broken)}


def _beside(text: str, value: Value) -> tuple[str, str]:
    before, after = text[max(value.start - 8, 0) : value.start], text[value.end : value.end + 8]
    sides = (
        before.replace("&nbsp;", "").rstrip()[-1:] or ">",
        after.replace("&nbsp;", "").lstrip()[:1] or "<",
    )
    first, last = ("a" if side.isalnum() else ";" if side in ";(|" else side for side in sides)
    return first, last


def _skips(goal: Goal, values: list[list[Value]]) -> float:
    """Gives the share of typed examples that are not among the first values, which people tend to type."""
    if goal.examples[0].place:
        return 0
    page = goal.examples[0].page
    examples = [example for example in goal.examples if example.page == page]
    first = list({value.text: value for value in reversed(values[page])}.values())
    first = sorted(first, key=lambda value: value.start)[: len(examples)]
    return fmean(not any(map(example.is_met_by, first)) for example in examples)


def _unevenness(values: Sequence[Value]) -> float:
    gaps = [after.start - before.start + 50 for before, after in pairwise(values)]
    return log(max(gaps) / median(gaps))


def _add_echoes(goal: Goal, candidates: list[RuleCandidate]) -> None:
    """Places that say the same on every page, such as a heading and the JSON-LD, vouch for each other."""
    taught = goal.examples[0].page
    places: dict[object, dict[int, RuleCandidate]] = {}
    keys = [tuple(frozenset(value.text for value in page) for page in c.values) for c in candidates]
    for key, candidate in zip(keys, candidates, strict=True):
        places.setdefault(key, {})[candidate.values[taught][0].start] = candidate
    for key, candidate in zip(keys, candidates, strict=True):
        is_telling = len(set(filter(None, key))) > 1 or len(key[taught]) > len(goal.examples)
        sorts = {other.extractors[0].kind for other in places[key].values()}
        candidate.features["echoes"] = log(len(places[key])) * is_telling
        candidate.features["echoed_by_json_ld"] = float(len(sorts) > 1 and is_telling)


def weigh_against(candidate: RuleCandidate, others: Sequence[RuleCandidate]) -> None:
    """Scores how a candidate fits the other fields' choices: in a list, their values take turns."""
    lists = [other for other in others if other.plural]
    fits = sorted((_interplay(candidate.values, other.values) for other in lists), reverse=True)[:3]
    for place, name in enumerate(("turns", "interleaves", "strays", "stops_short")):
        candidate.features[name] = fmean([fit[place] for fit in fits] or [0])
    candidate.features["lockstep"] = fmean([fit[0] > 0.995 for fit in fits] or [0])
    score(candidate)


def turn_taking(one: Sequence[Sequence[Value]], other: Sequence[Sequence[Value]]) -> float:
    """Gives 1 where two fields' values alternate throughout, and near 0 where each keeps to itself."""
    return _interplay(one, other)[0]


def _interplay(one: Sequence[Sequence[Value]], other: Sequence[Sequence[Value]]) -> tuple[float, ...]:
    """Rates turn taking, the same with gaps forgiven, and how often each field runs past the other."""
    changes = steps = possible = strays = short = pages = 0
    for ours, theirs in zip(one, other, strict=True):
        if ours or theirs:
            merged = sorted([value.start * 2 for value in ours] + [value.start * 2 + 1 for value in theirs])
            changes += sum([(a ^ b) & 1 for a, b in pairwise(merged)])
            steps += max(len(merged) - 1, 1)
            possible += max(2 * min(len(ours), len(theirs)) - 1, 1)
            ends = [place & 1 for place in merged[:2] + merged[-2:]] if len(merged) > 1 else [0, 1, 0, 1]
            strays += (ends[:2] == [0, 0]) + (ends[2:] == [0, 0])
            short += (ends[:2] == [1, 1]) + (ends[2:] == [1, 1])
            pages += 1
    if changes <= 2 * pages < steps:
        return changes / steps, 0, 0, 0
    pages = max(pages, 1)
    return changes / max(steps, 1), min(changes / max(possible, 1), 1), strays / pages, short / pages

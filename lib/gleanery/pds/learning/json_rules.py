"""Candidates that find a field by a path: in JSON-LD, in a JSON document, or in a page's embedded state."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from gleanery.pds.json_data import text_of
from gleanery.pds.json_path import ALL, MAX_STEPS, Every, Path, Step, show_path
from gleanery.pds.learning import clues, cutting
from gleanery.pds.learning.goal import Example, Goal, RuleCandidate
from gleanery.pds.learning.locate import Sighting, spans_in
from gleanery.pds.linked import is_subject
from gleanery.pds.picks import Pick
from gleanery.pds.source import Source
from gleanery.pds.text import fold
from gleanery_schemas.wrapper import SCHEMA_TERM, Cut, JsonExtractor, LinkedDataExtractor

_MOST_PLACES = 8
_MOST_PATHS = 24
_LONGEST_CUT = 300
_TERM = re.compile(r"https?://schema\.org/(\w+)")
_IS_ID = re.compile(r"\d{2}|\d$|[:({]").search
_NAMING_KEYS = re.compile(r"name|label|key|title|code|id|(?:_*|@)type(?:name)?|kind|attribute\w*", re.I)


class JsonLeaf(NamedTuple):
    script: str | None
    path: Path
    text: str


def leaves_of(source: Source) -> list[JsonLeaf]:
    """Gives each text and number of a JSON document, or of the state in an HTML page."""
    if "leaves" not in source.cache:
        source.cache["leaves"] = [
            JsonLeaf(script, path, text)
            for script in source.scripts
            for tree in source.json_trees(script)
            for path, text in _walk(tree.root.value, ())
        ]
    leaves: list[JsonLeaf] = source.cache["leaves"]
    return leaves


def _walk(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict | list):
        for step, member in value.items() if isinstance(value, dict) else enumerate(value):
            if len(path) < MAX_STEPS:
                yield from _walk(member, (*path, step))
    elif text := text_of(value):
        yield path, text


def linked_candidates(goal: Goal) -> Iterator[RuleCandidate]:
    taught = goal.examples[0]
    if any(example.place for example in goal.examples):
        return
    for path, values in goal.pages[taught.page].linked.everything.items():
        for cut in {_whole(taught, value.text) for value in values} - {False}:
            features = {
                "json_ld": 1.0,
                "cost": 0.5 * path.count("."),
                "named": float(clues.names(path, goal.name)),
                "named_path": float(clues.names_path(path, goal.name)),
                "incidental": float(not is_subject(path.partition(".")[0])),
            }
            extractor = LinkedDataExtractor(kind="json-ld", path=path, cut=_cut_for(cut))
            yield from _with_first(goal, extractor, features)


def json_candidates(goal: Goal, whole: bool = True) -> Iterator[RuleCandidate]:
    """Yields paths that lead to the first example, as a `whole` value or as a part of one."""
    taught = goal.examples[0]
    source, key = goal.pages[taught.page], fold(taught.text)
    if source.is_html and any(example.place for example in goal.examples):
        return
    if whole:
        leaves = [leaf for leaf in leaves_of(source) if _whole(taught, leaf.text)]
    else:
        short = (leaf for leaf in leaves_of(source) if len(taught.text) < len(leaf.text) < _LONGEST_CUT)
        leaves = [leaf for leaf in short if key in fold(leaf.text) and spans_in(leaf.text, taught.text)]
    if taught.place:
        leaves = [leaf for leaf in leaves if _is_at(source, leaf, taught)]
    leaves.sort(key=lambda leaf: (not _is_named(leaf.path, goal.name), len(leaf.path)))
    sorts = {(leaf.script, *(s for s in leaf.path if isinstance(s, str))): leaf for leaf in reversed(leaves)}
    tried = set()
    for leaf in islice(reversed(sorts.values()), _MOST_PLACES):
        for path, cost in _paths(source, leaf, goal.name):
            if (leaf.script, path) in tried:
                continue
            tried.add((leaf.script, path))
            extractor = JsonExtractor(kind="json", script=leaf.script, path=show_path(path))
            features = {
                "json": 1.0,
                "embedded": float(source.is_html),
                "cost": cost + 0.05 * len(path),
                "named": float(_is_named(path, goal.name)),
                "named_path": float(_is_named(path[-1:], goal.name)),
            }
            cuts = [_cut_for(_whole(taught, leaf.text))] if whole else _cuts(goal, extractor, leaf.text)
            for cut in cuts:
                of_cut = {} if whole or not cut else {"cut": 1.0, "cut_cost": cutting.cost(cut)}
                yield from _with_first(goal, extractor.model_copy(update={"cut": cut}), features | of_cut)


def _is_at(source: Source, leaf: JsonLeaf, example: Example) -> bool:
    found = (value for tree in source.json_trees(leaf.script) for value in tree.find(leaf.path))
    return any(example.is_met_by(value._replace(text=example.text)) for value in found)


def _whole(example: Example, text: str) -> str | bool:
    """Tells whether a text is the example, or gives `term` where it is the example's schema.org address."""
    if example.is_spelled(text):
        return True
    return "term" if (term := _TERM.fullmatch(text)) and example.is_spelled(term[1]) else False


def _cut_for(match: str | bool) -> Cut | None:
    return SCHEMA_TERM if match == "term" else None


def _cuts(goal: Goal, extractor: JsonExtractor, text: str) -> list[Cut | None]:
    wanted = [example.text for example in goal.examples[:4]]
    sighting = Sighting(Pick(""), 0, text, spans_in(text, wanted[0])[0])
    peers = [value.text for page in goal.pages for value in page.find(extractor)[:8]][:40]
    return list(cutting.best_cuts(sighting, peers, wanted, goal.name))


def _with_first(
    goal: Goal, extractor: JsonExtractor | LinkedDataExtractor, features: dict[str, float]
) -> Iterator[RuleCandidate]:
    found = [page.find(extractor) for page in goal.pages]
    yield RuleCandidate([extractor], found, dict(features))
    if not goal.many and any(len(own) > 1 for own in found):
        first = extractor.model_copy(update={"first": True})
        yield RuleCandidate([first], [own[:1] for own in found], features | {"first": 1.0})


def _is_named(path: Sequence[Step], field: str) -> bool:
    words = [step.equals if isinstance(step, Every) else step for step in path if not isinstance(step, int)]
    return any(word.casefold() == field.casefold() or clues.names(word, field) for word in words[-2:])


def _paths(source: Source, leaf: JsonLeaf, field: str) -> list[tuple[Path, float]]:
    """Gives the ways to generalize a leaf's path, each with how little it can be trusted on other pages."""
    for tree in source.json_trees(leaf.script):
        if any(text_of(node.value) == leaf.text for node in tree.select(leaf.path)):
            break
    holder, ways = tree.root.value, list[tuple[Path, float]]([((), 0.0)])
    for at, step in enumerate(leaf.path):
        options = list(_steps(holder, step, leaf.path[at + 1 : at + 2], field))
        longer = (((*path, own), cost + more) for (path, cost), (own, more) in product(ways, options))
        ways, holder = sorted(longer, key=lambda way: way[1])[:_MOST_PATHS], holder[step]
    return ways


def _steps(holder: Any, step: Any, then: Path, field: str) -> Iterator[tuple[Step, float]]:
    """A position, or a key that is an id, is data. A member is better told by what one of its keys says."""
    members = list(islice(holder.values() if isinstance(holder, dict) else holder, 200))
    member = holder[step]
    if isinstance(step, str):
        is_like = (isinstance(m, dict) and m.keys() == member.keys() for m in members)
        is_one_of_many = isinstance(member, dict) and len(members) > 2 and all(is_like)
        yield step, 2.5 * bool(_IS_ID(step) and then)
        if not (is_one_of_many or (_IS_ID(step) and then)):
            return
        yield ALL, 0.4
    else:
        is_row = not then and len({type(m) for m in members}) > 1
        yield step, 0.2 if is_row else 1.5 + 1.5 * bool(step)
        yield ALL, 0.0
    for key, said in member.items() if isinstance(member, dict) else ():
        if (key,) != then and isinstance(said, str) and 0 < len(said) <= 40 and _NAMING_KEYS.fullmatch(key):
            is_type = "type" in key.lower() or key == "kind"
            yield Every(key, text_of(said)), 0.0 if clues.names(said, field) else 0.5 if is_type else 2.0

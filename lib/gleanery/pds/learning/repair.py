"""Relearns a wrapper on a redesigned site.

Each field is guessed from what the wrapper remembers. The best guesses serve as examples for the learner,
and of the rules that it proposes the one whose values most resemble the old ones is kept.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import exp

from gleanery.errors import GleaneryError
from gleanery.pds.delimiters import DelimitersTree
from gleanery.pds.learning import clues
from gleanery.pds.learning.check import Checkup, check
from gleanery.pds.learning.field import Learner, Options
from gleanery.pds.learning.goal import Example, Goal, RuleCandidate
from gleanery.pds.learning.guesses import Guesses
from gleanery.pds.learning.index import SiteIndex
from gleanery.pds.learning.locate import is_on
from gleanery.pds.learning.pages import PageLike, unlabelled
from gleanery.pds.learning.resemblance import Memory, PageValues
from gleanery.pds.learning.scoring import turn_taking, weights
from gleanery.pds.learning.teach import MAX_PAGES, as_json, assembled, further, usual_tree, with_others
from gleanery.pds.source import Source
from gleanery.pds.wrapper import Wrapper
from gleanery_schemas.wrapper import FieldHint, PageExamples, Place, WrapperField

Known = Mapping[str, Mapping[str, Sequence[str]]]
"""For the URL of a page, the values that each field had there."""

_GUESSES = 5
_RULES_OF_A_GUESS = 6


def repair_wrapper(wrapper: Wrapper, pages: Iterable[PageLike], known: Known | None = None) -> Wrapper:
    """The same fields, with rules for `pages`. Some `known` values may be out of date.

    A field that is not found stays empty and has a `problem`; if none is found, `GleaneryError` is raised.
    """
    return repair_and_check(wrapper, pages, known).wrapper


def repair_and_check(
    wrapper: Wrapper, pages: Iterable[PageLike], known: Known | None = None, urls: Sequence[str] = ()
) -> Checkup:
    known = known or {}
    given = unlabelled(pages, urls)
    given = map(as_json, given) if wrapper.spec.reads == "json" else given
    readable = islice((page for page in given if page.sort == wrapper.spec.reads), 10 * MAX_PAGES)
    sources = with_others([], sorted(readable, key=lambda p: p.page.url not in known) if known else readable)
    if not sources:
        raise GleaneryError(f"No page could be used. This wrapper reads {wrapper.media_types[0]}.")
    tree = wrapper.tree or usual_tree(wrapper.spec.reads)
    found = candidates(wrapper, sources, tree, known)
    chosen = settled(found, wrapper.fields)
    if not chosen:
        raise GleaneryError(
            f"None of the fields {', '.join(wrapper.fields)} was found on these pages. "
            "Check that they are of the kind that was taught, or teach them with `gleanery learn`."
        )
    repaired = _rebuilt(wrapper, sources, tree, {name: found[name] for name in chosen})
    options = {name: Options(Goal(name, sources, ()), found[name], []) for name in chosen}
    return check(repaired, options, further(sources, readable))


def candidates(
    wrapper: Wrapper, pages: list[Source], tree: DelimitersTree, known: Known
) -> dict[str, list[RuleCandidate]]:
    """Gives candidate rules for each field, scored by how much their values resemble the old ones."""
    learner, guesses = Learner(SiteIndex(pages), tree, None, pages[0].sort in ("text", "pdf")), Guesses(pages)
    found = {}
    for name, field in wrapper.fields.items():
        old = [[value for value, _ in page.find_all(field.extractors, tree)] for page in pages]
        memory = Memory(name, field, pages, [known.get(p.page.url, {}).get(name, ()) for p in pages], old)
        ready = [RuleCandidate(field.extractors, old), *guesses.by_path]
        own = [_compared(memory, variant) for candidate in ready for variant in _variants(memory, candidate)]
        goals = [*_from_guesses(memory, guesses), *_from_values(memory)]
        for examples in dict.fromkeys(goals):
            rules = learner.options(Goal(name, pages, examples, (), memory.is_list or None)).candidates
            own += [
                _compared(memory, rule, rules[0].score - rule.score) for rule in rules[:_RULES_OF_A_GUESS]
            ]
        best = {tuple(map(tuple, c.values)): c for c in sorted(own, key=lambda c: c.score)}
        found[name] = sorted(best.values(), key=lambda c: -c.score)[:40] if memory.values else []
    return found


def _variants(memory: Memory, candidate: RuleCandidate) -> Iterator[RuleCandidate]:
    if any(candidate.values):
        yield candidate
    if not memory.is_list and any(len(own) > 1 for own in candidate.values):
        first = [extractor.model_copy(update={"first": True}) for extractor in candidate.extractors]
        yield RuleCandidate(first, [own[:1] for own in candidate.values], {"first_only": 1.0})


def _compared(memory: Memory, candidate: RuleCandidate, behind: float = 0) -> RuleCandidate:
    features = memory.features(candidate.values)
    features |= {"behind": min(behind, 6), "first_only": candidate.features.get("first_only", 0)}
    if (rule := candidate.extractors[0]).kind == "json":
        features["named_path"] = clues.names(rule.path.rpartition(".")[2], memory.name)
    features["cut"] = any(getattr(e, "cut", None) for e in candidate.extractors)
    made = RuleCandidate(candidate.extractors, candidate.values, features, memory.is_list)
    made.score = _score(features, memory.is_list)
    return made


def _score(features: Mapping[str, float], is_list: bool) -> float:
    """The log of the odds against the field not being there at all."""
    table = weights("repair")
    return table["found"][is_list] + sum(table[name][is_list] * value for name, value in features.items())


def _from_guesses(memory: Memory, guesses: Guesses) -> Iterator[tuple[Example, ...]]:
    if not memory.pages[0].is_html or not memory.values:
        return
    groups = [
        found if memory.is_list else [own[:1] for own in found]
        for found in guesses.in_markup(memory.name, memory.field)
    ]
    distinct = {
        tuple(tuple(value[:3] for value in own) for own in found): found for found in groups if any(found)
    }
    likely = sorted(distinct.values(), key=lambda found: -memory.glance(found))[: 16 * _GUESSES]
    for found in sorted(likely, key=lambda found: -_score(memory.features(found), memory.is_list))[:_GUESSES]:
        yield _as_examples(found, memory)


def _as_examples(found: PageValues, memory: Memory) -> tuple[Example, ...]:
    """The first and last value of a list, or one from each of two pages."""
    places = [(page, value) for page, own in enumerate(found) for value in (*own[:1], *own[-1:])]
    alike = [place for place in dict.fromkeys(places) if memory.looks[place[1].text] > 0.55] or places
    return tuple(Example(page, v.text, Place(start=v.start, end=v.end)) for page, v in alike[:2])


def _from_values(memory: Memory) -> Iterator[tuple[Example, ...]]:
    """Old values that are still there: those of the same page, or else any that are remembered."""
    goals = 0
    for number, page in enumerate(memory.pages):
        if goals == 3:
            return
        if texts := [text for text in memory.known[number] or memory.values[:20] if is_on(page, text)]:
            goals += 1
            yield tuple(Example(number, text) for text in list(dict.fromkeys(texts))[: 1 + memory.is_list])


def settled(found: Mapping[str, list[RuleCandidate]], fields: Mapping[str, WrapperField]) -> list[str]:
    """Sorts each field's candidates by their fit with the others' best; returns the fields found."""
    live = sorted((name for name, own in found.items() if own), key=lambda name: -found[name][0].score)
    for turn in range(2):
        for place, name in enumerate(live):
            placed = live if turn else live[:place]
            others = {n: found[n][0] for n in placed if n != name and found[n][0].score > 0}
            items = [c for n, c in others.items() if fields[n].role == fields[name].role == "item"][:4]
            old = set(fields[name].profile.values)
            rivals = [c for n, c in others.items() if old.isdisjoint(fields[n].profile.values)]
            for candidate in found[name]:
                turns = [turn_taking(candidate.values, other.values) for other in items]
                candidate.features["out_of_turn"] = 1 - max(turns, default=1)
                candidate.features["in_turn"] = max(turns, default=0) ** 4
                candidate.features["taken"] = any(candidate.texts == other.texts for other in rivals)
                candidate.score = _score(candidate.features, candidate.plural)
            found[name].sort(key=lambda candidate: -candidate.score)
    return [name for name in live if found[name][0].score > 0]


def _sureness(own: Sequence[RuleCandidate]) -> float:
    """Gives the best candidate's probability, against the others and against the field being gone."""
    beliefs = {tuple(map(frozenset, candidate.texts)): candidate.score for candidate in reversed(own)}
    return round(
        min(max(1 / sum(exp(score - own[0].score) for score in (0, *beliefs.values())), 0.01), 0.99), 2
    )


def _rebuilt(
    old: Wrapper, pages: list[Source], tree: DelimitersTree, found: Mapping[str, list[RuleCandidate]]
) -> Wrapper:
    options = {
        name: Options(Goal(name, pages, ()), found[name][:1] if name in found else [], [])
        for name in old.fields
    }
    hints = {name: FieldHint(type=field.type, role=field.role) for name, field in old.fields.items()}
    shown: dict[int, dict[str, list[str]]] = {}
    for name, own in found.items():
        page = next(number for number, values in enumerate(own[0].values) if values)
        shown.setdefault(page, {})[name] = list(dict.fromkeys(own[0].texts[page]))[:2]
    examples = [PageExamples(page=pages[n].page.url, values=values) for n, values in sorted(shown.items())]
    spec = assembled(pages, options, hints, old.spec.locale, tree, examples).spec
    # A table that the wrapper feeds keeps its columns, and a lost field keeps its memory for a later repair.
    lost = {"extractors": [], "confidence": 0, "problem": "it was not found on the new pages"}
    fields = {name: was.model_copy(update=lost) for name, was in old.fields.items()}
    for name, own in found.items():
        kept = {"repeats": old.fields[name].repeats, "confidence": _sureness(own)}
        fields[name] = spec.fields[name].model_copy(update=kept)
    return Wrapper(spec.model_copy(update={"fields": fields, "served_as": old.spec.served_as}))

"""Learns one field: finds its examples, gathers candidates, and joins several where one will not do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from math import exp
from statistics import fmean

from gleanery.pds.delimiters import DelimitersTree
from gleanery.pds.learning.goal import Example, Goal, RuleCandidate
from gleanery.pds.learning.index import SiteIndex
from gleanery.pds.learning.json_rules import json_candidates, leaves_of, linked_candidates
from gleanery.pds.learning.locate import Sighting, amounts_of, nearest_text, sightings
from gleanery.pds.learning.places import markup_candidates
from gleanery.pds.learning.scoring import judged
from gleanery.pds.learning.tokens import token_candidates, token_runs
from gleanery.pds.search import Guider
from gleanery.pds.text import fold
from gleanery_schemas.wrapper import MAX_EXTRACTORS, Extractor

_KEPT = 60
_COPIED_ALONG = "'\",;:|"


@dataclass
class Options:
    """The candidates for one field, the best first."""

    goal: Goal
    candidates: list[RuleCandidate]
    problems: list[str]

    @property
    def best(self) -> RuleCandidate:
        return self.candidates[0]

    def confidence(self) -> float:
        """The share of belief in what the best one finds, among all candidates."""
        found = [set(page) for page in self.best.texts]
        belief = [exp(candidate.score - self.best.score) for candidate in self.candidates]
        same = [b for b, c in zip(belief, self.candidates, strict=True) if list(map(set, c.texts)) == found]
        return round(sum(same) / sum(belief), 2)


class Learner:
    def __init__(
        self, site: SiteIndex, tree: DelimitersTree, guiders: Sequence[Guider] | None, by_tokens: bool
    ) -> None:
        self._site, self._tree, self._guiders, self._by_tokens = site, tree, guiders, by_tokens
        self._seen: dict[Example, list[Sighting]] = {}

    def options(self, goal: Goal) -> Options:
        examples, problems = [], []
        for example in goal.examples:
            if located := self._locate(goal, example):
                examples.append(located)
            else:
                source = goal.pages[example.page]
                in_json = [leaf.text for leaf in leaves_of(source)] if source.sort == "json" else []
                near = nearest_text(source, example.text, in_json)
                problems.append(
                    f"{_short(example.text)} is not on {source.page.url or 'its page'}"
                    + (f"; the nearest text is {_short(near)}" if near else "")
                )
        goal = replace(goal, examples=examples)
        if not examples:
            return Options(goal, [], problems)
        candidates = self._candidates(goal)
        if len(examples) > 1 and not self._guiders and (not candidates or _is_doubtful(candidates[0])):
            joined = self._disjunction(goal)
            candidates = sorted([*candidates, *judged(goal, joined)], key=lambda c: -c.score) or joined
            if (trimmed := self._trimmed(goal)) and (
                not candidates or trimmed.best.score > candidates[0].score
            ):
                return replace(trimmed, problems=problems + trimmed.problems)
        if not candidates:
            return Options(goal, [], [*problems, f"no rule finds {_short(examples[0].text)}"])
        problems += [f"it misses {_short(e.text)}" for e in examples if not e.is_in(candidates[0].values)]
        problems += [
            f"it still finds {_short(e.text)}" for e in goal.negatives if e.is_in(candidates[0].values)
        ]
        return Options(goal, candidates[:_KEPT], problems)

    def _trimmed(self, goal: Goal) -> Options | None:
        """Learns again without a mark that was copied at the edge of one example, and not of the others."""
        bare = [example.text.strip(_COPIED_ALONG) for example in goal.examples]
        changed = [e for e, text in zip(goal.examples, bare, strict=True) if text and text != e.text]
        if (
            len(changed) != 1
            or changed[0].place
            or len(changed[0].text) - len(changed[0].text.strip(_COPIED_ALONG)) > 1
        ):
            return None
        examples = [
            Example(e.page, text or e.text, e.place) for e, text in zip(goal.examples, bare, strict=True)
        ]
        options = self.options(replace(goal, examples=examples))
        options.problems.append(f"{_short(changed[0].text)} is taken without the mark at its edge")
        return options if options.candidates and len(options.best.extractors) == 1 else None

    def _locate(self, goal: Goal, example: Example) -> Example | None:
        source = goal.pages[example.page]
        if not self._by_tokens and not example.place:
            example = example._replace(amounts=amounts_of(example.text, goal.name, source.locale))
        seen = sightings(source, example) if source.is_html and not self._by_tokens else []
        example = example._replace(spellings=frozenset(fold(sighting.value) for sighting in seen))
        self._seen[example] = seen
        alone = replace(goal, examples=[example])
        if seen or (not self._by_tokens and any(chain(_by_path(alone), json_candidates(alone, False)))):
            return example
        if source.sort == "json" and not self._by_tokens:
            return None
        may_be_there = self._by_tokens or example.text in source.text
        return example if may_be_there and token_runs(source, self._tree, example) else None

    def _candidates(self, goal: Goal) -> list[RuleCandidate]:
        if self._guiders:
            found = list(token_candidates(goal, self._tree, self._guiders))
            return judged(goal, found) or found
        seen = [self._seen[example] for example in goal.examples]
        if not self._by_tokens and not goal.pages[0].is_html:
            return judged(goal, json_candidates(goal)) or judged(goal, json_candidates(goal, False))
        if not self._by_tokens:
            found = judged(goal, chain(markup_candidates(self._site, goal, seen, True), _by_path(goal)))
            # Cuts are slow to search, and seldom beat a whole text that serves well.
            is_weak = found and any(map(found[0].features.get, ("empty", "meta", "incidental")))
            if not found or is_weak or _is_doubtful(found[0]):
                found = judged(goal, chain(found, markup_candidates(self._site, goal, seen, False)))
            found = found or judged(goal, json_candidates(goal, False))
            if found or not _share_a_text(goal, seen):
                return found
        return judged(goal, token_candidates(goal, self._tree, None))

    def _disjunction(self, goal: Goal) -> list[RuleCandidate]:
        """Joins a rule for as many examples as one can find with rules for the rest."""
        choices, left = list[list[RuleCandidate]](), list(goal.examples)
        while left and len(choices) < MAX_EXTRACTORS // 4:
            if options := self._candidates(replace(goal, examples=left[:1], many=goal.many and None)):
                close = [option for option in options if option.score > options[0].score - 1.5]
                best = max(close, key=lambda option: sum(e.is_in(option.values) for e in left))
                lists = [option for option in options if option.plural and option is not best]
                choices.append([best, *lists[: 2 if goal.many and len(choices) < 2 else 0]])
            left = [
                example for example in left[1:] if not any(example.is_in(own[0].values) for own in choices)
            ]
        orders = (True, False) if not goal.many else (False,)
        return [_joined(parts, in_turn) for parts in product(*choices) if parts for in_turn in orders]


def _by_path(goal: Goal) -> Iterator[RuleCandidate]:
    if goal.pages[0].is_html:
        yield from linked_candidates(goal)
    yield from json_candidates(goal)


def _joined(parts: Sequence[RuleCandidate], in_turn: bool) -> RuleCandidate:
    """Joins rules into one. With `in_turn`, each runs only where those before it find nothing."""
    extractors: list[Extractor] = [
        extractor.model_copy(update={"fallback": bool(number) and in_turn})
        for number, part in enumerate(parts)
        for extractor in part.extractors
    ]
    values = []
    for found in zip(*(part.values for part in parts), strict=True):
        used = list(filter(None, found))[: 1 if in_turn else None]
        places = {(value.start, value.end): value for own in reversed(used) for value in own}
        values.append([places[place] for place in sorted(places)])
    names = {name for part in parts for name in part.own_features if not name.startswith("leaves_")}
    shared = {name: fmean(part.features.get(name, 0) for part in parts) for name in sorted(names)}
    return RuleCandidate(extractors, values, shared | {"alternatives": len(parts) - 1})


def _is_doubtful(candidate: RuleCandidate) -> bool:
    features = defaultdict(float, candidate.features)
    lacking = sum(features.get(f"lacks_{family}", 0) for family in ("path", "own_marks", "outer_marks"))
    return (
        features["odd"] > 0.1
        or features["skips" if candidate.plural else "several"] > 0
        or lacking > 0.3
        or bool(features["negatives"] or features.get("cut"))
    )


def _share_a_text(goal: Goal, seen: Sequence[Sequence[Sighting]]) -> bool:
    """Whether markup cannot tell the examples apart, as in a `<pre>`, or does not show them at all."""
    texts = (
        {(example.page, found.node) for found in own if not found.is_whole and not found.pick.attribute}
        for example, own in zip(goal.examples, seen, strict=True)
    )
    return not all(seen) or bool(set.intersection(*texts))


def _short(text: str) -> str:
    return repr(text if len(text) <= 80 else f"{text[:77]}...")

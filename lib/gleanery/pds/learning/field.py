"""Learns one field: finds its examples, gathers candidates, and joins several where one will not do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from math import exp
from statistics import fmean

from gleanery.pds.delimiters import DelimitersTree
from gleanery.pds.learning.lesson import Candidate, Example, Lesson
from gleanery.pds.learning.locate import Sighting, nearest_text, sightings
from gleanery.pds.learning.places import linked_candidates, markup_candidates
from gleanery.pds.learning.scoring import judged
from gleanery.pds.learning.tokens import token_candidates, token_runs
from gleanery.pds.learning.universe import Site
from gleanery.pds.search import Guider
from gleanery.pds.text import fold
from gleanery_schemas.wrapper import MAX_EXTRACTORS, Extractor

_KEPT = 60


@dataclass
class Options:
    """The candidates for one field, the best first."""

    lesson: Lesson
    candidates: list[Candidate]
    problems: list[str]

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    def confidence(self) -> float:
        """The share of belief in what the best one finds, less for doubtful values and few pages."""
        found = [set(page) for page in self.best.texts]
        belief = [exp(candidate.score - self.best.score) for candidate in self.candidates]
        same = [b for b, c in zip(belief, self.candidates, strict=True) if list(map(set, c.texts)) == found]
        features = self.best.features
        doubt = 0.5 * features.get("odd", 0) + 0.2 * features.get("empty", 0) + 0.2 / len(found)
        doubt += 0.3 * bool(self.problems) + 0.2 * features.get("by_data", 0)
        return round(max(sum(same) / sum(belief) * (1 - doubt), 0.01), 2)


class Learner:
    def __init__(
        self, site: Site, tree: DelimitersTree, guiders: Sequence[Guider] | None, by_tokens: bool
    ) -> None:
        self._site, self._tree, self._guiders, self._by_tokens = site, tree, guiders, by_tokens
        self._seen: dict[Example, list[Sighting]] = {}

    def options(self, lesson: Lesson) -> Options:
        examples, problems = [], []
        for example in lesson.examples:
            if located := self._locate(lesson, example):
                examples.append(located)
            else:
                source = lesson.pages[example.page]
                near = nearest_text(source, example.text)
                problems.append(
                    f"{_short(example.text)} is not on {source.page.url or 'its page'}"
                    + (f"; the nearest text is {_short(near)}" if near else "")
                )
        lesson = replace(lesson, examples=examples)
        if not examples:
            return Options(lesson, [], problems)
        candidates = self._candidates(lesson)
        if len(examples) > 1 and not self._guiders and (not candidates or _is_doubtful(candidates[0])):
            joined = self._disjunction(lesson)
            candidates = sorted([*candidates, *judged(lesson, joined)], key=lambda c: -c.score) or joined
        if not candidates:
            return Options(lesson, [], [*problems, f"no rule finds {_short(examples[0].text)}"])
        problems += [f"it misses {_short(e.text)}" for e in examples if not e.is_in(candidates[0].values)]
        problems += [
            f"it still finds {_short(e.text)}" for e in lesson.negatives if e.is_in(candidates[0].values)
        ]
        return Options(lesson, candidates[:_KEPT], problems)

    def _locate(self, lesson: Lesson, example: Example) -> Example | None:
        source = lesson.pages[example.page]
        seen = [] if self._by_tokens else sightings(source, example)
        example = example._replace(spellings=frozenset(fold(sighting.value) for sighting in seen))
        self._seen[example] = seen
        if seen or (not self._by_tokens and any(linked_candidates(replace(lesson, examples=[example])))):
            return example
        may_be_there = self._by_tokens or example.text in source.text
        return example if may_be_there and token_runs(source, self._tree, example) else None

    def _candidates(self, lesson: Lesson) -> list[Candidate]:
        if self._guiders:
            found = list(token_candidates(lesson, self._tree, self._guiders))
            return judged(lesson, found) or found
        seen = [self._seen[example] for example in lesson.examples]
        if not self._by_tokens:
            found = judged(
                lesson, chain(markup_candidates(self._site, lesson, seen, True), linked_candidates(lesson))
            )
            # Cuts are slow to search, and seldom beat a whole text that serves well.
            if (
                not found
                or _is_doubtful(found[0])
                or found[0].features["empty"]
                or found[0].features.get("meta")
            ):
                found = judged(lesson, chain(found, markup_candidates(self._site, lesson, seen, False)))
            if found or not _share_a_text(lesson, seen):
                return found
        return judged(lesson, token_candidates(lesson, self._tree, None))

    def _disjunction(self, lesson: Lesson) -> list[Candidate]:
        """Rules for as many examples as one can find, then for the rest."""
        choices, left = list[list[Candidate]](), list(lesson.examples)
        while left and len(choices) < MAX_EXTRACTORS // 4:
            if options := self._candidates(replace(lesson, examples=left[:1], many=lesson.many and None)):
                close = [option for option in options if option.score > options[0].score - 1.5]
                best = max(close, key=lambda option: sum(e.is_in(option.values) for e in left))
                lists = [option for option in options if option.plural and option is not best]
                choices.append([best, *lists[: 2 if lesson.many and len(choices) < 2 else 0]])
            left = [
                example for example in left[1:] if not any(example.is_in(own[0].values) for own in choices)
            ]
        orders = (True, False) if not lesson.many else (False,)
        return [_joined(parts, in_turn) for parts in product(*choices) if parts for in_turn in orders]


def _joined(parts: Sequence[Candidate], in_turn: bool) -> Candidate:
    """All at once, or each only where those before it find nothing."""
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
    return Candidate(extractors, values, shared | {"alternatives": len(parts) - 1})


def _is_doubtful(candidate: Candidate) -> bool:
    features = defaultdict(float, candidate.features)
    lacking = sum(features.get(f"lacks_{family}", 0) for family in ("path", "own_marks", "outer_marks"))
    return (
        features["odd"] > 0.1
        or features["skips" if candidate.plural else "several"] > 0
        or lacking > 0.3
        or bool(features["negatives"] or features.get("cut"))
    )


def _share_a_text(lesson: Lesson, seen: Sequence[Sequence[Sighting]]) -> bool:
    """Whether markup cannot tell the examples apart, as in a `<pre>`, or does not show them at all."""
    texts = (
        {(example.page, found.node) for found in own if not found.is_whole and not found.kind.attribute}
        for example, own in zip(lesson.examples, seen, strict=True)
    )
    return not all(seen) or bool(set.intersection(*texts))


def _short(text: str) -> str:
    return repr(text if len(text) <= 80 else f"{text[:77]}...")

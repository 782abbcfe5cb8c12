"""Candidates that find a field in HTML by the place of its values."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from gleanery.page.markup import Markup
from gleanery.pds.learning import clues, cutting
from gleanery.pds.learning.goal import Goal, RuleCandidate
from gleanery.pds.learning.index import SiteIndex, members
from gleanery.pds.learning.locate import Sighting
from gleanery.pds.learning.rules import RuleSearch
from gleanery.pds.picks import Pick
from gleanery.pds.probes import answers, marks
from gleanery.pds.profile import looks_like
from gleanery.pds.struck import is_struck
from gleanery_schemas.wrapper import Cut, MarkupExtractor

_MOST_ANCHORS = 16
_MOST_PEERS = 40
_ASIDE = re.compile(
    r"^(?:nav|footer|aside|select|button|form)$|comment|sidebar|related|breadcrumb|footer|menu|share"
)
_HIDDEN = re.compile(r"display:\s*none|\shidden[\s>=]|sr-only|visually-?hidden|screen-reader")


def markup_candidates(
    site: SiteIndex, goal: Goal, seen: Sequence[Sequence[Sighting]], whole: bool
) -> Iterator[RuleCandidate]:
    """Yields rules that find all examples, as `whole` texts or as parts. `seen` holds their sightings."""
    shared = set.intersection(*({sighting.pick._replace(spaced=False) for sighting in own} for own in seen))
    spaced = {
        sighting.pick._replace(spaced=False) for own in seen for sighting in own if sighting.pick.spaced
    }
    broken = {
        sighting.pick
        for example, own in zip(goal.examples, seen, strict=True)
        for sighting in own
        if sighting.pick.take == "lines" and "br" in _names_in(goal.pages[example.page].markup, sighting.node)
    }
    shared = {pick for pick in shared if pick.take != "lines" or pick in broken}
    is_shown_whole = all(any(s.is_whole and s.pick.take == "element" for s in own) for own in seen)
    is_amount, tried = bool(goal.examples[0].amounts), set()
    for page, sighting in _starting_points(goal, seen, shared):
        if sighting.is_whole != whole:
            continue
        pick = sighting.pick._replace(spaced=sighting.pick._replace(spaced=False) in spaced)
        for cut in [None] if sighting.is_whole else _cuts(site, goal, page, sighting):
            picked = site.picked[pick, cut]
            anchor = picked.index.numbers[page, sighting.node]
            if not picked.filled >> anchor & 1:
                continue
            search = RuleSearch(goal, picked, anchor, page)
            if search.missed or (key := (pick, cut, search.anchors)) in tried:
                continue
            tried.add(key)
            of_place = _place_features(goal, goal.pages[page].markup, sighting, search, cut)
            for rule in search.rules():
                where = tuple(test.fact.as_clue() for test in search.guarded(rule))
                extractor = MarkupExtractor(
                    kind="markup", **pick._asdict(), where=where, cut=cut, first=rule.first
                )
                values = picked.values(rule.bits)
                if rule.first:
                    values = [own[:1] for own in values]
                probes = {test.fact.probe for test in rule.tests}
                of_rule = {
                    "cost": rule.cost,
                    "first": rule.first,
                    "by_position": not probes.isdisjoint(("nth", "last")),
                    "by_text": not probes.isdisjoint(("starts", "shape")),
                    "by_data": any(test.cost >= clues.DEAR for test in rule.tests),
                    "by_label": any(t.fact.family == "label" and t.cost < clues.DEAR for t in rule.tests),
                    "vouched": search.is_vouched(rule.bits)
                    or bool(cut and cutting.has_label(cut, goal.name)),
                    "by_name": any(clues.names(test.fact.value, goal.name) for test in rule.tests),
                    "by_context": any(test.fact.family in ("context", "next") for test in rule.tests),
                }
                features = of_place | of_rule | search.agreement(rule.bits)
                features["cut_beside_whole"] = features["cut"] and is_shown_whole
                if not cut and search.is_declared(rule.bits):
                    # What is declared needs no label, and is written for machines in `content`.
                    features |= {"declared": 1.0, "vouched": 1.0, "lacks_label": 0.0}
                    features["declared_content"] = pick.attribute == "content" and is_amount
                yield RuleCandidate([extractor], values, features)


def _names_in(markup: Markup, element: int) -> list[str]:
    return markup.names[element + 1 : markup.ends[element]]


def _is_shell(markup: Markup, sighting: Sighting) -> bool:
    """Whether an element inside it shows the same text."""
    inside = range(sighting.node + 1, min(sighting.pick.stop(markup, sighting.node), sighting.node + 30))
    return any(markup.ends[n] > n and markup.text(n, markup.ends[n]) == sighting.text for n in inside)


def is_aside(markup: Markup, around: Sequence[int]) -> bool:
    """Whether these elements, nearest first, are part of a menu, a comment or the like."""
    inner = [element for element in around[:8] if markup.names[element] not in ("body", "html")]
    return any(
        _ASIDE.search(said) for up in inner for said in (markup.names[up], *islice(marks(markup.tags[up]), 4))
    )


def is_hidden(markup: Markup, around: Sequence[int]) -> bool:
    return any(_HIDDEN.search(markup.tags[element][:400]) for element in around[:6])


def _starting_points(
    goal: Goal, seen: Sequence[Sequence[Sighting]], picks: set[Pick]
) -> list[tuple[int, Sighting]]:
    """Chooses a few sightings of each sort: fifty in one column need no fifty searches."""
    sorts, ranked = Counter[object](), list[tuple[float, int, int, Sighting]]()
    for number, (example, own) in enumerate(zip(goal.examples[:2], seen, strict=False)):
        markup = goal.pages[example.page].markup
        whole = {sighting.pick for sighting in own if sighting.is_whole}
        for sighting in own:
            # Later examples add only the cuts that the first could not show.
            if sighting.pick._replace(spaced=False) in picks and not (number and sighting.is_whole):
                around = (
                    *answers(markup, sighting.node, "path", 12),
                    *answers(markup, sighting.node, "class", 0),
                )
                sorts[sort := (sighting.pick, sighting.is_whole, around)] += 1
                if sorts[sort] <= 4:
                    extra = len(sighting.text) - len(sighting.value)
                    rank = (sorts[sort] - 1) * 0.8 + number + (sighting.value != example.text)
                    rank += 0 if sighting.is_whole else 1 + bool(whole) + min(extra / 60, 3)
                    rank += 0.5 * (sighting.pick.take != "element")
                    ranked.append((rank, len(ranked), example.page, sighting))
    ranked.sort()
    return [
        (page, sighting) for rank, _, page, sighting in ranked[:_MOST_ANCHORS] if rank <= ranked[0][0] + 3.2
    ]


def _cuts(site: SiteIndex, goal: Goal, page: int, sighting: Sighting) -> list[Cut | None]:
    index = site.indexes[sighting.pick.tag]
    texts, alike = index.texts[sighting.pick], Counter[int]()
    facts = [fact for fact in clues.facts_of(index.markups[page], sighting.node) if fact.at < 4]
    (path,) = answers(index.markups[page], sighting.node, "path", 2)
    near = index.where[clues.Fact("path", 2, path)]
    for fact in facts:
        alike.update(members(index.where[fact] & near))
    # The best of each page, or as many as are nearly as good.
    peers: list[int] = []
    for own in index.pages:
        ranked = sorted(members(own & near), key=lambda number: -alike[number])
        most = _MOST_PEERS // len(index.pages) + 2 if goal.many is not False else 1
        peers += [number for number in ranked[:most] if alike[number] >= 0.85 * alike[ranked[0]]]
    wanted = [sighting.value, *(example.text for example in goal.examples[:4])]
    others = [text for text in texts if any(e in text for e in wanted[1:] if e != sighting.value)][:3]
    like_places = [*others, *filter(None, map(texts.__getitem__, peers))]
    return list(cutting.best_cuts(sighting, like_places, wanted, goal.name))


def _place_features(
    goal: Goal, markup: Markup, sighting: Sighting, search: RuleSearch, cut: Cut | None
) -> dict[str, float]:
    around = markup.ancestors(sighting.node)
    names = [markup.names[element] for element in around]
    near = [test for test in search.common if test.cost < clues.DEAR and test.fact.at <= 2]
    naming = [t.fact for t in near if t.fact.probe in ("mark", "label", "column", "heading")]
    # Whether an amount was typed with its currency must not decide where it is taken from.
    if cut and goal.examples[0].amounts and looks_like(sighting.text) == "money":
        cut, sighting = None, sighting._replace(span=(0, len(sighting.text)))
    return {
        sighting.pick.take: 1.0,
        "cut": cut is not None,
        "line_of_one_element": sighting.pick.take in ("line", "tail") and _is_shell(markup, sighting),
        "cut_by_shape": bool(cut and cut.data),
        "cut_word": bool(cut and cut.data and not any(map(str.isdigit, sighting.value))),
        "cut_lenient": bool(cut and cut.lenient),
        "cut_away": min((len(sighting.text) - len(sighting.value)) / 100, 2),
        "cut_cost": cutting.cost(cut) if cut else 0,
        "meta": names[0] in ("meta", "title", "head"),
        "address": sighting.pick.attribute in ("href", "src") and cut is None,
        "struck": is_struck(markup, search.picked.at[search.anchor][0]),
        "shell": sighting.pick.take == "element" and _is_shell(markup, sighting),
        "h1": "h1" in names[:3],
        "named": any(clues.names(fact.value, goal.name) for fact in naming),
        "labelled": any(test.fact.family == "label" and test.fact.value.endswith(":") for test in near),
        "meaningful": any(fact.probe == "mark" and clues.mark_cost(fact.value) < 0 for fact in naming),
        "aside": is_aside(markup, around),
        "hidden": is_hidden(markup, around),
        "lateness": sighting.node / len(markup.tags),
    }

"""Candidates that find a field in HTML: by the place of its values, or in the JSON-LD."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from gleanery.page.markup import Markup
from gleanery.pds.learning import clues, cutting
from gleanery.pds.learning.lesson import Candidate, Lesson
from gleanery.pds.learning.locate import Sighting
from gleanery.pds.learning.rules import Search
from gleanery.pds.learning.universe import Site, members
from gleanery.pds.linked import is_subject
from gleanery.pds.probes import answers, marks
from gleanery.pds.spots import Kind
from gleanery.pds.struck import is_struck
from gleanery_schemas.wrapper import Cut, LinkedDataExtractor, MarkupExtractor

_MOST_ANCHORS = 16
_MOST_PEERS = 40
_ASIDE = re.compile(
    r"^(?:nav|footer|aside|select|button|form)$|comment|sidebar|related|breadcrumb|footer|menu|share"
)
_HIDDEN = re.compile(r"display:\s*none|\shidden[\s>=]|sr-only|visually-?hidden|screen-reader")


def markup_candidates(
    site: Site, lesson: Lesson, seen: Sequence[Sequence[Sighting]], whole: bool
) -> Iterator[Candidate]:
    """Each finds all examples, as `whole` texts or else as parts. `seen` holds the sightings of each."""
    shared = set.intersection(*({sighting.kind._replace(spaced=False) for sighting in own} for own in seen))
    spaced = {
        sighting.kind._replace(spaced=False) for own in seen for sighting in own if sighting.kind.spaced
    }
    broken = {
        sighting.kind
        for example, own in zip(lesson.examples, seen, strict=True)
        for sighting in own
        if sighting.kind.take == "lines"
        and "br" in _names_in(lesson.pages[example.page].markup, sighting.node)
    }
    shared = {kind for kind in shared if kind.take != "lines" or kind in broken}
    tried = set()
    for page, sighting in _starting_points(lesson, seen, shared):
        if sighting.is_whole != whole:
            continue
        kind = sighting.kind._replace(spaced=sighting.kind._replace(spaced=False) in spaced)
        for cut in [None] if sighting.is_whole else _cuts(site, lesson, page, sighting):
            reading = site.readings[kind, cut]
            anchor = reading.universe.numbers[page, sighting.node]
            if not reading.filled >> anchor & 1:
                continue
            search = Search(lesson, reading, anchor, page)
            if search.missed or (key := (kind, cut, search.anchors)) in tried:
                continue
            tried.add(key)
            of_place = _place_features(lesson, lesson.pages[page].markup, sighting, search, cut)
            for rule in search.rules():
                where = tuple(test.fact.as_clue() for test in search.guarded(rule))
                extractor = MarkupExtractor(
                    kind="markup", **kind._asdict(), where=where, cut=cut, first=rule.first
                )
                values = reading.values(rule.bits)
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
                    or bool(cut and cutting.has_label(cut, lesson.name)),
                    "by_name": any(clues.names(test.fact.value, lesson.name) for test in rule.tests),
                    "by_context": any(test.fact.family in ("context", "next") for test in rule.tests),
                }
                yield Candidate([extractor], values, of_place | of_rule | search.agreement(rule.bits))


def linked_candidates(lesson: Lesson) -> Iterator[Candidate]:
    taught = lesson.examples[0]
    if any(example.place for example in lesson.examples):
        return
    for path, values in lesson.pages[taught.page].linked.everything.items():
        if any(map(taught.is_met_by, values)):
            found = [page.linked.find(path) for page in lesson.pages]
            features = {
                "json_ld": 1.0,
                "cost": 0.5 * path.count("."),
                "named": float(clues.names(path, lesson.name)),
                "named_path": float(clues.names_path(path, lesson.name)),
                "incidental": float(not is_subject(path.partition(".")[0])),
            }
            yield Candidate([LinkedDataExtractor(kind="json-ld", path=path)], found, features)
            if not lesson.many and any(len(own) > 1 for own in found):
                extractor = LinkedDataExtractor(kind="json-ld", path=path, first=True)
                yield Candidate([extractor], [own[:1] for own in found], features | {"first": 1.0})


def _names_in(markup: Markup, element: int) -> list[str]:
    return markup.names[element + 1 : markup.ends[element]]


def _is_shell(markup: Markup, sighting: Sighting) -> bool:
    """Whether an element inside it shows the same text."""
    inside = range(sighting.node + 1, min(sighting.kind.stop(markup, sighting.node), sighting.node + 30))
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
    lesson: Lesson, seen: Sequence[Sequence[Sighting]], kinds: set[Kind]
) -> list[tuple[int, Sighting]]:
    """A few of each sort: an example that stands fifty times in one column needs no fifty searches."""
    sorts, ranked = Counter[object](), list[tuple[float, int, int, Sighting]]()
    for number, (example, own) in enumerate(zip(lesson.examples[:2], seen, strict=False)):
        markup = lesson.pages[example.page].markup
        whole = {sighting.kind for sighting in own if sighting.is_whole}
        for sighting in own:
            # Later examples add only the cuts that the first could not show.
            if sighting.kind._replace(spaced=False) in kinds and not (number and sighting.is_whole):
                around = (
                    *answers(markup, sighting.node, "path", 12),
                    *answers(markup, sighting.node, "class", 0),
                )
                sorts[sort := (sighting.kind, sighting.is_whole, around)] += 1
                if sorts[sort] <= 4:
                    extra = len(sighting.text) - len(sighting.value)
                    rank = (sorts[sort] - 1) * 0.8 + number + (sighting.value != example.text)
                    rank += 0 if sighting.is_whole else 1 + bool(whole) + min(extra / 60, 3)
                    rank += 0.5 * (sighting.kind.take != "element")
                    ranked.append((rank, len(ranked), example.page, sighting))
    ranked.sort()
    return [
        (page, sighting) for rank, _, page, sighting in ranked[:_MOST_ANCHORS] if rank <= ranked[0][0] + 3.2
    ]


def _cuts(site: Site, lesson: Lesson, page: int, sighting: Sighting) -> list[Cut | None]:
    universe = site.universes[sighting.kind.tag]
    texts, alike = universe.texts[sighting.kind], Counter[int]()
    facts = [fact for fact in clues.facts_of(universe.markups[page], sighting.node) if fact.at < 4]
    (path,) = answers(universe.markups[page], sighting.node, "path", 2)
    near = universe.where[clues.Fact("path", 2, path)]
    for fact in facts:
        alike.update(members(universe.where[fact] & near))
    # The best of each page, or as many as are nearly as good.
    peers: list[int] = []
    for own in universe.pages:
        ranked = sorted(members(own & near), key=lambda number: -alike[number])
        most = _MOST_PEERS // len(universe.pages) + 2 if lesson.many is not False else 1
        peers += [number for number in ranked[:most] if alike[number] >= 0.85 * alike[ranked[0]]]
    wanted = [sighting.value, *(example.text for example in lesson.examples[:4])]
    others = [text for text in texts if any(e in text for e in wanted[1:] if e != sighting.value)][:3]
    return list(
        cutting.best_cuts(
            sighting, [*others, *filter(None, map(texts.__getitem__, peers))], wanted, lesson.name
        )
    )


def _place_features(
    lesson: Lesson, markup: Markup, sighting: Sighting, search: Search, cut: Cut | None
) -> dict[str, float]:
    around = markup.ancestors(sighting.node)
    names = [markup.names[element] for element in around]
    near = [test for test in search.common if test.cost < clues.DEAR and test.fact.at <= 2]
    naming = [t.fact for t in near if t.fact.probe in ("mark", "label", "column", "heading")]
    return {
        sighting.kind.take: 1.0,
        "cut": cut is not None,
        "line_of_one_element": sighting.kind.take in ("line", "tail") and _is_shell(markup, sighting),
        "cut_by_shape": bool(cut and cut.data),
        "cut_lenient": bool(cut and cut.lenient),
        "cut_away": min((len(sighting.text) - len(sighting.value)) / 100, 2),
        "cut_cost": cutting.cost(cut) if cut else 0,
        "meta": names[0] in ("meta", "title", "head"),
        "address": sighting.kind.attribute in ("href", "src") and cut is None,
        "struck": is_struck(markup, search.reading.at[search.anchor][0]),
        "shell": sighting.kind.take == "element" and _is_shell(markup, sighting),
        "h1": "h1" in names[:3],
        "named": any(clues.names(fact.value, lesson.name) for fact in naming),
        "labelled": any(test.fact.family == "label" and test.fact.value.endswith(":") for test in near),
        "meaningful": any(fact.probe == "mark" and clues.mark_cost(fact.value) < 0 for fact in naming),
        "aside": is_aside(markup, around),
        "hidden": is_hidden(markup, around),
        "lateness": sighting.node / len(markup.tags),
    }

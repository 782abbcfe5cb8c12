"""Relearn the fields that drifted from the values that their URLs had before, and test the result."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gleanery.errors import GleaneryError
from gleanery.gate.chance import Share
from gleanery.gate.observe import VALUES, Known, as_taught, meaning
from gleanery.gate.summary import Summary
from gleanery.page import Page
from gleanery.pds.learning.repair import repair_wrapper
from gleanery.pds.learning.teach import teach
from gleanery.pds.source import Source
from gleanery.pds.struck import is_struck
from gleanery.pds.wrapper import Extraction, Wrapper
from gleanery_schemas.wrapper import FieldHint, PageExamples

Pages = Sequence[tuple[Page, Known]]

_TAUGHT = 10
_LESSONS, _LESSON_PAGES = 3, 2
_FEWEST_TESTS = 3
_AGREEMENT, _LEAST_AGREEMENT = 0.9, 0.7
_SAME_LIST = 0.7
_SHOWN_PAGES, _SHOWN_VALUES, _SHOWN_CHARACTERS = 8, 3, 80


class Proposal(NamedTuple):
    wrapper: Wrapper
    agreement: dict[str, Share]
    """For each relearned field, on how many pages that did not teach it the known values came back."""
    sample: str
    """Before and after, for people."""

    def is_proven(self, before: Mapping[str, Summary]) -> bool:
        """Less is asked of a field whose values often changed on the nights `before`."""
        return all(
            share.of >= _FEWEST_TESTS and share.rate >= _needed(before.get(name, Summary()))
            for name, share in self.agreement.items()
        )

    def told(self) -> str:
        return "; ".join(f"{name} {self._told_of(name)}" for name in self.agreement)

    def _told_of(self, name: str) -> str:
        if not self.wrapper.fields[name].extractors:
            return "was not found"
        hits, of = self.agreement[name]
        return f"agrees with {hits:.0f} of {of:.0f} known pages" if of else "has no known value to test it"


def propose(old: Wrapper, fields: Sequence[str], pages: Pages) -> Proposal:
    """Fields that did not drift keep their extractors. Raises GleaneryError if there is nothing new."""
    known = [(page, values) for page, values in pages if values]
    taught = known[1 : 2 * _TAUGHT : 2]
    tests = known[: 2 * _TAUGHT : 2] + known[2 * _TAUGHT :]
    best: dict[str, tuple[float, Wrapper]] = {}
    for learned in _attempts(old, taught, [page for page, _ in pages]):
        for name, share in _agreement(old, learned, fields, taught).items():
            score = share.hits + bool(learned.fields[name].extractors) / 2
            if name not in best or score > best[name][0]:
                best[name] = score, learned
        if all(best[name][0] >= sum(name in values for _, values in taught) for name in fields):
            break
    new = _merged(old, {name: learned for name, (_, learned) in best.items()})
    if all(new.fields[name].extractors in ([], old.fields[name].extractors) for name in fields):
        raise GleaneryError(f"no other place was found for {', '.join(fields)}.")
    return Proposal(
        new, _agreement(old, new, fields, tests), "\n".join(_sample(old, new, fields, pages[:_SHOWN_PAGES]))
    )


def _attempts(old: Wrapper, taught: Pages, pages: Sequence[Page]) -> Iterator[Wrapper]:
    """From all that the wrapper remembers; then, as a user would teach it, from the values of a few pages."""
    with suppress(GleaneryError):
        yield _like(old, repair_wrapper(old, pages, {page.url: values for page, values in taught}))
    hints = {name: FieldHint(type=field.type, role=field.role) for name, field in old.fields.items()}
    for start in range(0, min(len(taught), _LESSONS * _LESSON_PAGES), _LESSON_PAGES):
        lesson = [
            (Source(page), _examples(old, page, values)) for page, values in taught[start:][:_LESSON_PAGES]
        ]
        with suppress(GleaneryError):
            yield _like(old, teach(lesson, map(Source, pages), hints, old.spec.locale, old.tree))


def _examples(old: Wrapper, page: Page, known: Known) -> PageExamples:
    values = {name: list(dict.fromkeys(known[name]))[:2] for name in old.fields if name in known}
    return PageExamples.model_validate({"page": page.url, "values": values})


def _like(old: Wrapper, learned: Wrapper) -> Wrapper:
    """With the old fields, so that each column keeps its type."""
    fields = {
        name: learned.fields[name].model_copy(update={"type": field.type, "repeats": field.repeats})
        if name in learned.fields and learned.fields[name].extractors
        else field.model_copy(update={"extractors": [], "confidence": 0, "problem": "it was not found again"})
        for name, field in old.fields.items()
    }
    return Wrapper(learned.spec.model_copy(update={"fields": fields}))


def _merged(old: Wrapper, sources: Mapping[str, Wrapper]) -> Wrapper:
    """`sources` has, for each relearned field, the wrapper to take it from."""
    specs = [old.spec, *(source.spec for source in sources.values())]
    of_items = (sources[name] for name in old.spec.layout.order if name in sources)
    changes = {
        "fields": {name: sources.get(name, old).fields[name] for name in old.fields},
        "layout": next(of_items, old).spec.layout,
        "tree": next((spec.tree for spec in specs if spec.tree), None),
        "examples": specs[-1].examples,
    }
    return Wrapper(old.spec.model_copy(update=changes))


def _agreement(old: Wrapper, new: Wrapper, fields: Sequence[str], pages: Pages) -> dict[str, Share]:
    """A known value that is now struck through has been found in the wrong place."""
    agrees: dict[str, list[bool]] = {name: [] for name in fields}
    may_be_struck = {name: as_taught(old.fields[name]).counts["struck"] > 0 for name in fields}
    for page, known in pages:
        source = Source(page)
        found = Extraction(new, source).matches
        for name in agrees.keys() & known.keys():
            values = found[name][:VALUES]
            if source.is_html and not may_be_struck[name]:
                values = [value for value in values if not is_struck(source.markup, value)]
            agrees[name].append(_agrees(new, name, known[name], [value.text for value in values]))
    return {name: Share(sum(own), len(own)) for name, own in agrees.items()}


def _needed(before: Summary) -> float:
    return max(_AGREEMENT - before.counts["changed"] / max(before.counts["compared"], 1), _LEAST_AGREEMENT)


def _agrees(wrapper: Wrapper, name: str, known: Sequence[str], found: Sequence[str]) -> bool:
    """A list may have gained and lost some values."""
    before, now = ({meaning(text, wrapper.fields[name]) for text in side[:VALUES]} for side in (known, found))
    return len(before & now) >= _SAME_LIST * max(len(before), len(now))


def _sample(old: Wrapper, new: Wrapper, fields: Sequence[str], pages: Pages) -> Iterator[str]:
    for page, known in pages:
        sides = {"known": known, "before": old.extract(page).values, "after": new.extract(page).values}
        yield _quoted(page.url, 2000)[1:-1]
        for name in fields:
            yield f"  {name}"
            for side, values in sides.items():
                texts = values.get(name, ())
                shown = ", ".join(_quoted(text, _SHOWN_CHARACTERS) for text in texts[:_SHOWN_VALUES])
                yield f"    {side:<8}{shown or 'nothing'}{', …' if texts[_SHOWN_VALUES:] else ''}"
        yield ""


def _quoted(text: str, most: int) -> str:
    """With escapes for what could steer a terminal."""
    text = text if len(text) <= most else f"{text[:most]}…"
    return json.dumps(text, ensure_ascii=not text.isprintable())

"""Runs a new wrapper on all the pages given, and says where each of its rules may be wrong."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from gleanery.errors import Rejected
from gleanery.pds.learning.doubts import Doubt, Evidence, Rival, doubts_of
from gleanery.pds.learning.field import Options
from gleanery.pds.source import Source
from gleanery.pds.wrapper import Extraction, Wrapper

MAX_CHECKED = 2000
_RIVALS = 12


class CheckedPage(NamedTuple):
    url: str
    records: list[dict[str, str | list[str]]]
    is_taught: bool


@dataclass
class Checkup:
    """A wrapper with its warnings, and what it found on the pages."""

    wrapper: Wrapper
    pages: list[CheckedPage]
    evidence: dict[str, Evidence]
    doubts: dict[str, list[Doubt]]
    unread: dict[str, Rejected]
    """The pages that it could not read, by URL."""

    def page_to_teach(self) -> tuple[CheckedPage, list[str]] | None:
        """Gives the page with the most doubts, and the fields that need an example there."""
        votes, fields = Counter[int](), dict[int, dict[str, None]]()
        for name, own in self.doubts.items():
            for doubt in own:
                for page in doubt.pages:
                    votes[page] += 1
                    fields.setdefault(page, {})[name] = None
        best = max(votes, key=lambda page: (not self.pages[page].is_taught, votes[page]), default=None)
        return None if best is None else (self.pages[best], list(fields[best]))


def check(wrapper: Wrapper, options: Mapping[str, Options], more: Iterable[Source]) -> Checkup:
    """`options` hold the pages that it was learned from, and `more` are the others."""
    learned = list(next(iter(options.values())).goal.pages)
    taught = {example.page for own in options.values() for example in own.goal.examples}
    evidence = {
        name: _evidence(wrapper, name, own)
        for name, own in options.items()
        if wrapper.fields[name].extractors
    }
    pages, unread = list[CheckedPage](), dict[str, Rejected]()
    for source in islice((page for own in (learned, more) for page in own), MAX_CHECKED):
        try:
            found = Extraction(wrapper, source)
        except Rejected as rejected:
            unread[source.page.url] = rejected
            continue
        pages.append(CheckedPage(source.page.url, found.records, len(pages) in taught))
        for name, own in evidence.items():
            own.urls.append(source.page.url)
            own.texts.append(found.values[name])
            own.records.append(len(found.grouped))
            sample = found.matches[name][:: len(found.matches[name]) // 20 + 1]
            own.unreadable.append([value.text for value in sample if found.typed(name, value) is None])
    doubts = {name: doubts_of(own) for name, own in evidence.items()}
    fields = dict(wrapper.fields)
    for name, said in doubts.items():
        sure = fields[name].confidence
        confidence = 0.49 * sure if said or fields[name].problem else 0.5 + 0.49 * sure
        noted = {"warnings": [doubt.said for doubt in said], "confidence": max(round(confidence, 2), 0.01)}
        fields[name] = fields[name].model_copy(update=noted)
    checked = Wrapper(wrapper.spec.model_copy(update={"fields": fields}))
    return Checkup(checked, pages, evidence, doubts, unread)


def _evidence(wrapper: Wrapper, name: str, options: Options) -> Evidence:
    best, goal = options.best, options.goal
    rivals = [Rival(best.score - other.score, other.texts) for other in options.candidates[1 : _RIVALS + 1]]
    shown = [value.text for e in goal.examples for value in best.values[e.page] if e.is_met_by(value)]
    return Evidence(wrapper.fields[name], list(dict.fromkeys(shown)), best.features, rivals)

"""Reasons to doubt a field's rule, from what it and its rivals find on the pages."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from gleanery.pds.profile import looks_like
from gleanery.pds.shapes import family, likeness
from gleanery.pds.text import fold
from gleanery.values.numbers import NUMBER, number_readings
from gleanery_schemas.wrapper import WrapperField

_NAMED = 3
_SAMPLE = 60
_UNLIKE = 0.5
_RARE, _FEW = 0.02, 0.15
_CLOSE, _TIED = 1.75, 1.0


class Doubt(NamedTuple):
    said: str
    pages: Sequence[int] = ()
    """The numbers of the pages on which one more example would settle it."""


class Rival(NamedTuple):
    """Another rule that finds all the examples."""

    behind: float
    """How much lower its score is."""
    texts: list[list[str]]


@dataclass
class Evidence:
    """What is known of one field. The lists after `rivals` have an entry for each page that was checked."""

    spec: WrapperField
    examples: list[str]
    features: Mapping[str, float]
    rivals: list[Rival]
    urls: list[str] = field(default_factory=list)
    texts: list[list[str]] = field(default_factory=list)
    records: list[int] = field(default_factory=list)
    unreadable: list[list[str]] = field(default_factory=list)
    """Values that are null as the field's type."""

    @cached_property
    def empty_pages(self) -> list[int]:
        return [page for page, texts in enumerate(self.texts) if not texts]

    @cached_property
    def outliers(self) -> list[tuple[int, str]]:
        """The values, with their pages, that are like neither the examples nor most others, oddest first."""
        places = [
            (page, text) for page, own in enumerate(self.texts) for text in own[:: len(own) // _SAMPLE + 1]
        ]
        usual = [*self.examples[:4], *(text for _, text in places[:: len(places) // 9 + 1])]
        pages = {text: page for page, text in reversed(places) if text not in self.examples}
        fits = {
            text: sorted(likeness(text, other) for other in usual)[-(len(usual) + 1) // 2] for text in pages
        }
        return [(pages[text], text) for text in sorted(fits, key=fits.__getitem__) if fits[text] < _UNLIKE]


def doubts_of(evidence: Evidence) -> list[Doubt]:
    """Gives at most one doubt of each kind."""
    kinds = (
        _of_empty_pages,
        _of_outliers,
        _of_unreadable,
        _of_rivals,
        _of_stricter_rivals,
        _of_gaps,
        _of_rule,
    )
    return [doubt for kind in kinds if (doubt := next(kind(evidence), None))]


def _of_empty_pages(evidence: Evidence) -> Iterator[Doubt]:
    if empty := evidence.empty_pages:
        yield Doubt(f"it finds nothing on {listed([page_name(evidence.urls[n]) for n in empty])}", empty)


def _of_outliers(evidence: Evidence) -> Iterator[Doubt]:
    """A field with many outliers is merely varied, as the titles in a list are."""
    families = Counter(family(text) for own in evidence.texts for text in own)
    odd = evidence.outliers
    if evidence.spec.role != "page":
        odd = [(page, text) for page, text in odd if families[family(text)] < _RARE * families.total()]
    if odd and len(odd) <= max(_FEW * families.total(), 1):
        page, text = odd[0]
        said = f"{_quoted(text)} on {page_name(evidence.urls[page])} is unlike its other values"
        yield Doubt(said, list(dict.fromkeys(page for page, _ in odd)))


def _of_unreadable(evidence: Evidence) -> Iterator[Doubt]:
    kind = evidence.spec.type
    # A relative link has nothing to be resolved against in a saved file.
    pages = [n for n, own in enumerate(evidence.unreadable) if own]
    if pages := [n for n in pages if kind != "url" or evidence.urls[n].startswith("http")]:
        text, name = evidence.unreadable[pages[0]][0], page_name(evidence.urls[pages[0]])
        yield Doubt(f"{_quoted(text)} on {name} cannot be read as {kind}, and would be null", pages)


def _of_rivals(evidence: Evidence) -> Iterator[Doubt]:
    """Looks for a rule that fits the examples nearly as well, and finds a value that this one does not."""
    for rival in evidence.rivals:
        if rival.behind >= _CLOSE:
            return
        extra = {}
        for page, (ours, theirs) in enumerate(zip(evidence.texts, rival.texts, strict=False)):
            known = {meaning for text in ours for meaning in _meanings(text)}
            if ours and (others := [text for text in theirs if known.isdisjoint(_meanings(text))]):
                extra[page] = others[0]
        for page, text in extra.items():
            ours = evidence.texts[page]
            in_place = f", where this one has {_quoted(ours[0])}" * (len(ours) == len(rival.texts[page]) == 1)
            said = f"another rule fits the examples too, and finds {_quoted(text)}"
            yield Doubt(f"{said} on {page_name(evidence.urls[page])}{in_place}", list(extra))


def _of_stricter_rivals(evidence: Evidence) -> Iterator[Doubt]:
    """Looks for a rule that is all but as good, and finds only some of a page's values."""
    for rival in (rival for rival in evidence.rivals if rival.behind < _TIED):
        pairs = enumerate(zip(evidence.texts, rival.texts, strict=False))
        if pages := [page for page, (ours, theirs) in pairs if theirs and set(theirs) < set(ours)]:
            page = pages[0]
            text = next(text for text in evidence.texts[page] if text not in rival.texts[page])
            said = f"another rule fits the examples too, and leaves out {_quoted(text)}"
            yield Doubt(f"{said} on {page_name(evidence.urls[page])}", pages)


def _of_gaps(evidence: Evidence) -> Iterator[Doubt]:
    """A field that nearly every record has is probably missed in the rest."""
    if evidence.spec.role == "item" and not evidence.spec.repeats:
        gaps = [
            max(records - len(own), 0) for records, own in zip(evidence.records, evidence.texts, strict=True)
        ]
        if 0 < sum(gaps) < _FEW * sum(evidence.records):
            pages = [page for page, gap in enumerate(gaps) if gap]
            said = f"{sum(gaps):,} of {sum(evidence.records):,} records lack it"
            yield Doubt(f"{said}, on {listed([page_name(evidence.urls[n]) for n in pages])}", pages)


def _of_rule(evidence: Evidence) -> Iterator[Doubt]:
    features, rules = evidence.features, evidence.spec.extractors
    if features.get("alternatives") and not any(rule.fallback for rule in rules):
        yield Doubt("no one rule finds all of its examples, so each rule rests on few of them")
    if features.get("several"):
        pages = [page for page, own in enumerate(evidence.texts) if len(set(own)) > 1]
        if pages:
            names = listed([page_name(evidence.urls[page]) for page in pages])
            yield Doubt(f"it finds one value where it was taught, but several on {names}", pages)
    if features.get("by_data"):
        yield Doubt("its rule goes by a text that may be another on other pages")


def _meanings(text: str) -> Sequence[object]:
    """Two spellings of one amount are no disagreement."""
    numbers = NUMBER.findall(text) if looks_like(text) in ("money", "decimal", "integer") else ()
    return (number_readings(numbers[0]) if numbers else []) or [fold(text)]


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...")


def page_name(url: str) -> str:
    return unquote(url.rpartition("/")[2]) if url.startswith("file:") else url or "a page"


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else "")

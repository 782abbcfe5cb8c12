"""How much the values found on new pages resemble what a wrapper remembers of a field."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import log, sqrt
from statistics import fmean, median
from typing import Any

from gleanery.page.markup import SILENT, Memo
from gleanery.pds.learning import clues
from gleanery.pds.learning.memory import labels_of, marks_of, overlap
from gleanery.pds.learning.places import is_aside, is_hidden
from gleanery.pds.profile import looks_like
from gleanery.pds.records import element_of
from gleanery.pds.shapes import likeness, shape
from gleanery.pds.source import Source
from gleanery.pds.struck import is_struck, names_struck
from gleanery.pds.text import Value, fold
from gleanery_schemas.wrapper import WrapperField

PageValues = Sequence[Sequence[Value]]

_SAMPLE = 8
_DIGIT = re.compile(r"\d")


class Memory:
    """One field of the old wrapper. `known` holds, for each page, the values that it had before."""

    def __init__(
        self,
        name: str,
        field: WrapperField,
        pages: Sequence[Source],
        known: Sequence[Sequence[str]],
        old: PageValues,
    ) -> None:
        self.name, self.field, self.pages, self.known = name, field, pages, known
        profile = field.profile
        self.is_list = field.repeats or field.role != "page" or profile.values_per_page >= 1.5
        self.values = list(dict.fromkeys([*profile.values, *(text for own in known for text in own[:4])]))
        self._keys = Memo[str, str](lambda text: fold(text[:200]))
        self._remembered = self._set(self.values)
        self._known = [self._set(own) for own in known]
        self._old = [self._set(value.text for value in own) for own in old]
        self._letters = _trigrams(self.values[:40])
        self.looks = Memo[str, float](lambda t: max((likeness(t, v) for v in self.values[:8]), default=0))
        self._label_stems = _stems(profile.labels)
        self._mark_stems = _stems(mark for mark in profile.marks if not mark.isalnum())
        self._was_struck = any(names_struck(mark) for mark in profile.marks)
        self._places = Memo(self._of_place)
        linked = [page.linked.everything if page.is_html else {} for page in pages]
        paths = dict.fromkeys(path for own in linked for path in own)
        at = {p: [self._set(value.text for value in own.get(p, ())) for own in linked] for p in paths}
        self._at_old_paths = [at[path] for path in profile.paths if path in at]
        self._at_named_paths = [at[path] for path in paths if clues.names_path(path, name)]

    def glance(self, found: PageValues) -> float:
        """A cheap estimate, by which most guesses are dropped."""
        page, own = next((page, own) for page, own in enumerate(found) if own)
        middle = own[len(own) // 2]
        node, source = element_of(self.pages[page].markup, middle), self.pages[page]
        said = (*marks_of(source.markup, node), *labels_of(source.markup, node), _before(source, middle))
        is_named = any(clues.names(text, self.name) for text in said)
        size = min(log(len(own)), log(max(self.field.profile.values_per_page, 1))) * self.is_list
        return self.looks[middle.text] + 0.3 * is_named + 0.15 * size + 0.1 * fmean(map(bool, found))

    def features(self, found: PageValues) -> dict[str, float]:
        profile = self.field.profile
        filled = [own for own in found if own]
        places = [(page, value) for page, own in enumerate(found) for value in own]
        sample = places[:: len(places) // _SAMPLE + 1]
        texts = [value.text for _, value in sample]
        keys = [self._set(value.text for value in own) for own in found]
        every = set[str]().union(*keys)
        count = fmean(map(len, filled))
        ratio = log(count / max(profile.values_per_page, 1))
        same_shape = _common(map(shape, texts), profile.shapes)
        of_places = [self._places[place] for place in sample[:: len(sample) // 4 + 1]]
        # What every page says alike is the template, unless the field always said so.
        was_fixed = len(profile.values) <= profile.values_per_page and (
            profile.pages > 2 or every <= self._remembered
        )
        return {
            "look": fmean(map(self.looks.__getitem__, texts)),
            "shapes": same_shape,
            "telling_shapes": same_shape * (1 - profile.shapes.get("a", 0) - profile.shapes.get("text", 0)),
            "types": _common((looks_like(t, self.pages[0].locale) for t in texts), profile.types),
            "length": abs(log((median(map(len, texts)) + 3) / (profile.length + 3))),
            "letters": _cosine(_trigrams(texts), self._letters),
            "several": 0 if self.is_list else min(log(fmean(len(own) for own in keys if own)), 2),
            "fewer": max(-ratio, 0) * self.is_list,
            "more": max(ratio, 0) * self.is_list,
            "alone": float(self.is_list and count < 2),
            "repeats": (1 - sum(map(len, keys)) / len(places)) * (self.field.role == "page"),
            "empty": max(profile.fill_rate - len(filled) / len(found), 0),
            "fixed": float(not was_fixed and len(filled) > 2 and len(every) <= count),
            "remembered": len(every & self._remembered) / min(len(every), max(len(self._remembered), 1)),
            "known": _agreement(keys, self._known),
            "old_rule": _agreement(keys, self._old),
            "old_path": fmean([_agreement(keys, own) for own in self._at_old_paths] or [0]),
            "named_path": max((_agreement(keys, own) for own in self._at_named_paths), default=0),
            **{name: fmean(own.get(name, 0) for own in of_places) for own in of_places for name in own},
        }

    def _set(self, texts: Iterable[str]) -> set[str]:
        return set(map(self._keys.__getitem__, texts))

    def _of_place(self, place: tuple[int, Value]) -> dict[str, float]:
        page, value = self.pages[place[0]], place[1]
        if not page.is_html:
            return {}
        markup, profile = page.markup, self.field.profile
        node = element_of(markup, value)
        if markup.names[node] == SILENT and value.start < markup.starts[node] + len(markup.tags[node]):
            return {"json_ld": 1.0}
        labels, marks = labels_of(markup, node), marks_of(markup, node)
        if (opening := _before(page, value)).endswith(":"):
            labels = [opening]
        around = markup.ancestors(node)
        outer = [mark for up in around[3:7:3] for mark in marks_of(markup, up)]
        return {
            "label": not set(labels).isdisjoint(profile.labels),
            "other_label": bool(labels)
            and labels[0].endswith(":")
            and _stems(labels[:1]).isdisjoint(self._label_stems)
            and not clues.names(labels[0], self.name),
            "label_words": not _stems(labels).isdisjoint(self._label_stems),
            "named_label": any(clues.names(label, self.name) for label in labels),
            "named_mark": any(clues.names(mark, self.name) for mark in marks[1:]),
            "named_around": any(clues.names(mark, self.name) for mark in outer if not mark.isalnum()),
            "marks": overlap(set(marks[1:]), set(profile.marks)),
            "mark_words": overlap(set(_stems(marks[1:])), set(self._mark_stems)),
            "tag": markup.names[node] in profile.marks,
            "h1": markup.names[node] == "h1" and "h1" in profile.marks,
            "ragged": page.text[value.end : value.end + 1].isalnum(),
            "meta": markup.names[node] in ("meta", "title"),
            "aside": is_aside(markup, around),
            "hidden": is_hidden(markup, around),
            "struck": is_struck(markup, value) != self._was_struck,
            "lateness": node / len(markup.tags),
        }


def _before(page: Source, value: Value) -> str:
    """The last words before a value in its own text."""
    opening = page.text[max(value.start - 30, 0) : value.start].rpartition(">")[2].rpartition("|")[2]
    return " ".join(opening.casefold().split()[-2:])


def _stems(texts: Iterable[str]) -> frozenset[str]:
    return frozenset[str]().union(*(clues.stems(text.partition("=")[2] or text) for text in texts))


def _agreement(found: Sequence[set[str]], wanted: Sequence[set[str]]) -> float:
    return fmean([overlap(ours, theirs) for ours, theirs in zip(found, wanted, strict=True) if theirs] or [0])


def _common(names: Iterable[str], shares: Mapping[Any, float]) -> float:
    counts = Counter(names)
    return sum(min(count / counts.total(), shares.get(name, 0)) for name, count in counts.items())


def _trigrams(texts: Collection[str]) -> dict[str, float]:
    """Gives the texts' trigrams as a vector of unit length, with all digits alike."""
    padded = [f" {_DIGIT.sub('9', text[:120].casefold())} " for text in texts]
    counts = Counter([text[at : at + 3] for text in padded for at in range(len(text) - 2)])
    total = counts.total()
    return {gram: sqrt(count / total) for gram, count in counts.items()}


def _cosine(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    return sum([one[gram] * other[gram] for gram in one.keys() & other.keys()])

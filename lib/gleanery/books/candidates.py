"""What the rules propose for a field, and the signs by which the model tells the right proposal."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gleanery.books.cues import fold
from gleanery.books.rules import rules_with

Signs = Mapping[str, float]
"""Named facts, mostly from 0 to 1. The model has a weight for each name, and names hold no word of a book."""


class Candidate(NamedTuple):
    """A field's value with its evidence. File metadata has no `page`."""

    field: str
    value: str
    confidence: float
    page: int | None
    rule: str


class Proposal(NamedTuple):
    """One rule's value for a field. People are joined by line breaks."""

    field: str
    value: str
    page: int | None
    rule: str
    signs: Signs = {}  # noqa: RUF012
    lines: range = range(0)
    """The lines that it takes on a cover or a title page."""
    trust: float = 0
    """The confidence that a user's rule file gives it."""

    @property
    def key(self) -> str:
        """What proposals of one value share, whatever the order of people or a publisher's legal form."""
        bare = rules_with()["companies"].without(self.value) if self.field == "publisher" else self.value
        return "\n".join(sorted(map(fold, bare.split("\n")))) or fold(self.value)

    def showing(self, signs: Signs) -> "Proposal":
        return self._replace(signs={**self.signs, **signs})


class Question(NamedTuple):
    """The proposals for a field, and the signs of the whole book, which tell whether it states the field."""

    field: str
    proposals: list[Proposal]
    book: Signs


def with_agreement(proposals: Iterable[Proposal]) -> list[Proposal]:
    """Adds the signs of what other sources say. A proposal with the sign `loose` speaks only for itself."""
    proposals = list(proposals)
    sources: dict[str, set[tuple[str, int | None]]] = defaultdict(set)
    for one in proposals:
        if not one.signs.get("loose"):
            sources[one.key].add((one.rule, one.page))

    def agreement(one: Proposal) -> Signs:
        key, own = one.key, {(one.rule, one.page)}
        same = sources.get(key, set()) - own
        others = [other for other, said in sources.items() if other != key and said - own]
        return {f"also {rule}": 1 for rule, _ in same} | {
            f"rule {one.rule}": 1,
            "agreed": min(len(same), 3) / 2,
            "agreed elsewhere": any(page != one.page for _, page in same),
            "part of another": any(key in other for other in others),
            "holds another": any(len(other) > 3 and other in key for other in others),
        }

    return [one.showing(agreement(one)) for one in proposals]

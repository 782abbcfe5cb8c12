"""What one field looked like on one night. Nights add up."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gleanery.errors import GleaneryError

FORMAT = 1
LAYOUT_MARKS = 64
_COLUMNS = ("pages", "filled", "compared", "changed")


@dataclass
class Summary:
    counts: Counter[str] = field(default_factory=Counter)
    """Pages of each kind, and sums over pages. The names are stored, so each keeps its meaning.

    pages                 all that were examined
    filled                with a value; of these:
      several             with more than one
      struck              whose values are struck through
      alike               that have the commonest value
      type:T, shape:S     whose values are of that type or shape; a mixed page counts in part
      values, length      the sums of the logarithms of these, and with `2` of their squares
      compared            whose URL had a value on an earlier night; of these:
        changed           of which half the earlier values or more are gone
        reworded          whose one value has other words
        scaled            whose amounts are many times as large or small
        displaced         whose amounts rose, while the earlier ones still stand on the page
        resourced         whose fact changed, and comes from another source
    pages_before, filled_before    of a host that drifted: what it was compared with
    """
    layout: list[int] = field(default_factory=list)
    """Hashes of the tags and classes that most of the pages share."""
    rule: str = ""
    """A hash of the field's extractors."""
    sample: str = ""
    """A hash of the captures that were examined."""
    examples: dict[str, str] = field(default_factory=dict)
    """For some of the counts, a case to show. They are not stored."""

    @classmethod
    def of_nights(cls, nights: Iterable["Summary"]) -> "Summary":
        """With the layout of the first that has one."""
        whole = cls()
        for night in nights:
            whole.counts.update(night.counts)
            whole.layout = whole.layout or night.layout
        return whole

    def without(self, *names: str) -> "Summary":
        """`shape` stands for every `shape:S`."""
        kept = {name: n for name, n in self.counts.items() if name.partition(":")[0] not in names}
        return replace(self, counts=Counter(kept))

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Summary":
        """From a row of `checks`."""
        stored = json.loads(row["statistics"] or "{}")
        if stored.get("format", FORMAT) > FORMAT:
            raise GleaneryError(
                f"The table checks holds statistics of format {stored['format']}, and this gleanery reads up "
                f"to {FORMAT}. Upgrade gleanery."
            )
        counts = stored.get("counts", {}) | {name: row[name] or 0 for name in _COLUMNS}
        return cls(
            Counter(counts), stored.get("layout", []), stored.get("rule", ""), stored.get("sample", "")
        )

    def to_row(self) -> dict[str, Any]:
        rest = {name: round(n, 4) for name, n in sorted(self.counts.items()) if n and name not in _COLUMNS}
        parts = {"counts": rest, "layout": self.layout, "rule": self.rule, "sample": self.sample}
        kept = {name: part for name, part in parts.items() if part}
        stored = json.dumps({"format": FORMAT, **kept}, separators=(",", ":")) if kept else None
        return {name: self.counts[name] for name in _COLUMNS} | {"statistics": stored}

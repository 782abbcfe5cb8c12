"""Whether tonight differs from recent nights, and how.

A figure has moved when the difference is large, is unlikely to be chance, and is one from each recent night.
"""

from collections.abc import Iterator, Sequence
from math import exp, log

from gleanery.gate.chance import Mean, Share, chance_of_so_few, standard_errors
from gleanery.gate.summary import LAYOUT_MARKS, Summary

NIGHTS = 7
"""How many published nights tonight is compared with."""
FEW_PAGES = 5
"""A night with fewer pages only warns."""

_CHANCE = 0.001
_ERRORS = 4.5
_FACTOR = 3
_KEPT_LAYOUT = 0.6


def baseline(nights: Sequence[Summary], taught: Summary) -> list[Summary]:
    """What was taught counts as a night until one of the real ones had enough pages."""
    return [*nights] if any(night.counts["pages"] >= FEW_PAGES for night in nights) else [*nights, taught]


def field_drift(tonight: Summary, nights: Sequence[Summary]) -> list[str]:
    """Findings in words. `nights` has the newest first."""
    figures = _Figures(tonight, nights)
    if not (tonight.counts["pages"] and figures.before.counts["filled"]):
        return []
    lost = figures.has_vanished() or figures.fell("filled", "pages", 0.2) or figures.nearly_vanished()
    found = [figures.told("a value is found on", "filled", "pages")] if lost else []
    if tonight.counts["filled"]:
        found += [*_counts(figures), *_looks(figures), *_changes(figures)]
    return found


def content_drift(tonight: Summary, nights: Sequence[Summary]) -> list[str]:
    """For a host's pages with content."""
    figures = _Figures(tonight, nights)
    lost = figures.fell("filled", "pages", 0.4)
    return [figures.told("content is found on", "filled", "pages")] if lost else []


def fact_drift(tonight: Summary, before: Summary) -> list[str]:
    """For one field of a host's facts, against what the same URLs had when they were last published."""
    figures = _Figures(tonight, [before])
    if not (found := field_drift(tonight, [before])) and figures.rose("resourced", "compared", 0.5):
        found.append(figures.told("the value changed, and has another source, on", "resourced", "compared"))
    return found


def is_new_layout(tonight: Summary, nights: Sequence[Summary]) -> bool:
    old, new = Summary.of_nights(nights).layout, tonight.layout
    if not (old and new):
        return False
    # Each holds only its smallest hashes, so those above tonight's largest may have been cut.
    told = [mark for mark in old if mark <= new[-1] or len(new) < LAYOUT_MARKS]
    return sum(mark in new for mark in told) < _KEPT_LAYOUT * len(told)


def _counts(figures: "_Figures") -> Iterator[str]:
    if shift := figures.shifted("values"):
        yield f"the usual number of values a page is {exp(shift[1]):.0f} (before: {exp(shift[0]):.0f})"
    elif figures.rose("several", "filled", 0.4) or figures.fell("several", "filled", 0.6):
        yield figures.told("there are several values on", "several", "filled")


def _looks(figures: "_Figures") -> Iterator[str]:
    if figures.rose("struck", "filled", 0.2):
        yield figures.told("the value is struck through on", "struck", "filled")
    if figures.rose("alike", "filled", 0.6):
        yield figures.told("one and the same value stands on", "alike", "filled", "filled")
    for kind, gap in (("type", 0.3), ("shape", 0.6)):
        old, new = (figures.commonest(side, kind) for side in (figures.before, figures.tonight))
        if old and new and (figures.fell(old, "filled", gap) or figures.rose(new, "filled", gap)):
            yield figures.told_of_kinds(kind, old)
            return
    if shift := figures.shifted("length"):
        then, now = (exp(size) - 2 for size in shift)
        yield f"values have about {now:.0f} characters (before: {then:.0f}), such as {figures.case('filled')}"


def _changes(figures: "_Figures") -> Iterator[str]:
    """Many new values alone are no finding, since a sale brings them too."""
    before = figures.before.counts
    names_pages = before["alike"] <= before["filled"] / 2
    if figures.rose("displaced", "compared", 0.3, unknown_is_none=True):
        yield figures.told("the value rose while the earlier one still stands on", "displaced", "compared")
    elif figures.rose("scaled", "compared", 0.3, unknown_is_none=True):
        yield figures.told("the value is many times as large or small on", "scaled", "compared")
    elif names_pages and figures.rose("reworded", "compared", 0.7):
        yield figures.told("the value has other words on", "reworded", "compared")
    elif is_new_layout(figures.tonight, [figures.before]) and figures.rose(
        "changed", "compared", 0.5, unknown_is_none=True
    ):
        yield figures.told("the markup is new, and the value changed on", "changed", "compared")


class _Figures:
    def __init__(self, tonight: Summary, nights: Sequence[Summary]) -> None:
        self.tonight, self.before = tonight, Summary.of_nights(nights)
        self._full = [night for night in nights if night.counts["pages"] >= FEW_PAGES]

    def has_vanished(self) -> bool:
        """Needs no statistics, so it holds for the smallest night."""
        return not self.tonight.counts["filled"] and _share(self.before, "filled", "pages").rate >= 0.9

    def nearly_vanished(self) -> bool:
        """For a field that few pages have."""
        now = _share(self.tonight, "filled", "pages")
        return self.fell("filled", "pages", max(9 * now.rate, 0.02))

    def fell(self, name: str, of: str, gap: float) -> bool:
        shares = [_share(night, name, of) for night in (self.tonight, self.before, *self._full)]
        return _is_below(*shares, gap=gap)

    def rose(self, name: str, of: str, gap: float, unknown_is_none: bool = False) -> bool:
        now, before, *nights = (_share(night, name, of) for night in (self.tonight, self.before, *self._full))
        if unknown_is_none and not before.of:
            before = Share(0, self.before.counts["filled"])
        return _is_below(now.rest, before.rest, *(night.rest for night in nights), gap=gap)

    def shifted(self, name: str) -> tuple[float, float] | None:
        """The mean logarithm before and now, if it has moved."""
        now, before, *nights = (
            Mean(night.counts[name], night.counts[f"{name}2"], night.counts["filled"])
            for night in (self.tonight, self.before, *self._full)
        )
        is_far = all(abs(now.value - then.value) >= log(_FACTOR) for then in (before, *nights) if then.of)
        return (before.value, now.value) if is_far and standard_errors(before, now) >= _ERRORS else None

    def commonest(self, night: Summary, kind: str, but: str = "") -> str | None:
        names = (name for name, _ in night.counts.most_common())
        return next((name for name in names if name.startswith(f"{kind}:") and name != but), None)

    def case(self, name: str) -> str:
        return self.tonight.examples.get(name, "")

    def told(self, what: str, name: str, of: str, case: str | None = None) -> str:
        now, before = _share(self.tonight, name, of), _share(self.before, name, of)
        words = f"{what} {now.hits:,.0f} of {now.of:,.0f} pages"
        words += f" (before: {before.rate:.0%})" if before.of else ""
        shown = self.case(case or name) if of != "pages" else ""
        return f"{words}, such as {shown}" if shown else words

    def told_of_kinds(self, kind: str, old: str) -> str:
        new = self.commonest(self.tonight, kind, but=old) or old
        now, before = (_share(night, new, "filled") for night in (self.tonight, self.before))
        return (
            f"{now.rate:.0%} of values have the {kind} `{new.partition(':')[2]}` "
            f"(before: {before.rate:.0%}, and mostly `{old.partition(':')[2]}`), such as {self.case(new)}"
        )


def _share(night: Summary, name: str, of: str) -> Share:
    return Share(night.counts[name], night.counts[of])


def _is_below(now: Share, before: Share, *nights: Share, gap: float) -> bool:
    if not (now.of and before.of):
        return False
    is_far = all(then.rate - now.rate >= gap - 1e-9 for then in (before, *nights) if then.of)
    return is_far and chance_of_so_few(before, now) < _CHANCE

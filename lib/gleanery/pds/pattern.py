"""Prefix-Data-Suffix extractors (Definition 3), matched on all tokens at once as bits of one integer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gleanery.pds.delimiters import Tokens
from gleanery_schemas.wrapper import Slot


@dataclass(frozen=True)
class PDS:
    """Slots before and after the data, both in reading order.

    The data is the shortest run of one or more tokens between them that holds none of the classes
    `breaks`. An optional or repeated slot takes all that it can, and never gives it back.
    """

    prefix: tuple[Slot, ...]
    suffix: tuple[Slot, ...]
    breaks: tuple[str, ...] = ()

    def __str__(self) -> str:
        return show_slots(self.prefix, self.suffix)

    def find(self, tokens: Tokens) -> list[range]:
        """The tokens of each value. Takes time linear in the text, for each slot."""
        size = len(tokens)
        # In each string, the nth character is about the gap before the nth token.
        opens = format(_advance(self.prefix, tokens, 0), f"0{size + 1}b")[::-1]
        closes = format(_advance(self.suffix[::-1], tokens, 1), f"0{size + 1}b")
        barrier = 1
        for name in self.breaks:
            barrier |= tokens.mask(None, name)[1]
        barriers = format(barrier, f"0{size}b")
        found, end, limit = [], 0, 0
        start = opens.find("1", 1)
        while 0 < start < size - 1:
            end = closes.find("1", start + 1) if end <= start else end
            limit = barriers.find("1", start) if limit < start else limit
            if end < 0:
                break
            if end <= limit:
                found.append(range(start, end))
            start = opens.find("1", min(end, limit) + 1)
        return found

    def extract(self, tokens: Tokens) -> list[str]:
        return [tokens.text[tokens.starts[run[0]] : tokens.ends[run[-1]]] for run in self.find(tokens)]


def show_slots(prefix: Iterable[Slot], suffix: Iterable[Slot], data: Sequence[Slot] = ()) -> str:
    middle = f"DATA({' '.join(map(_show, data))})" if data else "DATA"
    return " ".join([*map(_show, prefix), middle, *map(_show, suffix)])


def _show(slot: Slot) -> str:
    times = ("*" if slot.optional else "+") if slot.repeated else "?" if slot.optional else ""
    return (repr(slot.text) if slot.node is None else f"{{{slot.node}}}") + times


def _advance(slots: Sequence[Slot], tokens: Tokens, direction: int) -> int:
    """The gaps at which a match of `slots` ends."""
    gaps = (1 << len(tokens) + 1) - 1
    for slot in slots:
        fits = tokens.mask(slot.text, slot.node)[direction]
        gaps = (gaps & fits) << 1 | (gaps & ~fits if slot.optional else 0)
        if slot.repeated:
            # Adding carries a bit through a run of ones, to the gap behind it.
            gaps = ((gaps & fits) + fits | gaps) & ~fits
    return gaps

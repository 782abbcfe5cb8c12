"""Regular expressions as one deterministic automaton, built as it is used.

Users write the expressions of a delimiters tree, so they are never given to a backtracking engine.
The automaton also answers what Definition 2 asks: whether one language holds or meets another.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count

MAX_POSITIONS = 20_000
MAX_STATES = 20_000
_MAX_NESTING = 50

_ATOM = re.compile(
    r"""\[\^?\]?(?>(?:\\.|[^\]\\])*)\]
      | \\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[dDsSwWfnrtv]|[^0-9A-Za-z])
      | [^\\()\[|*+?^$]""",
    re.VERBOSE | re.DOTALL,
)
_REPEAT = re.compile(r"[*+?]|\{(\d{1,4})(,?)(\d{0,4})\}")
_ESCAPED = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8}))")
# One character of each kind that \w, \d and \s tell apart, beyond Latin-1.
_SAMPLES = "Жж中٣\u2003—€😀"

_Fragment = tuple[int, int]


class State(dict[str, "State"]):
    """Maps a character to the next state."""

    __slots__ = ("accepts", "automaton", "positions")

    def __init__(self, automaton: "Automaton", positions: frozenset[int], accepts: frozenset[int]) -> None:
        self.automaton = automaton
        self.positions = positions
        self.accepts = accepts

    def __missing__(self, character: str) -> "State":
        self[character] = following = self.automaton.step(self, character)
        return following


class Automaton:
    """Runs all `patterns` at once; a state `accepts` the numbers of those that match. Raises ValueError."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._free: list[list[int]] = []
        self._reads: dict[int, tuple[re.Pattern[str], int]] = {}
        self._ends: dict[int, int] = {}
        self._states: dict[frozenset[int], State] = {}
        self._patterns = patterns
        starts = []
        for number, pattern in enumerate(patterns):
            (start, end), stop = self._choice(pattern, 0, 0)
            if stop < len(pattern):
                raise _unreadable(pattern, stop)
            starts.append(start)
            self._ends[end] = number
        self.dead = self._state([])
        self.start = self._state(starts)

    def step(self, state: State, character: str) -> State:
        reads = (self._reads[position] for position in state.positions if position in self._reads)
        return self._state([target for atom, target in reads if atom.match(character)])

    def alphabet(self) -> list[str]:
        """At least one character of each kind that the patterns tell apart."""
        written = "".join(self._patterns)
        codes = {ord(c) for c in written} | {int("".join(hexa), 16) for hexa in _ESCAPED.findall(written)}
        near = {code + step for code in codes for step in (-1, 0, 1) if 0 <= code + step < 0x110000}
        atoms = {atom.pattern: atom for atom, _ in self._reads.values()}.values()
        kinds: dict[tuple[bool, ...], str] = {}
        for character in (*map(chr, (*range(33, 256), *range(33))), *_SAMPLES, *map(chr, sorted(near))):
            kinds.setdefault(tuple(bool(atom.match(character)) for atom in atoms), character)
        return list(kinds.values())

    def explore(self) -> Iterator[tuple[State, str]]:
        """Every state, with a shortest text that leads to it."""
        alphabet, seen, queue = self.alphabet(), {id(self.start)}, [(self.start, "")]
        for state, text in queue:
            yield state, text
            for character in alphabet:
                if id(following := state[character]) not in seen:
                    seen.add(id(following))
                    queue.append((following, text + character))

    def _state(self, reached: list[int]) -> State:
        seen = set(reached)
        while reached:
            for position in self._free[reached.pop()]:
                if position not in seen:
                    seen.add(position)
                    reached.append(position)
        key = frozenset(p for p in seen if p in self._reads or p in self._ends)
        if key not in self._states:
            if len(self._states) >= MAX_STATES:
                raise ValueError(f"the patterns need over {MAX_STATES} states; make them simpler")
            self._states[key] = State(self, key, frozenset(self._ends[p] for p in key if p in self._ends))
        return self._states[key]

    def _fragment(self) -> _Fragment:
        if len(self._free) >= MAX_POSITIONS:
            raise ValueError("the patterns are too long; use smaller counts in {m,n}")
        self._free += [[], []]
        return len(self._free) - 2, len(self._free) - 1

    def _choice(self, pattern: str, at: int, depth: int) -> tuple[_Fragment, int]:
        if depth > _MAX_NESTING:
            raise ValueError(f"groups nest over {_MAX_NESTING} deep in {pattern!r}")
        start, end = self._fragment()
        last = start
        while at < len(pattern) and pattern[at] != ")":
            if pattern[at] == "|":
                self._free[last].append(end)
                last, at = start, at + 1
            else:
                last, at = self._repetition(pattern, at, depth, last)
        self._free[last].append(end)
        return (start, end), at

    def _repetition(self, pattern: str, at: int, depth: int, last: int) -> tuple[int, int]:
        """Chain copies of the item at `at` behind the position `last`."""
        (start, end), stop = self._item(pattern, at, depth)
        repeat = _REPEAT.match(pattern, stop)
        least, most = _bounds(repeat)
        if most is not None and most < max(least, 1):
            raise _unreadable(pattern, stop)
        _, exit_ = self._fragment()
        for copy in count(1):
            self._free[last] += [start, exit_] if copy > least else [start]
            last = end
            if copy >= (least if most is None else most):
                break
            (start, end), _ = self._item(pattern, at, depth)
        self._free[last] += [start, exit_] if most is None else [exit_]
        return exit_, repeat.end() if repeat else stop

    def _item(self, pattern: str, at: int, depth: int) -> tuple[_Fragment, int]:
        if pattern[at] == "(":
            inner, stop = self._choice(pattern, at + (3 if pattern.startswith("(?:", at) else 1), depth + 1)
            if stop == len(pattern):
                raise _unreadable(pattern, at)
            return inner, stop + 1
        atom = _ATOM.match(pattern, at)
        if not atom:
            raise _unreadable(pattern, at)
        start, end = self._fragment()
        try:
            self._reads[start] = re.compile(atom[0], re.DOTALL), end
        except re.error:
            raise _unreadable(pattern, at) from None
        return (start, end), atom.end()


def _bounds(repeat: re.Match[str] | None) -> tuple[int, int | None]:
    if not repeat:
        return 1, 1
    if repeat[1] is None:
        return int(repeat[0] == "+"), 1 if repeat[0] == "?" else None
    return int(repeat[1]), int(repeat[3]) if repeat[3] else None if repeat[2] else int(repeat[1])


def _unreadable(pattern: str, at: int) -> ValueError:
    return ValueError(
        f"cannot read {pattern!r} at character {at + 1}; "
        "use characters, classes, groups, | * + ? and {m,n}, with no anchors, flags or look-around"
    )

"""Searches the conjunctions of clues that are true of a field's examples."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from math import log
from operator import and_
from typing import NamedTuple

from gleanery.pds.learning import clues
from gleanery.pds.learning.clues import DEAR, LABELS, Fact
from gleanery.pds.learning.goal import Example, Goal
from gleanery.pds.learning.index import PickedTexts, members
from gleanery.pds.probes import ANY_NUMBER, OF_TEXT, as_label
from gleanery.pds.text import fold

_DEPTH = 4
_WIDTH = 5
_NOT_BOLD_COST = 0.7
_KEPT = 9
_BUILT = ("path", "own_marks", "outer_marks", "within", "link")
_DECLARING = ("itemprop=", "property=", "data-test", "data-qa", "data-field")


class Test(NamedTuple):
    fact: Fact
    bits: int
    cost: float


class Rule(NamedTuple):
    tests: tuple[Test, ...]
    bits: int
    first: bool = False

    @property
    def cost(self) -> float:
        return sum(test.cost for test in self.tests)


class RuleSearch:
    """Searches from one place of one example. `anchors` are that place and each other example's likest."""

    def __init__(self, goal: Goal, picked: PickedTexts, anchor: int, taught: int) -> None:
        self.goal, self.picked, self.anchor = goal, picked, anchor
        self._pages = picked.index.pages
        self._taught = self._pages[taught]
        facts = {fact: picked.where(fact) for fact in self._facts(anchor)}
        self.anchors = 1 << anchor
        self.missed = 0
        for example in goal.examples:
            if not (places := self._places(example)):
                self.missed += 1
            elif not places & self.anchors:
                alike = Counter(n for bits in facts.values() for n in members(bits & places))
                self.anchors |= 1 << max(members(places), key=alike.__getitem__)
        self.unwanted = 0
        for negative in goal.negatives:
            self.unwanted |= self._places(negative)
        self.common = [
            self._test(f, bits) for f, bits in facts.items() if bits & self.anchors == self.anchors
        ]
        # A label in the singular says no more than the same label in either number.
        general = {
            t.fact._replace(value=t.fact.value.replace(ANY_NUMBER, ""))
            for t in self.common
            if ANY_NUMBER in t.fact.value
        }
        self._evidence = [test for test in self.common if test.cost < DEAR and test.fact not in general]
        # Where many like places lead elsewhere, a link's address is data and says nothing of the field.
        built_alike = self._sharing(_BUILT[:-1])
        self._evidence = [
            test
            for test in self._evidence
            if test.fact.probe != "link" or goal.many is not True or _is_most(test.bits, built_alike)
        ]
        self._sets = Counter(test.bits for test in self._evidence)

    def rules(self) -> list[Rule]:
        """Gives the most promising rules, both for one value a page and for many."""
        tests = {
            test.bits: test for test in sorted([*self.common, *self._exclusions()], key=lambda t: -t.cost)
        }
        found = {self.picked.filled: Rule((), self.picked.filled)}
        rated = {self.picked.filled: self._rate(self.picked.filled)}
        beam = list(found.values())
        for _ in range(_DEPTH):
            fresh: dict[int, Rule] = {}
            for rule in beam:
                spent = rule.cost
                for bits, test in tests.items():
                    known = found.get(bits := bits & rule.bits)
                    if known is None or spent + test.cost < known.cost - 1e-9:
                        found[bits] = fresh[bits] = Rule((*rule.tests, test), bits)
            rated.update({bits: self._rate(bits) for bits in fresh if bits not in rated})
            beam = self._best(list(fresh.values()), rated, _WIDTH)
        rules = self._best(list(found.values()), rated, _KEPT)
        if self.goal.many:
            return rules
        cheap = sorted(found.values(), key=lambda rule: rule.cost)[:4]
        return rules + [
            first for rule in dict.fromkeys((*rules, *cheap)) if (first := self._first_only(rule))
        ]

    def agreement(self, bits: int) -> dict[str, float]:
        """For each family of clues that the examples share, how much of the set lacks them."""
        size, lacking = bits.bit_count(), dict[str, list[float]]()
        for test in self._evidence:
            lacking.setdefault(test.fact.family, []).append(1 - (test.bits & bits).bit_count() / size)
        features = {f"lacks_{family}": sum(shares) / len(shares) for family, shares in lacking.items()}
        left = bits << 1 & self.picked.index.listed & self._twins["alike"] & ~bits
        features["leaves_listed"] = float(bool(left))
        if self.goal.many and not (bold := self.picked.where(Fact("bold", 0, "all"))) & self.anchors:
            features["few_bold"] = float(0 < (bits & bold).bit_count() < 0.25 * size)
        amid = sum((1 << on.bit_length()) - (on & -on) for page in self._pages if (on := bits & page))
        features["leaves_few_amid"] = float(
            0 < (self._twins["alike"] & amid & ~bits).bit_count() < 0.6 * size
        )
        for name, twins in self._twins.items():
            own = [twins & page for page in self._pages]
            features[f"leaves_{name}"] = 1 - (twins & bits).bit_count() / twins.bit_count()
            features[f"leaves_only_{name}"] = sum(
                one.bit_count() == 1 and not one & bits for one in own
            ) / len(own)
        return features

    def is_vouched(self, bits: int) -> bool:
        """Whether all these places have a label or a mark of the examples that says what they hold."""
        return any(test.bits & bits == bits for test in self._telling)

    def is_declared(self, bits: int) -> bool:
        """Whether the markup of all these places says that they hold this field, as `itemprop` does."""
        if self.picked.pick == ("h1", "element", None, False) and not self.picked.cut:
            return clues.names("title name", self.goal.name)
        marks = (
            t for t in self._evidence if t.fact.probe == "mark" and not t.fact.at and t.bits & bits == bits
        )
        return any(
            t.fact.value.startswith(_DECLARING) and clues.names(t.fact.value, self.goal.name) for t in marks
        )

    @cached_property
    def _telling(self) -> list[Test]:
        def is_telling(fact: Fact) -> bool:
            is_label = fact.probe in ("label", "column") and fact.at <= 1
            if fact.probe == "lead":
                return fact.at == 1 and fact.value.endswith(":") and clues.names(fact.value, self.goal.name)
            is_named = (is_label or (fact.probe == "mark" and fact.at <= 1)) and clues.names(
                fact.value, self.goal.name
            )
            is_cell = self.picked.pick.tag in ("td", "dd") and fact.at == 0 and clues.stems(fact.value)
            return is_named or (is_label and bool(is_cell or fact.value.endswith(":")))

        return [] if self.picked.cut else [test for test in self._evidence if is_telling(test.fact)]

    @cached_property
    def _twins(self) -> dict[str, int]:
        """The places that are built as the examples are, and those that are also labelled so."""
        plain = self.picked.where(Fact("bold", 0, "all", True))
        plain = plain if self.goal.many and plain & self.anchors == self.anchors else self.picked.filled
        return {"alike": self._sharing(_BUILT) & plain, "labelled": self._sharing((*_BUILT, "label")) & plain}

    def _sharing(self, families: Sequence[str]) -> int:
        return reduce(and_, (t.bits for t in self._evidence if t.fact.family in families), self.picked.filled)

    def guarded(self, rule: Rule) -> tuple[Test, ...]:
        """Gives the rule's tests, and adds one that changes nothing here if it may be too loose elsewhere."""
        if len(rule.tests) > 1 or any(test.cost <= 0.6 for test in rule.tests):
            return rule.tests
        spare = [t for t in self.common if t.bits & rule.bits == rule.bits and t not in rule.tests]
        narrowing = (test for test in spare if test.bits != self.picked.filled)
        firm = [test for test in narrowing if test.fact.probe in ("mark", "within") and test.cost <= 1.2]
        if not rule.tests and not firm and self.picked.pick.tag not in ("h1", "title"):
            firm = [t for t in spare if t.fact.probe in ("mark", "path") and t.fact.at <= 1 and t.cost < 1.1]
        return rule.tests + tuple(sorted(firm, key=lambda test: test.cost)[:1])

    def _facts(self, number: int) -> Iterator[Fact]:
        page, node = self.picked.index.places[number]
        text = self.picked.texts[number]
        for fact in clues.facts_of(self.picked.index.markups[page], node):
            if fact.probe not in LABELS or not as_label(text).startswith(fact.value) or self.picked.cut:
                yield fact
        for probe in ("starts", "shape"):
            yield from (Fact(probe, 0, value) for value in OF_TEXT[probe](text))

    def _test(self, fact: Fact, bits: int) -> Test:
        cost = clues.cost(fact, self.goal.name)
        if fact.probe in LABELS and not fact.negated and not self._is_template(fact, bits):
            cost += DEAR
        return Test(fact, bits, cost)

    def _is_template(self, fact: Fact, bits: int) -> bool:
        if fact.value.endswith(":") or clues.names(fact.value, self.goal.name):
            return True
        if fact.probe == "column" and (bits & self._taught).bit_count() > 1 and self.goal.many:
            return True
        if len(self._pages) == 1:
            return bits.bit_count() > 2 if fact.probe != "heading" else len(fact.value) < 20
        return sum(bool(bits & page) for page in self._pages) > max(len(self._pages) * 0.4, 1)

    def _places(self, example: Example) -> int:
        keys, picked = {fold(example.text), *example.spellings}, self.picked
        folded = picked.index.folded[picked.pick, example.page]
        is_part = picked.cut or picked.pick.take == "lines"
        likely = (n for n, text in folded if (any(k in text for k in keys) if is_part else text in keys))
        return sum(1 << n for n in likely if any(map(example.is_met_by, picked.at[n])))

    def _exclusions(self) -> Iterator[Test]:
        """What sets apart negative examples, and a look-alike before the first example, such as a header."""
        near = self.picked.filled
        for test in self._evidence:
            if test.fact.probe in ("path", "mark"):
                near &= test.bits
        earlier = near & self._taught & (self.anchors & -self.anchors) - 1
        is_first_typed = self.goal.many and not self.goal.examples[0].place
        not_bold = Fact("bold", 0, "all", True)
        if self.goal.many and (bits := self.picked.where(not_bold)) & self.anchors == self.anchors:
            yield Test(not_bold, bits, _NOT_BOLD_COST)
        suspects = list(members(self.unwanted))[:8] + (list(members(earlier))[:1] if is_first_typed else [])
        for number in suspects:
            for fact in self._facts(number):
                is_first = fact.probe == "nth" and fact.value == "1"
                if self.unwanted or is_first or fact.probe in ("mark", "within", "inside"):
                    bits = self.picked.where(negated := fact._replace(negated=True))
                    if bits & self.anchors == self.anchors:
                        yield self._test(negated, bits)

    def _rate(self, bits: int) -> tuple[float, float]:
        """A quick guess at its worth: as one value a page, and as a list."""
        size = bits.bit_count()
        counts = [(bits & page).bit_count() for page in self._pages]
        filled = 1 - counts.count(0) / len(counts)
        shared = sum((bits & other).bit_count() * n for other, n in self._sets.items())
        alike = shared / size / (self._sets.total() or 1)
        base = 4 * alike + filled - 5 * bool(bits & self.unwanted)
        on_taught = (bits & self._taught).bit_count()
        return base + counts.count(1) / len(counts) - 0.5 * log(on_taught), base + 0.45 * log(size) * (
            on_taught > 1
        )

    def _best(self, rules: Sequence[Rule], rated: dict[int, tuple[float, float]], most: int) -> list[Rule]:
        goal = self.goal
        is_one_a_page = self.picked.cut and len({example.page for example in goal.examples}) > 1
        aims = [0, 1] if goal.many is None and not is_one_a_page else [int(bool(goal.many))]
        ranked = (sorted(rules, key=lambda r: 0.15 * r.cost - rated[r.bits][aim])[:most] for aim in aims)
        return list({rule.bits: rule for best in ranked for rule in best}.values())

    def _first_only(self, rule: Rule) -> Rule | None:
        bits = sum((own := rule.bits & page) & -own for page in self._pages)
        is_narrower = bits != rule.bits and bits & self.anchors == self.anchors
        return Rule(rule.tests, bits, True) if is_narrower else None


def _is_most(part: int, whole: int) -> bool:
    return (part & whole).bit_count() >= 0.7 * whole.bit_count()

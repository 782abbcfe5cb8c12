"""A small network in which blocks and the boxes around them tell each other what they are.

It is written once, over a few operations. Training subclasses those to record their gradients.
"""

from collections.abc import Mapping

import numpy as np

from gleanery.boilerplate.learned.features import Bag, Features
from gleanery.boilerplate.letters import Array, slots

WIDTH, BOX_WIDTH, MESSAGE, EMBEDDING = 64, 32, 16, 16
ROUNDS = 2
SLOT_BITS = 15
_WINDOW = 6
_ONE_THREAD_PRODUCTS = 2**18
KINDS = ("article", "forum", "listing", "collection", "product", "service", "documentation")


class Ranges:
    """Runs of rows, to be summed over or spread across. Each is the other's transpose."""

    def __init__(self, firsts: Array, ends: Array, rows: int) -> None:
        self.firsts, self.ends, self.rows = firsts, ends, rows
        self._tour: tuple[Array, Array] | None = None

    def sum(self, values: Array) -> Array:
        sums = _running(values)
        return np.asarray(sums.take(self.ends, 0) - sums.take(self.firsts, 0))

    def spread(self, values: Array) -> Array:
        if self._tour is None:
            edges = np.concatenate((self.firsts, self.ends))
            passed = np.bincount(edges, minlength=self.rows + 1).cumsum()
            self._tour = np.argsort(edges, kind="stable"), passed
        order, passed = self._tour
        return _running(np.concatenate((values, -values)).take(order, 0)).take(passed[:-1], 0)


def _running(values: Array) -> Array:
    sums = np.zeros((len(values) + 1, values.shape[1]), np.float32)
    if values.shape[1] % 2:
        np.add.accumulate(values, 0, out=sums[1:])
    else:
        # numpy goes down one column at a time, and a complex column carries two.
        pairs = np.ascontiguousarray(values, np.float32).view(np.complex64)
        np.add.accumulate(pairs, 0, out=sums[1:].view(np.complex64))
    return sums


def product(left: Array, right: Array) -> Array:
    """Multiplies in slices too small for BLAS to wake its threads, which would double a page's cost."""
    step = max(_ONE_THREAD_PRODUCTS // right.size, 1)
    if len(left) <= step:
        return np.asarray(left.dot(right), np.float32)
    result = np.empty((len(left), right.shape[1]), np.float32)
    for at in range(0, len(left), step):
        np.matmul(left[at : at + step], right, out=result[at : at + step])
    return result


class Network:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    def run(self, page: Features) -> tuple[Array, Array]:
        """The log odds that each block is body, and of each of `KINDS` for the page."""
        count, grouping = len(page.sizes), page.grouping
        boxes = Ranges(grouping.firsts, grouping.ends, count)
        places = np.arange(count)
        starts = np.maximum(places[:, None] + (-1, 1, -_WINDOW, 1, -count), 0)
        stops = places[:, None] + (0, 2, 0, _WINDOW + 1, 0)
        around = Ranges(np.minimum(starts, count).ravel(), np.minimum(stops, count).ravel(), count)
        mass = np.sqrt(page.sizes)[:, None]
        mass /= mass.sum()
        per_box, per_run = 1 / boxes.sum(mass), 1 / (around.sum(mass) + 0.5 / count / 8)
        per_run[4::5] = 1

        names = self.embed("names", page.names)
        elements = self.add(self.take(names, page.styles), self.take(names, page.ids))
        # The last group is empty: it stands for loose text.
        ends = np.append(grouping.heads[1:], len(page.styles))
        groups = self.sum(elements, Ranges(grouping.heads, ends, len(page.styles)))
        groups = self.scale(groups, np.maximum(ends - grouping.heads, 1, dtype=np.float32)[:, None] ** -0.5)
        declared = self.embed("declared", page.declared)
        box = self.layer(
            "box",
            BOX_WIDTH,
            self.standard("boxes", page.boxes),
            self.take(groups, grouping.box_groups),
            self.take(declared, np.zeros(len(grouping.firsts), np.intp)),
        )
        block = self.layer(
            "block",
            WIDTH,
            self.standard("blocks", page.blocks),
            self.embed("words", page.words),
            self.take(groups, grouping.own_groups % len(ends)),
            self.take(names, page.inlines),
            self.take(box, grouping.parents),
            self.spread(box, boxes),
        )
        for turn in range(ROUNDS):
            message = self.scale(self.layer(f"message{turn}", MESSAGE, block), mass)
            inside = self.sum(message, boxes)
            whole = self.take(inside, np.zeros(len(grouping.firsts), np.intp))
            box = self.layer(f"box{turn}", BOX_WIDTH, box, inside, self.scale(inside, per_box), whole)
            near = self.fold(self.scale(self.sum(message, around), per_run), count)
            heard = block, near, self.take(box, grouping.parents), self.spread(box, boxes)
            block = self.add(block, self.layer(f"block{turn}", WIDTH, *heard))
        kinds = self.linear("kind", len(KINDS), self.take(box, np.zeros(1, np.intp)))
        return self.linear("body", 1, block), kinds

    def standard(self, name: str, values: Array) -> Array:
        return np.asarray((values - self.weights[f"{name}.mean"]) * self.weights[f"{name}.scale"])

    def embed(self, name: str, bag: Bag) -> Array:
        return self.pool(name, *self.look_up(name, bag), bag.length)

    def look_up(self, name: str, bag: Bag) -> tuple[Array, Array]:
        """The known stems' places in the vocabulary, and their rows."""
        places = self.weights[f"{name}.slots"].take(slots(bag.stems, SLOT_BITS))
        found = (self.weights[f"{name}.stems"].take(places) == bag.stems).nonzero()
        return places[found], bag.rows[found]

    def pool(self, name: str, places: Array, rows: Array, count: int) -> Array:
        sizes = np.bincount(rows, minlength=count)
        ends = sizes.cumsum()
        sums = Ranges(ends - sizes, ends, len(rows)).sum(self.weights[name].take(places, 0))
        return np.asarray(sums / np.sqrt(sizes + 1, dtype=np.float32)[:, None])

    def linear(self, name: str, width: int, *inputs: Array) -> Array:
        result = product(np.concatenate(inputs, 1) if len(inputs) > 1 else inputs[0], self.weights[name])
        result += self.weights[f"{name}.bias"]
        return np.asarray(result)

    def layer(self, name: str, width: int, *inputs: Array) -> Array:
        result = self.linear(name, width, *inputs)
        return np.asarray(np.maximum(result, 0, out=result))

    def add(self, left: Array, right: Array) -> Array:
        return np.asarray(left + right)

    def scale(self, values: Array, factors: Array) -> Array:
        return np.asarray(values * factors)

    def fold(self, values: Array, rows: int) -> Array:
        return values.reshape(rows, -1)

    def take(self, values: Array, rows: Array) -> Array:
        return values.take(rows, 0)

    def sum(self, values: Array, ranges: Ranges) -> Array:
        return ranges.sum(values)

    def spread(self, values: Array, ranges: Ranges) -> Array:
        return ranges.spread(values) * np.float32(0.25)

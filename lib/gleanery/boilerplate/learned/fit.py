"""Train the network: back-propagation and Adam, in numpy."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gleanery.boilerplate.labels import Labels
from gleanery.boilerplate.learned.features import Bag, Features
from gleanery.boilerplate.learned.network import EMBEDDING, KINDS, SLOT_BITS, Network, Ranges, product
from gleanery.boilerplate.letters import Array, slots

EPOCHS = 10
_PAGES_A_STEP = 4
_FEWEST_STEPS = 200
_MOST_STEMS = 3000
_RATE = 3e-3
_VARIED = 0.6
_DECAY = 0.05
_DROPOUT = 0.1
_BAGS = {"words": (12, 0.3, 0.3), "names": (6, 0.1, 0.2), "declared": (6, 0.3, 0.2)}
"""The fewest sites that must use a stem, and how often a page loses all its stems, or one."""
_LONGEST_STEP = 2.0
_ENTROPY_WEIGHT = 0.3
_KIND_WEIGHT = 0.05


class Labelled(NamedTuple):
    labels: Labels
    features: Features


class Recorder(Network):
    """Runs the network with dropout, and remembers how to pass gradients back."""

    def __init__(self, weights: dict[str, Array], random: np.random.Generator) -> None:
        self.weights: dict[str, Array] = weights
        self.random = random
        self.gradients: dict[str, Array] = {}
        self._tape: list[tuple[Array, Sequence[Array], Callable[[Array], Sequence[Array]]]] = []

    def backward(self, *seeds: tuple[Array, Array]) -> None:
        flowing = {id(result): gradient.astype(np.float32) for result, gradient in seeds}
        for result, inputs, step in reversed(self._tape):
            if (gradient := flowing.pop(id(result), None)) is not None:
                for source, part in zip(inputs, step(gradient), strict=True):
                    flowing[id(source)] = flowing[id(source)] + part if id(source) in flowing else part
        self._tape.clear()

    def _note(
        self, result: Array, inputs: Sequence[Array], step: Callable[[Array], Sequence[Array]]
    ) -> Array:
        self._tape.append((result, inputs, step))
        return result

    def _collect(self, name: str, gradient: Array) -> None:
        self.gradients[name] = self.gradients[name] + gradient if name in self.gradients else gradient

    def embed(self, name: str, bag: Bag) -> Array:
        count = bag.length
        places, rows = self.look_up(name, bag)
        _, lose_all, lose_one = _BAGS[name]
        # A stem is lost all over the page, as it would be on a site in another language or style.
        stays = self.random.random(len(self.weights[name])) > (
            lose_one if self.random.random() > lose_all else 1
        )
        places, rows = places[stays[places]], rows[stays[places]]

        def step(gradient: Array) -> Sequence[Array]:
            gradient = gradient / np.sqrt(np.bincount(rows, minlength=count) + 1)[:, None]
            self._collect(name, _scatter(gradient[rows], places, len(stays)))
            return ()

        return self._note(self.pool(name, places, rows, count), (), step)

    def linear(self, name: str, width: int, *inputs: Array) -> Array:
        joined = np.concatenate(inputs, 1)
        if name not in self.weights:
            spread = joined.shape[1] ** -0.5
            self.weights[name] = self.random.normal(0, spread, (joined.shape[1], width)).astype(np.float32)
            self.weights[f"{name}.bias"] = np.zeros(width, np.float32)

        def step(gradient: Array) -> Sequence[Array]:
            self._collect(name, product(joined.T, gradient))
            self._collect(f"{name}.bias", gradient.sum(0))
            edges = np.cumsum([x.shape[1] for x in inputs[:-1]], dtype=int)
            return np.split(product(gradient, self.weights[name].T), edges, 1)

        return self._note(super().linear(name, width, joined), inputs, step)

    def layer(self, name: str, width: int, *inputs: Array) -> Array:
        result = self.linear(name, width, *inputs)
        stays = (self.random.random(width) > _DROPOUT) / np.float32(1 - _DROPOUT)
        return self.scale(result, (result > 0) * stays)

    def add(self, left: Array, right: Array) -> Array:
        return self._note(left + right, (left, right), lambda gradient: (gradient, gradient))

    def scale(self, values: Array, factors: Array) -> Array:
        return self._note(values * factors, (values,), lambda gradient: (gradient * factors,))

    def fold(self, values: Array, rows: int) -> Array:
        return self._note(
            values.reshape(rows, -1), (values,), lambda gradient: (gradient.reshape(values.shape),)
        )

    def take(self, values: Array, rows: Array) -> Array:
        return self._note(values[rows], (values,), lambda gradient: (_scatter(gradient, rows, len(values)),))

    def sum(self, values: Array, ranges: Ranges) -> Array:
        return self._note(ranges.sum(values), (values,), lambda gradient: (ranges.spread(gradient),))

    def spread(self, values: Array, ranges: Ranges) -> Array:
        return self._note(
            super().spread(values, ranges), (values,), lambda gradient: (ranges.sum(gradient) / 4,)
        )


def _scatter(values: Array, rows: Array, count: int) -> Array:
    width = values.shape[1]
    cells = (rows[:, None].astype(np.intp) * width + np.arange(width)).ravel()
    return np.bincount(cells, values.ravel(), count * width).reshape(count, width).astype(np.float32)


def fit(pages: Sequence[Sequence[Labelled]], seed: int) -> dict[str, Array]:
    """Trains the network and gives its weights. Each page comes with variants, drawn one at a time."""
    examples = [variants[0] for variants in pages]
    random = np.random.default_rng(seed)
    recorder = Recorder(_first_weights(examples), random)
    epochs = max(EPOCHS, _FEWEST_STEPS * _PAGES_A_STEP // len(examples))
    order = np.concatenate([random.permutation(len(examples)) for _ in range(epochs)])
    steps = np.array_split(order, max(len(order) // _PAGES_A_STEP, 1))
    moments: dict[str, tuple[Array, Array]] = {}
    for number, batch in enumerate(steps, 1):
        for index in batch:
            example = pages[index][int(random.integers(len(pages[index]))) * (random.random() < _VARIED)]
            body, kinds = recorder.run(example.features)
            recorder.backward(
                (body, _body_gradient(body[:, 0], example.labels)[:, None]),
                (kinds, _kind_gradient(kinds, example.labels)),
            )
        rate = _RATE * min(number / 50, 1) * (1 - (number - 1) / len(steps))
        norm = sum(float(np.vdot(g, g)) for g in recorder.gradients.values()) ** 0.5
        for name, gradient in recorder.gradients.items():
            gradient = gradient / max(norm / _LONGEST_STEP, 1)
            mean, square = moments.setdefault(name, (np.zeros_like(gradient), np.zeros_like(gradient)))
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient * gradient + 1e-20 - square)
            weights = recorder.weights[name]
            weights -= rate * (mean / (np.sqrt(square / (1 - 0.995**number)) + 1e-5) + _DECAY * weights)
        recorder.gradients.clear()
    return recorder.weights


def _first_weights(examples: Sequence[Labelled]) -> dict[str, Array]:
    weights = {}
    for name in ("blocks", "boxes"):
        rows = np.concatenate([getattr(example.features, name) for example in examples])
        weights[f"{name}.mean"] = rows.mean(0, dtype=np.float64).astype(np.float32)
        weights[f"{name}.scale"] = (1 / (rows.std(0, dtype=np.float64) + 0.02)).astype(np.float32)
    for name, (fewest, _, _) in _BAGS.items():
        by_site = defaultdict[str, set[int]](set)
        for example in examples:
            by_site[example.labels.site].update(getattr(example.features, name).stems.tolist())
        sites = Counter(stem for stems in by_site.values() for stem in stems)
        stems = [
            0,
            *sorted((stem for stem in sites if sites[stem] >= fewest), key=lambda stem: (-sites[stem], stem)),
        ][:_MOST_STEMS]
        weights[f"{name}.stems"] = np.array(stems, np.int64)
        # Where two stems want one slot, the commoner has it.
        table = weights[f"{name}.slots"] = np.zeros(1 << SLOT_BITS, np.int16)
        taken, firsts = np.unique(slots(weights[f"{name}.stems"], SLOT_BITS), return_index=True)
        table[taken] = firsts
        weights[name] = np.zeros((len(stems), EMBEDDING), np.float32)
    return weights


def _body_gradient(odds: Array, labels: Labels) -> Array:
    """Gives the gradient of cross-entropy and of the page's F1, were each block kept by its probability."""
    kept, weights = 0.5 + 0.5 * np.tanh(odds / 2), labels.weights
    both = weights @ (kept + labels.body) + 1e-3
    f1 = 2 * (weights @ (kept * labels.body)) / both
    towards_f1 = weights * (f1 - 2 * labels.body) / both * kept * (1 - kept)
    return np.asarray(_ENTROPY_WEIGHT * weights * (kept - labels.body) + towards_f1)


def _kind_gradient(odds: Array, labels: Labels) -> Array:
    if labels.kind not in KINDS:
        return np.zeros_like(odds)
    gradient = np.exp(odds - odds.max())
    gradient /= gradient.sum()
    gradient[0, KINDS.index(labels.kind)] -= 1
    return np.asarray(_KIND_WEIGHT * gradient)

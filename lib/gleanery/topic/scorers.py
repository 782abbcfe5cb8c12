"""Scores texts with a trained model, which is linear or a forest. Both are plain numpy arrays."""

from dataclasses import dataclass

import numpy as np

from gleanery.topic.vocabulary import Floats, Integers, Vectors


@dataclass(frozen=True, eq=False)
class Linear:
    """Scores by a weighted sum. `coefficients` has a row for each label and a column for each term."""

    coefficients: Floats
    intercepts: Floats

    def margins(self, vectors: Vectors) -> Floats:
        sums = [
            np.bincount(vectors.rows, row[vectors.columns] * vectors.values, vectors.height)
            for row in self.coefficients
        ]
        return np.asarray(np.column_stack(sums) + self.intercepts, np.float64)

    def fits(self, terms: int, labels: int) -> bool:
        return self.coefficients.shape == (labels, terms) and self.intercepts.shape == (labels,)


@dataclass(frozen=True, eq=False)
class Forest:
    """Scores by trees that are laid end to end. A leaf's `left` is -1, and its `right` a row of `votes`."""

    roots: Integers
    columns: Integers
    limits: Floats
    left: Integers
    right: Integers
    votes: Floats

    def margins(self, vectors: Vectors) -> Floats:
        width = int(self.columns.max()) + 1
        keys = vectors.rows.astype(np.int64) * width + vectors.columns
        keys[vectors.columns >= width] = -1
        order = np.argsort(keys)
        keys, values = np.append(keys[order], np.iinfo(np.int64).max), np.append(vectors.values[order], 0)
        nodes = np.tile(self.roots, vectors.height)
        walking = np.flatnonzero(self.left[nodes] >= 0)
        while len(walking):
            at = nodes[walking]
            wanted = walking // len(self.roots) * width + self.columns[at]
            places = np.searchsorted(keys, wanted)
            seen = np.where(keys[places] == wanted, values[places], 0)
            nodes[walking] = at = np.where(seen <= self.limits[at], self.left[at], self.right[at])
            walking = walking[self.left[at] >= 0]
        votes = self.votes[self.right[nodes]].reshape(vectors.height, len(self.roots), self.votes.shape[1])
        share = votes.mean(axis=1, dtype=np.float64)
        return np.asarray(np.log((share + 0.02) / (1.02 - share)))

    def fits(self, terms: int, labels: int) -> bool:
        """Checks a loaded forest's arrays. Children must follow their parents, so that every walk ends."""
        count = len(self.left)
        if not self.columns.shape == self.limits.shape == self.right.shape == self.left.shape == (count,):
            return False
        inner = np.flatnonzero(self.left >= 0)
        children = np.stack([self.left[inner], self.right[inner]])
        return bool(
            self.votes.shape[1:] == (labels,)
            and 0 <= self.roots.min() <= self.roots.max() < count
            and ((children > inner) & (children < count)).all()
            and self.right[self.left < 0].max() < len(self.votes)
        )

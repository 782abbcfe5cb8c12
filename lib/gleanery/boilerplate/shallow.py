"""Shallow text features (Kohlschütter, Fankhauser and Nejdl, 2010).

A decision tree sees the words, text density and link density of a block and of its two neighbours.
"""

from collections.abc import Sequence

import numpy as np

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.labels import Labels
from gleanery.boilerplate.letters import SPACE, UNSPACED, Array
from gleanery.boilerplate.model import Weights
from gleanery.boilerplate.parsed import ParsedPage

_LINE = 80
_LEAVES = 48


def describe(parsed: ParsedPage) -> Array:
    outline = parsed.outline
    # Two ideographs make a word.
    words = outline.counts[:, SPACE] + outline.counts[:, UNSPACED] / 2
    density = words / np.maximum(outline.sizes / _LINE, 1)
    own = np.stack([words, density, outline.link_density], axis=1)
    padded = np.pad(own, ((1, 1), (0, 0)))
    return np.hstack([own, padded[:-2], padded[2:]]).astype(np.float32)


def choose(parsed: ParsedPage, tree: Weights) -> BodyChoice:
    features = describe(parsed)
    rows, nodes = np.arange(len(features)), np.zeros(len(features), np.intp)
    for _ in range(int(tree["depth"])):
        goes_left = features[rows, tree["feature"][nodes]] <= tree["threshold"][nodes]
        nodes = np.where(goes_left, tree["left"][nodes], tree["right"][nodes])
    return BodyChoice(tree["is_body"][nodes] & ~parsed.outline.hidden)


def fit(examples: Sequence[tuple[Array, Labels]], seed: int) -> Weights:
    from sklearn.tree import DecisionTreeClassifier

    features = np.concatenate([features for features, _ in examples])
    body = np.concatenate([labels.body > 0.5 for _, labels in examples])
    weights = np.concatenate([labels.weights for _, labels in examples])
    fitted = DecisionTreeClassifier(max_leaf_nodes=_LEAVES, random_state=seed).fit(features, body, weights)
    tree = fitted.tree_
    is_leaf, own = tree.children_left < 0, np.arange(tree.node_count)
    return {
        "depth": np.array(tree.max_depth),
        "feature": np.where(is_leaf, 0, tree.feature),
        "threshold": tree.threshold,
        "left": np.where(is_leaf, own, tree.children_left),
        "right": np.where(is_leaf, own, tree.children_right),
        "is_body": fitted.classes_[tree.value[:, 0].argmax(1)],
    }

"""The default method: a small network over a page's blocks and the boxes around them."""

import numpy as np

from gleanery.boilerplate.learned.features import describe
from gleanery.boilerplate.learned.network import Network
from gleanery.boilerplate.learned.tidy import tidy
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.model import Weights
from gleanery.boilerplate.parsed import BodyChoice, ParsedPage


def choose(parsed: ParsedPage, weights: Weights) -> BodyChoice:
    features = describe(parsed)
    odds, _ = Network(weights).run(features)
    chances = 0.5 + 0.5 * np.tanh(odds[:, 0] / 2)
    if parsed.title.block is not None:
        chances[parsed.title.block] = 0
    return BodyChoice(tidy(parsed.outline, best_cut(chances, parsed.outline.sizes), chances))


def best_cut(chances: Array, sizes: Array) -> Array:
    """The likeliest blocks, as many as give the best expected F1 on this page."""
    order = np.argsort(-chances, kind="stable")
    hits = np.cumsum((chances * sizes)[order])
    last = (hits / (np.cumsum(sizes[order]) + hits[-1])).argmax()
    return np.asarray((chances >= chances[order[last]]) & (chances > 0))

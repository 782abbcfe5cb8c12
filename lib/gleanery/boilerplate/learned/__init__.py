"""The default method: a small network over a page's blocks and the boxes around them."""

import numpy as np

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.learned.features import describe
from gleanery.boilerplate.learned.network import KINDS, Network
from gleanery.boilerplate.learned.tidy import tidy
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.manuals import is_manual, keep_main_text
from gleanery.boilerplate.model import Weights
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.boilerplate.structures import keep_whole


def choose(parsed: ParsedPage, weights: Weights) -> BodyChoice:
    odds, kinds = Network(weights).run(describe(parsed))
    kinds = np.exp(kinds[0] - kinds.max())
    return decide(
        parsed, 0.5 + 0.5 * np.tanh(odds[:, 0] / 2), kinds[KINDS.index("documentation")] / kinds.sum()
    )


def decide(parsed: ParsedPage, chances: Array, manual_chance: float) -> BodyChoice:
    """Keeps the likeliest blocks, and then lets the rules about structures have their say."""
    outline = parsed.outline
    if parsed.title.block is not None:
        chances[parsed.title.block] = 0
    cut = best_cut(chances, outline.sizes)
    choice = BodyChoice((chances >= cut) & (chances > 0), scores=chances, cut=cut)
    tidy(outline, choice, chances)
    if is_manual(parsed, choice.body, manual_chance):
        keep_main_text(parsed, choice)
    keep_whole(outline, choice)
    return choice


def best_cut(chances: Array, sizes: Array) -> float:
    """Gives the lowest chance to keep, so that the expected F1 on this page is at its best."""
    order = np.argsort(-chances, kind="stable")
    hits = np.cumsum((chances * sizes)[order])
    last = (hits / (np.cumsum(sizes[order]) + hits[-1])).argmax()
    return float(chances[order[last]])

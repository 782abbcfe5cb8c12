"""Chooses the sense of each word of a gloss. WordNet does not say, and the commonest is often wrong."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, diags

from gleanery.senses.evidence import Floats

Matrix = Any

# In log-odds. Nearness counts after this many steps: in the neighbourhood, and in the whole field.
_NEARNESS = {4: 7.0, 16: 14.0}
_FREQUENCY, _BROADER = 0.7, 4.0
_SURE = 0.9
_DIMENSIONS, _LEVELS, _BATCH = 192, 8, 20_000


def gloss_links(mentions: Matrix, senses: Matrix, relations: Matrix, broader: Matrix) -> Matrix:
    """Links each synset to the senses that its gloss uses.

    `mentions` weighs each synset's terms, and `senses` each term's synsets. The relations, and the terms
    that have nearly one sense only, give each synset a place. "Plant" in the dandelion's gloss then goes to
    botany, which lies near, and not to the factory, which is commoner.
    """
    mentions = mentions.tocoo()
    choices = shares(senses)[mentions.col].tocoo()
    sources, targets = mentions.row[choices.row], choices.col

    def links(chances: Floats, least: float) -> Matrix:
        weights = chances * mentions.data[choices.row]
        kept = (chances >= least) & (weights >= 0.02)
        return csr_matrix((weights[kept], (sources[kept], targets[kept])), relations.shape)

    above = broader
    for _ in range(_LEVELS):
        above = (broader + above @ broader).sign()
    logits = _FREQUENCY * np.log(choices.data) + _BROADER * np.asarray(above[sources, targets]).ravel()
    sure = links(choices.data, _SURE)
    for weight, places in _places(relations + sure + sure.T):
        logits += weight * _cosines(places, sources, targets)
    odds = np.exp(logits)
    return links(odds / np.bincount(choices.row, odds)[choices.row], 0)


def shares(matrix: Matrix) -> Matrix:
    """Scales each row so that it sums to 1."""
    return (diags(1 / np.maximum(np.asarray(matrix.sum(axis=1)).ravel(), 1e-9)) @ matrix).tocsr()


def _places(graph: Matrix) -> Iterator[tuple[float, Floats]]:
    """Blurs noise along the edges, so that two synsets are alike as far as walks from them meet."""
    step, degrees = shares(graph).astype(np.float32), np.asarray(graph.sum(axis=1), np.float32) + 1
    places = np.random.default_rng(0).standard_normal((len(degrees), _DIMENSIONS), np.float32) / degrees**0.5
    for steps in range(1, max(_NEARNESS) + 1):
        places = step @ (places + step @ places)
        places -= places.mean(axis=0)
        if steps in _NEARNESS:
            yield _NEARNESS[steps], places / np.maximum(np.linalg.norm(places, axis=1, keepdims=True), 1e-9)


def _cosines(places: Floats, first: Any, second: Any) -> Floats:
    batches = (slice(start, start + _BATCH) for start in range(0, len(first), _BATCH))
    return np.concatenate([np.einsum("ij,ij->i", places[first[at]], places[second[at]]) for at in batches])

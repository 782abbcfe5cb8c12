"""What the links to a URL say about it, in a form that adds up over any number of links."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from gleanery.page.blocks import Document
    from gleanery.page.links import Link
    from gleanery.topic import TopicModel

Floats = NDArray[np.float32]

# Frontiers store these by position.
LINKS, PARENT, PARENT_SQUARED, ANCHOR, CONTEXT, BLOCK, PATH, HEADING = range(8)
ALL_ANCHORS, NEAR_ANCHORS, EARLINESS, CROWD, BELOW = range(8, 13)
BEST_PARENT, BEST_ANCHOR, BEST_CONTEXT, BEST_BLOCK, BEST_LPE = range(13, 18)
SUMS = BEST_PARENT
"""The measures before this one are added up over the links; of the others the highest is kept."""
WIDTH = BEST_LPE + 1
MAX_CUES = 128

_NEIGHBOURS = [0.25, 0.25, 0, 0.25, 0.25]


def weigh_links(
    topic: "TopicModel",
    score: float,
    key: str,
    document: "Document | None",
    links: Sequence["Link"],
    keys: Sequence[str],
) -> tuple[Floats, list[list[int]]]:
    """The measures and the cues of each link of the page `key`, whose own relevance is `score`."""
    from gleanery.crawl.cues import link_cues, path_of, surroundings

    around = surroundings(document, links)
    paths = list(map(path_of, keys))
    anchors = [link.anchor or path for link, path in zip(links, paths, strict=True)]
    kinds = [anchors, *zip(*((a.context, a.block, a.heading) for a in around), strict=True), paths]
    texts = list(dict.fromkeys(text for kind in kinds for text in kind))
    scores = dict(zip(texts, topic.relevance_of_texts(texts).tolist(), strict=True))
    anchor, context, block, heading, path = (np.array([scores[text] for text in kind]) for kind in kinds)
    folder = key[: key.partition("?")[0].rfind("/") + 1]
    measures = {
        LINKS: 1,
        PARENT: score,
        PARENT_SQUARED: score**2,
        ANCHOR: anchor,
        CONTEXT: context,
        BLOCK: block,
        PATH: path,
        HEADING: heading,
        ALL_ANCHORS: anchor.mean(),
        NEAR_ANCHORS: np.convolve(np.pad(anchor, 2, "mean"), _NEIGHBOURS, "valid"),
        EARLINESS: 5 / (5 + np.arange(len(links))),
        CROWD: np.log(len(links)),
        BELOW: [target.startswith(folder) for target in keys],
        BEST_PARENT: score,
        BEST_ANCHOR: anchor,
        BEST_CONTEXT: context,
        BEST_BLOCK: block,
        BEST_LPE: np.where(block >= topic.threshold, block, (anchor + context) / 2),
    }
    evidence = np.empty((len(links), WIDTH), np.float32)
    for column, values in measures.items():
        evidence[:, column] = values
    return evidence, [link_cues(key, *link) for link in zip(keys, links, around, strict=True)]

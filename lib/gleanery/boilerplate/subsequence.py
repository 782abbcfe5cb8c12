"""Maximum subsequence segmentation (Pasternack and Roth, 2009).

Naive Bayes gives each token, be it a word, a symbol or a tag, its probability of lying in the article,
from the trigram that it starts and the tag that is open. The article is the run in which these
probabilities, less a half, have the greatest sum.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.labels import Labels
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.model import Weights
from gleanery.boilerplate.parsed import ParsedPage

_TOKEN = re.compile(r"[\u3040-\u9fff]|\w+|\S")
_SLOTS = 1 << 16
_SMOOTHING = 20.0


class TokenSlots(NamedTuple):
    slots: Array
    """For each token, the slots of its trigram and of its open tag."""
    blocks: Array


@lru_cache(maxsize=1 << 16)
def _code(token: str) -> int:
    """Hashes a token. A word stands for its shape, so that what is learnt holds in other languages."""
    if token[0].isalnum():
        token = "0" if token.isdigit() else ("A" if token[0].isupper() else "a") * min(len(token) // 4 + 1, 2)
    return zlib.crc32(token.encode("utf-8", "replace"))


def describe(parsed: ParsedPage) -> TokenSlots:
    document = parsed.outline.document
    tags: list[list[str]] = [[] for _ in range(len(document.blocks) + 1)]
    for element in reversed(document.elements):
        tags[element.end].append(f"</{element.tag}>")
    for element in document.elements:
        tags[element.first].append(f"<{element.tag}>")
    codes: list[int] = []
    counts, open_tags = [], []
    for before, block in zip(tags, document.blocks, strict=False):
        tokens = before + _TOKEN.findall(block.text)
        codes += map(_code, tokens)
        counts.append(len(tokens))
        open_tags.append(_code("<a>" if 2 * block.link_length > len(block.text) else f"<{block.tag}>"))
    padded = np.array([*codes, 0, 0], np.int64)
    trigrams = (padded[:-2] * 1_000_003 + padded[1:-1] * 10_007 + padded[2:]) % (_SLOTS - 15)
    slots = np.stack([trigrams, _SLOTS + np.repeat(open_tags, counts) % 1021], axis=1)
    return TokenSlots(slots.astype(np.int32), np.repeat(np.arange(len(counts), dtype=np.int32), counts))


def choose(parsed: ParsedPage, weights: Weights) -> BodyChoice:
    outline, tokens = parsed.outline, describe(parsed)
    odds = weights["odds"][tokens.slots].sum(1) + weights["prior"]
    unread = outline.hidden | parsed.comments.section
    scores = np.where(unread[tokens.blocks], -0.1, np.tanh(odds / 2) / 2)
    start, end = maximum_subsequence(scores)
    body = np.zeros(len(outline), bool)
    body[tokens.blocks[start:end]] = True
    # What is embedded in the article is told by its links, and by a score far below the article's.
    means = np.bincount(tokens.blocks, scores) / np.bincount(tokens.blocks)
    return BodyChoice(body & ~unread & ((outline.link_density < 0.8) | (means > -0.25)))


def maximum_subsequence(scores: Array) -> tuple[int, int]:
    """The start and end of the run with the greatest sum, in linear time."""
    sums = np.concatenate(([0], np.cumsum(scores)))
    end = int((sums - np.minimum.accumulate(sums)).argmax())
    return int(sums[: end + 1].argmin()), end


def fit(examples: Sequence[tuple[TokenSlots, Labels]], seed: int) -> Weights:
    counts = np.zeros((2, _SLOTS + 1021))
    for tokens, labels in examples:
        known = labels.weights[tokens.blocks] > 0
        body = (labels.body[tokens.blocks][known] > 0.5).astype(np.intp)
        np.add.at(counts, (body[:, None], tokens.slots[known]), 1)
    shares = (counts.sum(1) + 1) / (counts.sum() + 2)
    likelihoods = np.log(counts / shares[:, None] + _SMOOTHING)
    return {
        "odds": (likelihoods[1] - likelihoods[0]).round(1).astype(np.float32),
        "prior": np.array(np.log(shares[1] / shares[0])),
    }

"""Which links pay: a first guess, corrected by ridge regression on what the crawl has fetched so far."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.crawl import evidence as ev
from gleanery.crawl.columns import Array, among, matrix, numbers, ragged
from gleanery_schemas.tables.crawl import FRONTIER

_TAUGHT = ("url", "via", "found_on", "state", "fetch_order", "score", "evidence", "cues")
LESSONS = pa.schema(map(FRONTIER.file_schema.field, _TAUGHT))
MAX_LESSONS = 10_000

_BUCKETS = 1 << 18
_RIDGE = 1.0
_HUB_CREDIT = 0.3
# Taken off every lesson, so that cues which were never tried rank a little above their peers.
_CURIOSITY = 0.1
_ITERATIONS = 30
_FEWEST_LESSONS = 3
_REDIRECT_HOPS = 3
# By the columns of `_measures`, whose last counts the links from pages off the topic.
_GUESS = np.zeros(ev.WIDTH + 1)
_GUESS[[ev.ANCHOR, ev.CONTEXT, ev.PATH, ev.ALL_ANCHORS, ev.NEAR_ANCHORS]] = 0.4, 0.15, 0.15, 0.2, 0.2
_GUESS[[ev.PARENT, ev.PARENT_SQUARED, ev.WIDTH]] = 0.15, 0.1, -0.05


@dataclass(frozen=True, eq=False)
class LinkModel:
    bias: float = 0.0
    of_measures: Array = field(default_factory=_GUESS.copy)
    of_cues: Array | None = None

    @classmethod
    def learn(cls, lessons: pa.Table) -> "LinkModel":
        from scipy.sparse import csr_matrix, hstack
        from scipy.sparse.linalg import lsqr

        worth = _worth(lessons)
        usable = ~np.isnan(worth) & (matrix(lessons["evidence"], ev.WIDTH)[:, ev.LINKS] > 0)
        if usable.sum() < _FEWEST_LESSONS:
            return cls()
        lessons, worth = lessons.filter(usable), worth[usable]
        measures, (rows, buckets, strengths) = _measures(lessons), _cues(lessons)
        misses, usual = worth - measures @ _GUESS, measures.mean(axis=0)
        seen, columns = np.unique(buckets, return_inverse=True)
        cues = csr_matrix((strengths, (rows, columns)), (len(lessons), len(seen)))
        design = hstack([csr_matrix(measures - usual), cues], "csr")
        solved = lsqr(design, misses - misses.mean() - _CURIOSITY, damp=_RIDGE**0.5, iter_lim=_ITERATIONS)[0]
        correction, of_cues = solved[: len(_GUESS)], np.zeros(_BUCKETS, np.float32)
        of_cues[seen] = solved[len(_GUESS) :]
        return cls(float(misses.mean() + _CURIOSITY - usual @ correction), _GUESS + correction, of_cues)

    def priorities(self, rows: pa.Table) -> Array:
        worth = self.bias + _measures(rows) @ self.of_measures
        if self.of_cues is not None:
            owners, buckets, strengths = _cues(rows)
            worth += np.bincount(owners, self.of_cues[buckets] * strengths, len(rows))
        return np.asarray(0.5 + np.tanh(2 * worth - 1) / 2)


def lessons_in(shard: pa.Table, count: int) -> pa.Table:
    """The latest answers. A link that fails costs no page of the budget, so it teaches nothing."""
    if not count:
        return LESSONS.empty_table()
    answered = np.flatnonzero(among(shard["state"], ["fetched", "redirected"]))
    latest = np.argsort(-numbers(shard["fetch_order"])[answered])[:count]
    return shard.select(LESSONS.names).take(answered[latest])


def _worth(lessons: pa.Table) -> Array:
    """A page's score, and credit for the relevant pages that were first found on it. NaN where unknown."""
    scores = numbers(lessons["score"])
    parents = numbers(pc.index_in(lessons["found_on"], lessons["url"].combine_chunks()), -1)
    moved, linked = among(lessons["via"], ["redirect"]) & (parents >= 0), parents >= 0
    found = np.bincount(parents[linked], scores[linked] ** 2, len(lessons))
    worth = np.where(among(lessons["state"], ["fetched"]), scores + _HUB_CREDIT * np.log1p(found), np.nan)
    for _ in range(_REDIRECT_HOPS):
        worth[parents[moved]] = worth[moved]
    return worth


def _measures(rows: pa.Table) -> Array:
    """Means over the links; and how many links there are, from all pages, relevant ones and the others."""
    pooled = matrix(rows["evidence"], ev.WIDTH)
    links = np.maximum(pooled[:, ev.LINKS], 1)
    measures = np.column_stack([pooled, np.log1p(np.maximum(links - pooled[:, ev.PARENT], 0))])
    measures[:, : ev.SUMS] /= links[:, None]
    measures[:, ev.LINKS] = np.log(links)
    measures[:, ev.PARENT_SQUARED] = np.log1p(pooled[:, ev.PARENT_SQUARED])
    return measures


def _cues(rows: pa.Table) -> tuple[Array, Array, Array]:
    """The row, bucket and strength of each cue. A URL's own cues weigh as much as those of its links."""
    cues, lengths = ragged(rows["cues"])
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), lengths)
    groups = 2 * owners + (cues < 0)
    strengths = np.maximum(np.bincount(groups, minlength=1), 1).astype(np.float32) ** -0.5
    return owners, np.maximum(cues, ~cues) % _BUCKETS, strengths[groups]

"""The order of the frontier."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gleanery.crawl import evidence
from gleanery.crawl.columns import matrix, numbers
from gleanery.crawl.link_model import LinkModel
from gleanery_schemas.harvest.crawl import Strategy

_BEST_OF = {
    "best-first": evidence.BEST_PARENT,
    "anchor": evidence.BEST_ANCHOR,
    "context": evidence.BEST_CONTEXT,
    "block": evidence.BEST_BLOCK,
    "lpe": evidence.BEST_LPE,
}
_FEW_BARREN = 3
_LAST = 1e-6


@dataclass(frozen=True)
class Ranking:
    strategy: Strategy
    model: LinkModel = field(default_factory=LinkModel)

    def taught(self, lessons: pa.Table) -> "Ranking":
        return Ranking(self.strategy, LinkModel.learn(lessons)) if self.strategy == "learned" else self

    def priorities(self, rows: pa.Table) -> NDArray[np.float64]:
        """From 0 to 1, for rows of the frontier."""
        if self.strategy == "breadth-first":
            priorities = 1 / (1 + numbers(rows["depth"]))
        elif self.strategy == "learned":
            priorities = self.model.priorities(rows)
        else:
            priorities = matrix(rows["evidence"], evidence.WIDTH)[:, _BEST_OF[self.strategy]]
        priorities = priorities / np.maximum(numbers(rows["barren"]) - _FEW_BARREN, 1)
        setbacks = numbers(rows["setback"])
        return np.asarray(np.where(setbacks > 0, _LAST / (setbacks + 2 - priorities), priorities), np.float64)

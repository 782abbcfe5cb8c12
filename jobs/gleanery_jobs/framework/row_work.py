"""What a worker does with one unit of a row stage: a call in the sandbox for each input."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa

from gleanery.errors import CRASHES, GleaneryError, Rejected
from gleanery.lake.parquet import Row
from gleanery_jobs.engines.child import Limits
from gleanery_jobs.engines.sandbox import Pickled, isolated
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.units import Rows
from gleanery_schemas.table import PAGE_KEY_NAMES
from gleanery_schemas.tables.classify import CLASSIFICATIONS
from gleanery_schemas.tables.runs import REJECTIONS

RowsByTable = Mapping[str, Sequence[Row]]
"""What a stage makes of one input, without the page's keys."""
Inputs = Iterator[tuple[Row, object]]
"""For each input, a row with its keys, and the function's argument or else a `Rejected`."""

LOOKED_AT, DONE = "_looked_at", "_done"
NOTES = {LOOKED_AT: pa.schema({"field": pa.string()}), DONE: pa.schema({"page_id": pa.string()})}
"""Tables that are never published: what a step used of a capture, and the pages that a follower has done."""
INPUT_FAULTS = ("input_changed", "input_missing")


class Follower(NamedTuple):
    """A later stage, whose function is called too while a page is open. Its tables are `<stage>.<table>`."""

    stage: str
    function: bytes
    selection: Selection

    def takes(self, page: Row, made: RowsByTable) -> bool:
        is_relevant = any(row["relevant"] for row in made.get(CLASSIFICATIONS.name, ()))
        return self.selection.takes(page) and (is_relevant or not self.selection.relevant_only)


@dataclass(frozen=True)
class RowWork:
    stage: str
    read: Callable[[Any], Inputs]
    function: bytes
    limits: Limits
    force: bool
    followers: Sequence[Follower] = ()

    def __call__(self, unit: object) -> Rows:
        function = Pickled(self.function)
        followers = {slot: (own, Pickled(own.function)) for slot, own in enumerate(self.followers, 1)}
        for source, argument in self.read(unit):
            keys = {name: source.get(name) for name in (*PAGE_KEY_NAMES, "fetched_at")}
            made = self._rows(self.stage, function, argument)
            if self.followers and _reason(made) == "out_of_memory":
                # The sandbox is new now, and holds nothing of the followers'.
                made = self._rows(self.stage, function, argument)
            if _reason(made) in INPUT_FAULTS and not self.force:
                raise GleaneryError(
                    f"Cannot read {source['url']}: {made[REJECTIONS.name][0]['detail']}. The day's rows are "
                    f"left as they were. Restore {source['archive']}, or pass --force to go on without it."
                )
            yield from ((table, {**keys, **row}) for table, rows in made.items() for row in rows)
            for slot, (follower, own) in [] if isinstance(argument, Rejected) else list(followers.items()):
                if not follower.takes(source, made):
                    continue
                if ahead := self._ahead(follower.stage, own, argument, slot):
                    for table, rows in ahead.items():
                        yield from ((f"{follower.stage}.{table}", {**keys, **row}) for row in rows)
                else:
                    del followers[slot]

    def _ahead(self, stage: str, function: Pickled, argument: object, slot: int) -> RowsByTable | None:
        """None after a fault. The follower then reads this page and the unit's others itself."""
        try:
            made = self._rows(stage, function, argument, slot)
        except GleaneryError:
            return None
        return None if _reason(made) in (*CRASHES, *INPUT_FAULTS) else {**made, DONE: [{}]}

    def _rows(self, stage: str, function: Pickled, argument: object, slot: int = 0) -> RowsByTable:
        if isinstance(argument, Rejected):
            return _rejection(argument)
        try:
            made: RowsByTable = isolated(function, argument, self.limits, slot=slot)
        except Rejected as rejected:
            return _rejection(rejected)
        if any(rows for table, rows in made.items() if table not in NOTES):
            return made
        return {**made, **_rejection(Rejected("no_rows", f"{stage} gave no row for it"))}


def _rejection(rejected: Rejected) -> RowsByTable:
    return {REJECTIONS.name: [{"reason": rejected.reason, "detail": rejected.detail}]}


def _reason(made: RowsByTable) -> str | None:
    return next((row["reason"] for row in made.get(REJECTIONS.name, ())), None)

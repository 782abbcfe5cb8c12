"""Which URLs of a shard are due, and which of them could make the next round."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.crawl.columns import Array, among, flags, numbers, places_within, with_columns
from gleanery.crawl.frontier import VISITS
from gleanery.crawl.repeats import EXACT
from gleanery.crawl.strategies import Ranking


class Turn(IntEnum):
    """In the order in which they are served."""

    URGENT = 0
    """Seeds, the ends of redirects, back-links, and every known page under `revisit: always`."""
    LISTING = 1
    REVISIT = 2
    NEW = 3
    LAST = 4
    """URLs that are expected to bring nothing new."""
    REPEAT = 5
    """URLs that are expected to repeat a page word for word."""


CANDIDATES = VISITS.append(pa.field("kind", pa.int8()))
_NOT_DUE = -1
# A watched page that is gone or has moved may be back soon, so it is asked for on this many more nights.
_GONE_NIGHTS = 7
# Under `revisit: always`, a new page that fails is asked for every night, this many times.
_NEW_PAGE_TRIES = 30


class Shortlist(NamedTuple):
    rows: pa.Table
    """In order of kind and priority."""
    due: Array
    """How many of each kind there are in all."""


@dataclass(frozen=True)
class Chooser:
    day: date
    first_order: int
    """A URL with a lower `fetch_order` has not been tried within this budget."""
    revisit: str
    ranking: Ranking
    size: int
    """The most rows of each kind."""
    quotas: Mapping[str, int]
    """The most rows of each kind from a host."""
    usual_quota: int
    retry_order: int = 0
    held_hosts: Mapping[str, date] = field(default_factory=dict)
    """The gate holds back the pages that each lost after that day, so those are asked for every night."""

    def shortlist(self, shard: pa.Table) -> Shortlist:
        kinds = self._kinds(shard)
        kinds[among(shard["host"], [host for host, quota in self.quotas.items() if not quota])] = _NOT_DUE
        rows, kinds = shard.filter(kinds != _NOT_DUE), kinds[kinds != _NOT_DUE]
        priorities = self.ranking.priorities(rows)
        fresh = flags(rows["warc_digest"].is_null())
        priorities = np.where(fresh, np.where(kinds >= Turn.NEW, priorities, 1.0), self._staleness(rows))
        rows = with_columns(rows.select(VISITS.names), priority=priorities)
        rows = rows.append_column(CANDIDATES.field("kind"), pa.array(kinds, pa.int8()))
        return Shortlist(self._best(rows), np.bincount(kinds, minlength=len(Turn)))

    def joined(self, first: Shortlist, second: Shortlist) -> Shortlist:
        return Shortlist(self._best(pa.concat_tables([first.rows, second.rows])), first.due + second.due)

    def _kinds(self, shard: pa.Table) -> Array:
        queued, excluded = among(shard["state"], ["queued"]), among(shard["state"], ["excluded"])
        failed = among(shard["state"], ["failed", "disallowed"])
        known = flags(shard["warc_digest"].is_valid())
        listing, seed = flags(shard["listing"]), numbers(shard["depth"]) == 0
        # A run for a mistyped day in the future must not put pages off until then.
        arrived = flags(pc.less_equal(shard["next_visit"], self.day))
        arrived |= flags(pc.greater(shard["fetch_date"], self.day))
        untried = numbers(shard["fetch_order"]) < self.first_order
        settled = (known | among(shard["state"], ["redirected"])) & ~listing
        left = among(shard["state"], ["gone", "redirected"])
        long_gone = left & (numbers(shard["failures"]) > _GONE_NIGHTS)
        watched = known & ~listing & ~long_gone & (self.revisit == "always")
        troubled = ~listing & (failed | (left & self._tried_under_hold(shard)))
        troubled &= among(shard["host"], self.held_hosts)
        watched |= known & troubled
        is_recent = numbers(shard["failures"]) < _NEW_PAGE_TRIES
        troubled |= among(shard["state"], ["failed"]) & is_recent & (self.revisit == "always")
        # A rerun with a new budget does not wait for the next day to try again.
        retried = failed & flags(pc.equal(shard["fetch_date"], self.day))
        due = queued | arrived | (untried & (seed | watched | troubled | retried))
        due |= retried & (numbers(shard["fetch_order"]) < self.retry_order)
        if self.revisit == "never":
            due &= ~settled
        hastened = among(shard["via"], ["redirect", "back-link"]) & queued
        setbacks = numbers(shard["setback"])
        return np.select(
            [excluded | ~due, seed | watched | hastened, listing, setbacks > EXACT, setbacks > 0, settled],
            [_NOT_DUE, Turn.URGENT, Turn.LISTING, Turn.REPEAT, Turn.LAST, Turn.REVISIT],
            Turn.NEW,
        )

    def _tried_under_hold(self, shard: pa.Table) -> Array:
        places = pc.index_in(shard["host"], pa.array(list(self.held_hosts), pa.string()))
        before = pa.array(list(self.held_hosts.values()), pa.date32()).take(places)
        return flags(pc.greater(shard["fetch_date"], before))

    def _staleness(self, rows: pa.Table) -> Array:
        """Rises towards 1 with the intervals that have passed since the last visit."""
        days = (self.day - date(1970, 1, 1)).days - numbers(rows["fetch_date"].cast(pa.int32()))
        intervals = np.maximum(days, 0.5) / numbers(rows["revisit_days"], 1.0)
        return np.asarray(np.where(numbers(rows["depth"]) == 0, 1.0, intervals / (1 + intervals)))

    def _best(self, rows: pa.Table) -> pa.Table:
        if not len(rows):
            return rows
        kinds = numbers(rows["kind"])
        order = np.lexsort([numbers(rows["found_order"]), -numbers(rows["priority"]), kinds])
        hosts = rows["host"].combine_chunks().dictionary_encode()
        quotas = np.array([self.quotas.get(host, self.usual_quota) for host in hosts.dictionary.to_pylist()])
        host = numbers(hosts.indices)[order].astype(np.int64)
        order = order[_turns(host * len(Turn) + kinds[order]) < quotas[host]]
        return rows.take(order[_turns(kinds[order]) < self.size])


def _turns(groups: Array) -> Array:
    """How many earlier items each item's group has."""
    turns = np.empty(len(groups), np.int64)
    turns[np.argsort(groups, kind="stable")] = places_within(np.unique(groups, return_counts=True)[1])
    return turns

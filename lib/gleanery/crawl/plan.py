"""What the next round fetches, and how long it may take."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gleanery.crawl.checkpoint import Spent
from gleanery.crawl.due import Shortlist, Turn
from gleanery.crawl.hosts import Host
from gleanery_schemas.harvest.crawl import CrawlSettings

LONGEST = 64.0
GRACE = 4.0
MOST_URLS = 5000
_DURATIONS = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0, LONGEST)
# A round is as short as it can be while it keeps this share of the longest one's worth.
_WORTH_KEPT = 0.8
_FOCUSED_ROUNDS = 40
# What brings nothing new is learned between rounds, so no round may have the whole budget.
_FEWEST_ROUNDS = 8
_SMALL_ROUND = 24
_FEWEST_URLS = 4
_LISTINGS_IN_ROUND = 8
_MAX_TURNED_AWAY = 1000


class Round(NamedTuple):
    places: list[int]
    """In the shortlist."""
    seconds: float
    grace: float | None


@dataclass(frozen=True)
class Planner:
    settings: CrawlSettings
    focused: bool
    spent: Spent
    hosts: Mapping[str, Host]

    @property
    def limit_reached(self) -> str | None:
        left = {"max_pages": self._pages_left, "max_requests": self._requests_left}
        left["max_hours"] = math.ceil(min(self._seconds_left, 1))
        return next((name for name, amount in left.items() if amount <= 0), None)

    @property
    def size(self) -> int:
        """A focused crawl takes small steps, since each teaches it where to go; the smallest at first."""
        size = min(max(self.settings.max_pages // _FEWEST_ROUNDS, _SMALL_ROUND), MOST_URLS)
        if self.focused:
            step = min(self.settings.max_pages // _FOCUSED_ROUNDS, self.spent.pages // 2)
            size = min(size, max(step, _FEWEST_URLS, self.spent.pages // 20))
        return min(size, self._pages_left, self._requests_left)

    def quota(self, host: Host, seconds: float = LONGEST) -> int:
        """How many URLs the host can serve in so long a round."""
        if host.turned_away >= _MAX_TURNED_AWAY:
            return 0
        if host.unavailable(self.settings.delay):
            return _MAX_TURNED_AWAY
        pace = host.pace(self.settings.delay)
        # The first request is for robots.txt.
        wait = host.wait() + (pace if self.settings.obey_robots and not host.robots else 0)
        if seconds < LONGEST and (wait > seconds or host.latency > seconds + GRACE):
            return 0
        each = pace + host.latency if pace else host.latency / self.settings.connections
        return 1 + int(max(seconds - wait, 0) / each)

    def plan(self, shortlist: Shortlist, patient: bool) -> Round:
        """A `patient` round is long, so that slow hosts get their turn."""
        columns = (shortlist.rows[name].to_pylist() for name in ("host", "kind", "priority"))
        candidates = list(zip(*columns, strict=True))
        allowances = self._allowances(shortlist)

        def worth(places: list[int]) -> float:
            return sum(max(candidates[place][2], 0.01) for place in places)

        enough = _WORTH_KEPT * worth(self._fill(candidates, allowances, LONGEST))
        for seconds in [LONGEST] if patient else _DURATIONS:
            if worth(places := self._fill(candidates, allowances, seconds)) >= enough:
                break
        alone = len({candidates[place][0] for place in places}) == 1
        if alone or seconds == LONGEST:
            return Round(places, min(LONGEST, self._seconds_left), None)
        return Round(places, min(seconds, self._seconds_left), GRACE)

    def _allowances(self, shortlist: Shortlist) -> list[int]:
        """The most URLs of each kind. Budget is held back for urgent ones that must wait for their host."""
        settings, spent, due = self.settings, self.spent, shortlist.due
        free = min(self._pages_left, self._requests_left) - int(due[Turn.URGENT])
        listings = min(max(settings.max_pages // 20, 50) - spent.listings, _LISTINGS_IN_ROUND, free)
        revisits = math.ceil(settings.revisit_share * settings.max_pages) - spent.revisits
        if is_calm := not (due[Turn.URGENT] or due[Turn.NEW] or (due[Turn.LISTING] and listings > 0)):
            revisits = free
        last = min(free, self.size) if is_calm and not due[Turn.REVISIT] else 0
        return [MOST_URLS, listings, min(revisits, free), free, last, 0 if due[Turn.LAST] else last]

    def _fill(
        self, candidates: list[tuple[str, int, float]], allowances: list[int], seconds: float
    ) -> list[int]:
        places, quotas, taken, size = list[int](), dict[str, int](), Counter[int](), self.size
        most = min(MOST_URLS, self._pages_left, self._requests_left)
        for place, (name, kind, _) in enumerate(candidates):
            if name not in quotas:
                quotas[name] = self.quota(self.hosts.get(name) or Host(), seconds)
            others = len(places) - taken[Turn.URGENT]
            if len(places) >= most or (kind == Turn.NEW and taken[kind] >= size):
                break
            if (
                quotas[name]
                and taken[kind] < allowances[kind]
                and (not kind or others < allowances[Turn.NEW])
            ):
                places.append(place)
                quotas[name] -= 1
                taken[kind] += 1
        return places

    @property
    def _pages_left(self) -> int:
        return self.settings.max_pages - self.spent.pages

    @property
    def _requests_left(self) -> int:
        return (self.settings.max_requests or 100 + 5 * self.settings.max_pages) - self.spent.requests

    @property
    def _seconds_left(self) -> float:
        return (self.settings.max_hours or math.inf) * 3600 - self.spent.seconds

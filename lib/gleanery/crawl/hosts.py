"""What politeness needs to remember about a host. It travels between the driver and one worker."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from gleanery.crawl.novelty import Memory
from gleanery.crawl.render.trials import Trials
from gleanery.errors import Rejected

FIRST_BACK_OFF = 0.5
MAX_FAILURES = 8
MAX_WAIT = 24 * 3600.0
LONGEST_WAIT = 300.0
"""A run waits no longer than this for a host, unless `delay` is longer."""


class RobotsFile(NamedTuple):
    content: bytes | Rejected
    """Its body, or why nothing may be fetched from this origin for now."""
    expires: float


@dataclass
class Host:
    ready_at: float = 0.0
    """On this process's monotonic clock."""
    crawl_delay: float = 0.0
    failures: int = 0
    """Rises with each sign of overload, and falls with each good answer."""
    latency: float = 0.02
    """Seconds that its recent answers took."""
    turned_away: int = 0
    """URLs that failed without a request, because the host could not be asked."""
    bounces: int = 0
    """Redirects that led back to their start, and were taken for a test of cookies."""
    robots: dict[str, RobotsFile] = field(default_factory=dict)
    """By origin."""
    shown: Memory = field(default_factory=Memory)
    trials: Trials = field(default_factory=Trials)
    helpers: set[str] = field(default_factory=set)
    """The hosts from which its pages load scripts and data."""

    def wait(self) -> float:
        return max(self.ready_at - time.monotonic(), 0.0)

    def pace(self, delay: float) -> float:
        """Seconds from one answer to the next request."""
        pace = min(max(delay, self.crawl_delay), MAX_WAIT)
        back_off: float = max(delay, FIRST_BACK_OFF) * 2 ** (self.failures - 1) if self.failures else 0.0
        return max(pace, back_off)

    def answered(self, status: int | None, retry_after: str = "") -> None:
        """Note an answer; a `status` of None is a connection that failed."""
        if status == 500:
            # More often one broken page than a host in trouble.
            self.failures = max(self.failures, min(self.failures + 1, 2))
        elif status is None or is_overload(status):
            self.failures += 1
            self.rest(seconds_to_wait(retry_after))
        else:
            self.failures //= 2

    def took(self, seconds: float) -> None:
        self.latency = max((self.latency + seconds) / 2, 1e-4)

    def unavailable(self, delay: float) -> Rejected | None:
        """Why the host is not to be asked again in this run, if it is not."""
        if self.given_up:
            return Rejected(
                "host_unavailable", f"the host failed {MAX_FAILURES} times; the next run asks again"
            )
        if (wait := self.wait()) > max(LONGEST_WAIT, delay):
            return Rejected("rate_limited", f"the host asks for a wait of {wait:,.0f} s")
        return None

    def rest(self, seconds: float) -> None:
        self.ready_at = max(self.ready_at, time.monotonic() + seconds)

    @property
    def given_up(self) -> bool:
        return self.failures >= MAX_FAILURES

    # Machines' clocks differ, so what travels is the wait that is left. The journey only adds to it.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"ready_at": self.wait()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, ready_at=time.monotonic() + state["ready_at"])


def is_overload(status: int) -> bool:
    return status == 429 or status >= 500


def seconds_to_wait(retry_after: str) -> float:
    """A Retry-After header, given in seconds or as a date. Nonsense is no wait."""
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            until = parsedate_to_datetime(retry_after)
        except (ValueError, OverflowError):
            return 0.0
        seconds = (until.replace(tzinfo=until.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return min(seconds, MAX_WAIT) if seconds > 0 else 0.0

"""How likely a night's figure is, given the earlier nights'."""

from math import ceil, exp, lgamma, log, sqrt
from typing import NamedTuple

# Most things hold on nearly all of a site's pages or on nearly none, hence a U-shaped prior.
_PRIOR = 0.15
# Beyond this many pages, nights differ by more than the luck of the draw.
_MOST_PAGES = 400
# A spread of logarithms that is assumed until pages show another, and how many pages it counts for.
_SPREAD, _SPREAD_PAGES = 0.5, 2


class Share(NamedTuple):
    hits: float
    of: float

    @property
    def rate(self) -> float:
        return self.hits / self.of

    @property
    def rest(self) -> "Share":
        return Share(max(self.of - self.hits, 0), self.of)

    def capped(self) -> "Share":
        return Share(self.rate * _MOST_PAGES, _MOST_PAGES) if self.of > _MOST_PAGES else self


def chance_of_so_few(before: Share, now: Share) -> float:
    """The lower tail of the beta-binomial distribution that `before` predicts."""
    before, now = before.capped(), now.capped()
    a, b, n = before.hits + _PRIOR, before.rest.hits + _PRIOR, round(now.of)
    return sum(
        exp(_log_beta(k + a, n - k + b) - _log_beta(a, b) - _log_beta(k + 1, n - k + 1) - log(n + 1))
        for k in range(min(ceil(now.hits - 1e-3), n) + 1)
    )


class Mean(NamedTuple):
    total: float
    squares: float
    of: float

    @property
    def value(self) -> float:
        return self.total / self.of


def standard_errors(before: Mean, now: Mean) -> float:
    """How far apart two means are."""
    scatter = sum(max(side.squares - side.total * side.value, 0) for side in (before, now))
    variance = (scatter + _SPREAD_PAGES * _SPREAD**2) / (before.of + now.of - 2 + _SPREAD_PAGES)
    return abs(now.value - before.value) / sqrt(variance * (1 / before.of + 1 / now.of))


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)

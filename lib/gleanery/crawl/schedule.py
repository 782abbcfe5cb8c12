"""When a URL is due again."""

from datetime import date, timedelta

FIRST_DAYS = 1.0
OFF_TOPIC_DAYS = 7.0
LONGEST_DAYS = 60.0
_SOONER, _LATER = 0.4, 1.6


def interval(days: float | None, changed: bool, wanted: bool) -> float:
    """The days to the next visit, from those before. It settles where a third of visits see a change."""
    if days is None:
        return FIRST_DAYS if wanted else OFF_TOPIC_DAYS
    days *= _SOONER if changed else _LATER
    return min(max(days, FIRST_DAYS if wanted else OFF_TOPIC_DAYS), LONGEST_DAYS)


def after_failures(days_failed: int) -> float:
    return min(2.0 ** min(days_failed - 1, 16), LONGEST_DAYS)


def later(day: date, days: float) -> date:
    return day + timedelta(round(days))

"""URL spaces without end. A few show in one URL; the rest in a chain of pages that bring nothing new."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from gleanery.page import Page

MAX_LENGTH = 2048
MAX_SEGMENTS = 24
MAX_REPEATS = 3
MAX_PARAMETERS = 20
MAX_BARREN = 20
"""Pages in a row that differ from the one before in little but their numbers."""
YEARS_AHEAD = 2

_DATED = re.compile(
    r"[/=]([12]\d{3})[-/](?:1[0-2]|0?[1-9])(?![0-9a-z])"
    r"|[?&](?:y|yr|year|\w*_year)=(\d{4})(?!\d)"
    r"|[?&]\w*(?:date|month|day)=([12]\d{3})(?:0[1-9]|1[0-2])(?:[0-3]\d)?(?!\d)",
    re.I,
)
_CALENDAR = re.compile(r"calend|kalend|agenda|[/?&=_-](?:cal|ical|events?|month|date|day|week|year)\b", re.I)
_VARYING = re.compile(r"-?\d+|(?<==)[^&]*")
_WORD = re.compile(r"[^\W\d_]+")
_TAG = re.compile(r"<[^<>]*>")
# A month's name and a weekday's may come and go.
_FEW_WORDS = 3


def trap_in(key: str, year: int) -> str | None:
    """What marks this canonical URL as a trap, if anything does."""
    if len(key) > MAX_LENGTH:
        return f"the URL is longer than {MAX_LENGTH:,} characters"
    path, _, query = key.partition("?")
    if path.count("/") - 2 > MAX_REPEATS:
        segments = path.split("/")[3:]
        if len(segments) > MAX_SEGMENTS:
            return f"the path has more than {MAX_SEGMENTS} parts"
        if len(segments) - len(set(segments)) >= MAX_REPEATS and _repeats(segments):
            return f"a part of the path comes more than {MAX_REPEATS} times"
    if query.count("&") >= MAX_PARAMETERS:
        return f"the query has more than {MAX_PARAMETERS} parameters"
    dated = _DATED.search(key)
    if dated and int(dated[dated.lastindex or 1]) > year + YEARS_AHEAD and _CALENDAR.search(key):
        return f"a calendar more than {YEARS_AHEAD} years ahead"
    return None


def series(key: str, links: Sequence[str], page: Page) -> tuple[list[int], int | None]:
    """Which links go on with a page's series, and its substance.

    The substance is a number that hardly moves along a series while the wording and the links out of the
    series stay the same.
    """
    own = _family(key)
    within = [n for n, link in enumerate(links) if _family(link) == own] if own != key else []
    if not within:
        return [], None
    others = sorted(set(links) - {links[n] for n in within})
    words = set(_WORD.findall(_TAG.sub(" ", page.text)))
    return within, (zlib.crc32(" ".join(others).encode()) << 24) + len(words)


def is_barren(page: int, page_before: int | None) -> bool:
    """Compares the substance of two pages."""
    return page_before is not None and abs(page - page_before) <= _FEW_WORDS


def _repeats(segments: list[str]) -> bool:
    # Map tiles and hashed folders repeat numbers, but are not that deep.
    counted = Counter(s for s in segments if not (s.isdigit() and len(segments) < 10))
    return max(counted.values(), default=0) > MAX_REPEATS


@lru_cache(maxsize=2**15)
def _family(key: str) -> str:
    """What the pages of a series have in common: they are dated, or differ only in numbers and values."""
    path = key.find("/", len("https://"))
    return key[:path] + (" dated" if _DATED.search(key, path) else _VARYING.sub("#", key[path:]))

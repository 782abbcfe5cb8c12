"""Locales by their names, from CLDR. Its data is slow to load, so it is read only when a value needs it."""

from functools import lru_cache
from typing import Any


@lru_cache(256)
def known_locale(name: str | None) -> Any:
    """Gives Babel's `Locale` of that name, else that of its language, else None."""
    from babel import Locale, UnknownLocaleError

    parts = (name or "").replace("_", "-").split("-")
    for tried in ("_".join(parts), parts[0]):
        try:
            return Locale.parse(tried)
        except (ValueError, UnknownLocaleError):
            continue
    return None

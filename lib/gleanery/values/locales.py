"""Locales by their names, from CLDR. Its data is slow to load, so it is read only when a value needs it."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

FOR_MACHINES = "en-US-POSIX"
"""The locale of values in JSON and attributes, where a dot is always the decimal mark."""
# The regions of these languages differ in their currencies, so that the language alone names none.
_WIDESPREAD = ("en", "es", "fr", "pt", "de", "ar")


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


def language_in(locale: str | None) -> str:
    return (locale or "").replace("_", "-").partition("-")[0].lower()


@lru_cache(256)
def region_of(locale: str | None) -> str:
    """Gives the region that a locale names, else the one where its language is at home, else nothing."""
    from babel.core import get_global

    parts = (locale or "").replace("_", "-").split("-")
    if named := [part.upper() for part in parts[1:] if len(part) == 2 or part.isdigit()]:
        return named[0]
    if language_in(locale) in _WIDESPREAD:
        return ""
    likely = get_global("likely_subtags")
    return str(likely.get("_".join(parts)) or likely.get(language_in(locale), "")).rpartition("_")[2]


@lru_cache(256)
def decimal_mark(locale: str | None) -> str | None:
    known = known_locale(locale)
    # The regions of Spanish disagree, so that the language alone decides nothing.
    if not known or (known.language == "es" and not known.territory):
        return None
    return str(known.number_symbols["latn"]["decimal"])


@cache
def of_all_locales() -> dict[str, Any]:
    """Gives all languages' words for currencies and magnitudes, which `tools/rebuild_values.py` gathers."""
    return dict(json.loads(files(__package__).joinpath("data/words.json").read_bytes()))

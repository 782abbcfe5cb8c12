"""Gathers the words for currencies and magnitudes from all of CLDR's locales, as Babel ships them.

Loading every locale takes seconds, so the library reads the result: python tools/rebuild_values.py
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from babel import Locale
from babel.core import get_global
from babel.languages import get_official_languages
from babel.localedata import locale_identifiers

from gleanery.values.currencies import currencies_of, names_in
from gleanery.values.magnitudes import magnitudes_in
from gleanery.values.tokens import is_short, key_of, spelling

_TRADED = {"USD", "EUR", "GBP"}


def gather() -> dict[str, Any]:
    currencies, magnitudes = defaultdict[str, set[str]](set), defaultdict[str, set[int]](set)
    homes: dict[str, str] = {}
    in_use = set().union(*map(currencies_of, get_global("territory_currencies")))
    for name in sorted(locale_identifiers()):
        locale = Locale.parse(name)
        own = currencies_of(locale.territory or "")
        languages = get_official_languages(locale.territory or "", de_facto=True)
        is_official = locale.language in (language.partition("_")[0] for language in languages)
        for code, sign in locale.currency_symbols.items():
            if code in in_use and (code in own or not spelling(sign).isalpha()) and sign != code:
                currencies[key_of(spelling(sign))].add(code)
        if not is_official:
            continue
        for word, code in _names(locale, own, in_use):
            currencies[key_of(word)].add(code)
        for word, powers in magnitudes_in(name).items():
            if not is_short(word) and (len(word) > 2 or min(word) >= "\u3040"):
                magnitudes[word] |= powers
        if languages[0].partition("_")[0] == locale.language:
            homes |= {code: name for code in own if code[:2] == locale.territory}
    return {
        "currencies": {word: sorted(codes) for word, codes in sorted(currencies.items()) if word},
        "magnitudes": {word: sorted(powers) for word, powers in sorted(magnitudes.items())},
        "homes": dict(sorted(homes.items())),
    }


def _names(locale: Locale, own: frozenset[str], in_use: set[str]) -> Iterator[tuple[str, str]]:
    """Yields the names of a region's own and of much traded currencies, and each word of its own."""
    names = {code: names for code, names in names_in(locale).items() if code in in_use}
    for code in (own | _TRADED) & names.keys():
        yield from ((spelling(name), code) for name in names[code] if not is_short(spelling(name)))
    if locale.language != "en":
        words = {
            code: {spelling(word).casefold() for n in names[code] for word in n.split()} for code in names
        }
        wanted = {word for code in own & words.keys() for word in words[code] if len(word) > 3}
        yield from ((word, code) for code in words for word in words[code] & wanted)


if __name__ == "__main__":
    text = json.dumps(gather(), ensure_ascii=False, separators=(",", ":")).replace('],"', '],\n"')
    Path(str(files("gleanery.values")), "data", "words.json").write_text(text + "\n", "utf-8")

"""Reads a number with the words that scale it: `1.2m`, `45 Lac`, `1억 2천만`."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from gleanery.values.locales import known_locale, of_all_locales
from gleanery.values.tokens import Token, key_of, phrase_at, spelling

Powers = frozenset[int]
"""The powers of ten that a word may stand for."""

# What people write and CLDR lacks.
_USUAL = {
    2: "hundred hundreds 百 백",
    3: "thousand thousands grand tsd tausend tys тыс тысяч 千 仟 천 ribu nghìn ngàn",
    4: "万 萬 만",
    5: "lakh lakhs lac lacs",
    6: "million millions mio mln juta млн 百万 百萬 백만",
    7: "crore crores 千万 千萬 천만",
    8: "億 亿 억",
    9: "billion billions bln mrd mld млрд milyar tỉ",
    12: "trillion trillions trn 조",
}
_ALWAYS = {word: frozenset([power]) for power, words in _USUAL.items() for word in words.split()}
_ALWAYS |= {"mill": frozenset([6, 9]), "bill": frozenset([9, 12])}
_ALSO_WORDS = ("min", "bin")
_MYRIAD = 4


class Scaled(NamedTuple):
    """Numbers as they are written, each with the power of ten that follows it."""

    parts: list[tuple[str, int]]
    stop: int
    """The place of the token after them."""

    @property
    def is_scaled(self) -> bool:
        return self.parts[0][1] > 0

    def total(self, read: Callable[[str], Decimal | None]) -> Decimal | None:
        """Adds the parts up, or gives None where speech leaves a magnitude out, as in `1万5`."""
        powers = [power for _, power in self.parts]
        total = pending = Decimal(0)
        for place, (written, power) in enumerate(self.parts):
            if (number := read(written)) is None:
                return None
            # In `2천5백만` and `2千500万`, the myriad scales the thousands before it too.
            myriad = power - power % _MYRIAD
            if power < _MYRIAD:
                pending += number.scaleb(power)
            else:
                total, pending = total + pending.scaleb(myriad) + number.scaleb(power), Decimal(0)
            if place and power < _MYRIAD and powers[place - 1] >= 2 * _MYRIAD:
                return None
            if place and not power and (powers[place - 1] > _MYRIAD or len(written) < 3):
                return None
            if place and power >= powers[place - 1] >= _MYRIAD:
                return None
        whole = total + pending
        return whole.quantize(1) if self.is_scaled and whole < 10**28 and whole == int(whole) else whole


def scaled_at(tokens: Sequence[Token], at: int, look_up: Callable[[str], Powers | None]) -> Scaled | None:
    """Reads the number at a token with its magnitudes. Gives None where one of them may mean two things."""
    parts = []
    while at < len(tokens) and tokens[at].is_number:
        found = phrase_at(tokens, at + 1, look_up)
        if found and len(found[0]) != 1:
            return None
        parts.append((tokens[at].text, min(found[0]) if found else 0))
        at = found[1] if found else at + 1
        if not found:
            break
    return Scaled(parts, at)


def powers_of(word: str, locale: str | None) -> Powers | None:
    """Looks a word up in the page's language, then in English, then in all others."""
    key = key_of(word)
    found = magnitudes_in(locale).get(key) or _ALWAYS.get(key)
    if not found and key not in _ALSO_WORDS and (anywhere := of_all_locales()["magnitudes"].get(key)):
        # A few letters of another language may be anything: the empty set makes the number None.
        return frozenset(anywhere if len(key) > 4 or min(key) > "\u0900" else ())
    return found


@lru_cache(256)
def magnitudes_in(locale: str | None) -> dict[str, Powers]:
    """Gives the words of CLDR's compact numbers in a locale."""
    words: dict[str, Powers] = {}
    if known := known_locale(locale):
        forms = [*known.compact_decimal_formats.values(), *known.compact_currency_formats.values()]
        for sizes in (sizes for form in forms for sizes in form.values()):
            for size, pattern in sizes.items():
                positive = pattern.pattern.partition(";")[0]
                word = key_of(spelling(re.sub("[0¤']", "", positive)))
                if word and "0" in positive:
                    words[word] = words.get(word, frozenset()) | {len(size) - positive.count("0")}
    return words

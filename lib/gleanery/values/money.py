"""Reads an amount with its currency. Whatever is not understood beside the number makes it None."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from gleanery.values import price_words as words
from gleanery.values.currencies import (
    MINOR_UNITS,
    Codes,
    codes_of,
    currencies_of,
    currency_sign,
    decimals_of,
    home_of,
    is_named,
)
from gleanery.values.locales import FOR_MACHINES, decimal_mark, language_in, region_of
from gleanery.values.magnitudes import Powers, Scaled, magnitudes_in, powers_of, scaled_at
from gleanery.values.numbers import MINUSES, number_readings, settled, sign_before, storable
from gleanery.values.tokens import POINT, RAISED, SEAM, Token, is_short, phrase_at, plain, tokens_of

__all__ = ["Money", "currency_sign", "read_money"]

_EDGE = f"[{SEAM}{RAISED}]"
_CENTS = r"(?=\d\d(?![.,]?\d| ?%))"
# The ways to write cents, each rewritten as one number.
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (rf"(?<=\d){_EDGE}*([.,']){_EDGE}*(?=\d)", r"\1"),
        (rf"(?<=\d){_EDGE}* {_EDGE}*(?=\d{{3}}(?!\d))", " "),
        (rf"(?<=\d)[{SEAM}{RAISED} ]*([.,])[{SEAM}{RAISED} ]+{_CENTS}", r"\1"),
        (rf"(?<=\d)[{SEAM} ]*{RAISED}[{SEAM}{RAISED} ]*{_CENTS}|(?<=\d){SEAM}+{_CENTS}", POINT),
        (rf"(?<=\d){SEAM}*{RAISED}{_EDGE}*[1-8]\)?(?![\d.,]*\d)", " "),  # a footnote
        (rf"(?<=\d){_EDGE}*[.,:][{SEAM}{RAISED} ]*(?:--?|=|−)(?![{SEAM} ]*\d)", f"{POINT}00 "),
        (r"(?<=\d):(?=\d\d ?kr\b)", POINT),
        (r"(?<![\d,.])--?[.,](?=\d\d(?!\d))", f"0{POINT}"),
        (r"(?<=[^\W\d])\.(?=\d)", ". "),
    )
]
_LETTERS = {"k": 3, "m": 6, "mn": 6, "mm": 6, "b": 9, "bn": 9}
_INDIAN_LETTERS = {"l": 5, "cr": 7}
_SHORT_OF_TAX = 3


class Money(NamedTuple):
    amount: Decimal
    currency: str | None


class _Sign(NamedTuple):
    word: str
    codes: Codes


@dataclass
class _Amount:
    """A number and what belongs to it: the tokens from `start` to `stop`."""

    start: int
    stop: int
    scaled: Scaled
    signs: list[_Sign] = field(default_factory=list)
    is_minor: bool = False
    is_negative: bool = False
    is_sign_first: bool = False
    cents: str = ""


@lru_cache(4096)
def read_money(text: str, locale: str | None, currency: str | None = None) -> Money | None:
    """Gives the one amount in a text. `currency` is the ISO code that the page gives elsewhere, if any."""
    if re.search("[¼-¾⅐-⅞]", text):
        return None
    text = plain(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _Reader(tokens_of(text), locale, currency).money()


class _Reader:
    def __init__(self, tokens: list[Token], locale: str | None, currency: str | None) -> None:
        self._tokens, self._locale, self._currency = tokens, locale, currency

    def money(self) -> Money | None:
        amounts = list(self._amounts())
        if None in amounts:
            return None
        numbers = [amount for amount in amounts if amount and not self._is_percentage(amount)]
        priced = [amount for amount in numbers if amount.signs or amount.is_minor] or numbers[:1]
        if len(priced) > 1:
            priced = [amount for amount in priced if not self._is_aside(amount, priced)] or priced
        if not priced or (money := self._value(main := priced[0])) is None:
            return None
        same = [one for one in numbers if one is main or self._repeats(one, money)]
        if any(one in priced or not self._is_harmless(one, main) for one in numbers if one not in same):
            return None
        return money if any(map(self._stands_alone, priced if main.signs else same)) else None

    def _repeats(self, amount: _Amount, money: Money) -> bool:
        """Tells whether an amount says the same again, as pages do for screen readers. `9块9` is 9.90."""
        other = self._value(amount) if amount.signs or len(amount.scaled.parts[0][0]) > 1 else None
        return other is not None and other.amount == money.amount and other.currency in (None, money.currency)

    def _amounts(self) -> Iterator[_Amount | None]:
        """Yields each number with its signs, and None for one whose magnitude is unclear."""
        at = free = 0
        while at < len(self._tokens):
            if not self._tokens[at].is_number:
                at += 1
                continue
            amount = _Amount(at, at, Scaled([], at))
            self._take_leading(amount, free)
            if not (scaled := scaled_at(self._tokens, at, lambda word: self._powers(word, amount))):  # noqa: B023
                yield None
                return
            amount.scaled, amount.stop = scaled, scaled.stop
            self._take_trailing(amount)
            yield amount
            at = free = amount.stop

    def _take_leading(self, amount: _Amount, free: int) -> None:
        """Takes the currency before a number, as in `US$: 5` and `CHF-5`, from the tokens after `free`."""
        before, at = self._tokens[free : amount.start], amount.start - free - 1
        # In `Rs - 50` the dash is a separator.
        has_minus = at > 0 and before[at].text in MINUSES
        is_minus = has_minus and not (before[at].is_spaced and self._tokens[amount.start].is_spaced)
        at -= has_minus or (at > 0 and before[at].text == ":")
        while len(amount.signs) < 2 and (found := phrase_at(before, at, self._sign, -1)):
            if amount.signs and is_short(found[0].word):
                break
            amount.signs.append(found[0])
            at = found[1]
        if amount.signs:
            amount.start, amount.is_sign_first, amount.is_negative = free + at + 1, True, is_minus

    def _take_trailing(self, amount: _Amount) -> None:
        tokens, at = self._tokens, amount.stop
        if not amount.signs and self._is_minor_unit(at, amount):
            amount.signs = [self._sign(MINOR_UNITS[self._word(at)]) or _Sign("", Codes())]
            amount.is_minor, amount.stop = True, at + 1
            return
        while amount.scaled.is_scaled and self._word(at) in words.LINKS:
            at += 1
        while len(amount.signs) < 3 and (found := phrase_at(tokens, at, self._sign)):
            sign, stop = found
            leads_next = self._is_number(stop) and (
                amount.signs or tokens[at].is_spaced > tokens[stop].is_spaced
            )
            if leads_next or (amount.signs and is_short(sign.word) and not is_named(sign.word)):
                break
            amount.signs.append(sign)
            at = amount.stop = stop
        if amount.signs and (country := phrase_at(tokens, amount.stop, self._dollars_of)):
            amount.signs.append(country[0])
            amount.stop = country[1]
        self._take_cents(amount)

    def _take_cents(self, amount: _Amount) -> None:
        """Takes the cents that follow a currency: `19€99`, `5 руб. 50 коп.`."""
        at = amount.stop
        if not amount.signs or amount.scaled.is_scaled or not self._is_number(at):
            return
        cents, has_unit = self._tokens[at].text, self._word(at + 1) in MINOR_UNITS
        is_last = not self._word(at + 1).isalnum() and self._word(at + 1) != "%"
        is_last = (is_last or self._word(at + 1) in words.TAXES) and not phrase_at(
            self._tokens, at + 1, self._sign
        )
        follows_sign = at > amount.scaled.stop
        is_cents = (len(cents) == 2 and is_last) or (len(cents) <= 2 and has_unit)
        if follows_sign and cents.isdigit() and is_cents:
            amount.cents, amount.stop = cents.zfill(2), at + 1 + has_unit

    def _is_minor_unit(self, at: int, amount: _Amount) -> bool:
        word = self._tokens[at].text if at < len(self._tokens) else ""
        if word == "p":
            # In Russia and Belarus a Latin `p` stands for the rouble.
            language = language_in(self._locale)
            return language in ("en", "cy", "gd") or (not language and len(amount.scaled.parts[0][0]) < 3)
        return (word if is_short(word) else word.lower()) in MINOR_UNITS

    def _value(self, amount: _Amount) -> Money | None:
        named = [sign.codes for sign in amount.signs if is_named(sign.word)]
        vague = [sign.codes for sign in amount.signs if sign.codes]
        codes = frozenset.intersection(*(named or vague or [Codes()]))
        if named and not codes:
            return None
        if self._currency and not named:
            codes = frozenset([self._currency])
        code = min(codes) if len(codes) == 1 else None
        if amount.scaled.is_scaled:
            number = amount.scaled.total(lambda written: settled(written, self._locale or home_of(code)))
        else:
            written = amount.scaled.parts[0][0] + (POINT + amount.cents if amount.cents else "")
            number = self._unscaled(written, code, amount)
        sign = -1 if amount.is_negative else sign_before(self._tokens, amount.start)
        if number is None or sign is None:
            return None
        number = storable(sign * (number.scaleb(-2) if amount.is_minor else number))
        return None if number is None else Money(number, code)

    def _unscaled(self, written: str, code: str | None, amount: _Amount) -> Decimal | None:
        """Reads digits and separators. Few prices have three decimals, so `1.299` is mostly 1299."""
        readings = number_readings(written)
        mark = decimal_mark(self._locale)
        if len(readings) < 2 or self._locale == FOR_MACHINES:
            is_split = code == "JPY" and POINT in written and not written.endswith(POINT + "00")
            return None if is_split else min(readings, default=None)
        own = [code] if code else currencies_of(region_of(self._locale))
        decimals = max(map(decimals_of, own), default=2)
        if decimals == 3 or amount.is_minor:
            return settled(written, self._locale or home_of(code))
        # English pages write the euro both ways, and so do others when they put it first.
        is_foreign = code == "EUR" and not region_of(self._locale) and amount.is_sign_first
        home = decimal_mark(home_of(code)) if code != "EUR" else mark or ","
        may_be_fraction = all(point in written for point in (mark, home) if point) and (mark or home)
        if not may_be_fraction or is_foreign or (code and not decimals):
            return max(readings)
        # Fuel and small parts have three decimals, and a single digit before them.
        if min(readings) < 10 and not written.endswith("00"):
            return min(readings) if mark and amount.signs else None
        return None if mark else max(readings)

    def _is_aside(self, amount: _Amount, priced: Sequence[_Amount]) -> bool:
        """Tells whether one of several amounts is an earlier price, a saving, a conversion or without tax."""
        place = priced.index(amount)
        start = priced[place - 1].stop if place else 0
        stop = priced[place + 1].start if place + 1 < len(priced) else len(self._tokens)
        before = [self._word(at) for at in range(start, amount.start)]
        after = [self._word(at) for at in range(amount.stop, stop)]
        is_bracketed = place > 0 and before.count("(") > before.count(")")
        is_former = not words.FORMER.isdisjoint(before[-3:])
        return is_bracketed or is_former or not words.WITHOUT_TAX.isdisjoint(after[:_SHORT_OF_TAX])

    def _is_harmless(self, other: _Amount, main: _Amount) -> bool:
        """Tells whether another number cannot be part of the amount, nor make it a range or a bundle's."""
        if other.signs:
            return True
        if other.start > main.start:
            between = [self._word(at) for at in range(main.stop, other.start)]
            return "(" in between or (not words.PER.isdisjoint(between) and self._word(other.stop).isalpha())
        between = [self._word(at) for at in range(other.stop, main.start)]
        return bool(main.signs) and len(between) > 2 and between[0].isalpha() and "-" not in between

    def _stands_alone(self, amount: _Amount) -> bool:
        """Tells whether what stands on both sides of an amount is known to leave it as it is."""
        before, after = self._word(amount.start - 1), self._word(amount.stop)
        sides = ((amount.start - 1, -1), (amount.stop, 1))
        for at, step in sides:
            found = phrase_at(self._tokens, at, lambda word: powers_of(word, self._locale), step)
            if (
                found is not None
                and not (step > 0 and after in words.TRAILERS)
                and self._is_beside(at, amount)
            ):
                return False
        if (before, after) == ("(", ")") and amount.start == 1:
            return False  # so accountants write a loss
        if (
            before == "-"
            and not (amount.start == 1 or self._tokens[amount.start - 1].is_spaced)
            and self._word(amount.start - 2) != ":"
        ):
            return False  # a hyphen or a minus
        if after in MINUSES and not self._tokens[amount.stop].is_spaced and not self._is_yen(amount):
            return False
        if after == "+":
            return any(self._word(at) in words.TRAILERS for at in range(amount.stop + 1, amount.stop + 3))
        if not amount.signs:
            label = self._word(amount.start - 2) if before in (":", ".") else before
            if label.isalpha() and label not in words.LABELS:
                return False
        is_open = amount.stop == amount.scaled.stop
        is_word = amount.stop < len(self._tokens) and self._tokens[amount.stop].is_word
        return not (is_open and is_word) or after in words.TRAILERS

    def _is_beside(self, at: int, amount: _Amount) -> bool:
        """A single letter beyond the currency is rather a size, as in `M 19 €` and `19 € M`."""
        is_letter = is_short(self._tokens[at].text) and language_in(self._locale) != "sw"
        return not is_letter or (at == amount.stop and not self._tokens[at].is_spaced)

    def _is_yen(self, amount: _Amount) -> bool:
        return any(sign.word in "¥円" for sign in amount.signs)

    def _is_percentage(self, amount: _Amount) -> bool:
        return not amount.signs and "%" in (self._word(amount.stop), self._word(amount.start - 1))

    def _powers(self, word: str, amount: _Amount) -> Powers | None:
        """Looks up a magnitude. A letter is one only beside a currency, whose home must agree on it."""
        if not is_short(word):
            return powers_of(word, self._locale)
        others = (token.text for token in self._tokens if token.text != word)
        signs = amount.signs or [sign for sign in map(self._sign, others) if sign and sign.codes]
        if not signs and self._sign(word):
            return None
        codes = Codes().union(*(sign.codes for sign in signs))
        letters = _LETTERS | (_INDIAN_LETTERS if codes & {"INR", "PKR"} else {})
        usual = frozenset([letters[word.lower()]]) if word.lower() in letters else None
        own = magnitudes_in(self._locale).get(word)
        at_home = magnitudes_in(home_of(min(codes))).get(word) if len(codes) == 1 else None
        found = (own or at_home or usual or Powers()) | (at_home or Powers())
        return (found if signs or own else Powers()) if found else None

    def _sign(self, word: str) -> _Sign | None:
        codes = codes_of(word, self._locale)
        if codes is None and word == "p":
            codes = codes_of("р", self._locale) if language_in(self._locale) in ("ru", "be") else Codes()
        is_magnitude = not codes and word in magnitudes_in(self._locale)
        return None if codes is None or is_magnitude else _Sign(word, codes)

    def _dollars_of(self, country: str) -> _Sign | None:
        """Reads the country in `$80 U.S.`."""
        return self._sign(f"{country}$") if country.isupper() and len(country) > 1 else None

    def _word(self, at: int) -> str:
        return self._tokens[at].text.lower() if 0 <= at < len(self._tokens) else ""

    def _is_number(self, at: int) -> bool:
        return at < len(self._tokens) and self._tokens[at].is_number

"""Cue words: phrases that are found whatever their case and accents."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache

# The scripts that part words with spaces, as `flat` leaves them.
_LETTER = "[a-zßæøðþłđœα-ωа-я]"
_UNSPACED = 0x2E80
_PIECES = {" ": r"\s+", "*": rf"{_LETTER}*"}

_Trie = dict[str, "_Trie"]


class _Flattening(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code).lower()[0]
        self[code] = unicodedata.normalize("NFD", letter)[0] if code < _UNSPACED else letter
        return self[code]


_FLAT = _Flattening({ord(odd): plain for odd, plain in zip("’‘ʼıς", "'''iσ", strict=True)})


@lru_cache(maxsize=2048)
def flat(text: str) -> str:
    """Gives the text in lower case and without accents. Every character keeps its position."""
    return text.lower() if text.isascii() else text.translate(_FLAT)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Only letters and digits, in lower case and without accents: the key by which texts are compared."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", re.sub("[™®]", "", text).replace("ı", "i"))
    return "".join(filter(str.isalnum, text.casefold()))


class Phrases:
    """A set of phrases, in which `*` stands for any letters. Matches are made on the `flat` text."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.phrases = frozenset(flat(" ".join(phrase.split())) for phrase in phrases) - {""}
        self._has_wildcards = any("*" in phrase for phrase in self.phrases)

    @cached_property
    def source(self) -> str:
        """The regular expression. Phrases share their first letters, so a long list costs little."""
        trie: _Trie = {}
        for phrase in sorted(self.phrases):
            node = trie
            for character in (*phrase, ""):
                node = node.setdefault(character, {})
        return f"(?<!{_LETTER}){_expression(trie, '')}" if trie else "(?!)"

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def __contains__(self, text: str) -> bool:
        """Whether the whole text is one of the phrases."""
        text = flat(text)
        return text in self.phrases or (self._has_wildcards and bool(self._pattern.fullmatch(text)))

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._pattern.search(flat(text), start)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._pattern.match(flat(text), start)

    def all(self, text: str) -> list[re.Match[str]]:
        return list(self._pattern.finditer(flat(text)))

    def count(self, text: str) -> int:
        """How many different phrases occur."""
        return len({found[0] for found in self.all(text)})

    def without(self, text: str) -> str:
        return self._pattern.sub(" ", flat(text))


def _expression(node: _Trie, last: str) -> str:
    # The end of a phrase comes last, so that the longest phrase wins.
    options = [
        _PIECES.get(character, re.escape(character)) + _expression(rest, character)
        for character, rest in node.items()
        if character
    ]
    if "" in node:
        ends_word = last == "*" or (last.isalnum() and ord(last) < _UNSPACED)
        options.append(r"(?![^\W\d])" if ends_word else "")
    return options[0] if len(options) == 1 else f"(?:{'|'.join(options)})"

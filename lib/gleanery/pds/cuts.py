"""A value that is part of a text: the Prefix-Data-Suffix idea over its words, numbers and marks."""

import re
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from gleanery_schemas.wrapper import Cut, Slot

Span = tuple[int, int]

# Scripts without spaces between words: each character is a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]").search
_IS_LETTER = re.compile(rf"[^\W\d_{_UNSPACED}]").match


def _letter(unspaced: bool) -> str:
    return rf"[^\W\d_{_UNSPACED * unspaced}]"


def _classes(unspaced: bool) -> dict[str, str]:
    """Gives each class of token a pattern that gives nothing back, so that a search is linear."""
    letter = _letter(unspaced)
    return {
        "number": r"(?<!\d)(?<!\d[.,])\d++(?>(?:[.,]\d++)*)",
        "word": f"(?:(?<!{letter}){letter}++{f'|[{_UNSPACED}]' * unspaced})",
        "mark": r"(?:[^\w\s]|_)",
        "divider": r"(?:[;|(\[·•]|(?<= )[-–—/](?= ))",
        "run": r"(?<!\S)\S++",
        "start": r"\A",
        "end": r"\Z",
    }


TOKEN = re.compile("|".join(f"(?P<{name}>{_classes(True)[name]})" for name in ("number", "word", "mark")))


class Cutter:
    def __init__(self, cut: Cut) -> None:
        self._cut = cut
        # The wide ranges of unspaced scripts are slow to compile, so only texts that need them pay.
        self._patterns: dict[bool, tuple[re.Pattern[str] | None, ...]] = {}

    def __call__(self, text: str) -> list[Span]:
        """Gives the spans of the values in a text whose white space is folded."""
        if not (span := self._part(text)):
            return []
        start, spans = span[0], []
        part = text[start : span[1]]
        for piece in part.split(self._cut.separator) if self._cut.separator else (part,):
            if value := piece.strip():
                first = start + piece.index(value[0])
                spans.append((first, first + len(value)))
            start += len(piece) + len(self._cut.separator or "")
        return spans

    def _part(self, text: str) -> Span | None:
        unspaced = not text.isascii() and bool(_HAS_UNSPACED(text))
        whole, prefix, suffix = self._patterns.get(unspaced) or self._compile(unspaced)
        last, lenient = self._cut.last, self._cut.lenient
        if whole:
            found = _search(whole, text, 0, last)
            return found.span(1) if found else None
        start, end = 0, len(text)
        if prefix:
            if found := _search(prefix, text, 0, last and not suffix):
                start = found.end()
            elif not lenient:
                return None
        if suffix:
            if found := _search(suffix, text, start + 1, last):
                end = len(text[: found.start()].rstrip(", ")) if self._cut.loose else found.start()
            elif not lenient:
                return None
        return start, end

    def _compile(self, unspaced: bool) -> tuple[re.Pattern[str] | None, ...]:
        cut = self._cut
        prefix, data, suffix = (_pattern(slots, unspaced) for slots in (cut.prefix, cut.data, cut.suffix))
        written = (f"{prefix} ?+({data}) ?+{suffix}", "", "") if data else ("", prefix, suffix)
        flags = re.IGNORECASE if cut.loose else re.NOFLAG
        self._patterns[unspaced] = made = tuple(re.compile(text, flags) if text else None for text in written)
        return made


cutter = lru_cache(4096)(Cutter)


def _search(pattern: re.Pattern[str], text: str, start: int, last: bool) -> re.Match[str] | None:
    return next(iter(deque(pattern.finditer(text, start), 1)), None) if last else pattern.search(text, start)


def _pattern(slots: Sequence[Slot], unspaced: bool) -> str:
    classes, letter = _classes(unspaced), _letter(unspaced)
    parts = [classes[slot.node] if slot.node else _literal(slot.text or "", letter) for slot in slots]
    return " ?+".join(
        f"(?>(?:{part})?)" if slot.optional else part for slot, part in zip(slots, parts, strict=True)
    )


def _literal(text: str, letter: str) -> str:
    before = f"(?<!{letter})" if _IS_LETTER(text[0]) else r"(?<!\d)" if text[0].isdigit() else ""
    after = f"(?!{letter})" if _IS_LETTER(text[-1]) else r"(?!\d)" if text[-1].isdigit() else ""
    # The comma of `1,299` belongs to the number.
    return before + re.escape(text) + (r"(?!(?<=\d.)\d)" if text in ".," else after)

"""Lines of printed text, and how to undo what typesetting and text extraction do to their words."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

MAX_PAGE_CHARACTERS = 20_000
MAX_LINE_CHARACTERS = 2_000

ACCENTS = dict(
    zip(
        "´`¨ˆ˜ˇ˘˚˝¯˙¸˛",
        "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u030b\u0304\u0307\u0327\u0328",
        strict=True,
    )
)
# TeX draws an accent and then its letter; a cedilla may come on either side.
_DETACHED = re.compile(
    r"(?P<under>[cCsStT]) ?(?P<hook>¸)"
    r"|(?P<accent>[´¨ˆ˜ˇ˘˚˝¯˙¸˛]|(?<=[^\W\d_])`(?= ?[aeiouıAEIOU])) ?(?P<letter>[A-Za-zı])"
)
_SPLIT_BY_ACCENT = re.compile(r"(?<=[^\W\d_]) (?=[´¨ˆ˜ˇ˘˚˝¸][a-zı])")
_REPLACEMENTS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "Ĳ": "IJ", "ĳ": "ij"}
    | {"‐": "-", "‑": "-", "Ⓒ": "©", "ⓒ": "©", "\uf0d3": "©", "\uf0e3": "©", "\uf8e9": "©", "\uf6d9": "©"}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\ufffd\uffff", "")
    | {chr(code): " " for code in (*range(0x20), *range(0x7F, 0xA0))}
    # Adobe's expert fonts keep small capitals and old-style figures in the private use area.
    | {chr(0xF700 + code): chr(code) for code in (*range(0x30, 0x3A), *range(0x61, 0x7B), *range(0xE0, 0xFF))}
    | {chr(0xF643 + digit): str(digit) for digit in range(10)}
    | {chr(0xFF10 + digit): str(digit) for digit in range(10)}
)
_COPYRIGHT = re.compile(
    r"(?:(?<=[Cc]opyright)|(?<=COPYRIGHT)) ?(?:\([cC]\)|[cC] ?[○◯⃝]|[○◯⃝] ?c|c(?![^\W\d]))"
    r"|c ?[○◯⃝]|[○◯⃝] ?c\b|\([cC]\)(?= ?(?:19|20)\d\d)|^c(?= ?(?:19|20)\d\d\b)"
    r"|^c (?=[A-Z].*(?:19|20)\d\d$)"
)
_MAY_HOLD_COPYRIGHT = re.compile(r"[○◯⃝]|\([cC]\)|yright|YRIGHT")
_SLUG = re.compile(
    r"\.(?:qxd|qxp|indd|indb|fm|3d|p65|pmd|vp)\b.{0,60}\d:\d\d|\.(?:indd|indb|qxd|qxp) +(?:\d+|[ivxlc]+)\b"
    r"|\d\d?[/.]\d\d?[/.]\d{2,4} +\d\d?:\d\d(?::\d\d)? *(?:[AP]M|Uhr)? *"
    r"(?:(?:Page|Seite|Pagina|Página) \w+)?$"
    r"|— \d{4}/\d\d?/\d\d? — \d\d?:\d\d — page"
    r"|^(?:This page (?:is |was |has been )?(?:intentionally left|left intentionally) blank\.?"
    r"|Intentionally blank)$",
    re.I,
)
_LETTER_SPACED = re.compile(r"(?:\w {1,4}){3,}\w")
# PDFium marks a hyphen that ends a line, and leaves the line break out.
_HYPHEN = "[\x02\ufffe]"
_HYPHEN_MARK = re.compile(_HYPHEN)
UNKNOWN = re.compile(rf"{_HYPHEN}(?:(?<![^\W_].)|(?![^\W_]))")
"""Outside a word, the same mark stands for a character without a meaning."""
_IN_WORD = r"(?<=[^\W\d_]{{2}}){}(?=[a-zß-öø-ÿ])(?!(?:und|oder|and|or|en|of) )"
_BROKEN_WORD, _MARKED_WORD = (re.compile(_IN_WORD.format(hyphen)) for hyphen in ("-\n", _HYPHEN))


class Line(NamedTuple):
    """A printed line. Lengths are in points from the top left corner; in plain text, `size` is 0."""

    text: str
    size: float = 0
    font: str = ""
    left: float = 0
    right: float = 0
    baseline: float = 0
    after_gap: bool = False


def mend(text: str) -> str:
    """One line with its ligatures, accents, copyright sign and spaces as a person would type them.

    >>> mend("Copyright c 2011  Ra´ul Gonz´alez, ﬁrst edition")
    'Copyright © 2011 Raúl González, first edition'
    """
    text = text.strip()
    if _LETTER_SPACED.fullmatch(text) and "  " in text:
        text = " ".join(word.replace(" ", "") for word in text.split("  "))
    if not (text.isascii() and text.isprintable() and "`" not in text):
        text = re.sub("[\xad\x02\ufffe]$", "-", text).replace("\xad", "").translate(_REPLACEMENTS)
        text = unicodedata.normalize("NFC", _DETACHED.sub(_attach, _SPLIT_BY_ACCENT.sub("", text)))
        text = text.encode("utf-8", "ignore").decode()
    text = " ".join(text.split())
    if text.startswith("c") or _MAY_HOLD_COPYRIGHT.search(text):
        text = _COPYRIGHT.sub(lambda found: " ©" if found.start() else "©", text).replace("  ", " ")
    return text


def mend_lines(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Mends each line, and leaves out empty lines and printers' slugs."""
    mended = (line._replace(text=mend(line.text)) for line in lines)
    return tuple(line for line in mended if line.text and not _is_slug(line.text))


def unwrap(text: str) -> str:
    """Joins the words that a hyphen and a line end have broken."""
    return _BROKEN_WORD.sub("", text)


def spell_hyphens(text: str) -> str:
    """Makes PDFium's mark a soft hyphen in `rail-way`, and a hyphen in `Jean-Paul`. No character moves."""
    if not _HYPHEN_MARK.search(text):
        return text
    return _HYPHEN_MARK.sub("-", _MARKED_WORD.sub("\xad", UNKNOWN.sub("\xad", text)))


def whole_words(text: str) -> str:
    """Gives a PDF's text without the hyphens that only ended a line."""
    return spell_hyphens(text).replace("\xad", "")


def _is_slug(text: str) -> bool:
    """The expression is slow, so it is tried only on lines with one of the pieces that it needs."""
    lower = text.lower()
    may_be = ":" in text or ".ind" in lower or ".qx" in lower or "blank" in lower
    return may_be and len(text) < 150 and bool(_SLUG.search(text))


def _attach(found: re.Match[str]) -> str:
    letter = (found["under"] or found["letter"]).replace("ı", "i")
    joined = unicodedata.normalize("NFC", letter + ACCENTS[found["hook"] or found["accent"]])
    is_apostrophe = found["accent"] == "´" and letter == "s" and not found.string[found.end() :][:1].isalpha()
    return joined if len(joined) == 1 and not is_apostrophe else found[0]

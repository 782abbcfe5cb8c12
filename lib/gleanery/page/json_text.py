"""Reads JSON within stated limits, also where a script writes it as a JavaScript literal or string."""

import json
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from gleanery.errors import Rejected

MAX_CHARACTERS = 32 << 20
MAX_DEPTH = 200

DECODER = json.JSONDecoder(strict=False, parse_float=Decimal, parse_constant=lambda _: None)

_NO_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_AS_BRACKETS = bytes.maketrans(b"{}", b"[]")
_STRING = r""""[^"\\]*+(?:\\.[^"\\]*+)*+"|'[^'\\]*+(?:\\.[^'\\]*+)*+'|`[^`\\$]*+(?:\\.[^`\\$]*+)*+`"""
_QUOTED = re.compile(_STRING, re.DOTALL)
_GAP = r"(?:\s++|//[^\n]*+|/\*.*?(?:\*/|\Z))*+"
_TOKEN = re.compile(
    rf"{_GAP}(?:(?P<mark>[][{{}}:,])|(?P<string>{_STRING})|(?P<key>[\w$]++)(?=\s*+:)"
    r"|(?P<number>-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?)"
    r"|(?P<word>true|false|null|undefined|NaN|void 0|![01]))",
    re.DOTALL,
)
_WORDS = {"true": "true", "false": "false", "!0": "true", "!1": "false"}
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,5})\}|(\r\n|.))", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": "", "\r\n": ""}


@dataclass
class JsonText:
    """One JSON value. Its numbers are `int` and `Decimal`, so that they keep their digits."""

    value: Any
    text: str
    """The value as strict JSON."""
    end: int
    """The offset at which its source ends."""
    anchors: list[tuple[int, int]] = field(repr=False)
    """Offsets in `text`, each with the offset in the source from which the two run alike."""

    def source_offset(self, offset: int) -> int:
        here, there = self.anchors[bisect_right(self.anchors, (offset, 1 << 62)) - 1]
        return min(there + offset - here, self.end)


class NotJson(ValueError):
    """The text stops being JSON at the offset `at`."""

    def __init__(self, why: str, at: int) -> None:
        super().__init__(why)
        self.at = at


def read_json(source: str, start: int = 0) -> JsonText:
    """Reads the strict JSON at an offset. Raises `NotJson`, or `Rejected` if it is over a limit."""
    if len(source) > MAX_CHARACTERS:
        raise Rejected("too_large", f"{len(source):,} characters; JSON is read up to {MAX_CHARACTERS:,}")
    try:
        value, end = DECODER.raw_decode(source, start)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        raise NotJson(f"line {error.lineno}, column {error.colno}: {error.msg}", error.pos) from None
    except (ValueError, ArithmeticError):
        raise NotJson("a number has too many digits", len(source)) from None
    text = source[start:end]
    _check_depth(text)
    return JsonText(value, text, end, [(0, start)])


def read_literal(source: str, start: int) -> JsonText:
    """Reads a JavaScript object or array of constants: bare keys, any quotes, comments, trailing commas."""
    pieces, anchors = list[str](), list[tuple[int, int]]()
    at, size, depth = start, 0, 0
    while depth or not pieces:
        if not (token := _TOKEN.match(source, at)):
            raise NotJson("code stands where a constant should", at)
        kind, at = token.lastgroup or "", token.end()
        piece = token[kind]
        if kind == "string":
            piece = json.dumps(_ESCAPE.sub(_unescaped, piece[1:-1]), ensure_ascii=False)
        elif kind == "key":
            piece = f'"{piece}"'
        elif kind == "word":
            piece = _WORDS.get(piece, "null")
        elif piece in "[{":
            depth += 1
        elif piece in "]}":
            depth -= 1
            if pieces and pieces[-1] == ", ":
                pieces[-1] = "  "
        if depth > MAX_DEPTH:
            raise _too_deep()
        anchors.append((size, token.start(kind)))
        if kind == "string":
            anchors.append((size + len(piece) - 1, at - 1))
        anchors.append((size + len(piece), at))
        # The space keeps tokens apart, and each one's end from the next one's start.
        pieces.append(piece + " ")
        size += len(pieces[-1])
    return _translated("".join(pieces), at, anchors)


def read_quoted(source: str, start: int) -> JsonText:
    """Reads the JSON in the JavaScript string at an offset, as `JSON.parse` would."""
    if not (string := _QUOTED.match(source, start)):
        raise NotJson("a string does not end", len(source))
    pieces, anchors, size, at = [], [(0, start + 1)], 0, start + 1
    for escape in _ESCAPE.finditer(source, at, string.end() - 1):
        pieces.append(piece := source[at : escape.start()] + _unescaped(escape))
        size, at = size + len(piece), escape.end()
        anchors.append((size, at))
    return _translated("".join(pieces) + source[at : string.end() - 1], string.end(), anchors)


def _translated(text: str, end: int, anchors: list[tuple[int, int]]) -> JsonText:
    try:
        value = read_json(text, len(text) - len(text.lstrip())).value
    except NotJson as error:
        raise NotJson(str(error), end) from None
    return JsonText(value, text, end, anchors)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[4]:
        return _CONTROLS.get(escape[4], escape[4])
    return chr(int(escape[1] or escape[2] or escape[3], 16))


def _check_depth(text: str) -> None:
    """Keeps only the brackets outside strings, and removes the innermost pairs until none is left."""
    if text.count("{") + text.count("[") <= MAX_DEPTH:
        return
    data = text.encode("utf-8", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = b"".join(data.translate(_AS_BRACKETS, _NO_STRUCTURE).split(b'"')[::2])
    for _ in range(MAX_DEPTH):
        if not (brackets := brackets.replace(b"[]", b"")):
            return
    raise _too_deep()


def _too_deep() -> Rejected:
    return Rejected("too_deep", f"JSON is read to a depth of {MAX_DEPTH}")

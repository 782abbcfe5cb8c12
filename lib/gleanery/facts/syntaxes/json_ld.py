"""Cuts a script of JSON-LD into items, and mends the slips that leave no doubt of what was meant."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gleanery.errors import Rejected
from gleanery.facts.syntaxes.item import Fault, Item
from gleanery.page.json_text import MAX_DEPTH, NotJson, read_json
from gleanery.page.tags import decode_entities
from gleanery_schemas.tables.facts import BROKEN, OVER_LIMIT

MAX_MENDED = 2 << 20
"""A script that is not strict JSON is read up to so many characters."""

_WRAPPING = re.compile(r"<!\[CDATA\[|\]\]>|<!--|-->")
# A quote ends its string only where JSON can go on after it. Any other is text, as in `12" pizza`.
_GOES_ON = (
    r"""\s*+(?:[}\]]|\Z|/[/*]|:\s*+(?:["'{\[\d,}-]|true|false|null)"""
    r"""|,\s*+(?:["'{}\[\]\d,/-]|true|false|null|[@\w]++\s*+:\s*+["'{\[\d]|\Z))"""
    r"""|[ \t\r]*+\n\s*+["{]|\s++"[@\w]++"\s*+:"""
)
_TOKEN = re.compile(
    rf"""//[^\n]*+|/\*.*?(?:\*/|\Z)|("(?:[^"\\]++|\\.|"(?!{_GOES_ON}))*+"?|'(?:[^'\\]++|\\.)*+'?"""
    r"""|[][{}:,]|[^][{}:,;"'\s]++)""",
    re.DOTALL,
)
_SLIP = re.compile(r"""\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|(\\.?|")""", re.DOTALL)
_MENDED_SLIPS = {'"': '\\"', "\\'": "'", "\\&": "&"}
_OPENING, _CLOSING = ("{", "["), ("}", "]")


def json_ld_items(script: str) -> Iterator[Item | Fault]:
    """Yields the objects at the top of a script and of its `@graph`, and a fault for each that is broken."""
    script = script.strip()
    try:
        try:
            read = read_json(script)
            if read.end < len(script):
                raise NotJson("more follows the first value", read.end)
        except NotJson as error:
            yield from _mended_items(script, error)
        else:
            yield from _items(read.value)
    except Rejected as rejected:
        yield Fault(OVER_LIMIT, f"a script of JSON-LD is passed over: {rejected.detail}")


def _items(value: Any) -> Iterator[Item]:
    if isinstance(value, list):
        for one in value:
            yield from _items(one)
    elif isinstance(value, dict):
        own = {name: one for name, one in value.items() if name != "@graph"}
        if own.keys() - {"@context", "@id"}:
            yield Item("json-ld", own)
        yield from _items(value.get("@graph"))


def _mended_items(script: str, error: NotJson) -> Iterator[Item | Fault]:
    if len(script) > MAX_MENDED:
        raise Rejected("too_large", f"broken JSON-LD is mended up to {MAX_MENDED:,} characters; {error}")
    if '"' not in script:
        script = decode_entities(script)
    tokens = [token for token in _TOKEN.findall(_WRAPPING.sub("", script)) if token]
    broken = Fault(BROKEN, f"an item of JSON-LD cannot be read; the first fault is at {error}")
    objects = list(_outermost(tokens))
    if tokens and not objects:
        yield broken
    for one in objects:
        if (value := _value(one)) is not None:
            yield from _items(value)
            continue
        # The other members of a graph are whole in themselves.
        members = _outermost(one[one.index('"@graph"') :]) if '"@graph"' in one else ()
        yield from _items(list(map(_value, members)))
        yield broken


def _outermost(tokens: list[str]) -> Iterator[list[str]]:
    """Yields the tokens of each object that no other holds. The last may lack its end."""
    depth = start = 0
    for at, token in enumerate(tokens):
        if token == "{":
            start, depth = start if depth else at, depth + 1
            if depth > MAX_DEPTH:
                raise Rejected("too_deep", f"JSON is read to a depth of {MAX_DEPTH}")
        elif token == "}" and depth and not (depth := depth - 1):
            yield tokens[start : at + 1]
    if depth:
        yield tokens[start:]


def _value(tokens: list[str]) -> Any:
    """Writes the tokens as strict JSON, with commas where they belong, and reads that."""
    pieces = [tokens[0]]
    for before, token, after in zip(tokens, tokens[1:], [*tokens[2:], ""], strict=False):
        if before == ":" and token in (",", "}"):
            pieces.append("null")
        if token == ",":
            continue
        if token != ":" and token not in _CLOSING and pieces[-1] != ":" and pieces[-1] not in _OPENING:
            if before != "," and token[0] not in "\"'{[":
                return None
            pieces.append(",")
        if token[0] in "\"'":
            token = '"' + _SLIP.sub(_mended, token[1:-1]) + '"'
        elif after == ":":
            token = json.dumps(token)
        pieces.append(token)
    try:
        return read_json("".join(pieces)).value
    except NotJson:
        return None


def _mended(slip: re.Match[str]) -> str:
    return _MENDED_SLIPS.get(slip[1], "\\" + slip[1]) if slip[1] else slip[0]

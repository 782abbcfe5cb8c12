"""Finds the JSON state that a page embeds in its scripts. No script is run."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gleanery.errors import Rejected
from gleanery.page.json_ld import JSON_LD
from gleanery.page.json_text import MAX_CHARACTERS, JsonText, NotJson, read_json, read_literal, read_quoted
from gleanery.page.markup import SILENT, Markup, attribute

MAX_LITERALS = 200
"""So many literals of one script are looked at. A script with more is a program."""

_CODE_TYPES = re.compile(r"|module|.*(?:java|ecma)script.*")
_OPENING = re.compile(r"""\s*+(?:<!--\s*+)?(?=\{\s*+"|\[\s*+[\[{"])""")
_LITERAL = re.compile(r"""[=(]\s*+(?:(?=\{\s*+["'\w$/]|\[\s*+[\[{"'])|(JSON\.parse\(\s*+)(?=["'`]))""")
_STRICT = re.compile(r'[\[\s]*+(?:\{\s*+)?"')
# It is matched against the reversed text before a literal.
_NAME_BACKWARDS = re.compile(r"""\s*+(?:\]["'])?([\w$-]++(?:(?:\.|["']\[)(?:\]["'])?[\w$-]++)*+)""")
_WORD = re.compile(r"[\w$-]+")
_GLOBALS = ("window", "self", "globalThis", "this")
_START_TAG = re.compile(r"""<(?i:script)(?:[^>"']++|"[^"]*+"|'[^']*+'|["'])*+>""")


class State(NamedTuple):
    """One JSON value of a script."""

    name: str
    """The script's id, or the variable or function that is given the value, without `window.`."""
    json: JsonText
    offset: int = 0
    """Where the script's text starts in the page."""
    node: int = -1
    """The number of the script's tag."""

    @property
    def value(self) -> Any:
        return self.json.value


def page_states(markup: Markup, holding: str = "") -> Iterator[State]:
    """Yields the states of all scripts but JSON-LD, or of those in whose source the text `holding` stands."""
    for node in markup.named(SILENT):
        tag = markup.tags[node]
        if holding in tag and (opened := _START_TAG.match(tag)):
            head = opened[0]
            name = attribute(head, "id") or attribute(head, "data-name")
            for state in script_states(tag[opened.end() :], attribute(head, "type"), name):
                yield state._replace(offset=markup.start(node) + opened.end(), node=node)


def script_states(script: str, media_type: str = "", script_id: str = "") -> Iterator[State]:
    """Yields the states in one script's text. What is broken, or over the limits of JSON, is passed over."""
    media_type = media_type.strip().lower()
    if JSON_LD in media_type or len(script) > MAX_CHARACTERS:
        return
    try:
        if opening := _OPENING.match(script):
            yield State(script_id or "script", _read(script, opening.end()))
        elif _CODE_TYPES.fullmatch(media_type):
            yield from _states_in_code(script)
    except (NotJson, Rejected):
        return


def _states_in_code(script: str) -> Iterator[State]:
    at = 0
    for _ in range(MAX_LITERALS):
        if not (found := _LITERAL.search(script, at)):
            return
        try:
            read = read_quoted(script, found.end()) if found[1] else _read(script, found.end())
        except NotJson as error:
            at = max(error.at, found.end())
            continue
        at = read.end
        if isinstance(read.value, dict | list) and (name := _name_before(script, found.start())):
            yield State(name, read)


def _read(script: str, start: int) -> JsonText:
    if _STRICT.match(script, start):
        try:
            return read_json(script, start)
        except NotJson:
            pass
    return read_literal(script, start)


def _name_before(script: str, end: int) -> str:
    found = _NAME_BACKWARDS.match(script[max(end - 120, 0) : end][::-1])
    words = _WORD.findall(found[1][::-1]) if found else []
    return ".".join(words[len(words) > 1 and words[0] in _GLOBALS :])

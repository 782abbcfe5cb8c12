"""The tags and entities in a page's source, and the way from that source to its visible text and back."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from html.entities import html5

BLOCKS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html legend li main menu nav ol option p
    pre section select summary table tbody td tfoot th thead title tr ul""".split()  # noqa: SIM905
)
BREAKING = BLOCKS | {f"/{name}" for name in BLOCKS}

# No part of this can fail after reading far, so a page is cut in linear time.
# Groups that can fail midway are atomic: before 3.11.5, Python runs possessive ones wrongly.
TAG = re.compile(
    r"""(<(?:
        (?=[sS][cCtT])(?i:
            script(?=[\s/>])[^<]*+(?>(?:<(?!/script)[^<]*+)*)
          | style(?=[\s/>])[^<]*+(?>(?:<(?!/style)[^<]*+)*)
        )[^>]*+
      | (/?[A-Za-z][^ \t\n\r\f/>]*+)[^>=]*+
        (?:=(?:"[^"]*+"(?=[ \t\n\r\f/>])|\s*+(?:"[^"]*+"|'[^']*+')(?=[\s/>])|)[^>=]*+)*+
      | !--(?:-?(?=>)|[^-]*+(?>(?:-(?!-!?>)[^-]*+)*))[^>]*+
      | [!?][^>]*+
    )>?)""",
    re.VERBOSE,
)
_ENTITY = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{1,31};?)")


def clean(text: str) -> str:
    return " ".join(text.split())


def decode_entities(text: str, in_attribute: bool = False) -> str:
    if "&" not in text:
        return text
    return _ENTITY.sub(_in_attribute if in_attribute else _in_text, text)


def clean_markup(source: str) -> str:
    if "<" in source:
        source = TAG.sub(lambda tag: " " if (tag[2] or "").lower() in BREAKING else "", source)
    return clean(decode_entities(source))


def visible_characters(
    source: str, start: int, end: int, in_attribute: bool = False
) -> list[tuple[int, int]]:
    """Gives the span in `source` of each character that shows from `start` to `end`, but for white space."""
    places: list[tuple[int, int]] = []
    for at, stop in [(start, end)] if in_attribute else _between_tags(source, start, end):
        for entity in _ENTITY.finditer(source, at, stop):
            shown = decode_entities(entity[0], in_attribute and not entity[0].endswith(";"))
            if shown != entity[0]:
                places += [(n, n + 1) for n in range(at, entity.start()) if not source[n].isspace()]
                places += [entity.span() for character in shown if not character.isspace()]
                at = entity.end()
        places += [(n, n + 1) for n in range(at, stop) if not source[n].isspace()]
    return places


def _between_tags(source: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for tag in TAG.finditer(source, start, end):
        yield start, tag.start()
        start = tag.end()
    yield start, end


_unescape = lru_cache(4096)(unescape)


def _in_text(entity: re.Match[str]) -> str:
    return _unescape(entity[0])


def _in_attribute(entity: re.Match[str]) -> str:
    """As in browsers, the `&copy` of `?a=1&copy=2` is no entity."""
    text = entity[0]
    is_whole = text[1] == "#" or (text[1:] in html5 and text.endswith(";"))
    return _unescape(text) if is_whole else text

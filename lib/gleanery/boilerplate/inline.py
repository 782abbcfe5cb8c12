"""A block's text as Markdown: links and emphasis are kept, and nothing else becomes markup."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import groupby, pairwise
from operator import itemgetter
from string import punctuation
from typing import NamedTuple
from urllib.parse import quote

import ada_url
from selectolax.lexbor import LexborNode

from gleanery.boilerplate import tex
from gleanery.page.blocks import BREAK, Document, InlineSpan, fold

_STRONG, _EMPHASIS, _STRUCK, _CODE, _RAISED, _LOWERED, _READY = (1 << bit for bit in range(7))
"""`_READY` is a formula or an image, which is Markdown already."""
_STYLES = {"b": _STRONG, "strong": _STRONG, "i": _EMPHASIS, "em": _EMPHASIS}
_STYLES |= dict.fromkeys(("del", "s", "strike"), _STRUCK) | dict.fromkeys(
    ("code", "kbd", "samp", "tt"), _CODE
)
_STYLES |= {"sup": _RAISED, "sub": _LOWERED, "math": _READY}
_WRAPPERS = (
    (_LOWERED, "", "sub"),
    (_RAISED, "", "sup"),
    (_EMPHASIS, "*", "em"),
    (_STRONG, "**", "strong"),
    (_STRUCK, "~~", "del"),
)

_SPECIAL = re.compile(r"[\\`*\[\]<~_&]")
_LINE_START = re.compile(r"^(?:[#>+=|:-]|\d{1,9}[.)](?=\s|$))", re.M)
_ENTITY = re.compile(r"&#?\w*(?:;|$)")
_BACKTICKS = re.compile("`+")
_UNSAFE_IN_URL = re.compile(r"[\s()<>\\|`\x00-\x1f]")
_SCHEMES = ("http:", "https:", "mailto:", "ftp:", "tel:")
_TYPESETTER = re.compile("mathjax|katex", re.I)
_LONGEST_URL = 2000
_EDGES = frozenset(punctuation + " \0") - {"*", "~"}


def escape(text: str) -> str:
    # A search for one character is many times as fast as one for any of several.
    is_plain = not ("_" in text or "&" in text or "[" in text or "]" in text or "*" in text)
    if is_plain and not ("<" in text or "\\" in text or "`" in text or "~" in text):
        return text
    return _SPECIAL.sub(_escaped, text)


def _escape_dollars_too(text: str) -> str:
    return escape(text).replace("$", "\\$")


def _escaped(found: re.Match[str]) -> str:
    mark, text, place = found[0], found.string, found.start()
    if mark == "_" and text[place - 1 : place].isalnum() and text[place + 1 : place + 2].isalnum():
        return mark
    return mark if mark == "&" and not _ENTITY.match(text, place) else f"\\{mark}"


def escape_line_starts(text: str) -> str:
    if "\n" not in text and text[:1].isalpha():
        return text
    return _LINE_START.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def fence_for(code: str, shortest: int) -> str:
    return "`" * max(shortest, 1 + max(map(len, _BACKTICKS.findall(code)), default=0))


class _Run(NamedTuple):
    target: str
    style: int
    text: str
    has_dollars: bool = False
    """Whether a dollar sign in it could be taken for the edge of a formula."""


class Inline:
    """Writes the blocks from `first` to `last`. `pictures` has the Markdown that goes before a piece."""

    def __init__(
        self, document: Document, base: str, first: int, last: int, pictures: Mapping[int, str]
    ) -> None:
        self._document, self._base, self._pictures = document, base, pictures
        start, stop = document.piece_range(first)[0], document.piece_range(last)[1]
        self._links: dict[int, LexborNode] = {}
        self._styles: dict[int, int] = {}
        self._targets: dict[int, str] = {}
        for mark, pieces in _outermost(document.anchors, start, stop):
            self._links.update(dict.fromkeys(pieces, mark.node))
        by_style: dict[int, list[InlineSpan]] = {}
        for mark in document.styles:
            if start < mark.end > mark.first < stop:
                by_style.setdefault(_STYLES[mark.node.tag or ""], []).append(mark)
        for style, marks in by_style.items():
            for _, pieces in _outermost(marks, start, stop):
                for piece in pieces:
                    self._styles[piece] = self._styles.get(piece, 0) | style
        self._marked = [*sorted(self._links.keys() | self._styles.keys() | {at - 1 for at in pictures}), stop]

    def write(self, index: int) -> str:
        """Gives a block as Markdown, in which the starts of lines are not yet escaped."""
        first, end = self._document.piece_range(index)
        plain = self._document.blocks[index].text
        has_tex = tex.may_hold_formula(plain)
        if self._marked[bisect_left(self._marked, first)] >= end and not has_tex:
            return escape(plain)
        runs = list(self._runs(first, end))
        if has_tex:
            runs = self._with_formulas(runs)
        parts = [""]
        for target, linked in groupby(runs, itemgetter(0)):
            text = _styled(list(linked))
            lead, words, trail = _split_edges(text) if target else (text, "", "")
            if words:
                if not lead and parts[-1].endswith("!"):
                    parts[-1] = parts[-1][:-1] + "\\!"
                text = f"{lead}[{words.replace(BREAK, ' ')}]({target}){trail}"
            parts.append(text)
        return fold("".join(parts))

    def _runs(self, first: int, end: int) -> Iterator[_Run]:
        pieces = self._document.pieces
        stops = [at for at in range(first + 1, end) if at in self._pictures] if self._pictures else []
        for start, stop in pairwise([first, *stops, end]):
            for look, run in groupby(filter(pieces.__getitem__, range(start, stop)), self._look):
                yield _Run(*look, "".join(map(pieces.__getitem__, run)))
            if stop in self._pictures:
                yield _Run("", _READY, self._pictures[stop])

    def _with_formulas(self, runs: list[_Run]) -> list[_Run]:
        """Gives the formulas that stand in prose runs of their own. Other dollars beside them are escaped."""
        found = []
        for run in runs:
            if run.style & (_CODE | _READY):
                found.append(run)
                continue
            for prose, formula in tex.split(run.text, self._is_typeset):
                found += run._replace(text=prose), _Run(run.target, _READY, formula)
        found = [run for run in found if run.text]
        if not any(run.style & _READY for run in found):
            return runs
        return [run if run.style & (_CODE | _READY) else run._replace(has_dollars=True) for run in found]

    @cached_property
    def _is_typeset(self) -> bool:
        scripts = self._document.tree.tags("script")
        return any(_TYPESETTER.search(node.attributes.get("src") or node.text()[:2000]) for node in scripts)

    def _look(self, piece: int) -> tuple[str, int]:
        link = self._links.get(piece)
        if link is None:
            return "", self._styles.get(piece, 0)
        if (target := self._targets.get(link.mem_id)) is None:
            target = self._targets[link.mem_id] = link_target(link.attrs.get("href") or "", self._base)
        return target, self._styles.get(piece, 0)


def _outermost(marks: list[InlineSpan], start: int, stop: int) -> Iterator[tuple[InlineSpan, range]]:
    """Yields the outermost marks with their pieces. `marks` come in the order in which they close."""
    for mark in reversed(marks):
        if start < mark.end > mark.first < stop:
            yield mark, range(max(mark.first, start), min(mark.end, stop))
            stop = mark.first


def _split_edges(text: str) -> tuple[str, str, str]:
    blanked = text.replace(BREAK, " ")
    start, end = len(blanked) - len(blanked.lstrip()), len(blanked.rstrip())
    return (text[:start], text[start:end], text[end:]) if end else (text, "", "")


def _styled(runs: list[_Run]) -> str:
    if len(runs) == 1 and not (runs[0].style or runs[0].has_dollars):
        return escape(runs[0].text)
    parts: list[str] = []
    for at, (_, style, text, has_dollars) in enumerate(runs):
        if style & _READY:
            if parts and parts[-1].endswith("$") and runs[at - 1].style & _READY:
                parts.append(" ")
            parts.append(text)
            continue
        write = _escape_dollars_too if has_dollars else escape
        lead, words, trail = _split_edges(text) if style else ("", "", "")
        if not words:
            parts.append(write(text))
            continue
        words = _code(words) if style & _CODE else write(words)
        before = lead or (_edge(runs[at - 1], -1) if at else " ")
        after = trail or (_edge(runs[at + 1], 0) if at + 1 < len(runs) else " ")
        for wrapper, mark, tag in _WRAPPERS:
            if style & wrapper:
                # Markdown's marks work only at some edges; elsewhere they would show as text.
                works = mark and _flanks(before[-1], words[0], style) and _flanks(after[0], words[-1], style)
                words = f"{mark}{words}{mark}" if works else f"<{tag}>{words}</{tag}>"
        parts.append(lead + words + trail)
    return "".join(parts)


def _edge(run: _Run, side: int) -> str:
    letter = run.text[side]
    return " " if letter.isspace() or letter == BREAK else "*" if run.style else letter


def _flanks(outer: str, inner: str, style: int) -> bool:
    if outer in _EDGES or outer.isspace():
        return True
    return outer.isalnum() and inner.isalnum() and style in (_STRONG, _EMPHASIS)


def _code(words: str) -> str:
    words = words.replace(BREAK, " ")
    if "`" not in words:
        return f"`{words}`"
    fence = fence_for(words, 1)
    return f"{fence} {words} {fence}"


def link_target(href: str, base: str) -> str:
    """Gives a link's address for Markdown. It is empty if the link leads nowhere or would run a script."""
    href = href.strip()
    if not href or href[0] == "#":
        return ""
    if not href.startswith(_SCHEMES):
        if base.startswith(_SCHEMES):
            try:
                href = ada_url.join_url(base, href)
            except ValueError:
                return ""
        if ":" in href.partition("/")[0] and not href.lower().startswith(_SCHEMES):
            return ""
    if len(href) > _LONGEST_URL:
        return ""
    if ";" in href:
        href = _ENTITY.sub(lambda found: f"&amp;{found[0][1:]}" if found[0][-1] == ";" else found[0], href)
    return _UNSAFE_IN_URL.sub(lambda found: quote(found[0]), href)

"""Plain text as HTML: wrapped lines become paragraphs, and what is laid out with spaces stays as it is."""

import re
from html import escape
from textwrap import dedent

from gleanery.boilerplate.documents.head import head
from gleanery.boilerplate.documents.wrapping import BULLET, Joiner

_GAP = re.compile(r"\n(?:[ \t]*\n)+|\f")
_RULE = re.compile(r"([=\-~*^#])\1{2,}")
_HASHES = re.compile(r"(#{1,6}) +(\S.*)")
_LAID_OUT = re.compile(r"[^\s.:!?] {3,}\S|\S\t|[{};]$|^\s*(?:\$|>>>) |[-+|]{4}", re.M)
_PAGE_NUMBER = re.compile(r"\n[ \t]*(?:-? ?\d{1,4} ?-?|.{0,80}\[Page \d+\])\s{0,8}\f")
_LONGEST_HEADING = 100
_NARROWEST_WRAP = 40


def as_html(text: str) -> str:
    joiner, rules, parts = Joiner(text), list[str](), list[str]()
    chunks = [chunk.strip("\n") for chunk in _GAP.split(_PAGE_NUMBER.sub("\n\f", text)) if chunk.strip()]
    margin = min((_indent(chunk) for chunk in chunks if len(chunk) > _LONGEST_HEADING), default=0)
    for chunk in chunks:
        lines = [line.strip() for line in chunk.split("\n")]
        if len(lines) > 2 and _RULE.fullmatch(lines[0]) and lines[0] == lines[2]:
            del lines[0]
        if len(lines) > 1 and _RULE.fullmatch(lines[1]) and len(lines[0]) < _LONGEST_HEADING:
            rules += {lines[1][0]} - set(rules)
            parts.append(_heading(rules.index(lines[1][0]) + 1, lines[0]))
            lines = lines[2:]
        elif len(lines) == 1 and (found := _HASHES.fullmatch(lines[0])):
            parts.append(_heading(len(found[1]), found[2]))
            continue
        elif not parts and len(chunks) > 1 and len(lines) == 1 and _is_title(lines[0]):
            parts.append(_heading(1, lines[0]))
            rules.append("")
            continue
        elif len(lines) > 1 and not BULLET.match(lines[0]):
            is_indented = min(map(_indent, chunk.split("\n"))) >= margin + 4
            if is_indented or 2 * len(_LAID_OUT.findall(chunk)) >= len(lines):
                parts.append(f"<pre>{escape(dedent(chunk))}</pre>")
                continue
        parts.append(_paragraphs(lines, joiner))
    return head() + "".join(parts)


def _indent(line: str) -> int:
    line = line[:200].expandtabs()
    return len(line) - len(line.lstrip())


def _is_title(line: str) -> bool:
    return len(line) < _LONGEST_HEADING and line[-1] not in ".,:;" and line[0].isalnum()


def _heading(level: int, text: str) -> str:
    return f"<h{min(level, 6)}>{escape(text)}</h{min(level, 6)}>"


def _paragraphs(lines: list[str], joiner: Joiner) -> str:
    """Joins the lines that were wrapped. One that ends well before the others was ended on purpose."""
    width = max([_NARROWEST_WRAP, *map(len, lines)])
    items: list[list[list[str]]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        if not items or BULLET.match(line):
            items.append([[line]])
        elif line[:1].islower() or (width < 130 and len(before) + len(line.partition(" ")[0]) > 0.8 * width):
            items[-1][-1].append(line)
        else:
            items[-1].append([line])
    texts = ["<br>".join(escape(joiner.join(run)) for run in item) for item in items]
    return "".join(
        f"<li>{text[2:]}</li>" if text[:2] in ("- ", "* ", "• ") else f"<p>{text}</p>" for text in texts
    )

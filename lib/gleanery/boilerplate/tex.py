"""Finds TeX in a page's text, and writes it between dollars so that it cannot break out of Markdown."""

import re
from collections.abc import Iterator

# No formula holds its own opening, which also keeps a search linear.
_FORMULA = re.compile(
    r"\\\((?P<inline>(?:[^\\]|\\[^()])++)\\\)"
    r"|\\\[(?P<display>(?:[^\\]|\\[^\[\]])++)\\\]"
    r"|\$\$(?P<doubled>(?:[^\\$]|\\.|\$(?!\$))++)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>(?:equation|align|alignat|eqnarray|gather|multline|displaymath)\*?)\}"
    r"(?:(?!\\(?:begin|end)\{(?P=name)\}).){1,5000}+\\end\{(?P=name)\})"
    r"|(?<![\w\\$])\$(?P<single>(?![\s$])(?:[^\\$]|\\.)++)(?<!\s)\$(?![\w$])",
    re.S,
)
_SYNTAX = re.compile(r"\\[a-zA-Z]{2}|[\w)}][_^][\w{\\]")
_PLAINLY_TEX = re.compile(r"\\[a-zA-Z]{2}|[_^]\{|\b[a-zA-Z][_^]\w\b")
_SIMPLE = re.compile(r"[a-zA-Z]|[^\\]*=[^\\]*")
_COMMENT = re.compile(r"(?<!\\)%.*\n")
_ESCAPE_OR_DOLLARS = re.compile(r"\\.|\$([^$]+)\$|\$|\\$", re.S)
_MARKUP = re.compile(r"<(?=\S)|\](?=\()")


def has_syntax(text: str) -> bool:
    return bool(_SYNTAX.search(text))


def is_one_formula(text: str) -> bool:
    return bool(_FORMULA.fullmatch(text))


def may_hold_formula(text: str) -> bool:
    return "\\" in text or ("$" in text and text.count("$") > 1)


def split(text: str, is_typeset: bool) -> Iterator[tuple[str, str]]:
    """Yields each stretch of prose with the formula after it. The last one has none.

    On a page that `is_typeset` by a script, delimiters are enough. Elsewhere they must hold TeX's syntax.
    """
    place = 0
    for found in _FORMULA.finditer(text):
        source = found[found.lastgroup or 0]
        if found["single"]:
            is_tex = bool(_PLAINLY_TEX.search(source)) or (is_typeset and not source[0].isdigit())
        else:
            is_tex = is_typeset or has_syntax(source) or bool(_SIMPLE.fullmatch(source.strip()))
        if is_tex and (written := delimited(found[0], False)):
            yield text[place : found.start()], written
            place = found.end()
    yield text[place:], ""


def delimited(source: str, is_display: bool) -> str:
    """Gives a formula on one line, between `$` or `$$`. Delimiters that it already has decide which."""
    source = source.replace("\0", "\n").strip()
    if found := _FORMULA.fullmatch(source):
        source, is_display = found[found.lastgroup or 0], found.lastgroup not in ("inline", "single")
    source = " ".join(_COMMENT.sub(" ", source).split())
    # TeX ignores these spaces, and with them nothing reads as a tag or a link where formulas are not known.
    source = _MARKUP.sub(r"\g<0> ", _ESCAPE_OR_DOLLARS.sub(_harmless, source)).replace("`", "‘")
    dollars = "$$" if is_display else "$"
    return source and f"{dollars}{source}{dollars}"


def _harmless(found: re.Match[str]) -> str:
    if found[1]:
        return f"\\({found[1]}\\)"
    return {"$": r"\$", "\\": r"\ {}"}.get(found[0], found[0])

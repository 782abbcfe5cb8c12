"""Markdown as HTML: CommonMark with GitHub's tables, footnotes, formulas and front matter."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from html import escape
from itertools import pairwise

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from gleanery.boilerplate.documents.head import head
from gleanery.errors import Rejected

MAX_NESTING = 64
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.S)
_NOT_IN_SLUG = re.compile(r"[^\w\- ]")


def as_html(text: str) -> str:
    said = _front_matter(found[1]) if (found := _FRONT_MATTER.match(text)) else {}
    environment: dict[str, object] = {}
    tokens = _parser().parse(text[found.end() :] if found and said else text, environment)
    # The parser leaves out what lies deeper.
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        raise Rejected("too_deep", f"lists and quotations nest more than {MAX_NESTING // 2} deep")
    _name_headings(tokens)
    body = _parser().renderer.render(tokens, _parser().options, environment)
    return head(*(_plain(said.get(name)) for name in ("title", "author", "date"))) + str(body)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=_formula,
    )
    return parser.use(footnote_plugin, inline=False)


def _formula(source: str, options: dict[str, object]) -> str:
    display = "block" if options["display_mode"] else "inline"
    return f'<math display={display} alttext="{escape(source)}"></math>'


def _front_matter(text: str) -> dict[object, object]:
    try:
        said = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    return said if isinstance(said, dict) else {}


def _plain(value: object) -> str:
    return "; ".join(
        part for part in (value if isinstance(value, list) else [value]) if isinstance(part, str)
    )


def _name_headings(tokens: Sequence[Token]) -> None:
    """Gives each heading the id that GitHub would give it."""
    uses = Counter[str]()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            words = "".join(
                part.content for part in inline.children or () if part.type in ("text", "code_inline")
            )
            slug = _NOT_IN_SLUG.sub("", words.lower()).replace(" ", "-")
            opening.attrSet("id", f"{slug}-{uses[slug]}" if uses[slug] else slug)
            uses[slug] += 1

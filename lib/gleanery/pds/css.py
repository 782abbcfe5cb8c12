"""Finds values in HTML by a CSS selector that the user gave."""

import re

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from gleanery.errors import UsageError
from gleanery.page import Page
from gleanery.page.markup import Markup
from gleanery.page.parse import parse
from gleanery.pds.picks import Pick, outermost, values_at
from gleanery.pds.text import Value

_NUMBER = "data-gleanery-tag"
_ENDING = re.compile(r"::attr\(\s*([^\s()]+)\s*\)\s*$|::text\s*$")


def split_selector(given: str) -> tuple[str, str | None]:
    """Gives a selector without its ending, and the attribute that `::attr(name)` there asks for."""
    ending = _ENDING.search(given)
    selector = given[: ending.start()] if ending else given
    try:
        LexborHTMLParser("").css(selector)
    except SelectolaxError:
        raise UsageError(
            f"{given!r} is not a CSS selector. Write one such as span.price or a.title::attr(href)."
        ) from None
    return selector, ending[1].lower() if ending and ending[1] else None


def find_by_css(markup: Markup, given: str) -> list[Value]:
    selector, attribute = split_selector(given)
    numbers = (element.attrs.get(_NUMBER) for element in _numbered(markup).css(selector))
    nodes = sorted({int(number) for number in numbers if number})
    pick = Pick("", "attribute", attribute) if attribute else Pick("")
    nodes = nodes if attribute else outermost(markup, pick, nodes)
    texts = zip(nodes, pick.texts(markup, nodes), strict=True)
    return values_at(markup, pick, None, [(node, text) for node, text in texts if text])


def _numbered(markup: Markup) -> LexborHTMLParser:
    """A browser's tree has no offsets, so each start tag is given its number before the page is parsed."""
    if "numbered" not in markup.cache:
        pieces = [markup.texts[0]]
        for node in range(1, len(markup.tags)):
            tag, name = markup.tags[node], markup.names[node]
            if name[0] not in "/!":
                tag = f'{tag[: len(name) + 1]} {_NUMBER}="{node}" {tag[len(name) + 1 :]}'
            pieces += (tag, markup.texts[node])
        markup.cache["numbered"] = parse(Page.from_html("".join(pieces)))
    tree: LexborHTMLParser = markup.cache["numbered"]
    return tree

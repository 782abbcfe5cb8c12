"""Whether a page shows a value as struck through, as shops do with a price that no longer holds."""

import re
from bisect import bisect_right

from gleanery.page.markup import Markup, attribute
from gleanery.pds.text import Value

_TAGS = ("del", "s", "strike")
_WORDS = re.compile(
    r"(?<![a-z])(?:price)?(?:old|was|strike\w*|struck|crossed|line.?through|compare.?at|rrp|msrp|uvp|streich)"
    r"(?:price|preis)?(?![a-z])"
)
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_REACH = 3
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_PLAIN_SELECTOR = re.compile(r"[\w\s.#>-]{1,200}")
_SIMPLE = re.compile(r"[.#]?[\w-]+")
_MOST_SELECTORS = 50


def is_struck(markup: Markup, value: Value) -> bool:
    """Tells it by tags, classes and the page's own styles. Linked style sheets are not read."""
    tag = bisect_right(markup.starts, value.start, hi=len(markup.tags)) - 1
    is_in_tag = value.start < markup.starts[tag] + len(markup.tags[tag]) < value.end
    while is_in_tag and not markup.shown(tag) and markup.starts[tag + 1] < value.end:
        tag += 1
    return any(
        markup.names[element] in _TAGS
        or names_struck(attribute(markup.tags[element], "class"))
        or "line-through" in attribute(markup.tags[element], "style").lower()
        or _is_styled(markup, element)
        for element in markup.ancestors(markup.holder(tag), _REACH)
    )


def names_struck(name: str) -> bool:
    """Tells whether a tag's name or its classes say that it is struck through."""
    return name in _TAGS or bool(_WORDS.search(_HUMP.sub("-", name[:500]).lower()))


def _is_styled(markup: Markup, element: int) -> bool:
    if "struck" not in markup.cache:
        markup.cache["struck"] = _selectors(markup) if "line-through" in markup.source else []
    for *outer, own in markup.cache["struck"]:
        if own <= _names(markup, element):
            around = (_names(markup, up) for up in markup.ancestors(element)[1:])
            if all(any(wanted <= names for names in around) for wanted in reversed(outer)):
                return True
    return False


def _selectors(markup: Markup) -> list[list[set[str]]]:
    """Gives the selectors of rules that strike through, where they hold only tags, classes and ids."""
    sheets = (tag.partition(">")[2] for tag in markup.tags if tag[:6].lower() == "<style")
    rules = (rule.split("{") for sheet in sheets for rule in _COMMENT.sub("", sheet).split("}"))
    lists = (rule[-2] for rule in rules if len(rule) > 1 and "line-through" in rule[-1])
    plain = (selector for own in lists for selector in own.split(",") if _PLAIN_SELECTOR.fullmatch(selector))
    parsed = ([set(_SIMPLE.findall(part)) for part in own.replace(">", " ").split()] for own in plain)
    return [parts for parts in parsed if parts and all(parts)][:_MOST_SELECTORS]


def _names(markup: Markup, element: int) -> set[str]:
    tag = markup.tags[element]
    classes = (f".{name}" for name in attribute(tag, "class").split())
    return {markup.names[element], f"#{attribute(tag, 'id')}", *classes}

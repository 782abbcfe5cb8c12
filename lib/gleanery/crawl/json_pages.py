"""What the crawl needs of a JSON page: the link to its next page, and the records that it lists."""

import re
from collections.abc import Iterator
from typing import Any

from gleanery.page import JSON, Page
from gleanery.page.json_text import NotJson, read_json

_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:\{\s*\"|\[\s*\{)")
_NEXT = re.compile(r"(?:odata|hydra)?next(?:page|records)?(url|uri|link|href)?")
# A cursor stands under the same names, and may hold a slash too.
_ADDRESS = re.compile(r"(?:https?:|\.{0,2}/|[\w./-]*\?).*|[\w./-]+\.json|[a-z_-]+(?:/[a-z0-9_-]+)+/?")
_ENVELOPE_DEPTH = 5


def json_of(page: Page) -> Any:
    """Gives the page's value, under whatever type it was sent, or None. Raises `Rejected` over a limit."""
    if page.media_type != JSON and not _OPENING.match(page.body):
        return None
    try:
        return read_json(page.text.lstrip()).value
    except NotJson:
        return None


def next_references(value: Any) -> Iterator[str]:
    """Gives what the document's envelope names as its next page, as it is written there."""
    for name, item in _envelope(value):
        if isinstance(item, list) and name.endswith("links"):
            named = (link for link in item if isinstance(link, dict) and link.get("rel") == "next")
            yield from filter(None, map(_href, named))
        elif match := _NEXT.fullmatch(name):
            if isinstance(item, dict):
                yield from filter(None, [_href(item)])
            elif isinstance(item, str) and item and (match[1] or _ADDRESS.fullmatch(item)):
                yield item


def records(value: Any) -> list[bytes]:
    """Gives the items of the document's lists as text."""
    found = (
        [value] if isinstance(value, list) else [v for n, v in _envelope(value) if not n.endswith("links")]
    )
    return [ascii(item).encode() for items in found if isinstance(items, list) for item in items]


def _envelope(value: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Gives the members that stand in no list, with only the letters of their names."""
    if isinstance(value, dict) and depth < _ENVELOPE_DEPTH:
        for name, item in value.items():
            yield re.sub("[^a-z]", "", name.lower()), item
            yield from _envelope(item, depth + 1)


def _href(link: dict[str, Any]) -> str | None:
    return next((link[name] for name in ("href", "url", "uri") if isinstance(link.get(name), str)), None)

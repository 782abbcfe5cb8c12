"""What a page declares about itself, in `<meta>` tags and JSON-LD."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gleanery.page.blocks import Document

_LONGEST_JSON = 200_000


def read_meta(document: Document) -> dict[str, str]:
    """The first content of each `<meta>`, by its name in lower case."""
    meta: dict[str, str] = {}
    for node in reversed(document.tree.tags("meta")):
        get = node.attributes.get
        if (content := get("content")) and (name := get("property") or get("name") or get("itemprop")):
            meta[name.lower()] = content.strip()
    return meta


def web_address(url: str, meta: dict[str, str]) -> str:
    """A saved file has only the address that it declares."""
    return url if url.startswith("http") else meta.get("og:url", "")


def read_linked_data(document: Document) -> list[dict[str, Any]]:
    """The page's top-level JSON-LD objects. Broken ones are left out."""
    things: list[dict[str, Any]] = []
    for node in document.tree.css('script[type="application/ld+json"]'):
        if len(source := node.text()) < _LONGEST_JSON:
            with suppress(ValueError, RecursionError):
                things.extend(_things(json.loads(source, strict=False)))
    return things


def _things(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _things(item)
    elif isinstance(value, dict):
        yield value
        yield from _things([value[key] for key in ("@graph", "mainEntity") if key in value] or None)

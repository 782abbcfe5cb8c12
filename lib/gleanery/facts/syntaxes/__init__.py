"""Reads every item that a page declares. No context, vocabulary or schema is ever fetched."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from gleanery.facts.syntaxes.attributes import MICRODATA, RDFA, marked_items
from gleanery.facts.syntaxes.item import Data, Fault, Item, add
from gleanery.facts.syntaxes.json_ld import json_ld_items
from gleanery.page.json_ld import JSON_LD
from gleanery.page.metadata import Metadata

OPEN_GRAPH = "opengraph"
_PREFIXES = ("og:", "product:", "article:", "book:", "profile:", "music:", "video:")


def items_of(tree: LexborHTMLParser, metadata: Metadata) -> Iterator[Item | Fault]:
    for script in tree.tags("script"):
        if JSON_LD in (script.attrs.get("type") or "").lower():
            yield from json_ld_items(script.text())
    for syntax in (MICRODATA, RDFA):
        yield from marked_items(tree, syntax, metadata.base)
    data: Data = {}
    for name, content in metadata.contents(":"):
        if name.startswith(_PREFIXES):
            add(data, name, content)
    if data:
        yield Item(OPEN_GRAPH, {"@type": metadata.meta["og:type"], **data} if "og:type" in data else data)

"""Examples that pages give of themselves, in JSON-LD, microdata and Open Graph."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from gleanery.errors import GleaneryError
from gleanery.page.markup import MAX_VALUE_TAGS, Markup, attribute
from gleanery.pds.linked import PARTS, is_subject
from gleanery.pds.picks import Pick
from gleanery.pds.source import Source
from gleanery_schemas.wrapper import Place

_MOST_PAGES = 20
_MOST_FIELDS = 24
_LONGEST = 1000
_OPEN_GRAPH = {
    "og:title": "name",
    "og:description": "description",
    "og:image": "image",
    "og:price:amount": "price",
    "product:price:amount": "price",
    "og:price:currency": "price_currency",
    "product:price:currency": "price_currency",
    "product:brand": "brand",
    "article:author": "author",
    "article:published_time": "date_published",
    "article:section": "article_section",
}
_NO_FIELD = re.compile(
    r"url|mainEntity\w*|isPartOf|potentialAction|publisher|review|comment|video|breadcrumb|inLanguage|sameAs"
    r"|thumbnailUrl|articleBody|bestRating|worstRating|hasPart|copyright\w+|speakable|itemListElement|seller"
)
_VALUE_IN = {
    "meta": "content",
    "a": "href",
    "link": "href",
    "img": "src",
    "time": "datetime",
    "data": "value",
}
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")

Statements = dict[str, dict[str, list[str | Place]]]
"""For each type of thing, the values of its fields."""


def own_examples(pages: Iterable[Source]) -> list[dict[str, Any]]:
    """Gives two examples of each field, for the type of thing that the pages say most about."""
    stated = [(page, _statements(page)) for page in islice((p for p in pages if p.is_html), _MOST_PAGES)]
    said = Counter(kind for _, own in stated for kind, fields in own.items() if kind for _ in fields)
    kind = max(said, key=said.__getitem__, default="")
    examples, given = [], Counter[str]()
    for page, own in stated:
        # Open Graph, which has no type, fills in what the richer markup leaves out.
        fields = own.get(kind, {})
        if fields:
            fields = fields | {n: v for n, v in own.get("", {}).items() if not _has(fields, n)}
        values = {}
        for name, texts in fields.items():
            if given[name] < 2 and (name in given or len(given) < _MOST_FIELDS):
                values[name] = list(dict.fromkeys(texts))[: 1 if name == "image" else 2]
                given[name] += len(values[name])
        if values:
            examples.append({"page": page.page, "values": values})
    if not examples:
        raise GleaneryError(
            "These pages describe nothing in JSON-LD, microdata or Open Graph. "
            "Give examples, such as price=49.90."
        )
    return examples


def _has(fields: dict[str, Any], name: str) -> bool:
    return not fields.keys().isdisjoint(("name", "headline", "title") if name == "name" else (name,))


def _statements(page: Source) -> Statements:
    found: Statements = {}
    open_graph = (("", _OPEN_GRAPH[key], v) for key, v in page.metadata.contents() if key in _OPEN_GRAPH)
    for source in (_linked(page), _microdata(page.markup), open_graph):
        own: Statements = {}
        for kind, key, value in source:
            text = value if isinstance(value, str) else value.text
            if text and len(text) <= _LONGEST and is_subject(kind) and not _NO_FIELD.fullmatch(key):
                own.setdefault(kind, {}).setdefault(_HUMP.sub("_", key).lower()[:100], []).append(value)
        found = {kind: own.get(kind, {}) | found.get(kind, {}) for kind in {**found, **own}}
    return found


def _linked(page: Source) -> Iterator[tuple[str, str, str]]:
    for path, values in page.linked.everything.items():
        kind, *keys = path.split(".")
        if keys[-1] and len(keys) == 1 + (keys[0] in PARTS) and keys[1:] != ["name"]:
            yield from ((kind, keys[-1], value.text) for value in values)


def _microdata(markup: Markup) -> Iterator[tuple[str, str, Place]]:
    tags = markup.tags
    for node in (node for node, tag in enumerate(tags) if "itemprop" in tag and "itemscope" not in tag):
        scopes = [tags[up] for up in markup.ancestors(markup.parents[node]) if "itemscope" in tags[up]]
        key = attribute(tags[node], "itemprop").partition(" ")[0]
        if len(scopes) > 1 and (outer := attribute(scopes[0], "itemprop")):
            if outer not in PARTS and key != "name":
                continue
            key, scopes = key if outer in PARTS else outer, scopes[1:]
        if key and scopes and (kind := attribute(scopes[0], "itemtype").rpartition("/")[2]):
            end = min(markup.ends[node], node + MAX_VALUE_TAGS)
            shown = markup.text(node, end) if end > node else ""
            take = Pick("") if shown else Pick("", "attribute", _VALUE_IN.get(markup.names[node], "content"))
            if text := take.texts(markup, [node])[0]:
                start, stop = take.source(markup, node)
                yield kind, key, Place(start=start, end=stop, text=text)

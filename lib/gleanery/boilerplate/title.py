"""A page's title without the site's name, and the block that shows it."""

import re
from typing import NamedTuple

from gleanery.boilerplate.align import squash
from gleanery.boilerplate.outline import Outline
from gleanery.page.metadata import Metadata
from gleanery.page.urls import host_of

_SEPARATOR = re.compile(
    r"\s+(?:[-–—|·•»«›‹/~<>*]+|::?)\s+|\s*[|｜]\s*|(?<![\x00-\x7f])\s*[_-]+|_(?![\x00-\x7f])"
)
_LONGEST = 300
_HEADING_WORTH = {"h1": 3.0, "h2": 1.5, "h3": 1.0, "h4": 0.6}


class Title(NamedTuple):
    text: str
    block: int | None


def find_title(outline: Outline, metadata: Metadata) -> Title:
    """The block that best agrees with the titles that the page declares, else the best of those."""
    meta, sites = metadata.meta, _site_names(metadata)
    declared = [meta.get("og:title"), meta.get("twitter:title"), outline.document.title]
    titles = list(dict.fromkeys(title[:_LONGEST] for title in declared if title))
    trimmed = [_without_site(title, sites) for title in titles]
    keys, exact = [squash(title) for title in titles], {squash(title) for title in trimmed}
    words = [set(title.lower().split()) for title in trimmed]
    lowered = "\n".join(titles).lower()
    best, best_worth = None, 2.0
    for index, block in enumerate(outline.document.blocks):
        text, worth = block.text, _HEADING_WORTH.get(block.element.tag, 0.0)
        if worth + 4.0 <= best_worth:
            continue
        if len(text) > _LONGEST or not (worth or (len(text) > 5 and text[:12].lower() in lowered)):
            continue
        if not (key := squash(text)):
            continue
        if key in sites:
            worth -= 2.5
        elif shares := [len(key) / len(whole) for whole in keys if key in whole]:
            worth += 4.0 if key in exact else 4.0 * max(shares)
        elif worth:
            own = set(text.lower().split())
            worth += 4.0 * max((len(own & other) / len(own | other) for other in words), default=0)
        worth -= 0.5 * block.element.hidden + 0.4 * (block.link_length > 0) + 0.5 * index / len(outline)
        if worth > best_worth:
            best, best_worth = index, worth
    if best is None or (best_worth < 3.05 and trimmed and squash(trimmed[0]) not in sites):
        return Title(trimmed[0] if trimmed else "", best)
    return Title(" ".join(outline.texts[best].split()).rstrip("¶ "), best)


def _site_names(metadata: Metadata) -> set[str]:
    meta, host = metadata.meta, host_of(metadata.address).removeprefix("www.")
    labels = host.split(".")
    names = [meta.get("og:site_name", ""), meta.get("application-name", ""), host, *labels[:-1]]
    return {squash(name) for name in [*names, ".".join(labels[-2:])]} - {""}


def _without_site(title: str, sites: set[str]) -> str:
    parts = [part for part in _SEPARATOR.split(title) if part]
    if len(parts) < 2:
        return title
    own = [part for part in parts if squash(part) not in sites] or parts
    if len(own) == len(parts) - 1 and "|" not in title and (own == parts[:-1] or own == parts[1:]):
        return title[title.find(own[0]) : title.rfind(own[-1]) + len(own[-1])]
    return own[0] if 2 * len(own[0]) > max(map(len, own)) else max(own, key=len)

"""A page's title without the site's name, and the block that shows it."""

import re
from functools import lru_cache
from typing import NamedTuple

from gleanery.boilerplate.align import squash
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.outline import Outline
from gleanery.page.metadata import Metadata
from gleanery.page.urls import host_of

_SEPARATOR = re.compile(
    r"\s+(?:[-–—|·•»«›‹/~<>*]+|::?)\s+|\s*[|｜]\s*|(?<![\x00-\x7f])\s*[_-]+|_(?![\x00-\x7f])"
)
_QUALIFIER = re.compile(rf" \(|{_SEPARATOR.pattern}")
_BOOK = re.compile(r": [^:]{1,50} (?:Reference Manual|Documentation)$")
_TITLE_BOX = "div   title"
"""The name that `Outline` gives to `<div class="title">`."""
_LONGEST = 300
_HEADING_WORTH = {"h1": 3.0, "h2": 1.5, "h3": 1.0, "h4": 0.6}


class Title(NamedTuple):
    text: str
    block: int | None


def find_title(outline: Outline, metadata: Metadata, dropped: Array) -> Title:
    """Gives the headline that best agrees with the titles that the page declares, else the best of those."""
    meta, sites = metadata.meta, site_names(metadata)
    declared = [meta.get("og:title"), meta.get("twitter:title"), outline.document.title]
    titles = list(dict.fromkeys(title[:_LONGEST] for title in declared if title))
    trimmed = [_without_site(title, sites) for title in titles]
    block, worth = _headline(outline, titles, trimmed, sites, dropped)
    if block is None or (worth < 3.05 and trimmed and squash(trimmed[0]) not in sites):
        return Title(
            next((title for title in trimmed if squash(title) not in sites), "".join(trimmed[:1])), block
        )
    shown = " ".join(outline.texts[block].split()).strip("¶ ").removeprefix(": ")
    return Title(_as_declared(shown, metadata, sites), block)


def _headline(
    outline: Outline, titles: list[str], trimmed: list[str], sites: set[str], dropped: Array
) -> tuple[int | None, float]:
    keys, exact = [squash(title) for title in titles], {squash(title) for title in trimmed}
    words = [set(title.lower().split()) for title in trimmed]
    firsts = [
        key for title in titles if len(key := squash(_QUALIFIER.split(title)[0])) > 3 and key not in sites
    ]
    lowered = "\n".join(titles).lower()
    # Where both ends of the title stand as headings, the last is the name of the site or the book.
    ends = [squash(part) for part in _SEPARATOR.split(outline.document.title[:_LONGEST])]
    places = outline.firsts[outline.tagged("h1")][:3].tolist()
    tops = [squash(outline.texts[at][:_LONGEST]) for at in places]
    if len(ends) > 1 and ends[0] not in sites and tops:
        seconds = outline.firsts[outline.tagged("h2") & (outline.firsts > places[0])][:3].tolist()
        if tops[0] == ends[-1] and (
            len(set(tops)) > 1 or any(squash(outline.texts[at][:_LONGEST]) == ends[0] for at in seconds)
        ):
            sites, exact = sites | {ends[-1]}, exact | {ends[0]}
        elif (
            len(titles) == len(tops) == 1
            and len(ends[0]) > 3
            and not dropped[places[0]]
            and _is_about(tops[0], ends)
        ):
            return places[0], 7.0
    best, best_worth = None, 2.0
    # A block that is no heading must be a good part of a title.
    lengths, blocks = outline.letters.lengths, outline.document.blocks
    shortest = min([len(key) // 2 for key in keys] + [len(key) for key in exact], default=0)
    is_fitting = (lengths >= shortest) & (lengths <= 8 + max(map(len, titles), default=0))
    for index in (outline.headings | is_fitting).nonzero()[0].tolist():
        block = blocks[index]
        text, worth = block.text, _HEADING_WORTH.get(block.element.tag, 0.0)
        if max(worth, 1.5) + 4.0 <= best_worth:
            continue
        if len(text) > _LONGEST or not (worth or (len(text) > 5 and text[:12].lower() in lowered)):
            continue
        if dropped[index] or not (key := squash(text)):
            continue
        if key in sites:
            worth -= 2.5
        elif shares := [len(key) / len(whole) for whole in keys if key in whole]:
            is_exact = key in exact or (len(titles) == 1 and block.element.tag == "h1" and key in firsts)
            worth += 4.0 if is_exact else 4.0 * max(shares)
            worth += 1.5 * (key in exact and outline.names[outline.styles[block.element.index]] == _TITLE_BOX)
        elif worth and (
            shares := [
                len(own) / len(key) for own in firsts if key.endswith(own) and len(key) < len(own) + 12
            ]
        ):
            # The heading may put a number or a word such as `Class` before the title.
            worth += 4.0 * max(shares)
        elif worth:
            own = set(text.lower().split())
            worth += 4.0 * max((len(own & other) / len(own | other) for other in words), default=0)
        worth -= 0.5 * block.element.hidden + 0.4 * (block.link_length > 0) + 0.5 * index / len(outline)
        if worth > best_worth:
            best, best_worth = index, worth
    return best, best_worth


def _is_about(heading: str, parts: list[str]) -> bool:
    """Tells whether a heading names the first of a title's two parts, so that the other is the site's."""
    return len(parts) == 2 and heading.endswith(parts[0]) and len(heading) < 3 * len(parts[0])


def _as_declared(shown: str, metadata: Metadata, sites: set[str]) -> str:
    """Prefers a news story's `og:title`, since its heading often has a kicker or is reworded."""
    social = metadata.meta.get("og:title", "")[:_LONGEST]
    if not any("News" in str(thing.get("@type")) for thing in metadata.linked_data):
        return shown
    words = set(social.lower().split())
    is_teaser = social.endswith(("…", "...")) or len(words & set(shown.lower().split())) <= 0.3 * len(words)
    if is_teaser or squash(social).startswith(squash(shown)):
        return shown
    parts = [part for part in _SEPARATOR.split(social) if part]
    has_site = "|" in social or any(squash(part) in sites for part in parts)
    own = _without_site(social, sites) if has_site else social
    return shown if squash(own) in sites else " ".join(own.split())


def site_names(metadata: Metadata) -> set[str]:
    """Gives the names by which the page's site goes, squashed."""
    stated = (metadata.meta.get(name, "")[:_LONGEST] for name in ("og:site_name", "application-name"))
    return set(_squashed_names(host_of(metadata.address).removeprefix("www."), *stated))


@lru_cache(256)
def _squashed_names(host: str, *stated: str) -> frozenset[str]:
    labels = host.split(".")
    return frozenset(map(squash, [*stated, host, *labels[:-1], ".".join(labels[-2:])])) - {""}


def _without_site(title: str, sites: set[str]) -> str:
    title = _BOOK.sub("", title)
    name, _, rest = title.partition(": ")
    if rest and squash(name) in sites:
        title = rest
    parts = [part for part in _SEPARATOR.split(title) if part]
    if len(parts) < 2:
        return title
    own = [part for part in parts if squash(part) not in sites] or parts
    if len(own) == len(parts) - 1 and "|" not in title and (own == parts[:-1] or own == parts[1:]):
        return title[title.find(own[0]) : title.rfind(own[-1]) + len(own[-1])]
    return own[0] if 2 * len(own[0]) > max(map(len, own)) else max(own, key=len)

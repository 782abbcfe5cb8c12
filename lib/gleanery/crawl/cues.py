"""The words and places of a link, as hashes. What each is worth is learned during the crawl.

The cues of the URL itself are the same for every link to it. They are negative, and a URL keeps one set.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote
from zlib import crc32

from gleanery.page.blocks import HEADINGS, Document
from gleanery.page.links import Link
from gleanery.topic import words

_ANCHOR_WORDS, _CONTEXT_WORDS, _PATH_WORDS, _FOLDERS = 6, 24, 12, 5
_DIGITS = re.compile(r"\d+")


class Surroundings(NamedTuple):
    context: str
    block: str = ""
    heading: str = ""
    """The last one before the link, or else the page's title."""
    container: int = 0
    """Tells one list, table or section of the page from another."""


def surroundings(document: Document | None, links: Sequence[Link]) -> list[Surroundings]:
    if document is None:
        return [Surroundings(link.anchor) for link in links]
    heading = document.title
    headings = [heading := block.text if block.tag in HEADINGS else heading for block in document.blocks]

    def around(link: Link) -> Surroundings:
        if link.block is None:
            return Surroundings(link.anchor)
        block = document.blocks[link.block]
        container = block.element.parent or block.element
        return Surroundings(link.context(document), block.text, headings[link.block], container.index)

    return list(map(around, links))


def link_cues(page: str, target: str, link: Link, around: Surroundings) -> list[int]:
    cues = [f"word {word}" for word in words(link.anchor)[:_ANCHOR_WORDS]]
    cues += [f"page {page}", f"part {page} {around.container} {around.heading[:100]}"]
    cues += [f"near {word}" for word in words(around.context)[:_CONTEXT_WORDS]]
    return [*_url_cues(target), *map(_hashed, cues)]


def path_of(key: str) -> str:
    return unquote(key.split("/", 3)[3])


@lru_cache(maxsize=2**14)
def _url_cues(key: str) -> tuple[int, ...]:
    address, asks, _ = key.partition("?")
    _, _, host, *folders, name = address.split("/")
    folders = folders if name else folders[:-1]
    ending = name.rpartition(".")[2] if "." in name else bool(name)
    named = dict.fromkeys(words(_DIGITS.sub(" ", path_of(key))))
    cues = [f"word {word}" for word in named][:_PATH_WORDS]
    cues += [f"folder {host} {folders[:depth]}" for depth in range(min(len(folders), _FOLDERS) + 1)]
    cues += [f"level {host} {folders[:1]} {len(folders)} {bool(name)}", f"ending {ending} {asks}"]
    cues += [f"depth {len(folders)} {'~' in address}"]
    return tuple(~_hashed(cue) for cue in cues)


@lru_cache(maxsize=2**16)
def _hashed(cue: str) -> int:
    return crc32(cue.encode("utf-8", "replace")) >> 1

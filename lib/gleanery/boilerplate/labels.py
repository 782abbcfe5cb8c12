"""Read the labels of pages, and carry them over to blocks."""

import gzip
import json
import os
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from gleanery import storage
from gleanery.boilerplate.align import align, squash
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.errors import Rejected, UsageError
from gleanery.page.decode import decode_file
from gleanery.page.urls import site_of, url_key

LabelLine = dict[str, Any]

_LEAST_FOUND = 0.5
_BLOCK_SIZE = 10
_SHAPE = 'Each line is like {"url": "...", "text": "the main content"}.'


class Labels(NamedTuple):
    site: str
    kind: str | None
    body: Array
    """The share of each block that is body."""
    weights: Array
    """How much each block counts; 0 where its label is unknown."""


def read_labels(paths: Iterable[str]) -> dict[str, LabelLine]:
    """Gives each line of the files by its URL. A `url` without a scheme is a path beside the file."""
    lines = {}
    for location in map(storage.locate, paths):
        for number, text in enumerate(_text(location).split("\n"), 1):
            if text.strip():
                line = _parsed(text, f"{location}, line {number}")
                beside = os.path.join(os.path.dirname(location), line["url"])
                lines[line["url"] if "://" in line["url"] else storage.as_url(storage.locate(beside))] = line
    return lines


def _text(location: str) -> str:
    if storage.stat(location) is None:
        raise UsageError(f"There is no file of labels {location}. {_SHAPE}")
    data = storage.read_bytes(location)
    try:
        return decode_file(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
    except (OSError, EOFError, zlib.error) as error:
        raise UsageError(f"{location} is damaged ({error}). Compress it again.") from error


def _parsed(text: str, place: str) -> LabelLine:
    try:
        line = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{place} is not JSON ({error}). {_SHAPE}") from error
    if not isinstance(line, dict) or not isinstance(line.get("url"), str):
        raise UsageError(f"{place} has no `url`. {_SHAPE}")
    for key in ("with", "without"):
        if not isinstance(found := line.setdefault(key, []), list) or not all(
            isinstance(s, str) for s in found
        ):
            raise UsageError(f"{place}: `{key}` must be a list of strings.")
    if not isinstance(line.get("text"), str) and not (line.get("text") is None and line["with"]):
        raise UsageError(f"{place} has neither `text` nor `with`. {_SHAPE}")
    return line


def label_blocks(parsed: ParsedPage, line: LabelLine) -> Labels:
    """Carries a line's labels over to the blocks. Raises `Rejected` where they are not of this page."""
    if not len(parsed.outline):
        raise Rejected("empty", "the page has no text to learn from")
    is_whole = line.get("text") is not None
    body, weights = _from_text(parsed, line["text"]) if is_whole else _from_snippets(parsed, line)
    return Labels(site_of(url_key(parsed.page.url)), line.get("page_type"), body, weights)


def weigh(parsed: ParsedPage, body: Array) -> Array:
    """Weighs blocks so that all pages count alike. The headline and comments are left to rules, and get 0."""
    sizes = (parsed.outline.sizes + _BLOCK_SIZE) * ~parsed.comments.section
    if parsed.title.block is not None:
        sizes[parsed.title.block] = 0
    return np.asarray(sizes / max(sizes @ body, 0.1 * sizes.sum(), 1))


def _from_text(parsed: ParsedPage, text: str) -> tuple[Array, Array]:
    outline = parsed.outline
    body = align(outline.texts, text, outline.hidden)
    if body @ [len(squash(block)) for block in outline.texts] < _LEAST_FOUND * len(squash(text)):
        raise Rejected("label_mismatch", "less than half of the labelled text is on the page")
    return body, weigh(parsed, body)


def _from_snippets(parsed: ParsedPage, line: LabelLine) -> tuple[Array, Array]:
    outline = parsed.outline
    squashed = [squash(text) for text in outline.texts]
    body, weights = np.zeros(len(outline)), np.zeros(len(outline))
    for label, key in enumerate(("without", "with")):
        for snippet in filter(None, map(squash, line[key])):
            found = [index for index, text in enumerate(squashed) if snippet in text]
            if label and found:
                found = [max(found, key=lambda index: (not outline.hidden[index], outline.sizes[index]))]
            body[found], weights[found] = label, 0.2 / max(len(found), 1)
    if not body.any():
        raise Rejected("label_mismatch", "no snippet of `with` is on the page")
    likely, is_known = _implied(parsed, body > 0)
    body = np.where(weights > 0, body, likely)
    return body, weights / 2 + weigh(parsed, body) * is_known / 2


def _implied(parsed: ParsedPage, wanted: Array) -> tuple[Array, Array]:
    """Prose between wanted snippets and beside one is body, and what is outside their box is not."""
    outline, places = parsed.outline, np.flatnonzero(wanted)
    blocks, order = outline.document.blocks, np.arange(len(outline))
    looks = {(blocks[index].element.parent, blocks[index].tag) for index in places}
    body = np.array([(block.element.parent, block.tag) in looks for block in blocks])
    body &= (order >= places[0]) & (order <= places[-1]) & (outline.link_density < 0.5) & ~outline.hidden
    first = places[0] if parsed.title.block is None else min(places[0], parsed.title.block)
    around = blocks[first].element
    while around.parent and around.end <= places[-1]:
        around = around.parent
    is_outside = ((order < around.first) | (order >= around.end)) & (len(places) > 1)
    return body, body | is_outside | (outline.link_density > 0.9) & (
        (order < first) | (order > places[-1] + 10)
    )

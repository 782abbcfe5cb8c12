"""Finds readers' comments: runs of remarks of one shape that follow the page's own text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gleanery.boilerplate.cues import Cue
from gleanery.boilerplate.letters import DIGIT, Array
from gleanery.boilerplate.outline import Outline
from gleanery.page.blocks import HEADINGS

_STATE = re.compile(
    r"(?:has|with|no|allow|show|tag|category|section|type|tone)[-_]+\S*comment\S*|commentary"
    r"|comments?[-_]*(?:open|enabled|allowed|on\b|off\b)"
)
_NAME = re.compile(r"[ck]omm?ent|cmn?t|disq|dsq|responses|replies|reactie|yorum|wpdiscuz")
_HEADING = re.compile(
    r"(?:\w+ )?(?:[ck]omm?ent(?:s|ar\w*|aires?|i|ários?)|responses|replies|thoughts on|antworten|reacties"
    r"|комментари\w+|σχόλια|评论|コメント)(?:\W*\d*\W*$| (?:to|on|zu|sur|for|so far)\b| [“\"„«])"
    r"|(?:1|one) (?:comment|response|reply|thought)\b",
    re.I,
)
_NOTICE = re.compile(
    r"comments? (?:are|is|has been|will|policy|section|below|feed|form|powered)|(?:no|0|keine) [ck]omment"
    r"|(?:leave|post|add|submit|write) (?:a |your |new )*(?:comment|reply|response)"
    r"|(?:log|sign)(?:ged|ed)? ?in"
    r"|javascript|akismet|trackback|\brss\b|first to comment|e-?mail.ad+res|required fields|terms of"
)
_COUNT = re.compile(r"^\d+ [a-zа-я]|\(\d+\)$")
_DAY = re.compile(r"\b(?:19|20)\d\d\b|\d:\d\d|\d[./]\d\d?[./]\d")
_OWN_TEXT = 60
_NAME_SIZE = 25
_SIGNATURE = 80
_FEWEST_UNMARKED = 3
_NOTICE_LENGTH = 250


class Comments(NamedTuple):
    section: Array
    """Whether each block lies in a section for comments, be it only its heading or its form."""
    remarks: Array
    """Whether it is what a reader wrote, or their name or date."""

    @classmethod
    def none(cls, outline: Outline) -> "Comments":
        return cls(np.zeros(len(outline), bool), np.zeros(len(outline), bool))


def find_comments(outline: Outline, headline: int | None) -> Comments:
    section, remarks = Comments.none(outline)
    plain = outline.sizes * (1 - outline.link_density)
    start = 0 if headline is None else headline + 1
    earliest = start + int(np.searchsorted(np.cumsum(plain[start:]), _OWN_TEXT))
    cued, names = outline.named(Cue.COMMENT), outline.names
    named = [
        index
        for index in cued[outline.firsts[cued] > earliest].tolist()
        if _names_comments(names[outline.styles[index]]) or _names_comments(names[outline.ids[index]])
    ]
    spans = [(outline.firsts[index], outline.ends[index]) for index in named]
    spans += _under_headings(outline, earliest)
    if not spans:
        return Comments(section, remarks)
    late = outline.firsts > earliest
    leaves = outline.totals(np.bincount(outline.firsts[named], minlength=len(outline))) <= 1
    forms = (
        ((outline.cues & (Cue.REPLY_FORM | Cue.FORM)) > 0) & late & (leaves | (outline.totals(plain) < 600))
    )
    recent = (outline.cues & Cue.RECENT > 0) & (outline.cues & Cue.COMMENT > 0) & late
    apart = outline.within((forms | recent).nonzero()[0])
    for first, end in (spans := _merged(spans)):
        section[first:end] = True
    repeated = _repeated(outline, section & ~apart, outline.sizes < _SIGNATURE, 2)
    for first, end in spans:
        own = (index for index in range(first, end) if not apart[index])
        kept = [index for index in own if _is_remark(outline, index, first, repeated[index])]
        if repeated[kept].any() or _is_discussion(outline, kept, plain):
            remarks[kept] = True
    return Comments(section, remarks)


def unmarked_remarks(outline: Outline, body: Array) -> Array:
    """Finds comments that no name or heading marks: a run of dated remarks of one shape after the body."""
    free = ~outline.hidden
    free[: len(body) - int(body[::-1].argmax())] = False
    is_dated = free & (outline.counts[:, DIGIT] > 3) & (outline.sizes < _SIGNATURE)
    for index in is_dated.nonzero()[0].tolist():
        is_dated[index] = bool(_DAY.search(outline.texts[index]))
    if is_dated.sum() < _FEWEST_UNMARKED:
        return np.zeros(len(outline), bool)
    # A teaser has the same shape, but for its headline and its link.
    is_teaser = outline.headings | (outline.link_density > 0.8) & (outline.sizes > _NAME_SIZE) & ~is_dated
    free &= ~is_teaser & ~outline.within(outline.named(Cue.RELATED | Cue.RECENT | Cue.CONSENT))
    return np.asarray(_repeated(outline, free, is_dated, _FEWEST_UNMARKED) & (outline.link_density <= 0.8))


def _repeated(outline: Outline, free: Array, is_signature: Array, fewest: int) -> Array:
    """Gives the blocks of siblings that are marked up alike, each with a signature and some plain text.

    Only an element that holds mostly `free` blocks, from its first one on, can be such a remark.
    """
    count = outline.ends - outline.firsts
    is_plain = (outline.link_density < 0.5) & (outline.sizes > _NAME_SIZE) & ~outline.headings
    is_plain &= free & ~(is_signature & (outline.counts[:, DIGIT] > 3))
    is_item = (count > 1) & (outline.totals(free) > 0.8 * count) & (outline.totals(is_plain) > 0)
    items = (is_item & (outline.totals(is_signature & free) > 0)).nonzero()[0]
    items = items[free[outline.firsts[items]]]
    shapes = (
        outline.parents[items] * len(outline.names) + outline.styles[outline.owners[outline.firsts[items]]]
    )
    kinds = np.sort(shapes).searchsorted(shapes)
    return np.asarray(outline.within(items[np.bincount(kinds)[kinds] >= fewest]) & free)


@lru_cache(maxsize=1024)
def _names_comments(name: str) -> bool:
    """Tells whether a class or id marks comments, which `has-comments` and `commentary` do not."""
    return bool(_NAME.search(_STATE.sub("", name.lower())))


def _under_headings(outline: Outline, earliest: int) -> Iterator[tuple[int, int]]:
    blocks = outline.document.blocks
    for index in (outline.headings & (outline.link_density < 0.9)).nonzero()[0].tolist():
        if index > earliest and _HEADING.match(blocks[index].text):
            element = blocks[index].element
            while element.parent and element.end - index < 3:
                element = element.parent
            # A manual's chapter on comments in code has no count.
            if outline.counts[index, DIGIT] or element.first == index:
                dated = outline.counts[index + 1 : min(index + 5, element.end), DIGIT] > 1
                dated &= outline.sizes[index + 1 :][: len(dated)] < _SIGNATURE
                is_counted = _COUNT.search(blocks[index].text)
                if (is_counted or dated.any()) and element.parent:
                    yield index, element.end


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, end in sorted(spans):
        if merged and first <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((first, end))
    return merged


def _is_remark(outline: Outline, index: int, first: int, is_repeated: bool) -> bool:
    """Tells a remark from a control or a notice. In a run of remarks, no wording rules a sentence out."""
    block = outline.document.blocks[index]
    if len(block.text) > _NOTICE_LENGTH:
        return True
    if block.tag in HEADINGS and (index == first or _HEADING.match(block.text)):
        return False
    is_control = outline.link_density[index] > 0.8 and not outline.counts[index, DIGIT]
    if is_control or (block.hidden and len(block.text) < 80):
        return False
    return (is_repeated and not block.link_length) or not _NOTICE.search(block.text.lower())


def _is_discussion(outline: Outline, blocks: list[int], plain: Array) -> bool:
    """Tells a discussion from an invitation or a list of rules, by names and dates between the sentences."""
    if len(blocks) < 2:
        return False
    sizes = outline.sizes[blocks]
    dated = (outline.counts[blocks, DIGIT] > 0) & (sizes < 100)
    sentences = int((plain[blocks] > 40).sum())
    return bool(sentences and dated.any()) or (sentences > 2 and int((sizes < 40).sum()) > 2)

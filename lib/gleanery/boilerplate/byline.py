"""Where a page says who wrote it and when: in its article's JSON-LD, and in the lines around its text."""

import re

from gleanery.boilerplate.cues import Cue
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.page.json_ld import Thing

_NEAR = 8
_LONGEST_LINE = 160
_WORK = re.compile("Article|Posting|Report|Recipe")
_OTHER_THING = re.compile("ImageObject|Photograph|Comment|WebSite|Organization|Person|Breadcrumb")


def own_things(parsed: ParsedPage) -> list[Thing]:
    """Gives the objects of JSON-LD that may describe the page's text, with articles first."""
    things = [(str(thing.get("@type")), thing) for thing in parsed.metadata.linked_data]
    works = [thing for kind, thing in things if _WORK.search(kind)]
    return works + [thing for kind, thing in things if not (_WORK.search(kind) or _OTHER_THING.search(kind))]


def byline_blocks(parsed: ParsedPage, body: Array) -> list[int]:
    """Gives the short blocks below the headline, then those above it, then those at the body's end."""
    outline, story = parsed.outline, body.nonzero()[0]
    if not len(story):
        return []
    first, last = int(story[0]), int(story[-1])
    top = first if parsed.title.block is None else parsed.title.block
    below = range(top, max(top + _NEAR, min(first + 2, top + 4 * _NEAR)))
    above = range(top - 1, max(top - _NEAR // 2, _end_of_masthead(parsed, top) - 1), -1)
    places = dict.fromkeys([*below, *above, *range(last - 1, last + _NEAR - 1)])
    others = (index for index in places if 0 <= index < len(outline) and index != parsed.title.block)
    return [
        at
        for at in others
        if len(outline.texts[at]) < _LONGEST_LINE
        and not parsed.comments.section[at]
        and not (outline.cues[outline.owners[at]] & Cue.RELATED)
    ]


def _end_of_masthead(parsed: ParsedPage, top: int) -> int:
    """Gives the first block after the site's own header, whose date is today's and not the article's."""
    outline = parsed.outline
    element = outline.document.blocks[top].element
    while element.parent and element.tag not in ("article", "main"):
        element = element.parent
    frames = (
        outline.tagged("header", "nav") & (outline.ends <= top) & (outline.firsts < max(element.first, 1))
    ).nonzero()
    return int(outline.ends[frames].max(initial=element.first if element.tag == "main" else 0))

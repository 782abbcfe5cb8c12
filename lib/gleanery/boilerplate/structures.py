"""Keeps or drops as a whole each table, list, listing, set of tabs, note and section."""

import re
from urllib.parse import unquote

import numpy as np

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.cues import Cue
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.nesting import holds_data
from gleanery.boilerplate.nodes import ancestors
from gleanery.boilerplate.outline import Outline
from gleanery.page.blocks import HEADINGS

_TABLE_SHARE = 0.3
_LIST_SHARE = 0.4
_BLOCKS_AN_ITEM = 2.5
_NOTE_MARK = re.compile(r"\W{0,2}(?:\d{1,3}|[a-z*†‡])\W{0,2}")
_REACH = 6
_SENTENCE = 60
_LONGEST_NOTE = 12


def keep_whole(outline: Outline, choice: BodyChoice) -> None:
    _tables_and_lists(outline, choice)
    choice.keep(_listings(outline, choice.body), "it is a listing in the text")
    choice.keep(_panels(outline, choice.body), "it is a tab beside one that is kept")
    choice.keep(_notes(outline, choice.body), "it is a note to the text")
    settle_headings(outline, choice)


def _tables_and_lists(outline: Outline, choice: BodyChoice) -> None:
    shown = ~outline.hidden
    kept, count = outline.totals(choice.body & shown), outline.totals(shown)
    torn = ((kept > 0) & (kept < count) & outline.tagged("table", "dl", "ul", "ol")).nonzero()[0]
    if not len(torn):
        return
    elements, sizes = outline.document.elements, np.sqrt(outline.sizes) * shown
    shares = outline.totals(sizes * choice.body)[torn] / outline.totals(sizes)[torn]
    items = outline.totals(
        np.bincount(outline.firsts[outline.tagged("li", "dt", "dd")], minlength=len(outline))
    )
    whole, none, end = list[int](), list[int](), 0
    for index, share in zip(torn.tolist(), shares.tolist(), strict=True):
        element = elements[index]
        is_table = element.tag == "table"
        # A list of posts or of products lays out a page, as some tables do.
        if element.first < end or not (
            holds_data(outline.document, element)
            if is_table
            else count[index] <= _BLOCKS_AN_ITEM * items[index]
        ):
            continue
        is_kept = share >= (_TABLE_SHARE if is_table else _LIST_SHARE) or 2 * kept[index] > kept[0]
        (whole if is_kept else none).append(index)
        end = element.end
    choice.keep(outline.within(whole) & shown, "the rest of its table or list is kept")
    choice.drop(outline.within(none), "most of its table or list is dropped")


def _listings(outline: Outline, body: Array) -> Array:
    """Gives the listings that stand between kept blocks, or just after one in the same container."""
    is_code = outline.tagged("pre")[outline.owners] & ~outline.hidden
    found = np.zeros(len(outline), bool)
    for index in (is_code & ~body).nonzero()[0].tolist():
        before = max(index - 3, 0)
        found[index] = (body[before:index] | found[before:index]).any()
    return found


def _panels(outline: Outline, body: Array) -> Array:
    if " tabpanel " not in "".join(outline.names):
        return np.zeros(len(outline), bool)
    is_panel = np.array([" tabpanel " in name for name in outline.names])[outline.styles]
    is_kept = outline.totals(outline.sizes * body) > outline.totals(outline.sizes) * 0.8
    is_prose = outline.totals(outline.sizes * outline.link_density) < outline.totals(outline.sizes) / 2
    beside = np.isin(outline.parents, outline.parents[is_panel & is_kept])
    return np.asarray(outline.within((is_panel & beside & is_prose).nonzero()[0]) & ~outline.hidden)


def _notes(outline: Outline, body: Array) -> Array:
    """Gives the notes to which a mark in a kept block leads."""
    document, wanted = outline.document, set[str]()
    marks = [
        span
        for span in document.anchors
        if 0 < span.end - span.first < 4
        and len(document.pieces[span.first]) < 8
        and _NOTE_MARK.fullmatch("".join(document.pieces[span.first : span.end]))
    ]
    if marks:
        in_body = body[outline.blocks_at([span.first for span in marks])]
        hrefs = (
            span.node.attributes.get("href") or "" for span, own in zip(marks, in_body, strict=True) if own
        )
        wanted = {unquote(href.partition("#")[2]) for href in hrefs} - {""}
    if not wanted:
        return np.zeros(len(outline), bool)
    by_node = {element.node.mem_id: element for element in document.elements}
    notes = []
    for node in document.tree.css("[id], a[name]"):
        if node.id in wanted or node.attributes.get("name") in wanted:
            around = (by_node[own.mem_id] for own in (node, *ancestors(node, 4)) if own.mem_id in by_node)
            if (note := next(around, None)) and note.end - note.first <= _LONGEST_NOTE:
                notes.append(note.index)
                # A note's mark may stand in a block of its own, before its text.
                if outline.sizes[note.first] < 8 and note.end == note.first + 1 < len(outline):
                    notes.append(int(outline.owners[note.end]))
    return np.asarray(outline.within(notes) & ~outline.hidden)


def settle_headings(outline: Outline, choice: BodyChoice) -> None:
    """A heading or a question goes with the text that it introduces."""
    blocks, body = outline.document.blocks, choice.body.copy()
    leads = outline.headings | outline.tagged("summary", "button", "dt", "caption")[outline.owners]
    places = body.nonzero()[0]
    if not len(places):
        return
    leads[: max(places[0] - 1, 0)] = leads[places[-1] + 1 :] = False
    for index in (leads & ~outline.hidden).nonzero()[0][::-1].tolist():
        block = blocks[index]
        if index + 1 < len(body) and body[index + 1] and not body[index]:
            body[index] = _introduces(outline, index)
        elif block.tag in HEADINGS and not body[index + 1 : index + 1 + _REACH].any():
            is_sentence = outline.sizes[index] > _SENTENCE
            body[index] = body[index] and (is_sentence or _has_text_further_on(outline, places, index))
    choice.keep(body, "it introduces text that is kept")
    # Where headings are most of the text, they are the entries of a list.
    if 2 * (outline.sizes @ body) > outline.sizes @ choice.body:
        choice.drop(~body, "its section is dropped")


def _has_text_further_on(outline: Outline, kept: Array, heading: int) -> bool:
    """Tells whether the next kept block is a paragraph of this heading's section, past some dropped box."""
    if (place := kept.searchsorted(heading, "right")) == len(kept):
        return False
    after, parents = kept[place], outline.parents[outline.owners[[heading, kept[place]]]]
    is_prose = outline.sizes[after] > _SENTENCE and not outline.headings[heading + 1 : after + 1].any()
    return bool(is_prose and parents[0] == parents[1])


def _introduces(outline: Outline, index: int) -> bool:
    block = outline.document.blocks[index]
    if block.tag == "button":
        return block.text.endswith(("?", "？")) or (
            "aria-controls" in block.element.node.attributes and len(block.text) > 20
        )
    if outline.link_density[index] > 0.5:
        link = block.element.node.css_first("a[href]")
        return link is not None and (link.attributes["href"] or "").startswith("#")
    return not outline.cues[block.element.index] & (
        Cue.CHROME | Cue.RELATED | Cue.PROMOTION | Cue.BYLINE | Cue.DATE
    )

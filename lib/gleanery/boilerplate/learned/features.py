"""What the network sees of a page: its blocks, and the boxes that group two or more of them.

Saved models depend on the columns and their order.
"""

from typing import NamedTuple

import numpy as np

from gleanery.boilerplate import letters
from gleanery.boilerplate.cues import Cue
from gleanery.boilerplate.letters import Array, Letters, slots
from gleanery.boilerplate.outline import Outline
from gleanery.boilerplate.parsed import ParsedPage

_SLOT_BITS = 12
_FIRST_WORDS = 16
_KIND_NAMES = ("article:", "product:")
_ENDINGS = np.array([letters.STOP, letters.COLON, letters.QUOTE, letters.DIGIT, letters.DIVIDER])[:, None]


class Bag(NamedTuple):
    """Word stems, and the row that each belongs to, in the order of rows."""

    stems: Array
    rows: Array
    length: int


class Grouping(NamedTuple):
    """The groups of elements that hold the same blocks. Mere wrappers differ by site and mean nothing."""

    heads: Array
    """The first element of each group, and the end of the last."""
    box_groups: Array
    own_groups: Array
    """Of each block, the group that holds it alone; -1 where there is none."""
    firsts: Array
    ends: Array
    parents: Array
    """The smallest box around each block."""


class Features(NamedTuple):
    blocks: Array
    boxes: Array
    words: Bag
    names: Bag
    declared: Bag
    styles: Array
    ids: Array
    inlines: Array
    sizes: Array
    grouping: Grouping


def describe(parsed: ParsedPage) -> Features:
    outline, headline = parsed.outline, np.zeros(len(parsed.outline))
    if parsed.title.block is not None:
        headline[parsed.title.block] = 1
    grouping = _grouping(outline)
    is_part = outline.ends - outline.firsts < len(outline)
    asides = (outline.cues & Cue.CONSENT > 0) & (outline.totals(headline) == 0) & is_part
    overlays = outline.within(asides.nonzero()[0])
    # However long these are, they must not outweigh a short story.
    heed = np.where(parsed.comments.section, 0.01, np.where(outline.hidden | overlays, 0.1, 1))
    seen = outline.sizes * heed
    plain = seen * (1 - outline.link_density)
    stops = outline.counts[:, letters.STOP] + outline.counts[:, letters.COMMA]
    prose = plain * np.minimum(plain / 150, 1) * np.where(stops > 0, 1, 0.3) + 1e-3
    in_title, in_summary, elsewhere = _topics(parsed, prose)
    lead = in_summary**2 * heed
    amounts = np.array([seen, prose, plain, heed, stops * heed, headline, lead, outline.headings * heed])
    sums = np.zeros((len(amounts), len(outline) + 1))
    amounts.cumsum(1, out=sums[:, 1:])
    blocks = [
        *_text_columns(outline),
        *_place_columns(sums, prose, parsed.title.block),
        *_kin_columns(outline, grouping, seen, plain, prose),
        *_distance_columns(sums, grouping, parsed.title.block or 0),
        *_distance_columns(sums, grouping, int((lead * plain + prose / prose.max()).argmax())),
        in_title,
        in_summary,
        elsewhere,
        headline,
        overlays,
        parsed.comments.section,
        np.full(len(outline), parsed.is_forum),
        prose / prose.max(),
        prose / (sums[1, grouping.ends] - sums[1, grouping.firsts])[grouping.parents],
    ]
    names = outline.name_letters
    return Features(
        np.array(blocks, np.float32).T,
        np.array(_box_columns(sums, prose, grouping), np.float32).T,
        _openings(outline.letters),
        Bag(names.stems, names.owners, len(outline.names)),
        _declared(parsed),
        outline.styles,
        outline.ids,
        outline.inlines,
        seen.astype(np.float32),
        grouping,
    )


def _grouping(outline: Outline) -> Grouping:
    """Finds the groups. Elements come in the page's order, so those of one group follow one another."""
    firsts, ends = outline.firsts, outline.ends
    is_head = np.ones(len(firsts) + 1, bool)
    is_head[2:-1] = (firsts[2:] != firsts[1:-1]) | (ends[2:] != ends[1:-1])
    heads, group_of = is_head.nonzero()[0], is_head.cumsum() - 1
    firsts, ends = firsts[heads[:-1]], ends[heads[:-1]]
    is_box = ends - firsts > 1
    is_box[0] = True
    groups = group_of[outline.owners]
    is_loose = is_box[groups]
    parents = (is_box.cumsum() - 1)[np.where(is_loose, groups, group_of[outline.parents[heads[groups]]])]
    boxes = is_box.nonzero()[0]
    return Grouping(heads, boxes, np.where(is_loose, -1, groups), firsts[boxes], ends[boxes], parents)


def _declared(parsed: ParsedPage) -> Bag:
    """What the page says of its own kind: its types, and the words and depth of its address."""
    meta = parsed.metadata.meta
    path = parsed.metadata.address.partition("?")[0][:300].split("/")[3:]
    folders = list(filter(None, path))
    types = {str(thing.get("@type"))[:60] for thing in parsed.metadata.linked_data[:20]}
    types |= {meta.get("og:type", "")[:60], *(name[:7] for name in meta if name.startswith(_KIND_NAMES))}
    depth = f"depth{'abcde'[min(len(folders), 4)]} " * bool(path)
    text = Letters([" ".join([depth, *sorted(types), *(name for name in folders if name.count("-") < 2)])])
    return Bag(text.stems, text.owners, 1)


def _openings(text: Letters) -> Bag:
    early = (
        np.arange(len(text.owners)) < (text.words.cumsum() - text.words + _FIRST_WORDS)[text.owners]
    ).nonzero()
    return Bag(text.stems[early], text.owners[early], len(text.words))


def _box_columns(sums: Array, prose: Array, grouping: Grouping) -> list[Array]:
    total, boxes = sums[:, -1:] + 1e-3, len(grouping.firsts)
    before = sums.take(grouping.firsts, 1)
    inside = sums.take(grouping.ends, 1) - before
    seen, held_prose, plain, count, stops, headline, lead, headings = inside
    own_prose = np.bincount(grouping.parents, prose, boxes)
    shares = inside / total
    return [
        *np.log1p(inside[:4]),
        *shares[:4],
        np.sqrt(shares[1]),
        plain / seen,
        held_prose / seen,
        np.log(seen / count),
        np.minimum(stops / seen, 0.1),
        headline,
        np.minimum(lead, 1),
        shares[6],
        headings / count,
        *(before / total)[1::2][:3],
        own_prose / total[1],
        own_prose / own_prose.max(),
        np.bincount(grouping.parents, minlength=boxes) / (grouping.ends - grouping.firsts),
    ]


def _text_columns(outline: Outline) -> list[Array]:
    text, counts, sizes = outline.letters, outline.counts.T.astype(np.float32), outline.sizes
    shares = counts[letters.OTHER :] / text.lengths
    last, first = text.kinds[text.ends - 1], text.kinds[text.ends - text.lengths]
    firsts: dict[str, int] = {}
    earliest = np.array([firsts.setdefault(block, index) for index, block in enumerate(outline.texts)])
    return [
        np.log(sizes),
        np.minimum(sizes, 400),
        np.minimum(sizes, 60),
        outline.link_density,
        outline.link_density > 0,
        outline.link_density > 0.9,
        np.log1p(sizes * (1 - outline.link_density)),
        outline.hidden,
        *np.log1p(counts[letters.STOP : letters.UNSPACED]),
        shares[0],
        shares[letters.DIGIT - letters.OTHER],
        shares[letters.UPPER - letters.OTHER],
        *(last == _ENDINGS),
        (last == letters.ELLIPSIS) | ((last == letters.STOP) & (text.kinds[text.ends - 2] == letters.STOP)),
        first == letters.DIGIT,
        first < letters.UNSPACED,
        np.log(np.bincount(earliest)[earliest]),
        earliest < np.arange(len(outline)),
    ]


def _place_columns(sums: Array, prose: Array, headline: int | None) -> list[Array]:
    count = len(prose)
    before = sums[:4, :-1] / (sums[:4, -1:] + 1e-3)
    away = np.zeros((2, count)) if headline is None else sums[1:4:2, :-1] - sums[1:4:2, headline, None]
    places, long, sides = np.arange(count), prose > 100, np.sign(away)
    since = places - np.maximum.accumulate(np.where(long, places, -50))
    until = np.minimum.accumulate(np.where(long, places, count + 50)[::-1])[::-1] - places
    return [
        before[0],
        before[1],
        before[3],
        *(sides * np.log1p(abs(away))),
        sides[1],
        np.log1p(since),
        np.log1p(until),
        *np.log1p(sums[1:4:2, -1:]).repeat(count, 1),
    ]


def _distance_columns(sums: Array, grouping: Grouping, anchor: int) -> list[Array]:
    """Describes, for each block, the smallest box that holds both it and the anchor."""
    around = ((grouping.firsts <= anchor) & (grouping.ends > anchor)).nonzero()
    firsts, ends, places = grouping.firsts[around], grouping.ends[around], np.arange(sums.shape[1] - 1)
    shared = np.minimum(firsts.searchsorted(places, "right"), (-ends).searchsorted(-places)) - 1
    held = sums[1, ends] - sums[1, firsts]
    inner = np.append(held[1:], 0)
    return list(np.array([np.log(ends - firsts), held / held[0], np.log1p(inner)]).take(shared, 1))


def _kin_columns(
    outline: Outline, grouping: Grouping, seen: Array, plain: Array, prose: Array
) -> list[Array]:
    """Describes each block's kin: blocks that are marked up like it, in a box marked up like its own."""
    innermost = grouping.heads[grouping.box_groups + 1] - 1
    keys = outline.styles[innermost][grouping.parents] * len(outline.names) + outline.styles[outline.owners]
    kin = np.sort(keys).searchsorted(keys)
    count, seen, plain, prose = (np.bincount(kin, amount)[kin] for amount in (None, seen, plain, prose))
    return [
        np.log(count),
        np.log(seen / count),
        plain / seen,
        prose / (prose / count).sum(),
        prose / prose.max(),
    ]


def _topics(parsed: ParsedPage, prose: Array) -> list[Array]:
    """How many of a block's longer words are in the title, the summary, and the rest of the page's prose."""
    text, count = parsed.outline.letters, len(prose)
    long = (text.word_lengths > 4).nonzero()
    places, owners = slots(text.stems[long], _SLOT_BITS), text.owners[long]
    words = np.bincount(owners, minlength=count) + 1
    summary = parsed.metadata.meta.get("og:description") or parsed.metadata.meta.get("description", "")
    declared = Letters([parsed.title.text, summary[:500]])
    has = np.zeros((2, 1 << _SLOT_BITS), bool)
    has[declared.owners, slots(declared.stems, _SLOT_BITS)] = True
    weights = np.minimum(prose / 100, 1)[owners]
    elsewhere = np.minimum(np.bincount(places, weights)[places] - weights, 2)
    in_title, in_summary, shared = (
        np.bincount(owners, of, count) for of in (*has.take(places, 1), elsewhere)
    )
    summary_words = int(np.count_nonzero(declared.word_lengths[declared.words[0] :] > 4))
    return [in_title / words, np.minimum(in_summary / max(summary_words, 5), 1), shared / words]

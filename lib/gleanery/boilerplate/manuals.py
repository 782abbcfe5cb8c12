"""The main text of a manual, in which short, repeated and link-heavy blocks are content too.

So the choice is turned round: all from the headline to the text's end is kept, but for what leads elsewhere.
"""

import re

import numpy as np

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.outline import Outline
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.page.blocks import HEADINGS
from gleanery.page.urls import host_of

_FRAME = re.compile(
    r"^(?:nav|footer|button|noscript|dialog|search) |(?<![a-z])(?:navigation|contentinfo|dialog|tooltip|modal"
    r"|(?:top|sub|bottom|side|page)?-?nav(?:bar|header|footer|path|links?)?|breadcrumbs?|toc|(?:page)?footer"
    r"|pagination|pager|feedback|toolbar|copyright|legal(?:copy)?|edit-?(?:this|page|link|meta)|last-?updated?|sr-only)(?![a-z])",
    re.I,
)
_BESIDE = re.compile(r"^(?:aside|header|form) |sidebar|menu|related|share|social|banner|quick", re.I)
_ONWARD = re.compile(
    r"\b(?:next|prev|previous|up|home|top|contents|index|weiter|zurück|suivant|précédent)\b|[«»←→]|<<|>>",
    re.I,
)
_CLOSING = re.compile(
    r"\W*(?:copyright\b|©|\(c\) \d|(?:this (?:page|document) (?:was )?)?"
    r"(?:last (?:updated|modified|edited)|generated (?:by|on|using|with))"
    r"|(?:documentation )?(?:built|created|produced|made) (?:with|using|by)"
    r"|was this \w+ helpful|edit (?:this page|on git))",
    re.I,
)
_STORY = re.compile("NewsArticle|BlogPosting|Product|Recipe")
_ADDRESS = re.compile(
    r"[/.](?:docs?|documentation|manuals?|reference|api|man|handbook|developers?|learn|wiki)[/.]|readthedocs"
)
_GENERATOR = re.compile(
    r"doc|sphinx|doxygen|texi|makeinfo|book|vitepress|vuepress|starlight|antora|groff|latex|wiki", re.I
)
_GENERATED = re.compile(
    r".{0,40}\b(?:generated|produced|created) (?:by|using|with) \S+ (?:v\w* ?)?\d+\.\d", re.I
)
_RELATIVE = re.compile(r"\.\./|#.|(?!/)[\w.%/-]+\.x?html?(?:#|$)")
_ENOUGH = 2.4
_LINE = 200
_CORE_SHARE = 0.85


def is_manual(parsed: ParsedPage, body: Array, chance: float) -> bool:
    """Weighs the network's `chance` that a page is documentation with the signs of reference text."""
    if parsed.is_forum or not body.any():
        return False
    outline, metadata = parsed.outline, parsed.metadata
    document, meta = outline.document, metadata.meta
    is_dated = "article:published_time" in meta or parsed.comments.remarks.any()
    is_story = any(_STORY.search(str(thing.get("@type"))) for thing in metadata.linked_data)
    weight = 3 * chance - 2 * is_dated - is_story + bool(_ADDRESS.search(metadata.address[:300]))
    weight += bool(_GENERATOR.search(meta.get("generator", "")))
    weight += 0.5 * (not metadata.linked_data and not any(name.startswith("og:") for name in meta))
    weight += any(map(_GENERATED.match, outline.texts[-3:]))
    if weight < 0:
        return False
    code = sum(span.node.tag in ("code", "tt", "samp") for span in document.styles[:400])
    weight += min((code + 3 * outline.tagged("pre").sum() + outline.tagged("dt").sum() / 2) / 4, 1)
    # A manual is a folder of files that can be read anywhere, so its links are relative.
    host = host_of(metadata.address) or "//"
    hrefs = (
        span.node.attributes.get("href") for span in document.anchors[:: len(document.anchors) // 32 + 1]
    )
    inward = [href for href in hrefs if href and (":" not in href or host in href)]
    weight += 2 * sum(bool(_RELATIVE.match(href)) for href in inward) > len(inward)
    return bool(weight >= _ENOUGH)


def keep_main_text(parsed: ParsedPage, choice: BodyChoice) -> None:
    outline, body, choice.is_manual = parsed.outline, choice.body, True
    mass = outline.totals(outline.sizes * body)
    is_part = mass < mass[0] / 2
    links = outline.totals(outline.sizes * outline.link_density) / outline.totals(outline.sizes)
    frames = _frames(parsed, is_part, links)
    solid = body & ~frames
    if not solid.any():
        return
    core = int((mass >= _CORE_SHARE * mass[0]).nonzero()[0][-1])
    main = _main(outline, mass)
    start, end = _extent(parsed, solid, frames, core, main, links)
    inside = np.zeros(len(outline), bool)
    inside[start:end] = True
    # Between the headline and the text there may be a column of links.
    is_around = (outline.firsts <= outline.firsts[core]) & (outline.ends >= outline.ends[core])
    is_beside = (outline.ends <= outline.firsts[core]) | (outline.firsts >= outline.ends[core])
    columns = is_around[outline.parents] & is_beside & (links > 0.8) & (outline.ends - outline.firsts > 4)
    if not main:
        inside &= ~outline.within((columns & (mass == 0) & ~_has_structure(outline)).nonzero()[0])
    choice.keep(inside & ~frames & ~outline.hidden, "it is in the main text of a manual")
    choice.drop(frames, "it is a manual's navigation or footer")


def _named(outline: Outline, pattern: re.Pattern[str], names: Array) -> Array:
    return np.asarray(np.array([bool(pattern.search(f"{name} ")) for name in outline.names])[names])


def _has_structure(outline: Outline) -> Array:
    return outline.totals(outline.within(outline.tagged("pre", "dd", "th").nonzero()[0])) > 0


def _frames(parsed: ParsedPage, is_part: Array, links: Array) -> Array:
    """Gives the blocks that lead elsewhere, or that close every page."""
    outline = parsed.outline
    is_small = outline.totals(outline.sizes) < _LINE
    # In a manual, an id is often only the words of a heading.
    opens_section = outline.headings[np.minimum(outline.firsts, len(outline) - 1)] | outline.tagged("dt")
    by_id = _named(outline, _FRAME, outline.ids) & ((links > 0.5) | ~opens_section)
    named = _named(outline, _FRAME, outline.styles) | by_id
    beside = _named(outline, _BESIDE, outline.styles) | _named(outline, _BESIDE, outline.ids) & ~opens_section
    has_code = outline.totals(outline.tagged("pre")[outline.owners]) > 0
    is_frame = is_part & ~has_code & ~outline.tagged(*HEADINGS) & (named | beside & (links > 0.5))
    frames = outline.within((is_frame | _contents(parsed) & is_part).nonzero()[0])
    is_short = (outline.sizes < _LINE) & ~outline.headings & ~outline.tagged("pre", "dt")[outline.owners]
    bars = np.zeros(len(outline))
    for index in (is_short & ~frames).nonzero()[0].tolist():
        text = outline.texts[index]
        frames[index] = bool(_CLOSING.match(text)) and index > len(outline) - 8
        if outline.link_density[index] > 0.3 and _ONWARD.match(text.lstrip("[ ")):
            bars[index] = len(_ONWARD.findall(text))
    in_bar = outline.within((is_small & is_part & (outline.totals(bars) > 1) & (links > 0.4)).nonzero()[0])
    return np.asarray(frames | in_bar & ~outline.headings)


def _contents(parsed: ParsedPage) -> Array:
    """Tells which elements are lists of nothing but links to places on this very page."""
    outline, document = parsed.outline, parsed.outline.document
    own = ("", parsed.page.url.partition("#")[0].rpartition("/")[2])
    inward = [
        span.first
        for span in document.anchors
        if span.first < span.end
        and (parts := (span.node.attributes.get("href") or "").partition("#"))[1]
        and parts[0] in own
    ]
    is_entry = np.bincount(outline.blocks_at(inward), minlength=len(outline)) > 0
    is_entry &= (outline.link_density > 0.7) & ~outline.headings
    count = outline.ends - outline.firsts
    in_cell = outline.within(outline.tagged("dd").nonzero()[0])[np.minimum(outline.firsts, len(outline) - 1)]
    return np.asarray(
        outline.tagged("ul", "ol", "dl") & (count > 2) & (outline.totals(is_entry) == count) & ~in_cell
    )


def _main(outline: Outline, mass: Array) -> int:
    """Gives the innermost element that is marked as main and holds most of the text, or else the body."""
    is_main = np.array([name.startswith("main") or " main " in name[:16] for name in outline.names])[
        outline.styles
    ]
    found = ((is_main | outline.tagged("article")) & (mass > 0.7 * mass[0])).nonzero()[0]
    return int(found[-1]) if len(found) else 0


def _extent(
    parsed: ParsedPage, solid: Array, frames: Array, core: int, main: int, links: Array
) -> tuple[int, int]:
    outline, places = parsed.outline, solid.nonzero()[0]
    first, end = int(outline.firsts[main]), int(outline.ends[main])
    places = places[(places >= first) & (places < end)]
    if not len(places):
        return 0, 0
    start, headline = int(places[0]), parsed.title.block
    if headline is not None and headline < places[len(places) // 2] and not frames[headline]:
        start = max(min(headline, start), first)
    while start > first and outline.headings[start - 1] and not outline.link_density[start - 1]:
        start -= 1
    if main:
        return start, end
    # The text goes on as long as sections and structures follow.
    last = int(places[-1])
    is_structure = outline.within(outline.tagged("pre", "dl", "th").nonzero()[0]) | outline.headings
    goes_on = is_structure & ~frames & ~outline.hidden
    stop = max(int(outline.ends[core]), last + 1)
    for index in range(last + 1, end):
        if frames[index] and index >= stop:
            break
        if goes_on[index] and (index < stop or outline.link_density[index] < 0.5):
            last = index
    element = outline.document.blocks[last].element
    while element.parent and element.parent.parent and element.parent.first >= start:
        element = element.parent
    if core and outline.firsts[core] <= last < stop:
        return start, stop
    return start, max(element.end, last + 1 + bool(outline.headings[last]))

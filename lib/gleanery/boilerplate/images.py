"""Chooses the images of a page's body, and finds their real addresses."""

import re
from bisect import bisect_left
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.boilerplate.inline import escape, link_target
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.nodes import ancestors
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.page.blocks import Element, Image, is_hidden

_LAZY = re.compile(r"data-(?:[\w-]*-)?(?:src|original|lazy|lazyload|url)")
_PLACEHOLDER = re.compile(
    r"(?:^|[/_.-])(?:placeholder|spacer|blank|transparent|lazy(?:load)?|loading|pixel|1x1|grey|gray)[\w-]{0,12}\.(?:gif|png|svg|jpg)(?:$|\?)",
    re.I,
)
_CANDIDATE = re.compile(r"[\s,]*+(\S+?)(?:,(?=\s)|\s+([\d.]{1,8})[wx]\s*(?:,|$)|\s*$)")
_APART = re.compile(
    r"\b(?:nav|footer|ads?|advert\w*|banner|promo\w*|shar(?:e|ing)|social|avatar|author|logo|related)\b", re.I
)


class Picture(NamedTuple):
    markdown: str
    piece: int
    """It stands before this piece of the document."""
    element: Element
    is_inline: bool


def find_pictures(parsed: ParsedPage, body: Array, captions: Array) -> list[Picture]:
    """Gives the images that stand in the body's blocks or among them, in the page's order."""
    outline, places = parsed.outline, body.nonzero()[0]
    blocks, headline = outline.document.blocks, parsed.title.block
    firsts = [block.first_piece for block in blocks]
    own = body | captions
    if headline is not None:
        own[headline] = True
    start, shares = min(int(places[0]), len(blocks) if headline is None else headline), outline.totals(body)
    pictures, last = list[Picture](), ""
    for image in outline.document.images:
        after = bisect_left(firsts, image.piece)
        element = image.element
        if image.follows_text:
            is_kept = body[after - 1]
        else:
            while element.end == element.first and element.parent and not _is_apart(element, parsed):
                element = element.parent
            beside = [at for at in (after - 1, after) if element.first <= at < element.end]
            is_among = start <= after <= places[-1] + 1 and bool(own[beside].any())
            is_kept = is_among and (shares[element.index] or own[element.first : element.end].all())
        if is_kept and not image.element.hidden and (address := _address(image, parsed.metadata.base)):
            # A lazy image is often repeated in `<noscript>`.
            if address != last or image.piece != pictures[-1].piece:
                alt = escape(" ".join((image.node.attributes.get("alt") or "").split()))
                pictures.append(
                    Picture(f"![{alt}]({address})", image.piece, image.element, image.follows_text)
                )
            last = address
    return pictures


def _is_apart(element: Element, parsed: ParsedPage) -> bool:
    """Tells whether an element without text is dropped by the user, or is named as no part of the text."""
    name = f"{element.tag} {element.node.attributes.get('class') or ''}"
    return element.node.mem_id in parsed.matches.drop or bool(_APART.search(name))


def _address(image: Image, base: str) -> str:
    attributes = image.node.attributes
    lazy = [value or "" for name, value in attributes.items() if _LAZY.fullmatch(name)]
    if not lazy and (
        is_hidden(attributes) or {attributes.get("width"), attributes.get("height")} & {"0", "1"}
    ):
        return ""
    said = [*lazy, _largest(image.node, "data-"), attributes.get("src") or "", _largest(image.node, "")]
    for picture in (node for node in ancestors(image.node, 1) if node.tag == "picture"):
        said += [_largest(source, prefix) for source in picture.iter() for prefix in ("data-", "")]
    real = (text for text in said if ("." in text or "/" in text) and not _PLACEHOLDER.search(text[-200:]))
    targets = (link_target(text, base) for text in real)
    return next((target for target in targets if target and not target.startswith(("mailto:", "tel:"))), "")


def _largest(node: LexborNode, prefix: str) -> str:
    get = node.attributes.get
    said = get(f"{prefix}srcset") or get(f"{prefix}lazy-srcset") or ""
    candidates = _CANDIDATE.findall(said[:4000]) if not said.startswith("data:") else []
    return str(
        max(candidates, key=lambda found: (len(found[1].partition(".")[0]), found[1]), default=[""])[0]
    )

"""Spells out the pictures that stand for a word: emoji, and the ticks and crosses of a table."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.boilerplate.nodes import ancestors, classes, outermost

_SYMBOL = re.compile(r"[^\w\x00-\x7f]{1,8}")
_VERDICT = re.compile(
    r"yes|no|true|false|partial|check(?: ?mark)?|tick|cross|(?:un|not )?(?:supported|included|available)"
    r"|ja|nein|oui|non|s[ií]",
    re.I,
)
_MOST_PARTS = 16


def spell_out(images: list[LexborNode], tables: list[LexborNode]) -> None:
    """A table without heads may only lay the page out, so its pictures stay."""
    for image in images:
        if "emoji" in classes(image) and _SYMBOL.fullmatch(label := _label(image)) and image.parent:
            image.replace_with(label)
    for table in (table for table in outermost(tables) if table.css_first("th")):
        for icon in table.css("img, svg, [aria-label]:empty"):
            if _fills_cell(icon) and (_VERDICT.fullmatch(label := _label(icon)) or _SYMBOL.fullmatch(label)):
                icon.replace_with(label)


def _fills_cell(icon: LexborNode) -> bool:
    cell = next((node for node in ancestors(icon, 3) if node.tag == "td"), None)
    if cell is None or any(islice(cell.traverse(include_text=True), _MOST_PARTS, None)):
        return False
    return cell.text().strip() == icon.text().strip()


def _label(icon: LexborNode) -> str:
    get = icon.attributes.get
    return (get("alt") or get("aria-label") or get("title") or icon.text()).strip()

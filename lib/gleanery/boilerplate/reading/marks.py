"""Marks raised, lowered and struck text, and takes away the marks that are only controls."""

import re
from bisect import bisect_right

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.boilerplate.nodes import ancestors, classes, element, empty, outermost, remove
from gleanery.page.blocks import HEADINGS, Document, InlineSpan, fold, trim_code

STRUCK_TAGS = ("del", "s", "strike")
_SIGNS = "¶#§🔗⚓↩↑^⤴∞☍\u200b\ufe0e\ufe0f \n\t\xa0"
_CONTROL_WORDS = frozenset({"[source]", "[src]", "[docs]", "[edit]", "permalink"})
_PERMALINK = re.compile(
    r"header-?link|permalink|hash-?link|anchor|copiable|self-?link|back-?(?:ref|link)", re.I
)
_PERMALINK_WORDS = re.compile(r"link|anchor|section titled", re.I)
_LINE_THROUGH = re.compile(r"text-decoration(?:-line)?\s*:[^;]*line-through", re.I)
_SHIFTED = re.compile(r"vertical-align\s*:\s*(sup|sub)", re.I)
_ORDINAL = re.compile(r"st|nd|rd|th|e|er|re|ère|ème|eme|es|nde?|[oaºª°]s?|me|lle|gr|r|te?")
_SPEAKS_FOR_ITSELF = re.compile(r"[\[(].*[\])]|[®™©*†‡°,.\s]+|TM|SM", re.S)
_ONE_TERM = re.compile(r"[-+−–]?[\w.,]+|[-+−–]")


def remove_controls(links: list[LexborNode], edit_links: list[LexborNode]) -> None:
    """Empties permalinks and their like. They stay in the tree, since they tell a heading's anchor."""
    for link in links:
        if link.first_child is not None and _is_control(link):
            empty(link)
    for node in edit_links:
        remove(node)


def _is_control(link: LexborNode) -> bool:
    attributes = link.attributes
    href = attributes.get("href") or ""
    if "#" not in href[:-1] and not attributes.get("class"):
        return False
    text = link.text().strip(_SIGNS)
    if not text or text.lower() in _CONTROL_WORDS or (len(text) == 1 and "\ue000" <= text <= "\uf8ff"):
        # In a reference, a link may well lead to the operator `^` or `#`.
        return link.css_first("img, code") is None and link.parent is not None and link.parent.tag != "code"
    if not (_PERMALINK_WORDS.search(text[:40]) and _PERMALINK.search(classes(link))):
        return False
    heading = next((node for node in ancestors(link, 2) if node.tag in HEADINGS), None)
    return text.startswith("Section titled") or (heading is not None and _is_aside(heading, text))


def _is_aside(heading: LexborNode, text: str) -> bool:
    return len(heading.text().strip()) > len(text) + 2 and text.lower().startswith(
        ("link", "perma", "anchor")
    )


def strike(tree: LexborHTMLParser, styled: list[LexborNode]) -> None:
    """Puts the text that a style strikes out into `<del>`."""
    for node in outermost(n for n in styled if _LINE_THROUGH.search(n.attributes.get("style") or "")):
        for text in [part for part in node.traverse(include_text=True) if part.is_text_node]:
            if not text.is_empty_text_node:
                text.replace_with(element(tree, "del", text.text_content or ""))


def shift(tree: LexborHTMLParser, styled: list[LexborNode]) -> None:
    """Puts the text that a style raises or lowers into `<sup>` or `<sub>`, as word processors mean it."""
    for node in styled:
        if node.tag != "span" or not (found := _SHIFTED.search(node.attributes.get("style") or "")):
            continue
        text, is_marked = node.first_child, any(around.tag in ("sup", "sub") for around in ancestors(node, 2))
        if not is_marked and text is not None and text.is_text_node and text.next is None:
            text.replace_with(element(tree, found[1].lower(), text.text_content or ""))


def mark_text(document: Document) -> None:
    """Writes `10^5`, `x_i` and `~~old~~` into the text of blocks. Markdown needs the pieces unchanged."""
    spans = [span for span in document.styles if span.node.tag in ("sup", "sub", *STRUCK_TAGS)]
    if not spans:
        return
    pieces, firsts = document.pieces.copy(), [block.first_piece for block in document.blocks]
    changed = set[int]()
    for span in spans:
        # No exponent is this long, and nested ones would cost their square.
        is_struck = span.node.tag in STRUCK_TAGS
        if span.first == span.end or (not is_struck and span.end - span.first > 32):
            continue
        places = range(bisect_right(firsts, span.first) - 1, bisect_right(firsts, span.end - 1))
        if is_struck and any(node.tag in STRUCK_TAGS for node in ancestors(span.node, 4096)):
            continue
        for index in places:
            start, stop = document.piece_range(index)
            first, end = max(span.first, start), min(span.end, stop)
            before = pieces[first - 1][-1:] if first > start else ""
            text = "".join(pieces[first:end]).strip()
            opening, closing = ("~~", "~~") if is_struck else _marks(span, before, text)
            if text and opening:
                pieces[first:end] = _wrapped(pieces[first:end], opening, closing)
                changed.add(index)
    for index in changed:
        block, raw = document.blocks[index], "".join(pieces[slice(*document.piece_range(index))])
        block.text = trim_code(raw) if block.preformatted else fold(raw)


def _marks(span: InlineSpan, before: str, text: str) -> tuple[str, str]:
    """Gives what goes before and after raised or lowered text. `CO2` and `1st` need nothing."""
    node, sign = span.node, "^"
    if _SPEAKS_FOR_ITSELF.fullmatch(text) and not re.search(r"\w[-+−]\w", text):
        return "", ""
    if node.tag == "sub":
        if (before.isalpha() or before == ")") and text.isdigit():
            return "", ""
        sign = "_"
    elif any(around.tag == "a" for around in ancestors(node, 2)) or node.css_first("a") is not None:
        return "[", "]"
    elif _ORDINAL.fullmatch(text) and (before in "IVXMN" or (before.isdigit() and text not in "art")):
        return "", ""
    if not before.strip() and not text.isdigit():
        return "", ""
    return (sign, "") if _ONE_TERM.fullmatch(text) else (f"{sign}(", ")")


def _wrapped(pieces: list[str], opening: str, closing: str) -> list[str]:
    filled = [at for at, piece in enumerate(pieces) if piece.strip()]
    first, last = filled[0], filled[-1]
    words = pieces[first].lstrip()
    pieces[first] = pieces[first][: -len(words)] + opening + words
    words = pieces[last].rstrip()
    pieces[last] = words + closing + pieces[last][len(words) :]
    return pieces

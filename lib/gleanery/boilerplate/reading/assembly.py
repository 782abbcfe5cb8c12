"""Puts in their places the parts that a page sends elsewhere: shadow roots, and parts streamed later."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.boilerplate.nodes import ancestors, empty, remove
from gleanery.page import Page
from gleanery.page.parse import parse

_ROOT = "shadow-root"
_TEMPLATE = re.compile(r"<(/?)template\b([^<>]*)", re.I)
_SWAP = re.compile(r"""\$R([CS])\(\s*["']([^"']+)["']\s*,\s*["']([^"']+)["']""")
_DEEPEST_COPY = 16
"""Moving a part copies it, so parts inside more than this many others stay where they are."""


def assembled(page: Page, tree: LexborHTMLParser, templates: list[LexborNode]) -> LexborHTMLParser:
    """Gives the tree with each declarative shadow root shown in its host, and its slots filled."""
    if not any({"shadowrootmode", "shadowroot"} & node.attributes.keys() for node in templates):
        return tree
    are_roots: list[bool] = []

    def renamed(tag: re.Match[str]) -> str:
        if not tag[1]:
            are_roots.append("shadowroot" in tag[2].lower())
        is_root = bool(are_roots) and (are_roots.pop() if tag[1] else are_roots[-1])
        return f"<{tag[1]}{_ROOT}" if is_root else tag[0]

    # The parser keeps a template's content out of the tree.
    tree = parse(Page.from_html(_TEMPLATE.sub(renamed, page.text)))
    slots: dict[int, dict[str, LexborNode]] = {}
    for slot in tree.css(f"{_ROOT} slot"):
        if root := next((node for node in ancestors(slot, 64) if node.tag == _ROOT), None):
            slots.setdefault(root.mem_id, {}).setdefault(slot.attributes.get("name") or "", slot)
    depths: dict[int, int] = {}
    for root in (roots := tree.css(_ROOT)):
        outer = next((depths[node.mem_id] for node in ancestors(root, 64) if node.mem_id in depths), 0)
        depths[(root.parent or root).mem_id] = outer + 1
    for root in reversed(roots):
        if (host := root.parent) is not None and depths[host.mem_id] <= _DEEPEST_COPY:
            _fill(host, root, slots.get(root.mem_id, {}))
    return tree


def _fill(host: LexborNode, root: LexborNode, slots: dict[str, LexborNode]) -> None:
    filled = set[str]()
    for child in list(host.iter(include_text=True)):
        name = (child.attributes.get("slot") or "") if child.is_element_node else ""
        if child.mem_id == root.mem_id or name not in slots:
            continue
        if name not in filled and not child.is_empty_text_node:
            empty(slots[name])
            filled.add(name)
        slots[name].insert_child(child)
        remove(child)


def place_streamed(tree: LexborHTMLParser) -> None:
    """Does what React's one-line scripts do: each hidden part takes the place of its placeholder."""
    waiting = {node.id: node for node in tree.css("template[id], [hidden][id]")}
    if not any(":" in (name or "") for name in waiting):
        return
    swaps = {}
    for script in tree.tags("script"):
        for kind, first, second in _SWAP.findall(script.text()):
            place, part = (first, second) if kind == "C" else (second, first)
            if place in waiting and part in waiting and place != part:
                swaps[part] = place
    # A later part may belong inside an earlier one, so the last moves first.
    depths: dict[str | None, int] = {}
    for part, place in reversed(swaps.items()):
        holder = next((node.id for node in ancestors(waiting[place], 64) if node.id in swaps), None)
        if holder != part and depths.get(part, 0) < _DEEPEST_COPY:
            depths[holder] = max(depths.get(holder, 0), depths.get(part, 0) + 1)
            _swap(waiting[place], waiting[part])


def _swap(place: LexborNode, part: LexborNode) -> None:
    if place.parent is None:
        return
    opening, depth = place.prev, 1
    if opening is not None and opening.is_comment_node and opening.comment_content == "$?":
        while depth and (fallback := place.next) is not None:
            said = (fallback.comment_content or "") if fallback.is_comment_node else ""
            depth += said.startswith("$") - (said == "/$")
            remove(fallback)
    for child in part.iter(include_text=True):
        place.insert_before(child)
    remove(place)
    remove(part)

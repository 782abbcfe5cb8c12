"""Tells the hidden elements that a click would show, such as tabs and folded answers, from the others."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_PANEL = re.compile(r"tab[-_]*(?:pane|content|item|body)|accordion|collaps|answer|faq|spoiler|toggle", re.I)
_NO_PANEL = re.compile(
    r"nav|menu|dropdown|modal|dialog|popup|popover|tooltip|search|cookie|consent|drawer|cart|share|form|login",
    re.I,
)
_CONTROLS = ("aria-controls", "data-target", "data-bs-target")


def still_hidden(tree: LexborHTMLParser, hidden: list[LexborNode]) -> set[int]:
    """Gives the `mem_id` of each of these hidden elements that is no panel."""
    found, controlled = set[int](), None
    for node in hidden:
        get = node.attributes.get
        name = f"{node.tag} {get('role') or ''} {get('class') or ''} {get('id') or ''}"[:300]
        is_panel = get("role") == "tabpanel"
        if not is_panel and node.tag in ("div", "section", "dd", "p") and not _NO_PANEL.search(name):
            is_panel = bool(_PANEL.search(name))
            if not is_panel and get("id"):
                controlled = _controlled(tree) if controlled is None else controlled
                is_panel = get("id") in controlled
        if not is_panel:
            found.add(node.mem_id)
    return found


def _controlled(tree: LexborHTMLParser) -> set[str]:
    """Gives the ids that a button or a tab says it opens."""
    controls = [node.attributes for node in tree.css(",".join(f"[{name}]" for name in _CONTROLS))]
    said = (own.get(name) or "" for own in controls if "aria-haspopup" not in own for name in _CONTROLS)
    return {name.lstrip("#") for names in said for name in names.split()}

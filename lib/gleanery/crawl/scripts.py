"""Tells from a page's markup how likely it is that scripts bring its content."""

import re
from enum import IntEnum

from selectolax.lexbor import LexborHTMLParser

TRACKER = re.compile(
    r"(?:https?:)?//(?:[\w-]+\.)*(?:google-analytics\.com|googletagmanager\.com|googlesyndication\.com"
    r"|doubleclick\.net|connect\.facebook\.net|hotjar\.com|clarity\.ms|plausible\.io|cloudflareinsights\.com"
    r"|scorecardresearch\.com)/"
)
"""Matches the URLs of common counters and advertisers, which add no content and should count no robot."""

_CODE = re.compile(r"|module|(?:text|application)/(?:x-)?(?:java|ecma)script|text/babel", re.I)
_BUILDS = re.compile(
    r"fetch\(|XMLHttpRequest|inner(?:HTML|Text)|outerHTML|textContent|insert(?:Adjacent|Before)|document\.write"
    r"|\.(?:append|prepend|replaceChild|replaceWith|html\(|text\(|ajax|load\(|getJSON)|attachShadow|\bimport\b"
    r"|location(?:\.href)?\s*=[^=]|location\.(?:replace|assign|reload)|\beval\(|new Worker"
)
_COUNTER = re.compile(r"googletagmanager|google-analytics|_paq\b|fbevents|hotjar")
_MOUNTS = (
    "#app, #root, #__next, #__nuxt, #___gatsby, #svelte, app-root, [ng-view], [ui-view], router-view, "
    "main, #main, #content, #results, #products, #list"
)
_FURNITURE = ["head", "nav", "header", "footer", "aside"]
_PLACEHOLDER = re.compile(
    r"\0(?:(?:[Ll]oading|[Ll]ade|Wird geladen|Chargement|Cargando|Caricamento)(?: \w+){0,2} ?(?:\.\.\.|…)"
    r"|Loading|\{\{[^\0{}]{1,80}\}\})\0".encode()
)
_BARE = 80
_LITTLE = 200
_THIN = 600


class Need(IntEnum):
    NONE = 0
    """It has no script that could add anything."""
    UNLIKELY = 1
    """It has such scripts, and content of its own."""
    POSSIBLE = 2
    """It has little of its own, or a place that waits to be filled."""
    SHELL = 3
    """It is next to nothing without its scripts."""


def has_building_scripts(tree: LexborHTMLParser) -> bool:
    for script in tree.tags("script"):
        attributes = script.attributes
        if _CODE.fullmatch((attributes.get("type") or "").strip()):
            if source := attributes.get("src"):
                if not TRACKER.match(source):
                    return True
            elif _BUILDS.search(code := script.text()) and not (len(code) < 1000 and _COUNTER.search(code)):
                return True
    return False


def need_of(tree: LexborHTMLParser, lines: list[bytes]) -> Need:
    """Judges a page that had such scripts, by its tree without them and its text. It prunes the tree."""
    is_waiting = bool(_PLACEHOLDER.search(b"\0".join([b"", *lines, b""]))) or any(
        not mount.css_first("a, img, form") and not mount.text(strip=True) for mount in tree.css(_MOUNTS)[:20]
    )
    has_links = tree.css_first("a[href]") is not None
    tree.strip_tags(_FURNITURE)
    size = len(tree.text(strip=True))
    if (is_waiting and size < _LITTLE) or (size < _BARE and not has_links):
        return Need.SHELL
    return Need.POSSIBLE if is_waiting or size < _THIN else Need.UNLIKELY

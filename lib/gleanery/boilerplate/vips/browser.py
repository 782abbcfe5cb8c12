"""Where headless Chromium puts each block of text. It runs no script of the page and reaches no network."""

import asyncio
import json
import re
import secrets
import threading
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gleanery.boilerplate.reading import read
from gleanery.boilerplate.selectors import Selectors
from gleanery.crawl.render.chromium import Chromium, find_chromium, in_browser_thread, launch, warn_of_sandbox
from gleanery.errors import Rejected
from gleanery.page import Page

if TYPE_CHECKING:
    from playwright import async_api

WIDTH = 1280
_SECONDS = 60
_POLICY = (
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)
_LOADERS = "script, link, meta, base, frame"
_MEASURE = """mark => {
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_COMMENT);
    const range = document.createRange(), boxes = new Map();
    let block = null;
    while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.nodeType == Node.COMMENT_NODE) {
            if (node.data.startsWith(mark)) block = +node.data.slice(mark.length);
            continue;
        }
        if (block === null || !node.data.trim()) continue;
        range.selectNode(node);
        const {left, top, right, bottom} = range.getBoundingClientRect(), box = boxes.get(block);
        let around = node.parentElement, style = getComputedStyle(around);
        if (right <= Math.max(left, 0) || bottom <= Math.max(top, 0)) continue;
        if (style.visibility != "visible") continue;
        if (box) {
            box.splice(0, 4, Math.min(box[0], left), Math.min(box[1], top),
                Math.max(box[2], right), Math.max(box[3], bottom));
            continue;
        }
        const size = parseFloat(style.fontSize);
        while (style.backgroundColor == "rgba(0, 0, 0, 0)" && (around = around.parentElement))
            style = getComputedStyle(around);
        boxes.set(block, [left, top, right, bottom, size, style.backgroundColor]);
    }
    return JSON.stringify([...boxes]);
}"""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    font_size: float
    background: str


def lay_out(page: Page, selectors: Selectors | None = None) -> dict[int, Box]:
    """The box of each block that is shown, by its position."""
    mark = secrets.token_hex(8)
    measured = _browser().measure(_marked(page, selectors, mark), mark)
    return {index: Box(*box) for index, box in json.loads(measured)}


def _marked(page: Page, selectors: Selectors | None, mark: str) -> str:
    """The page with a comment before each block, which changes neither its layout nor what CSS matches."""
    document = read(page, selectors).document
    for index, block in enumerate(document.blocks):
        block.first_node.insert_before(f"{mark}{index};")
    for node in document.tree.css(_LOADERS):
        node.decompose(recursive=False)
    markup = re.sub(rf"({mark}\d+);", r"<!--\1-->", document.tree.html or "")
    doctype = found[0] if (found := re.match(r"<!doctype[^>]*>", markup, re.I)) else ""
    return doctype + _POLICY + markup[len(doctype) :]


class _Browser:
    """The process's one Chromium for layouts."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tab: async_api.Page | None = None
        self._chromium: Chromium | None = None

    def measure(self, markup: str, mark: str) -> str:
        from playwright.async_api import Error

        with self._lock:
            tab = self._tab = self._tab or in_browser_thread(self._open()).result()
            try:
                return in_browser_thread(asyncio.wait_for(_measure(tab, markup, mark), _SECONDS)).result()
            except (Error, TimeoutError) as error:
                in_browser_thread(self._close()).result()
                if isinstance(error, TimeoutError):
                    raise Rejected("timeout", f"Chromium took over {_SECONDS} s to lay it out") from None
                raise Rejected("crashed", f"Chromium could not lay it out: {error}"[:500]) from None

    async def _open(self) -> "async_api.Page":
        self._chromium = await launch(find_chromium("The method vips"))
        if not self._chromium.is_sandboxed:
            warn_of_sandbox()
        return await self._chromium.browser.new_page(
            java_script_enabled=False, offline=True, viewport={"width": WIDTH, "height": 900}
        )

    async def _close(self) -> None:
        from playwright.async_api import Error

        chromium, self._chromium, self._tab = self._chromium, None, None
        if chromium:
            with suppress(Error):
                await chromium.browser.close()


async def _measure(tab: "async_api.Page", markup: str, mark: str) -> str:
    await tab.set_content(markup, wait_until="domcontentloaded", timeout=0)
    return str(await tab.evaluate(_MEASURE, mark))


_browser = cache(_Browser)

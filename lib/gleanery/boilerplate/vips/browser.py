"""Where headless Chromium puts each block of text. It runs no script of the page and reaches no network."""

import asyncio
import atexit
import json
import re
import secrets
import shutil
import threading
from collections.abc import Coroutine
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from gleanery.boilerplate.reading import read
from gleanery.boilerplate.selectors import Selectors
from gleanery.errors import GleaneryError, Rejected, UsageError
from gleanery.page import Page

if TYPE_CHECKING:
    from playwright import async_api

Result = TypeVar("Result")

WIDTH = 1280
_SECONDS = 60
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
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


def find_chromium() -> str:
    if not find_spec("playwright"):
        raise UsageError("The method vips needs the extra `browser`: pip install 'gleanery[browser]'")
    if not (program := next(filter(None, map(shutil.which, _PROGRAMS)), None)):
        raise UsageError("The method vips needs Chromium on PATH. Install it, as by `apt install chromium`.")
    return program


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
    """The process's one Chromium. It has a thread of its own, so that the caller may have an event loop."""

    def __init__(self) -> None:
        from playwright.async_api import async_playwright

        self._loop, self._lock = asyncio.new_event_loop(), threading.Lock()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._playwright = self._wait(async_playwright().start())
        self._tab: async_api.Page | None = None
        self._chromium: async_api.Browser | None = None
        atexit.register(lambda: (self._wait(self._close()), self._wait(self._playwright.stop())))

    def measure(self, markup: str, mark: str) -> str:
        from playwright.async_api import Error

        with self._lock:
            tab = self._tab = self._tab or self._wait(self._open())
            try:
                return self._wait(asyncio.wait_for(_measure(tab, markup, mark), _SECONDS))
            except (Error, TimeoutError) as error:
                self._wait(self._close())
                if isinstance(error, TimeoutError):
                    raise Rejected("timeout", f"Chromium took over {_SECONDS} s to lay it out") from None
                raise Rejected("crashed", f"Chromium could not lay it out: {error}"[:500]) from None

    def _wait(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _open(self) -> "async_api.Page":
        from playwright.async_api import Error

        launch = partial(self._playwright.chromium.launch, executable_path=find_chromium(), args=_FLAGS)
        try:
            self._chromium = await launch(chromium_sandbox=True)
        except Error:
            # Root and most containers cannot have the sandbox.
            try:
                self._chromium = await launch(chromium_sandbox=False)
            except Error as error:
                raise GleaneryError(
                    f"{find_chromium()} did not start. Mend it, or choose another method.\n{error}"
                ) from None
        return await self._chromium.new_page(
            java_script_enabled=False, offline=True, viewport={"width": WIDTH, "height": 900}
        )

    async def _close(self) -> None:
        from playwright.async_api import Error

        chromium, self._chromium, self._tab = self._chromium, None, None
        if chromium:
            with suppress(Error):
                await chromium.close()


async def _measure(tab: "async_api.Page", markup: str, mark: str) -> str:
    await tab.set_content(markup, wait_until="domcontentloaded", timeout=0)
    return str(await tab.evaluate(_MEASURE, mark))


_browser = cache(_Browser)

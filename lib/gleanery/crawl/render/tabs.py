"""The process's one browser for rendering, and its tabs. All of this runs in the browser's thread."""

import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

from playwright.async_api import CDPSession, Error

from gleanery.crawl.render.chromium import Chromium, launch
from gleanery.crawl.render.tab import Showing, Shown, Tab
from gleanery.errors import Rejected
from gleanery.page.urls import origin_of

MAX_TABS = 4
MAX_MEGABYTES = 1024

_WATCH_INTERVAL = 0.5


class Tabs:
    """Keeps tabs from page to page, since a new one costs several times as much as a page."""

    def __init__(self) -> None:
        self._chromium: Chromium | None = None
        self._session: CDPSession
        self._run_id = ""
        self._idle: list[Tab] = []
        self._places, self._starting = asyncio.Semaphore(MAX_TABS), asyncio.Lock()
        self._kills = 0

    @property
    def lacks_sandbox(self) -> bool:
        return self._chromium is not None and not self._chromium.is_sandboxed

    async def show(self, showing: Showing, program: str, user_agent: str, run_id: str) -> Shown:
        """Raises `Rejected` where the page hangs, crashes or is too large."""
        async with self._places:
            tab, kills = await self._take(showing.url, program, user_agent, run_id), self._kills
            watch, is_clear = asyncio.create_task(self._watch_memory()), False
            try:
                shown = await tab.show(showing)
                await tab.clear()
                is_clear = tab.is_sound
                return shown
            except Rejected as failure:
                if failure.reason == "crashed" and self._kills > kills:
                    raise Rejected("out_of_memory", f"it needed over {MAX_MEGABYTES} MiB") from None
                raise
            finally:
                watch.cancel()
                if is_clear:
                    self._idle.append(tab)
                else:
                    await tab.close()

    async def _take(self, url: str, program: str, user_agent: str, run_id: str) -> Tab:
        try:
            async with self._starting:
                if not (self._chromium and self._chromium.browser.is_connected()):
                    self._chromium = await launch(program, "--blink-settings=imagesEnabled=false")
                    self._session = await self._chromium.browser.new_browser_cdp_session()
                # A tab keeps scripts in its cache, and another run must fetch them afresh.
                for tab in [tab for tab in self._idle if run_id != self._run_id or not tab.is_sound]:
                    self._idle.remove(tab)
                    await tab.close()
                self._run_id = run_id
            if not self._idle:
                return await Tab.open(self._chromium.browser, user_agent)
        except Error as error:
            raise Rejected("crashed", f"the browser opened no tab: {error.message:.200}") from None
        self._idle.sort(key=lambda tab: tab.origin == origin_of(url))
        return self._idle.pop()

    async def _watch_memory(self) -> None:
        """Ends each page's process that grows over the limit. No flag of Chromium bounds all its memory."""
        with suppress(Error):
            while True:
                await asyncio.sleep(_WATCH_INTERVAL)
                for process in (await self._session.send("SystemInfo.getProcessInfo"))["processInfo"]:
                    with suppress(OSError):
                        if process["type"] == "renderer" and _megabytes(process["id"]) > MAX_MEGABYTES:
                            self._kills += 1
                            os.kill(process["id"], signal.SIGKILL)


def _megabytes(pid: int) -> int:
    """Gives 0 for a process that is no renderer, as where Chromium counts in a namespace of its own."""
    if b"--type=renderer" not in Path(f"/proc/{pid}/cmdline").read_bytes():
        return 0
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20

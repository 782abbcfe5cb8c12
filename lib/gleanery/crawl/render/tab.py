"""One tab of the browser, which shows one page after another. All of this runs in the browser's thread."""

import asyncio
import json
import re
import time
from base64 import b64decode, b64encode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.resources import files
from typing import Any, NamedTuple, Self

from playwright.async_api import Browser, CDPSession, Error, Page

from gleanery.archive.write import Response
from gleanery.crawl.render.gateway import BrowserRequest
from gleanery.errors import Rejected
from gleanery.page.urls import origin_of

SECONDS = 30.0
SECONDS_A_SCROLL = 5.0
LONGEST = 900.0
"""The most seconds for a page, with all its scrolls and the hosts' delays."""

_SECONDS_TO_ANSWER = 5.0
# A poll differs from the last one by a time or a random number, if at all.
_NOISE = re.compile(r"\d{9,}")


class Showing(NamedTuple):
    """What a tab is to do with one page."""

    url: str
    answer: Callable[[BrowserRequest], Awaitable[Response | None]]
    waited: Callable[[], float]
    """Gives the seconds so far that do not count against the page."""
    scrolls: int
    most_characters: int


class Shown(NamedTuple):
    markup: str
    has_settled: bool


class Tab:
    def __init__(self, page: Page, session: CDPSession) -> None:
        self._page, self._session = page, session
        self._showing: Showing | None = None
        self._open: set[asyncio.Task[None]] = set()
        self._asked: set[int] = set()
        self._fault: asyncio.Future[BaseException] = asyncio.Future()
        self.origin = ""
        """That of the page which it showed last."""
        # Playwright's own routing would let the target of a redirect pass unseen.
        session.on("Fetch.requestPaused", self._on_request)
        page.on("crash", lambda _: self._fail(Rejected("crashed", "the browser's tab crashed")))
        page.on("close", lambda _: self._fail(Rejected("crashed", "the browser ended")))

    @classmethod
    async def open(cls, browser: Browser, user_agent: str) -> Self:
        page = await browser.new_page(
            user_agent=user_agent,
            viewport={"width": 1280, "height": 900},
            service_workers="block",
            accept_downloads=False,
        )
        await page.add_init_script(files(__package__).joinpath("in_page.js").read_text())
        tab = cls(page, await page.context.new_cdp_session(page))
        await tab._session.send("Fetch.enable")
        return tab

    @property
    def is_sound(self) -> bool:
        return not self._fault.done()

    async def close(self) -> None:
        with suppress(Error):
            await self._page.context.close()

    async def show(self, showing: Showing) -> Shown:
        """Raises `Rejected` where the page hangs or crashes. The tab is then not to be used again."""
        self._showing, self._asked, self.origin = showing, set(), origin_of(showing.url)
        limit, began = SECONDS + SECONDS_A_SCROLL * showing.scrolls, time.monotonic()
        try:
            has_settled, _ = await self._within(
                self._load(showing), lambda: began + min(limit + showing.waited(), LONGEST)
            )
            call = f"markup({json.dumps(showing.url)}, {showing.most_characters})"
            end = time.monotonic() + _SECONDS_TO_ANSWER * (1 + has_settled)
            has_answered, markup = await self._within(self._call(call), lambda: end)
        except Error as error:
            raise Rejected("crashed", f"the browser could not show it: {error.message:.200}") from None
        finally:
            self._showing = None
            for task in self._open:
                task.cancel()
        if not has_answered:
            raise Rejected("timeout", f"its scripts kept the browser busy for over {limit:g} s")
        if not isinstance(markup, str):
            raise Rejected("too_large", "the rendered page is over `max_megabytes`")
        return Shown(markup, has_settled)

    async def clear(self) -> None:
        """Ends the page and forgets what it stored, so that no page depends on those before it."""
        try:
            async with asyncio.timeout(_SECONDS_TO_ANSWER), self._page.expect_navigation(wait_until="commit"):
                await self._evaluate("sessionStorage.clear(), name = '', location.replace('about:blank')")
            await self._session.send("Network.clearBrowserCookies")
            stores = {"origin": self.origin, "storageTypes": "local_storage,indexeddb,cache_storage"}
            await self._session.send("Storage.clearDataForOrigin", stores)
        except (Error, TimeoutError) as error:
            self._fail(error)

    async def _load(self, showing: Showing) -> None:
        await self._page.goto(showing.url, wait_until="commit", timeout=0)
        state = await self._settle()
        for _ in range(showing.scrolls):
            await self._call("scroll()")
            if state == (state := await self._settle()):
                break

    async def _settle(self) -> object:
        """Waits until the page is still and asks for nothing new. Gives a value that changes with it."""
        while True:
            while self._open:
                await asyncio.wait(self._open)
            asked = len(self._asked)
            try:
                changes = await self._call("settle()")
            except Error:
                # The page has loaded itself again.
                await asyncio.sleep(0.1)
                continue
            if asked == len(self._asked):
                return changes, asked

    async def _within(self, work: Awaitable[Any], deadline: Callable[[], float]) -> tuple[bool, Any]:
        """Gives whether the work ended by a deadline that may move, and its result."""
        task = asyncio.ensure_future(work)
        try:
            while not task.done() and (left := deadline() - time.monotonic()) > 0:
                await asyncio.wait([task, self._fault], timeout=left, return_when=asyncio.FIRST_COMPLETED)
                if self._fault.done():
                    raise self._fault.result()
            return (True, task.result()) if task.done() else (False, None)
        finally:
            if not task.cancel() and not task.cancelled():
                task.exception()

    async def _call(self, call: str) -> Any:
        return await self._evaluate(f"__gleanery.{call}")

    async def _evaluate(self, expression: str) -> Any:
        """Playwright's own `evaluate` would count as a user's gesture, which lets a page do more."""
        options = {"expression": expression, "awaitPromise": True, "returnByValue": True}
        outcome = await self._session.send("Runtime.evaluate", options)
        if "exceptionDetails" in outcome:
            raise Error(outcome["result"].get("description", "a script failed").partition("\n")[0])
        return outcome["result"].get("value")

    def _on_request(self, event: dict[str, Any]) -> None:
        task = asyncio.create_task(self._answer(event))
        self._open.add(task)
        task.add_done_callback(self._open.discard)

    async def _answer(self, event: dict[str, Any]) -> None:
        asked, response, name = _request_of(event), None, {"requestId": event["requestId"]}
        if showing := self._showing:
            self._asked.add(hash((_NOISE.sub("", asked.url), asked.body)))
            try:
                response = await showing.answer(asked)
            except Exception as error:
                self._fail(error)
        if response:
            with suppress(Error):
                await self._session.send("Fetch.fulfillRequest", name | _fulfilment(response))
                return
        # Any other reason would replace the page by an error page, where the request is a navigation.
        with suppress(Error):
            await self._session.send("Fetch.failRequest", name | {"errorReason": "Aborted"})

    def _fail(self, fault: BaseException) -> None:
        if not self._fault.done():
            self._fault.set_result(fault)


def _request_of(event: dict[str, Any]) -> BrowserRequest:
    request = event["request"]
    body = b"".join(b64decode(part.get("bytes", "")) for part in request.get("postDataEntries", ()))
    headers = {name.lower(): value for name, value in request["headers"].items()}
    return BrowserRequest(request["url"], event["resourceType"], request["method"], headers, body or None)


def _fulfilment(response: Response) -> dict[str, object]:
    lines = "\0".join(f"{name}: {value}" for name, value in response.headers)
    return {
        "responseCode": response.status,
        "responsePhrase": "OK" if response.status < 300 else "Other",
        "binaryResponseHeaders": b64encode(lines.encode("utf-8", "surrogateescape")).decode(),
        "body": b64encode(response.body).decode(),
    }

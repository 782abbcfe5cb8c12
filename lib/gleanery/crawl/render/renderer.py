"""Turns a server's answer into the page that a visitor sees."""

import asyncio
from collections import defaultdict
from contextlib import nullcontext
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gleanery.archive.write import Response
from gleanery.crawl.answers import TRANSIENT
from gleanery.crawl.client import user_agent
from gleanery.crawl.fetcher import Fetcher
from gleanery.crawl.masks import masked, masked_text
from gleanery.crawl.render.chromium import find_chromium, in_browser_thread
from gleanery.crawl.render.gateway import BrowserRequest, Gateway
from gleanery.crawl.scope import Ban, Prohibitions
from gleanery.errors import Rejected
from gleanery.page.urls import host_of
from gleanery_schemas.harvest.crawl import FetchSettings

if TYPE_CHECKING:
    from gleanery.crawl.render.tabs import Tabs

PARTLY_RENDERED = "partly_rendered"

# These describe the bytes that the server sent.
_OF_THE_SHELL = frozenset({"content-type", "content-length", "etag", "content-md5", "content-digest"})
_MAY_PASS = TRANSIENT | {"timeout", "host_unavailable", "robots_unreachable", "too_large"}


class Rendering(NamedTuple):
    response: Response
    moved_to: str | None
    """Where a script tried to take the visitor."""
    remark: Rejected | None
    """What the page asked for and did not get."""
    is_partial: bool
    """Whether a limit or a fault of its own site cut it short."""


class Renderer:
    """Starts no browser until a page needs one."""

    def __init__(self, settings: FetchSettings, fetcher: Fetcher, ban: Ban | None) -> None:
        self._program = find_chromium("Rendering")
        self._settings, self._fetcher, self._prohibitions = settings, fetcher, Prohibitions(settings, ban)
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.lacks_sandbox = False

    async def render(self, response: Response) -> Rendering:
        """Raises `Rejected` where the page hangs, crashes or is too large."""
        from gleanery.crawl.render.tab import Showing

        settings, secrets, url = self._settings, self._fetcher.secrets, response.url
        gateway = Gateway(settings, self._fetcher, self._prohibitions, response)
        loop = asyncio.get_running_loop()

        async def answer(asked: BrowserRequest) -> Response | None:
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(gateway.answer(asked), loop))

        most = int(settings.max_megabytes * 2**20)
        showing = Showing(url, answer, lambda: gateway.waited, settings.scroll, most)
        # Two pages of a host with a delay would only use up each other's time.
        async with (
            self._turns[host_of(url)] if self._fetcher.host(url).pace(settings.delay) else nullcontext()
        ):
            try:
                work = _tabs().show(showing, self._program, user_agent(settings.contact), secrets.run_id)
                shown = await asyncio.wrap_future(in_browser_thread(work))
            except Rejected as failure:
                raise Rejected("render_failed", masked_text(str(failure), secrets.to_mask(url))) from None
            finally:
                self.lacks_sandbox |= _tabs().lacks_sandbox
        names = secrets.to_mask(url)
        headers = [(name, value) for name, value in response.headers if name.lower() not in _OF_THE_SHELL]
        headers.append(("Content-Type", "text/html; charset=utf-8"))
        body = masked(shown.markup.encode("utf-8", "replace"), names)
        cut = gateway.over_limit or (None if shown.has_settled else "it had not settled when its time was up")
        detail = cut or _failures(gateway)
        return Rendering(
            response._replace(headers=tuple(headers), body=body),
            gateway.moved_to and masked_text(gateway.moved_to, names),
            Rejected(PARTLY_RENDERED, masked_text(detail, names)[:600]) if detail else None,
            bool(cut)
            or any(gateway.is_own(url) and why.reason in _MAY_PASS for url, why in gateway.failures),
        )


def _failures(gateway: Gateway) -> str | None:
    if not gateway.failures:
        return None
    url, failure = min(gateway.failures, key=lambda failed: (not gateway.is_own(failed[0]), failed[0]))
    others = len({url for url, _ in gateway.failures}) - 1
    return f"it did not get {url} ({failure.detail})" + f", nor {others} more" * bool(others)


@cache
def _tabs() -> "Tabs":
    # Playwright is slow to load, and `auto` may never need it.
    from gleanery.crawl.render.tabs import Tabs

    return Tabs()

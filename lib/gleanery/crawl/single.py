"""Fetches single URLs outside a crawl's rounds."""

import asyncio
import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress

from gleanery.archive.write import Response
from gleanery.crawl.answers import MAX_REDIRECTS, as_page, redirect_loop
from gleanery.crawl.fetcher import Fetcher
from gleanery.crawl.hosts import Host
from gleanery.crawl.leads import Fetched, LeadReader, Leads
from gleanery.crawl.render.choice import PageChooser
from gleanery.crawl.render.chromium import warn_of_sandbox
from gleanery.crawl.render.renderer import PARTLY_RENDERED, Renderer
from gleanery.crawl.scope import Ban
from gleanery.crawl.scripts import Need
from gleanery.crawl.secrets import Secrets
from gleanery.errors import Rejected
from gleanery.page.urls import host_of, resolve, route_of, without_credentials
from gleanery_schemas.harvest.crawl import FetchSettings

_log = logging.getLogger("gleanery")


def fetch_all(
    urls: list[str], settings: FetchSettings, secrets: Secrets, hosts: dict[str, Host], ban: Ban | None = None
) -> list[Response | Rejected]:
    """Signs in, and gives the page at the end of each URL's redirects, in order."""

    async def every() -> list[Response | Rejected]:
        async with aclosing(Fetcher(settings, secrets, hosts)) as fetcher:
            errand = _Errand(settings, fetcher, ban)
            await fetcher.sign_in()
            return await asyncio.gather(*map(errand.fetch, urls))

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(every())
    # A notebook already has a loop in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, every()).result()


class _Errand:
    def __init__(self, settings: FetchSettings, fetcher: Fetcher, ban: Ban | None) -> None:
        self._settings, self._fetcher, self._ban = settings, fetcher, ban
        self._renderer = Renderer(settings, fetcher, ban) if settings.renders else None
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def fetch(self, written: str) -> Response | Rejected:
        url = resolve(written, routes=self._settings.renders)
        if url is None:
            return Rejected("bad_url", "this is no http or https URL; write it like https://example.org/")
        url = without_credentials(url)
        try:
            async with self._turns[host_of(url)]:
                return await (self._rendered(url, self._renderer) if self._renderer else self._plain(url))
        except Rejected as failure:
            return failure

    async def _plain(self, url: str) -> Response:
        response = await self._fetcher.follow(url, self._ban)
        with suppress(Rejected):
            if LeadReader()(Fetched(as_page(response))).need == Need.SHELL:
                _log.warning(
                    "scripts build %s; to run them, pass --render or set `render: auto`", response.url
                )
        return response

    async def _rendered(self, url: str, renderer: Renderer) -> Response:
        for _ in range(MAX_REDIRECTS):
            response = await self._fetcher.follow(url.partition("#")[0], self._ban)
            response = response._replace(url=response.url + route_of(url))
            chooser = PageChooser(self._settings, renderer, self._fetcher.host(response.url), _read)
            leads, rendering = await chooser.choose(response)
            if renderer.lacks_sandbox:
                warn_of_sandbox()
            if not (rendering and rendering.moved_to):
                if leads.remark and leads.remark.reason == PARTLY_RENDERED:
                    _log.warning("%s: %s", response.url, leads.remark)
                return rendering.response if rendering else response
            url = rendering.moved_to
        raise redirect_loop(url, looped=False)


async def _read(response: Response) -> Leads:
    return LeadReader()(Fetched(as_page(response), renders=True))

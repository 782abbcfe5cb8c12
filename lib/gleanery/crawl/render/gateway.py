"""Answers the requests of one page in the browser, under the crawl's rules and within the page's limits."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gleanery.archive.write import Response
from gleanery.crawl import answers
from gleanery.crawl.client import Request
from gleanery.crawl.fetcher import Fetcher, NotYet
from gleanery.crawl.hosts import LONGEST_WAIT, is_overload
from gleanery.crawl.scope import Prohibitions
from gleanery.crawl.scripts import TRACKER
from gleanery.errors import Rejected
from gleanery.page.urls import domain_of, host_of, key_of_resolved, resolve, without_credentials
from gleanery_schemas.harvest.crawl import FetchSettings

MAX_REQUESTS = 500

_AT_ONCE = 6
_KEPT_BYTES = 64 << 20
_MAX_HELPERS = 64
_ASSETS = ("Script", "Stylesheet")
_DATA = ("XHR", "Fetch", "Preflight", "Other")
_METHODS = ("GET", "HEAD", "OPTIONS", "POST")
_NOT_SENT = re.compile(r"host|user-agent|accept-encoding|connection|content-length|if-|proxy-|sec-ch-")
_NOT_SHOWN = re.compile(
    r"content-(?:encoding|length|disposition)|transfer-encoding|cache-control|expires|pragma|vary|age$"
    r"|link$|refresh|alt-svc|strict-transport|report|nel$|speculation-rules|(?:www|proxy)-authenticate"
)
# No pop-ups, downloads, forms, frames or other programs.
_POLICY = "sandbox allow-scripts allow-same-origin; frame-src 'none'; object-src 'none'"


class BrowserRequest(NamedTuple):
    url: str
    kind: str
    """Chromium's name for what is wanted, such as `Script`."""
    method: str
    headers: dict[str, str]
    """Their names are in lower case."""
    body: bytes | None


@dataclass
class Gateway:
    settings: FetchSettings
    fetcher: Fetcher
    prohibitions: Prohibitions
    document: Response
    moved_to: str | None = None
    """Where a script tried to take the visitor."""
    failures: list[tuple[str, Rejected]] = field(default_factory=list)
    """The URLs that the page did not get, each with the cause."""
    over_limit: str | None = None
    waited: float = 0.0
    """Seconds that went on the hosts' delays, and so are not the page's doing."""
    _requests: int = 0
    _bytes: int = 0
    _has_loaded: bool = False
    _cookies: set[tuple[str, str]] = field(default_factory=set)
    _places: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE))

    async def answer(self, asked: BrowserRequest) -> Response | None:
        """Gives what the browser is to get, or None where the request is to fail."""
        url = resolve(asked.url)
        if url is None or _is_needless(asked):
            return None
        url = without_credentials(url)
        if asked.kind == "Document":
            if not self._has_loaded:
                self._has_loaded = True
                return self._for_browser(self.document, asked.kind)
            if key_of_resolved(url) != key_of_resolved(self.document.url.partition("#")[0]):
                if not self.prohibitions.of(url, key_of_resolved(url)):
                    self.moved_to = self.moved_to or url
                return None
        try:
            return self._for_browser(await self._get(url, asked), asked.kind)
        except Rejected as failure:
            self.failures.append((url, failure))
            return None

    def is_own(self, url: str) -> bool:
        return domain_of(url) == domain_of(self.document.url)

    async def _get(self, url: str, asked: BrowserRequest) -> Response:
        if asked.method not in _METHODS:
            raise Rejected("not_sent", f"a crawl sends no {asked.method:.20} request")
        if refusal := self.prohibitions.of(url, key_of_resolved(url)):
            raise refusal
        self._requests += 1
        if self._requests > MAX_REQUESTS:
            raise self._limit(f"it made over {MAX_REQUESTS} requests")
        assets, key = _assets_of(self.fetcher.secrets.run_id), (url, asked.headers.get("origin"))
        if not (asked.kind in _ASSETS and (response := assets.get(key))):
            headers = {name: value for name, value in asked.headers.items() if not _NOT_SENT.match(name)}
            # A page of one site must not act with the credentials for another.
            request = Request(url, headers, asked.method, asked.body, anonymous=not self.is_own(url))
            async with self._places:
                response = await self._send(request)
            if _is_reusable(response, asked.kind):
                assets.add(key, response)
        if response.status >= 400 and asked.kind != "Stylesheet":
            self.failures.append((url, answers.status_error(response.status)))
        return response

    async def _send(self, request: Request) -> Response:
        """Tries the site's own URLs again where the fault may pass."""
        tries = answers.TRIES if request.method == "GET" and not request.anonymous else 1
        while True:
            tries -= 1
            try:
                response = await self._send_once(request)
            except Rejected as failure:
                if not tries or failure.reason not in answers.TRANSIENT:
                    raise
            else:
                if not tries or not is_overload(response.status):
                    return response

    async def _send_once(self, request: Request) -> Response:
        url, delay = request.url, self.settings.delay
        if self._bytes > self.settings.max_megabytes * 2**20:
            raise self._limit(f"it loaded over {self.settings.max_megabytes:g} MB, which is `max_megabytes`")
        host, helpers = self.fetcher.host(url), self.fetcher.host(self.document.url).helpers
        if len(helpers) < _MAX_HELPERS:
            helpers.add(host_of(url))
        if refusal := host.unavailable(delay):
            raise refusal
        deadline = time.monotonic() + max(LONGEST_WAIT, _AT_ONCE * host.pace(delay))
        self.waited += max(host.wait(), host.pace(delay))
        try:
            verdict = (await self.fetcher.robots(url, deadline, patient=True)).judge(url)
            if not verdict.allowed:
                raise answers.disallowed(verdict.rule)
            response = await self.fetcher.get(request, deadline, patient=True)
        except NotYet:
            raise Rejected("rate_limited", f"{host_of(url)} asks for too long a wait") from None
        self._bytes += len(response.body) + len(request.body or b"")
        return response

    def _limit(self, detail: str) -> Rejected:
        self.over_limit = self.over_limit or detail
        return Rejected("too_large", detail)

    def _for_browser(self, response: Response, kind: str) -> Response:
        headers = [(name, value) for name, value in response.headers if not _NOT_SHOWN.match(name.lower())]
        headers.append(("Cache-Control", "max-age=86400" if _is_reusable(response, kind) else "no-store"))
        if kind == "Document":
            headers = [(name, value) for name, value in headers if name.lower() != "content-type"]
            headers += [("Content-Type", "text/html; charset=utf-8"), ("Content-Security-Policy", _POLICY)]
            response = response._replace(body=answers.as_page(response).text.encode("utf-8", "replace"))
        if self.is_own(response.url):
            for line in self.fetcher.secrets.for_scripts(response.url):
                if (given := (host_of(response.url), line)) not in self._cookies:
                    self._cookies.add(given)
                    headers.append(("Set-Cookie", line))
        return response._replace(headers=tuple(headers))


def _is_needless(asked: BrowserRequest) -> bool:
    is_wanted = asked.kind in ("Document", *_ASSETS, *_DATA) and "sec-purpose" not in asked.headers
    is_endless_or_icon = asked.headers.get("accept", "").startswith(("text/event-stream", "image/"))
    return not is_wanted or is_endless_or_icon or bool(TRACKER.match(asked.url))


def _is_reusable(response: Response, kind: str) -> bool:
    is_fleeting = "no-store" in answers.header(response, "cache-control")
    return kind in _ASSETS and response.status == 200 and not is_fleeting


class _Assets:
    """The scripts and styles that a run has lately fetched. A site's pages mostly share them."""

    def __init__(self) -> None:
        self._responses: dict[object, Response] = {}
        self._size = 0

    def get(self, key: object) -> Response | None:
        if response := self._responses.pop(key, None):
            self._responses[key] = response
        return response

    def add(self, key: object, response: Response) -> None:
        if self._responses.setdefault(key, response) is response:
            self._size += len(response.body) + 1024
        while self._size > _KEPT_BYTES:
            self._size -= len(self._responses.pop(next(iter(self._responses))).body) + 1024


@lru_cache(maxsize=1)
def _assets_of(run_id: str) -> _Assets:
    return _Assets()

"""Polite requests: robots.txt first, then one request to a host at a time, at the host's pace."""

import asyncio
import time
from collections import defaultdict
from contextlib import nullcontext
from functools import lru_cache

from gleanery.archive.write import Response
from gleanery.crawl import robots
from gleanery.crawl.answers import (
    MAX_REDIRECTS,
    TRANSIENT,
    TRIES,
    checked,
    disallowed,
    header,
    is_redirect,
    location,
    redirect_loop,
    redirect_target,
)
from gleanery.crawl.client import Client, Request
from gleanery.crawl.hosts import Host, RobotsFile, is_overload
from gleanery.crawl.login import SignIn
from gleanery.crawl.robots import Robots
from gleanery.crawl.scope import Ban
from gleanery.crawl.secrets import Secrets
from gleanery.errors import Rejected
from gleanery.page.urls import host_of, origin_of
from gleanery_schemas.harvest.crawl import FetchSettings

MAX_OPEN = 128

_ROBOTS_REDIRECTS = 5
_ROBOTS_KEPT = 24 * 3600
_REFUSAL_KEPT = 3600
_LONGEST_WAIT = 120.0
_parsed = lru_cache(maxsize=256)(Robots)


class NotYet(Exception):
    """The host's turn would come after the deadline, or its answer after the cutoff."""


class Fetcher:
    def __init__(
        self,
        settings: FetchSettings,
        secrets: Secrets,
        hosts: dict[str, Host],
        cutoff: float | None = None,
    ) -> None:
        """A request that is still open at `cutoff`, on the monotonic clock, is put off, unless `patient`."""
        self._settings = settings
        self.secrets = secrets
        self._client = Client(settings, secrets)
        self._hosts = hosts
        self._cutoff = cutoff
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._reading_robots: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._open = asyncio.Semaphore(MAX_OPEN)
        self._sign_in = settings.login and SignIn(settings.login.url, secrets, self._send_patiently)

    async def aclose(self) -> None:
        await self._client.close()

    async def sign_in(self) -> None:
        """Signs in, if the settings have a `login`. Raises `GleaneryError` where that fails."""
        if self._sign_in:
            await self._sign_in.renew(self._sign_in.count)

    def host(self, url: str) -> Host:
        name = host_of(url)
        return self._hosts.get(name) or self._hosts.setdefault(name, Host())

    async def robots(self, url: str, deadline: float, patient: bool = False) -> Robots:
        """The rules for a URL's origin. Raises `Rejected` while they cannot be known."""
        if not self._settings.obey_robots:
            return _parsed(b"")
        origin, host = origin_of(url), self.host(url)
        async with self._reading_robots[origin]:
            if origin not in host.robots or host.robots[origin].expires < time.time():
                host.robots[origin] = await self._read_robots(origin, deadline, patient)
                if isinstance(body := host.robots[origin].content, bytes):
                    host.crawl_delay = max(host.crawl_delay, _parsed(body).delay)
                    host.rest(host.pace(self._settings.delay))
        content = host.robots[origin].content
        if isinstance(content, Rejected):
            raise Rejected(content.reason, content.detail)
        return _parsed(content)

    async def get(self, request: Request, deadline: float, patient: bool = False) -> Response:
        """One request, which is repeated after a new sign-in if need be. The caller has asked `robots`."""
        if not (sign_in := self._sign_in) or request.anonymous:
            return await self._send(request, deadline, patient)
        count = sign_in.count
        if not sign_in.is_wall(response := await self._send(request, deadline, patient)):
            return response
        if not sign_in.is_detour(request.url):
            await sign_in.renew(count)
            response = await self._send(request, max(deadline, time.monotonic() + _LONGEST_WAIT), patient)
        if sign_in.is_wall(response):
            raise Rejected("sign_in_wall", "the site asks for a sign-in here, even just after one")
        return response

    async def _send_patiently(self, request: Request) -> Response:
        """A sign-in is never put off. Its form is sent only once, since a site may count failed tries."""
        tries = TRIES if request.method == "GET" else 1
        while True:
            try:
                return await self._send(request, time.monotonic() + _LONGEST_WAIT, patient=True)
            except NotYet:
                raise _busy(request.url) from None
            except Rejected as failure:
                if failure.reason not in TRANSIENT or not (tries := tries - 1):
                    raise

    async def _send(self, request: Request, deadline: float, patient: bool = False) -> Response:
        """One request in the host's turn."""
        url, cutoff = request.url, None if patient else self._cutoff
        host, delay = self.host(url), self._settings.delay
        async with self._turns[host_of(url)] if host.pace(delay) else nullcontext():
            while True:
                if max(host.ready_at, time.monotonic()) > deadline:
                    raise NotYet
                if not (wait := host.wait()):
                    break
                await asyncio.sleep(wait)
            async with self._open:
                if time.monotonic() > deadline:
                    raise NotYet
                began = time.monotonic()
                try:
                    async with asyncio.timeout(cutoff and cutoff - began):
                        response = await self._client.send(request)
                    overloaded = is_overload(response.status)
                    host.answered(response.status, header(response, "retry-after") if overloaded else "")
                except Rejected as failure:
                    if failure.reason in ("connection_error", "proxy_error", "timeout"):
                        host.answered(None)
                    raise
                except TimeoutError:
                    host.latency = 4 * (time.monotonic() - began)
                    raise NotYet from None
                finally:
                    host.took(time.monotonic() - began)
                    host.rest(host.pace(delay))
        return response

    def is_loop(self, url: str, chain: list[str]) -> bool:
        """A site may send a visitor back once, to see whether its cookie is returned."""
        return chain.count(url) > bool(self.secrets.jar.cookies_for(url))

    async def follow(self, url: str, ban: Ban | None = None) -> Response:
        """The page at the end of a URL's redirects, on whichever host."""
        chain, tries = [url], 1
        while True:
            if ban and (refusal := ban(url)):
                raise refusal
            deadline = time.monotonic() + _LONGEST_WAIT
            try:
                verdict = (await self.robots(url, deadline)).judge(url)
            except NotYet:
                raise _busy(url) from None
            if not verdict.allowed:
                raise disallowed(verdict.rule)
            try:
                response = await self.get(Request(url), deadline)
                if not is_redirect(response):
                    return checked(response)
            except NotYet:
                raise _busy(url) from None
            except Rejected as failure:
                if failure.reason not in TRANSIENT or (tries := tries + 1) > TRIES:
                    raise
                continue
            url = redirect_target(response)
            if self.is_loop(url, chain) or len(chain) > MAX_REDIRECTS:
                raise redirect_loop(url, looped=url in chain)
            chain.append(url)

    async def _read_robots(self, origin: str, deadline: float, patient: bool) -> RobotsFile:
        for _ in range(TRIES):
            try:
                body = await self._robots_body(origin, deadline, patient)
                return RobotsFile(body, time.time() + _ROBOTS_KEPT)
            except Rejected as error:
                failure = error
            if failure.reason not in TRANSIENT or self.host(origin + "/").failures >= TRIES:
                break
        if failure.reason not in ("private_address", "bad_certificate", "dns_error", "proxy_error"):
            detail = f"nothing may be fetched until {origin}/robots.txt answers: {failure.detail}"
            failure = Rejected("robots_unreachable", detail)
        return RobotsFile(Rejected(failure.reason, failure.detail), time.time() + _REFUSAL_KEPT)

    async def _robots_body(self, origin: str, deadline: float, patient: bool) -> bytes:
        url: str | None = f"{origin}/robots.txt"
        for hop in range(_ROBOTS_REDIRECTS + 1):
            if url is None:
                break
            # A chain that has begun is finished, or a long delay would restart it in every round.
            limit = max(deadline, time.monotonic() + _LONGEST_WAIT) if hop else deadline
            response = await self._send(Request(url, keep_first=robots.MAX_BYTES), limit, patient)
            if is_overload(response.status):
                checked(response)
            if not is_redirect(response):
                return response.body if response.status < 300 else b""
            url = location(response)
        return b""


def _busy(url: str) -> Rejected:
    return Rejected("rate_limited", f"{host_of(url)} asks for a wait of over {_LONGEST_WAIT:g} s; try later")

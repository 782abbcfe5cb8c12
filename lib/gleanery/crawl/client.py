"""One HTTP request, bounded in time and size, to a public address. It knows nothing of politeness."""

import asyncio
import socket
import urllib.request
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, version
from itertools import chain
from typing import NamedTuple
from urllib.parse import quote

import aiohttp
from aiohttp.abc import ResolveResult
from yarl import URL

from gleanery.archive.codings import decode
from gleanery.archive.write import Response
from gleanery.crawl.masks import masked, masked_text, unmasked
from gleanery.crawl.safety import is_private_name, is_public, private_address
from gleanery.crawl.secrets import Secrets
from gleanery.crawl.untidy import MAX_HEAD, TidyingConnector
from gleanery.errors import Rejected
from gleanery.page.links import AGENT
from gleanery.page.urls import host_of, origin_of
from gleanery_schemas.harvest.crawl import FetchSettings

_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
_CODINGS = "gzip, deflate, br, zstd"


class Request(NamedTuple):
    url: str
    headers: Mapping[str, str] = {}
    method: str = "GET"
    body: bytes | None = None
    keep_first: int | None = None
    """With this, a longer body is cut to so many bytes, and not refused."""
    anonymous: bool = False
    """Whether it carries no credentials, and the cookies of its answer are dropped."""
    signing_in: bool = False


@cache
def user_agent(contact: str | None) -> str:
    try:
        product = f"{AGENT}/{version('gleanery')}"
    except PackageNotFoundError:
        product = AGENT
    return f"{product} (+{contact})" if contact else product


class _PublicResolver(aiohttp.ThreadedResolver):
    """The connection uses the very addresses that were judged, so a name cannot change in between."""

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        public = [found for found in await super().resolve(host, port, family) if is_public(found["host"])]
        if not public:
            raise private_address(host)
        return public


class Client:
    def __init__(self, settings: FetchSettings, secrets: Secrets) -> None:
        self._settings = settings
        self._secrets = secrets
        self._proxies = urllib.request.getproxies_environment()
        self._sessions: dict[bool, aiohttp.ClientSession] = {}

    async def close(self) -> None:
        for session in self._sessions.values():
            await session.close()

    async def send(self, request: Request) -> Response:
        """Any answer, with no redirect followed. No secret is in it, nor in the error that is raised."""
        url, host, fetched_at = request.url, host_of(request.url), datetime.now(UTC)
        if not self._settings.allow_private and is_private_name(host):
            raise private_address(host)
        sent = request if request.anonymous else self._with_secrets(request)
        try:
            target = URL(sent.url, encoded=True)
            proxy = self._proxy_for(target)
            asking = self._session(proxied=bool(proxy)).request(
                sent.method, target, headers=sent.headers, data=sent.body, proxy=proxy, allow_redirects=False
            )
            async with asyncio.timeout(self._settings.timeout), asking as answer:
                if not request.anonymous:
                    self._secrets.jar.receive(
                        url, answer.headers.getall("set-cookie", ()), request.signing_in
                    )
                body = await self._body(answer, request.keep_first)
        except TimeoutError:
            raise Rejected(
                "timeout", f"no whole answer in {self._settings.timeout:g} s; the limit is `timeout`"
            ) from None
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError, ValueError) as error:
            failure = _explained(error, host)
            raise Rejected(
                failure.reason, masked_text(failure.detail, self._secrets.to_mask(url))[:300]
            ) from None
        headers = [
            (str(name), value) for name, value in answer.headers.items() if name.lower() != "set-cookie"
        ]
        phrase = answer.reason or ""
        if names := self._secrets.to_mask(url):
            headers = [(masked_text(name, names), masked_text(value, names)) for name, value in headers]
            url, phrase, body = masked_text(url, names), masked_text(phrase, names), masked(body, names)
        return Response(url, fetched_at, answer.status, phrase, tuple(headers), body)

    def _with_secrets(self, request: Request) -> Request:
        """Adds the host's credentials, and puts back those that were masked in a link or a form."""
        values, body = partial(self._secrets.to_unmask, request.url), request.body
        headers = {name: unmasked(value, values) for name, value in request.headers.items()}
        if body:
            is_form = any("x-www-form-urlencoded" in value for value in headers.values())
            text = unmasked(body.decode("utf-8", "surrogateescape"), values, _escaped if is_form else str)
            body = text.encode("utf-8", "surrogateescape")
        origin = origin_of(request.url)
        url = origin + unmasked(request.url.removeprefix(origin), values, _escaped)
        return request._replace(url=url, headers=self._secrets.headers_for(request.url, headers), body=body)

    async def _body(self, answer: aiohttp.ClientResponse, keep_first: int | None) -> bytes:
        limit = max(int(self._settings.max_megabytes * 2**20), keep_first or 0)
        too_large = f"the body is over {self._settings.max_megabytes:g} MB; the limit is `max_megabytes`"
        if not keep_first and answer.status != 304 and (answer.content_length or 0) > limit:
            raise Rejected("too_large", too_large)
        chunks, size = list[bytes](), 0
        while size <= (keep_first or limit) and (chunk := await answer.content.readany()):
            chunks.append(chunk)
            size += len(chunk)
        if size > limit and not keep_first:
            raise Rejected("too_large", too_large)
        named = (answer.headers.getall(name, ()) for name in ("content-encoding", "transfer-encoding"))
        try:
            body, cut = decode(b"".join(chunks), ",".join(chain(*named)), limit)
        except Rejected as failure:
            if failure.reason == "too_large":
                raise Rejected("too_large", too_large) from None
            raise Rejected("bad_response", failure.detail) from None
        if cut and size <= (keep_first or limit):
            raise Rejected("bad_response", "the compressed body is cut short")
        return body[:keep_first]

    def _proxy_for(self, url: URL) -> str | None:
        if self._settings.proxy:
            return self._settings.proxy
        proxy = self._proxies.get(url.scheme)
        if not proxy or urllib.request.proxy_bypass_environment(  # type: ignore[attr-defined]
            f"{url.raw_host}:{url.port}", self._proxies
        ):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    def _session(self, proxied: bool) -> aiohttp.ClientSession:
        """Behind a proxy the only name that is resolved is the proxy's, which may be private."""
        if proxied not in self._sessions:
            trusting = proxied or self._settings.allow_private
            resolver = aiohttp.ThreadedResolver() if trusting else _PublicResolver()
            session = self._sessions[proxied] = aiohttp.ClientSession(
                connector=TidyingConnector(limit=0, resolver=resolver, ttl_dns_cache=300),
                headers={
                    "User-Agent": user_agent(self._settings.contact),
                    "Accept": _ACCEPT,
                    "Accept-Encoding": _CODINGS,
                },
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(),
                auto_decompress=False,
                max_headers=MAX_HEAD,
                max_line_size=MAX_HEAD,
                max_field_size=MAX_HEAD,
            )
            # Or aiohttp would repeat a dropped request at once, inside the delay.
            session._retry_connection = False
        return self._sessions[proxied]


def _escaped(value: str) -> str:
    return quote(value, safe="")


def _explained(error: Exception, host: str) -> Rejected:
    """In our own words where aiohttp's would hold the proxy's URL, and with it a password."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            cause = getattr(error.certificate_error, "verify_message", "") or "it cannot be verified"
            return Rejected("bad_certificate", f"{host}: {cause}; to trust a private CA, set SSL_CERT_FILE")
        case aiohttp.ClientSSLError():
            return Rejected(
                "bad_certificate", f"{host}: no secure connection could be made: {error.os_error}"
            )
        case aiohttp.ClientProxyConnectionError():
            return Rejected("proxy_error", f"the proxy at {error.host}:{error.port} does not answer")
        case aiohttp.ClientHttpProxyError():
            return Rejected("proxy_error", f"the proxy answered {error.status} for {host}")
        case aiohttp.ClientConnectorDNSError():
            return Rejected("dns_error", f"the name {error.host} does not resolve")
        case aiohttp.ClientResponseError() | aiohttp.http.HttpProcessingError():
            return Rejected("bad_response", " ".join(error.message.split()))
        case aiohttp.ClientPayloadError():
            return Rejected("bad_response", "the body is cut short or wrongly encoded")
        case ValueError():
            return Rejected("bad_url", f"no request can be made to {host} for this URL")
    return Rejected(
        "connection_error", f"{host}: {getattr(error, 'strerror', '') or 'the connection was lost'}"
    )

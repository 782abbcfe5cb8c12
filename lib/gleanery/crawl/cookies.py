"""The cookies that sites set during one run, by RFC 6265. They are kept in memory alone.

The jar is our own because it travels between the driver and the workers, and must find a host's cookies
without a look at every other host's.
"""

import math
import re
import time
from collections.abc import Iterable, Iterator
from http.cookiejar import parse_ns_headers  # type: ignore[attr-defined]
from typing import NamedTuple, TypeVar
from urllib.parse import unquote, urlsplit

from gleanery.page.urls import host_of

Key = TypeVar("Key")
Value = TypeVar("Value")

MAX_BYTES = 4096
MAX_FOR_A_DOMAIN = 180
MAX_DOMAINS = 20_000

_FORMER_SECRETS = 32
_SECRET_NAME = re.compile(r"sess|sid(?![a-z])|auth(?!or\b)|token|jwt|[cx]srf|remember|log(?:ged|in)", re.I)
_HARMLESS = re.compile(r".{0,7}|[A-Z]?[a-z_]{1,12}|\d{4}-\d\d-\d\d.*|(?:/|https?:).*")
_RANDOM = re.compile(r"(?=.{16})(?>.*?(?:\d[A-Za-z]|[a-z][A-Z])){3}")


class Cookie(NamedTuple):
    domain: str
    path: str
    name: str
    value: str
    for_subdomains: bool
    secure: bool
    http_only: bool
    expires: float
    is_secret: bool


def is_secret(name: str, value: str, guarded: bool = False) -> bool:
    """Whether a value looks like the key to a session, and not like a preference that pages may show too."""
    if _HARMLESS.fullmatch(value):
        return len(value) >= 8 and value.isalpha() and guarded and bool(_SECRET_NAME.search(name))
    return guarded or bool(_SECRET_NAME.search(name) or _RANDOM.match(value))


class CookieJar:
    def __init__(self) -> None:
        self._by_domain: dict[str, dict[tuple[str, str], Cookie]] = {}
        self._secrets: dict[str, dict[str, str]] = {}
        """For each domain, the name of each recent secret value. A page may echo one that was replaced."""
        self._news: dict[tuple[str, ...], Cookie] = {}

    def receive(self, url: str, lines: Iterable[str], signing_in: bool = False) -> None:
        """Takes the Set-Cookie headers of an answer from `url`."""
        for line in lines:
            if cookie := _parsed(url, line, signing_in):
                self.add([cookie])
                self._news[cookie[:3]] = cookie

    def add(self, cookies: Iterable[Cookie]) -> None:
        for cookie in cookies:
            own = self._by_domain.setdefault(cookie.domain, {})
            own[cookie.path, cookie.name] = cookie
            _trim(own, MAX_FOR_A_DOMAIN)
            if cookie.is_secret:
                secrets = self._secrets.setdefault(cookie.domain, {})
                secrets.pop(unquote(cookie.value), None)
                secrets[unquote(cookie.value)] = cookie.name
                _trim(secrets, _FORMER_SECRETS)
        _trim(self._by_domain, MAX_DOMAINS)
        _trim(self._secrets, MAX_DOMAINS)

    def take_news(self) -> list[Cookie]:
        """Gives the cookies that were received since the last call, for another jar to `add`."""
        news, self._news = self._news, {}
        return list(news.values())

    def forget(self, url: str) -> None:
        """Ends every cookie that would be sent to a URL."""
        for cookie in self.cookies_for(url):
            self.add([ended := cookie._replace(expires=0)])
            self._news[cookie[:3]] = ended

    def cookies_for(self, url: str) -> list[Cookie]:
        """Gives the cookies to send to a URL, those with the longest path first."""
        if not self._by_domain:
            return []
        host, path, now = host_of(url), urlsplit(url).path, time.time()
        fitting = (
            cookie
            for domain in _domains(host)
            for cookie in self._by_domain.get(domain, {}).values()
            if (cookie.for_subdomains or domain == host)
            and (path == cookie.path or path.startswith(cookie.path.removesuffix("/") + "/"))
            and (not cookie.secure or url.startswith("https:") or host in ("localhost", "127.0.0.1"))
            and cookie.expires > now
        )
        return sorted(fitting, key=lambda cookie: -len(cookie.path))

    def secrets_of(self, url: str) -> dict[str, str]:
        """Gives the name of each secret value that a URL's site has set."""
        domains = _domains(host_of(url)) if self._secrets else ()
        return {value: name for domain in domains for value, name in self._secrets.get(domain, {}).items()}


def _parsed(url: str, line: str, signing_in: bool) -> Cookie | None:
    if len(line) > MAX_BYTES or not line.isprintable() or not (parsed := parse_ns_headers([line])):
        return None
    (name, value), *rest = parsed[0]
    attributes, host = {key.lower(): said for key, said in rest}, host_of(url)
    domain = (attributes.get("domain") or "").lstrip(".").lower()
    if value is None or (domain and domain not in _domains(host)):
        return None
    path = attributes.get("path") or ""
    path = path if path.startswith("/") else urlsplit(url).path.rpartition("/")[0] or "/"
    expires = math.inf if attributes.get("expires") is None else attributes["expires"]
    if re.fullmatch(r"-?\d{1,12}", age := attributes.get("max-age") or "", re.A):
        expires = time.time() + int(age)
    http_only, plain = "httponly" in attributes, unquote(value.strip('"'))
    # A cookie that only repeats a part of the address names the page, as `last_viewed` does.
    names_the_page = plain in unquote(url) and not _SECRET_NAME.search(name)
    secret = is_secret(name, plain, http_only or signing_in) and not names_the_page
    return Cookie(
        domain or host, path, name, value, bool(domain), "secure" in attributes, http_only, expires, secret
    )


def _domains(host: str) -> Iterator[str]:
    """Gives the host and the domains above it, less the top level."""
    yield host
    while not host[-1:].isdigit() and "." in (host := host.partition(".")[2]):
        yield host


def _trim(items: dict[Key, Value], size: int) -> None:
    while len(items) > size:
        del items[next(iter(items))]

"""The `crawl` section of a harvest file."""

import re
from typing import Annotated, Literal, Self

import ada_url
from pydantic import AfterValidator, Field, model_validator

from gleanery_schemas.settings import Location, OneOrMany, Settings, UrlPatterns

Strategy = Literal["learned", "breadth-first", "best-first", "anchor", "context", "block", "lpe"]


def _web_url(url: str) -> str:
    url = url.strip()
    if not re.match("https?://", url, re.I) or not ada_url.check_url(url):
        raise ValueError("this is no http or https URL; write it like https://example.org/")
    if ada_url.URL(url).password:
        raise ValueError("a password in a URL would be stored; send an Authorization header with `headers`")
    return url


def _proxy(url: str) -> str:
    url = url.strip() if "://" in url else f"http://{url.strip()}"
    if not re.match("https?://", url, re.I) or not ada_url.check_url(url):
        raise ValueError("this is no http or https proxy; write it like http://proxy.example:3128")
    return url


def _host(name: str) -> str:
    url = name if "://" in name else f"http://{name}"
    if "*" in name or not ada_url.check_url(url):
        raise ValueError(f"{name!r} is no host; write it like shop.example or https://shop.example:8443")
    return name


def _token(name: str) -> str:
    if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.A):
        raise ValueError(f"{name!r} cannot name a header or a cookie; use letters, digits and hyphens")
    return name


def _line(text: str) -> str:
    if not text.strip().isprintable():
        raise ValueError("this is sent in a header; write it on one line")
    return text.strip()


_WebUrls = Annotated[list[Annotated[str, AfterValidator(_web_url)]], OneOrMany]
_Line = Annotated[str, Field(coerce_numbers_to_str=True), AfterValidator(_line)]
_ByHost = dict[Annotated[str, AfterValidator(_host)], dict[Annotated[str, AfterValidator(_token)], _Line]]


class LoginSettings(Settings):
    """A form through which the crawl signs in, at its start and whenever the session ends."""

    url: Annotated[str, AfterValidator(_web_url)]
    """The page that shows the form."""
    fields: dict[str, Annotated[str, Field(coerce_numbers_to_str=True)]] = Field(min_length=1, repr=False)
    """What to type into each field, by its `name`. `${NAME}` reads the environment."""


class FetchSettings(Settings):
    """How to ask for a page."""

    delay: float = Field(default=1.0, ge=0, le=3600)
    """Seconds between two requests to one host. A longer Crawl-delay in robots.txt wins."""
    connections: int = Field(default=1, ge=1, le=32)
    """Requests that may be open to one host at once, where there is no delay."""
    proxy: Annotated[str, AfterValidator(_proxy)] | None = None
    """An HTTP proxy. Without it, HTTP_PROXY, HTTPS_PROXY and NO_PROXY apply."""
    allow_private: bool = False
    """Whether loopback, private and link-local addresses may be fetched. The proxy may always be on one."""
    obey_robots: bool = True
    """Whether robots.txt, robots meta tags and `nofollow` are obeyed. Turn it off only for your own site."""
    contact: _Line | None = None
    """A URL or an e-mail address at which a site's owner can reach you. It is sent in the User-Agent."""
    headers: _ByHost = Field(default_factory=dict, repr=False)
    """For each host, headers sent to it alone and never stored. `${NAME}` reads the environment."""
    cookies: _ByHost = Field(default_factory=dict, repr=False)
    """For each host, cookies sent to it alone and never stored. `${NAME}` reads the environment."""
    login: LoginSettings | None = None
    timeout: float = Field(default=60.0, gt=0, le=3600)
    """Seconds allowed for one request, from connecting to the body's last byte."""
    max_megabytes: float = Field(default=64.0, gt=0, le=1024)
    """The largest body that is kept, both as sent and after decompression."""
    render: Literal["never", "auto", "always"] = "never"
    """Which pages have their scripts run in Chromium: none, those that need it, or all."""
    scroll: int = Field(default=0, ge=0, le=150)
    """Times that a rendered page is scrolled to its end, to load more of an endless list."""

    @model_validator(mode="after")
    def _scrolls_in_a_browser(self) -> Self:
        if self.scroll and not self.renders:
            raise ValueError("`scroll` needs a browser; add `render: auto`")
        return self

    @property
    def renders(self) -> bool:
        return self.render != "never"

    @property
    def has_credentials(self) -> bool:
        return bool(self.login or self.headers or self.cookies)


class CrawlSettings(FetchSettings):
    """What to crawl, and how much of it in a day."""

    seeds: Annotated[_WebUrls, Field(min_length=1)]
    """Where the crawl starts."""
    scope: Literal["host", "domain", "any"] = "domain"
    """Links are followed on the seeds' hosts, on those and their subdomains (less `www.`), or anywhere."""
    include: UrlPatterns = Field(default_factory=list)
    """If given, only links that match one of these are followed. `*` stands for any text."""
    exclude: UrlPatterns = Field(default_factory=list)
    """URLs that match one of these are never fetched. `*` stands for any text."""
    max_depth: int | None = Field(default=None, ge=0)
    """The most links between a seed and a page. With 0, only the seeds are fetched."""
    max_pages: int = Field(default=1000, ge=1)
    """Pages in one day: answers with status 200, and unchanged pages."""
    max_requests: int | None = Field(default=None, ge=1)
    """Requests for pages in one day, whatever their outcome. By default 100 more than 5 times `max_pages`."""
    max_hours: float | None = Field(default=None, gt=0)
    """Hours of crawling in one day."""
    strategy: Strategy = "learned"
    """Which links go first. Without a topic, every strategy is `breadth-first`."""
    sitemaps: bool = True
    """Whether to read the sitemaps and feeds that robots.txt and the pages name."""
    backlinks: bool = False
    """Whether to take the pages that link to relevant ones, as far as the lake knows of them."""
    backlink_table: Location | None = None
    """CSV or Parquet with the columns `source` and `target`: more such links. It turns `backlinks` on."""
    revisit: Literal["adaptive", "always", "never"] = "adaptive"
    """Known pages are fetched again as often as they change, every day before all else, or never."""
    revisit_share: float = Field(default=0.3, ge=0, le=1)
    """The share of `max_pages` kept for adaptive revisits. They also get what new pages leave over."""

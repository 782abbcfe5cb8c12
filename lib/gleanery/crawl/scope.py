"""Which URLs a crawl may fetch, by its settings."""

import re
from collections.abc import Callable, Iterable

from gleanery.crawl.sign_out import is_sign_out
from gleanery.crawl.traps import MAX_BARREN, trap_in
from gleanery.errors import Rejected
from gleanery.page.urls import site_of, url_key, url_pattern
from gleanery_schemas.harvest.crawl import CrawlSettings, FetchSettings

Ban = Callable[[str], Rejected | None]
"""Says why a URL is never to be fetched, whatever the settings."""

LISTING_SOURCES = ("robots.txt", "sitemap index", "feed link")

_NO_DOCUMENT = re.compile(
    r"[^?]*/[^?/]*/[^?]*\.(jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|css|woff2?|ttf|otf|eot|mp[34]|m4[av]|mpe?g|avi"
    r"|mov|mkv|web[ma]|wav|ogg|flac|wmv|zip|tgz|tar|bz2|xz|7z|rar|exe|msi|dmg|iso|apk|deb|rpm|jar|e?ps|dvi"
    r"|(?:tar|ps)\.(?:gz|z)|(?:doc|xls|ppt)x?)(?:\?|$)",
    re.I,
)
# Wikis describe a file on a page named after it.
_PAGE_ABOUT_A_FILE = re.compile(r"/\w+:[^/]*$")


class Prohibitions:
    """The URLs to which no request at all may go, not even a browser's."""

    def __init__(self, settings: FetchSettings, ban: Ban | None) -> None:
        patterns = settings.exclude if isinstance(settings, CrawlSettings) else []
        self._exclude = url_pattern(patterns) if patterns else None
        self._signed_in, self._ban = settings.has_credentials, ban

    def of(self, url: str, key: str, anchor: str | None = None) -> Rejected | None:
        if self._exclude and (self._exclude.match(url) or self._exclude.match(key)):
            return Rejected("excluded", "it matches `exclude`")
        if is_sign_out(url, anchor, self._signed_in):
            return Rejected("sign_out", "it would end the session; to fetch it, make it a seed")
        return self._ban(url) if self._ban else None


class Scope:
    def __init__(
        self, settings: CrawlSettings, year: int, more_sites: Iterable[str] = (), ban: Ban | None = None
    ) -> None:
        """`more_sites` are those to which seeds redirect."""
        self._settings = settings
        self._year, self._ban = year, ban
        self._sites = {site_of(url_key(seed)) for seed in settings.seeds} | set(more_sites)
        self._include, self._prohibitions = url_pattern(settings.include), Prohibitions(settings, ban)

    def is_home(self, key: str) -> bool:
        """Whether a URL is on the seeds' own sites."""
        site = site_of(key)
        while site not in self._sites:
            if self._settings.scope == "host" or "." not in site:
                return False
            site = site.partition(".")[2]
        return True

    def refusal(
        self, url: str, key: str, via: str, depth: int, barren: int | None = None, anchor: str | None = None
    ) -> Rejected | None:
        """Why a URL that was found in this way is not to be fetched, if it is not."""
        settings = self._settings
        if via == "seed":
            return self._ban(url) if self._ban else None
        if prohibition := self._prohibitions.of(url, key, anchor):
            return prohibition
        if via == "former seed":
            return Rejected("former_seed", "it is no longer among the `seeds`, and no link to it is known")
        if via == "nofollow" and settings.obey_robots:
            return Rejected("nofollow", "every known link to it is marked nofollow")
        if settings.scope != "any" and via not in LISTING_SOURCES and not self.is_home(key):
            return Rejected("out_of_scope", f"it is outside `scope: {settings.scope}`")
        if settings.max_depth is not None and depth > settings.max_depth:
            return Rejected("too_deep", f"it is {depth} links from a seed; the limit is `max_depth`")
        if trap := trap_in(key, self._year):
            return Rejected("trap", trap)
        if (barren or 0) >= MAX_BARREN:
            return Rejected("trap", f"the {MAX_BARREN} pages before it differ in little but their numbers")
        if via in LISTING_SOURCES:
            return None if settings.sitemaps else Rejected("excluded", "`sitemaps` is off")
        if settings.include:
            included = self._include.match(url) or self._include.match(key)
            return None if included else Rejected("not_included", "it matches no pattern of `include`")
        if (kind := _NO_DOCUMENT.match(key)) and not _PAGE_ABOUT_A_FILE.search(key):
            return Rejected("not_a_document", f"no stage reads .{kind[1]} files; `include` can ask for them")
        return None

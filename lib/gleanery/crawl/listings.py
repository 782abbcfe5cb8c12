"""The URLs that a sitemap, a sitemap index, or an RSS or Atom feed lists."""

import re
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple
from xml.parsers import expat

from gleanery.errors import Rejected
from gleanery.page import Page
from gleanery.page.decode import decode_file
from gleanery.page.urls import resolve, without_credentials

# Twice what sitemaps.org allows.
MAX_BYTES = 100 * 2**20
MAX_ENTRIES = 100_000

_ROOT = re.compile(
    r"(?:\s|<\?[^>]*>|<!--(?:(?!-->).)*-->|<!doctype[^>]*>)*"
    r"(<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|rdf)[\s>])",
    re.I | re.S,
)
_BARE_AMPERSAND = re.compile(
    r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)|(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.S
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")
_ENTRIES = ("url", "sitemap", "item", "entry")


class Listed(NamedTuple):
    url: str
    title: str = ""
    modified: datetime | None = None
    is_listing: bool = False


def read_listing(page: Page, expected: bool) -> list[Listed] | None:
    """None if the page is no listing. Plain and gzipped text counts only where a listing is `expected`."""
    body = page.body
    if body.startswith(b"\x1f\x8b") and (expected or ".xml.gz" in page.url):
        body = _unzipped(body)
    if _ROOT.match(decode_file(body[:4096])):
        text = _decoded(body)
        root = _ROOT.match(text)
        # Starting at the root element leaves out any entity declarations, so none can expand.
        return _ListingReader(page.url).read(text[root.start(1) :]) if root else []
    if not expected or b"<" in body[:1024]:
        return None
    lines = decode_file(body).split(maxsplit=MAX_ENTRIES)[:MAX_ENTRIES]
    return [Listed(without_credentials(url)) for url in map(resolve, lines) if url] or None


def _unzipped(body: bytes) -> bytes:
    try:
        plain = zlib.decompressobj(31).decompress(body, MAX_BYTES + 1)
    except zlib.error:
        raise Rejected("bad_response", "the sitemap's gzip data is damaged") from None
    if len(plain) > MAX_BYTES:
        raise Rejected("too_large", f"the sitemap unpacks to over {MAX_BYTES >> 20} MB")
    return plain


def _decoded(body: bytes) -> str:
    declared = _DECLARED.match(body)
    charset = declared[1].decode() if declared else "utf-8"
    return Page("", body, {"content-type": f"text/xml; charset={charset}"}).text


class _ListingReader:
    def __init__(self, base: str) -> None:
        self._base = base
        self._entries: list[Listed] = []
        self._depth = 0
        self._entry_depth = 0
        self._fields: dict[str, str] = {}
        self._text: list[str] = []

    def read(self, xml: str) -> list[Listed]:
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        xml = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", _CONTROLS.sub("", xml))
        # What came before the damage is kept.
        with suppress(expat.ExpatError):
            parser.Parse(xml, True)
        return self._entries

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._text.clear()
        name = tag.rpartition(":")[2]
        if not self._entry_depth and name in _ENTRIES:
            self._entry_depth, self._fields = self._depth, {}
        elif name == "link" and "href" in attributes and self._depth == self._entry_depth + 1:
            if attributes.get("rel", "alternate") == "alternate":
                self._fields.setdefault("href", attributes["href"])
        elif name == "guid" and attributes.get("isPermaLink") == "false":
            self._fields["guid"] = ""

    def _end(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if self._depth == self._entry_depth:
            self._entry_depth = 0
            self._add(is_listing=name == "sitemap")
        elif self._depth == self._entry_depth + 1 and (text := "".join(self._text).strip()):
            self._fields.setdefault(name, text)
        self._depth -= 1

    def _add(self, is_listing: bool) -> None:
        get = self._fields.get
        written = get("loc") or get("link") or get("href")
        url = resolve(written, self._base) if written else resolve(get("guid", ""))
        if url and len(self._entries) < MAX_ENTRIES:
            modified = _time(get("lastmod") or get("updated") or "")
            self._entries.append(Listed(without_credentials(url), get("title", ""), modified, is_listing))


def _time(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(text)
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None

"""The URLs that a sitemap, a sitemap index, or an RSS or Atom feed lists."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from xml.parsers import expat

from gleanery.archive.codings import decode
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
_ENTRY_START = re.compile(rb"<(?:\w+:)?(?:url|sitemap|item|entry)[\s>]")
_MOST_AROUND = 4
_STEP = 1 << 14
# A day has ended everywhere on Earth this long after it began in UTC.
_DAY_OVER = timedelta(hours=36)


class Listed(NamedTuple):
    url: str
    title: str = ""
    modified: datetime | None = None
    """The latest time at which it may have changed."""
    is_listing: bool = False


class Listing(list[Listed]):
    damage: str | None = None
    """What could not be read, if anything."""


def read_listing(page: Page, expected: bool) -> Listing | None:
    """None if the page is no listing. Plain and gzipped text counts only where a listing is `expected`."""
    body = page.body
    if body.startswith(b"\x1f\x8b") and (expected or ".xml.gz" in page.url):
        body = _unzipped(body)
    if _ROOT.match(decode_file(body[:4096])):
        text = _decoded(body)
        root = _ROOT.match(text)
        # Starting at the root element leaves out any entity declarations, so none can expand.
        return _ListingReader(page.url).read(text[root.start(1) :]) if root else Listing()
    if not expected or b"<" in body[:1024]:
        return None
    lines = decode_file(body).split(maxsplit=MAX_ENTRIES)[:MAX_ENTRIES]
    return Listing(Listed(without_credentials(url)) for url in map(resolve, lines) if url) or None


def _unzipped(body: bytes) -> bytes:
    try:
        return decode(body, "gzip", MAX_BYTES).body
    except Rejected as failure:
        if failure.reason == "too_large":
            raise Rejected("too_large", f"the sitemap unpacks to over {MAX_BYTES >> 20} MB") from None
        raise Rejected("bad_response", "the sitemap's gzip data is damaged") from None


def _decoded(body: bytes) -> str:
    declared = _DECLARED.match(body)
    charset = declared[1].decode() if declared else "utf-8"
    return Page("", body, {"content-type": f"text/xml; charset={charset}"}).text


class _ListingReader:
    def __init__(self, base: str) -> None:
        self._bases = [base]
        """The base URL within each open element, after that of the document."""
        self._entries = Listing()
        self._open: list[str] = []
        self._around = 2
        """How many elements enclose an entry."""
        self._entry_depth = 0
        self._fields: dict[str, str] = {}
        self._text: list[str] = []

    def read(self, xml: str) -> Listing:
        """An error in the XML costs the entry that holds it, and the reading goes on at the next."""
        data = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", _CONTROLS.sub("", xml)).encode()
        at, errors, first = 0, 0, ""
        while error := self._parse(data, at):
            errors, first = errors + 1, first or error[1]
            if not (entry := _ENTRY_START.search(data, max(error[0], at + 1))):
                break
            at = entry.start()
        if errors:
            self._entries.damage = f"entries are lost at {errors:,} XML error(s); the first is “{first}”"
        return self._entries

    def _parse(self, data: bytes, start: int) -> tuple[int, str] | None:
        """Reads from `start` on, and gives the place and the kind of the first error."""
        parser = expat.ParserCreate("utf-8")
        # Elements that were open around the entries are opened again, so that their ends are no errors.
        around = self._open[: self._around] or ["listing"] * bool(start)
        parser.Parse(opening := "".join(f"<{tag}>" for tag in around).encode())
        self._open, self._bases = around, (self._bases + self._bases[-1:])[: len(around) + 1]
        self._entry_depth = 0
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        try:
            for at in range(start, len(data), _STEP):
                parser.Parse(data[at : at + _STEP], at + _STEP >= len(data))
        except expat.ExpatError as error:
            place = start + parser.ErrorByteIndex - len(opening)
            # What follows the document's end, such as a cache's note, costs no entry.
            if self._open not in ([], ["listing"]) or _ENTRY_START.search(data, place):
                return place, expat.ErrorString(error.code)
        return None

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        base = self._bases[-1]
        self._bases.append(
            resolve(attributes["xml:base"], base) or base if "xml:base" in attributes else base
        )
        self._open.append(tag)
        self._text.clear()
        name = tag.rpartition(":")[2]
        if not self._entry_depth and name in _ENTRIES:
            self._entry_depth, self._fields = len(self._open), {}
            self._around = min(self._entry_depth - 1, _MOST_AROUND)
        elif name == "link" and "href" in attributes and len(self._open) == self._entry_depth + 1:
            if attributes.get("rel", "alternate") == "alternate":
                self._fields.setdefault("href", resolve(attributes["href"], self._bases[-1]) or "")
        elif name == "guid" and attributes.get("isPermaLink") == "false":
            self._fields["guid"] = ""

    def _end(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if len(self._open) == self._entry_depth:
            self._entry_depth = 0
            self._add(is_listing=name == "sitemap")
        elif len(self._open) == self._entry_depth + 1 and (text := "".join(self._text).strip()):
            self._fields.setdefault(name, text)
        self._open.pop()
        self._bases.pop()

    def _add(self, is_listing: bool) -> None:
        get = self._fields.get
        written = get("loc") or get("link") or get("href")
        url = resolve(written, self._bases[-1]) if written else resolve(get("guid", ""))
        if url and len(self._entries) < MAX_ENTRIES:
            modified = _time(get("lastmod") or get("updated") or "")
            self._entries.append(Listed(without_credentials(url), get("title", ""), modified, is_listing))


def _time(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(text)
        has_hour = len(text) > len("2025-01-31")
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC) + _DAY_OVER * (not has_hour)
    except (ValueError, OverflowError):
        return None

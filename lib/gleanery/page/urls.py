"""URLs: resolved as browsers do, and reduced to one key for all the spellings of an address."""

import fnmatch
import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_letters, digits

import ada_url

_WEB = ("http://", "https://")
_ORIGIN = re.compile(r"^(?:https?|\*)://[^/]*", re.I)
_PARTS = re.compile(r"(https?://)(?:[^/]*@)?([^/]*)([^?#]*)\??([^#]*)")
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}|[%'\[\]|^`{}]")
# Reserved by RFC 3986 or not, these mean the same to servers whether escaped or plain.
_PLAIN = frozenset(ascii_letters + digits + "-._~!*(),:@$")
_HOME_PAGE = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?|jsp|cfm)$", re.I)
_PATH_SESSION = re.compile(r"(?<!/\.)(?<!/\.\.);(?:jsessionid|phpsessid|sessionid)=[^/;]*", re.I)
_SECOND_LEVELS = frozenset({"ac", "co", "com", "edu", "go", "gov", "ne", "net", "or", "org"})
_NOISE = re.compile(
    r"(?:utm_\w+|[gd]clid|[gw]braid|gad_source|fbclid|msclkid|yclid|twclid|ttclid|igshid|srsltid|mc_[ce]id"
    r"|_ga|_gl|_hsenc|_hsmi|mkt_tok|[mp]t?[mk]_(?:campaign|source|medium|kwd)"
    r"|jsessionid|phpsessid|aspsessionid\w*|session_?id|oscsid|zenid|cftoken|cfid)(?:=|$)"
    # A short `sid` is as often a story or a section.
    r"|sid=[0-9a-z]{24,}$",
    re.I,
)


def resolve(reference: str, base: str | None = None, routes: bool = False) -> str | None:
    """The absolute http(s) URL that a link names, or None. Its fragment goes, unless `routes` keeps it."""
    try:
        url = ada_url.join_url(base or reference, reference)
    except ValueError:
        return None
    if not url.startswith(_WEB):
        return None
    return url.partition("#")[0] + route_of(url) if routes else url.partition("#")[0]


def route_of(url: str) -> str:
    """The fragment by which an app names one of its pages, such as `#/cart` or `#!cart`; else nothing."""
    fragment = url.partition("#")[2]
    return f"#{fragment}" if fragment.startswith(("/", "!")) and fragment.strip("/!") else ""


def url_key(url: str) -> str:
    """The canonical form of an http(s) URL. Any other string is its own key."""
    parsed = resolve(url, routes=True)
    return key_of_resolved(parsed) if parsed else url


@lru_cache(maxsize=2**15)
def key_of_resolved(url: str) -> str:
    """`url_key` of what `resolve` returned, which need not be parsed again."""
    scheme, host, path, query = _split(url)
    path = _HOME_PAGE.sub("/", _PATH_SESSION.sub("", _ESCAPE.sub(_one_spelling, path)))
    if query:
        pairs = _ESCAPE.sub(_one_spelling, query.replace("+", "%20")).split("&")
        kept = sorted((p for p in pairs if p and not _NOISE.match(p)), key=lambda p: p.partition("=")[0])
        query = "?" + "&".join(kept) if kept else ""
    name, port = _name_and_port(host)
    return f"{scheme}{name.rstrip('.') or name}{port}{path}{query}{route_of(url)}"


def host_of(url: str) -> str:
    """The host name of a resolved URL, with no port."""
    name = _name_and_port(_split(url)[1])[0]
    return name.rstrip(".") or name


def site_of(key: str) -> str:
    """The host and port of a `url_key`, less `www.`. Any other string, such as a path, is its own site."""
    return _split(key)[1].removeprefix("www.") or key


def domain_of(url: str) -> str:
    """The last two labels of a URL's host, or three under a suffix such as `co.uk`."""
    host = host_of(url)
    labels = host.split(".")
    is_national = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SECOND_LEVELS
    return host if host[-1:].isdigit() else ".".join(labels[-2 - is_national :])


def origin_of(url: str) -> str:
    """The scheme, host and port of a resolved URL."""
    return "".join(_split(url)[:2])


def without_credentials(url: str) -> str:
    """A resolved URL without its `user:password@`."""
    return re.sub(r"^(https?://)[^/]*@", r"\1", url) if "@" in url else url


def url_pattern(patterns: Iterable[str]) -> re.Pattern[str]:
    """Compiles patterns in which only `*` is special. Its `.match(url)` takes whole URLs."""
    # A crawl writes scheme and host in lower case, and an archive may have them as the user does.
    forms = (form for text in patterns for form in (text, _ORIGIN.sub(lambda found: found[0].lower(), text)))
    escaped = (re.sub(r"[?\[]", r"[\g<0>]", form) for form in dict.fromkeys(forms))
    return re.compile("|".join(map(fnmatch.translate, escaped)) or "(?!)")


def _split(url: str) -> tuple[str, ...]:
    parts = _PARTS.match(url)
    return parts.groups() if parts else ("", "", url, "")


def _name_and_port(host: str) -> tuple[str, str]:
    colon = host.rfind(":")
    return (host[:colon], host[colon:]) if colon > host.rfind("]") else (host, "")


def _one_spelling(match: re.Match[str]) -> str:
    found = match[0]
    if len(found) == 1:
        return f"%{ord(found):02X}"
    character = chr(int(found[1:], 16))
    return character if character in _PLAIN else found.upper()

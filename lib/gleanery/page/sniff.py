"""Tell a body's media type from its first bytes, since headers often lie."""

import re

from gleanery_schemas.captures import HTML, JSON, PDF, TEXT

BINARY = "application/octet-stream"

_SAMPLE = 1024
_SIGNATURES = {
    b"\x89PNG\r\n": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF87a": "image/gif",
    b"GIF89a": "image/gif",
    b"PK\x03\x04": "application/zip",
    b"\x1f\x8b\x08": "application/gzip",
}
_PROLOGUE = rb"(?>(?:\s|<\?xml[^>]*>|<!--.*?-->)*)"
_DOCUMENT = re.compile(_PROLOGUE + rb"<(?:!doctype\s+html|html|head|body)[\s>]", re.I | re.S)
_FRAGMENT = re.compile(
    _PROLOGUE + rb"<(?:title|meta|script|style|div|p|h1|table|a|b|br|font|iframe|article|main)[\s>/]",
    re.I | re.S,
)
_FEED = re.compile(_PROLOGUE + rb"<(?:rss|feed|urlset|sitemapindex|rdf:rdf)[\s>]", re.I | re.S)
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([^\s;"',]+)""", re.I)
_SAYS_NOTHING = {"", BINARY, "application/unknown", "unknown/unknown", "*/*", "binary/octet-stream"}


def parse_content_type(header: str | None) -> tuple[str, str | None]:
    """The media type and the charset label of a Content-Type header."""
    charset = _CHARSET.search(header or "")
    return re.split("[;,]", header or "", maxsplit=1)[0].strip().lower(), charset[1] if charset else None


def sniff(body: bytes, declared: str) -> str:
    start = _as_ascii(body[:_SAMPLE])
    if declared == "application/xhtml+xml":
        declared = HTML
    elif declared.endswith(("/json", "+json", "/x-json")):
        declared = JSON
    if _DOCUMENT.match(start):
        return HTML
    if start.lstrip().startswith(b"%PDF-") or (b"%PDF-1." in start and declared not in (HTML, TEXT)):
        return PDF
    if declared not in (HTML, PDF, TEXT, *_SAYS_NOTHING):
        return declared
    for signature, media_type in _SIGNATURES.items():
        if start.startswith(signature):
            return media_type
    if _FEED.match(start):
        return "application/xml"
    if declared != TEXT and _FRAGMENT.match(start):
        return HTML
    has_controls = len(_CONTROLS.findall(start)) > len(start) / 20
    if declared != PDF and has_controls and b"</" not in body[: 8 * _SAMPLE]:
        return BINARY
    return TEXT if declared in _SAYS_NOTHING else declared


def _as_ascii(start: bytes) -> bytes:
    if start[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return start.decode("utf-16", "ignore").encode()
    return start.removeprefix(b"\xef\xbb\xbf")

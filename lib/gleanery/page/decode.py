"""Bytes to text, for pages and for files that users write."""

import codecs
import json
import re
from collections.abc import Iterator

import webencodings

from gleanery.page.detectors import guess_encoding

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Python's codecs of these names are narrower than what browsers read under the same labels.
_WIDER = {
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc-kr": "cp949",
    "big5": "big5hkscs",
    "euc-jp": "euc_jis_2004",
}
_META_REACH = 64 * 1024
_GUESS_SAMPLE = 64 * 1024
_ATTRIBUTES = rb"""(?>(?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*)"""
_MARKUP = re.compile(
    rb"<!--(?:.*?(?<=--)>|.*)|<meta[\s/](" + _ATTRIBUTES + rb")>|</?[a-z]" + _ATTRIBUTES + rb"|<[!/?][^>]*+",
    re.I | re.S,
)
_ATTRIBUTE = re.compile(rb"""([^\s/=]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_CHARSET = re.compile(rb"""charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;"'][^\s;]*))""")
_NOT_ASCII = re.compile(rb"[\x80-\xff\x1b]")


def decode(body: bytes, charset: str | None = None) -> str:
    """Decode by byte-order mark, clean multi-byte UTF-8, the header's `charset`, `<meta>`, then a guess.

    Labels widen as in browsers, and bytes that the encoding lacks become U+FFFD.

    >>> decode(b"<meta charset=latin1>\\x93Caf\\xe9\\x94")
    '<meta charset=latin1>“Café”'
    """
    if marked := _by_mark(body):
        return body.decode(marked, "replace")
    if (text := _clean_utf8(body)) is not None and _needs_no_label(body, text):
        return text
    encoding = _lookup(charset) or declared_encoding(body) or _guess(body)
    return body.decode(_codec(encoding), "replace")


def is_utf8(body: bytes) -> bool:
    """Whether `decode` gives just these bytes' text, whatever the page is labelled."""
    try:
        return not _by_mark(body) and _needs_no_label(body, body.decode())
    except UnicodeDecodeError:
        return False


def decode_file(data: bytes) -> str:
    """Decodes a file that a person or a spreadsheet saved, and makes its line ends LF."""
    encoding: str = json.detect_encoding(data)
    if encoding == "utf-8" and _clean_utf8(data) is None:
        encoding = _codec(_guess(data))
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")


def declared_encoding(body: bytes) -> str | None:
    """The encoding that a page's `<meta>` names, found as the HTML standard's prescan does."""
    for label in _meta_labels(body[:_META_REACH].lower()):
        if encoding := _lookup(label.decode("latin-1")):
            # A page in which this tag could be read as ASCII is not UTF-16.
            return "utf-8" if encoding.startswith("utf-16") else encoding
    return None


def _meta_labels(start: bytes) -> Iterator[bytes]:
    for tag in _MARKUP.finditer(start):
        if not tag[1]:
            continue
        attributes = {name: b"".join(value) for name, *value in reversed(_ATTRIBUTE.findall(tag[1]))}
        if b"charset" in attributes:
            yield attributes[b"charset"]
        elif attributes.get(b"http-equiv") == b"content-type":
            yield from (b"".join(label) for label in _CHARSET.findall(attributes.get(b"content", b""))[:1])


def _by_mark(data: bytes) -> str | None:
    return next((codec for mark, codec in _BOMS if data.startswith(mark)), None)


def _clean_utf8(body: bytes) -> str | None:
    """The text, if the body is UTF-8 but for a last character that a size limit may have cut."""
    try:
        return body.decode()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and not body[: error.start].isascii():
            return body.decode("utf-8", "replace")
        return None


def _needs_no_label(body: bytes, text: str) -> bool:
    """Tells whether the body is surely UTF-8. ISO-2022-JP and UTF-16 are made of ASCII bytes too."""
    return not text.isascii() or (b"\x1b" not in body and b"\x00" not in body[:8])


def _lookup(label: str | None) -> str | None:
    found = webencodings.lookup(label) if label else None
    if found is None or found.name == "replacement":
        return None
    return "windows-1252" if found.name == "x-user-defined" else str(found.name)


def _codec(encoding: str) -> str:
    return _WIDER.get(encoding) or str(webencodings.lookup(encoding).codec_info.name)


def _guess(body: bytes) -> str:
    first = _NOT_ASCII.search(body)
    start = max(first.start() - 64, 0) if first else 0
    sample = body[start : start + _GUESS_SAMPLE]
    as_utf8 = sample.decode("utf-8", "replace")
    damaged = as_utf8.count("\ufffd")
    if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) > 5 * damaged > 0:
        return "utf-8"
    # A cut inside a character would rule the right encoding out.
    whole = (
        sample if len(sample) < _GUESS_SAMPLE else sample[: max(sample.rfind(b">"), sample.rfind(b"\n")) + 1]
    )
    return _lookup(guess_encoding(whole or sample)) or "windows-1252"

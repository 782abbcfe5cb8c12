"""Replaces a secret, in any usual spelling, by a word that stands for it."""

import gzip
import html
import json
import re
import zlib
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote, quote_plus

from gleanery.archive.codings import decode
from gleanery.archive.records import MAX_RECORD
from gleanery.errors import Rejected

_MASK = re.compile(r"masked[0-9a-f]{8}")
# A shorter secret may be a part of any word, so it is masked only where it stands alone.
_LONG = 8


def mask_for(name: str) -> str:
    """Gives the word for a secret. It follows from the name alone, so it is the same on every night."""
    return f"masked{zlib.crc32(name.encode()):08x}"


def masked(data: bytes, names: Mapping[str, str]) -> bytes:
    """`names` has the name of each secret value."""
    if data.startswith(b"\x1f\x8b"):
        with suppress(Rejected):
            plain = decode(data, "gzip", MAX_RECORD).body
            hidden = _replaced(plain, names)
            return data if hidden == plain else gzip.compress(hidden, mtime=0)
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        text = data.decode("utf-16", "replace")
        return data if (shown := masked_text(text, names)) == text else shown.encode("utf-16")
    return _replaced(data, names)


def masked_text(text: str, names: Mapping[str, str]) -> str:
    return _replaced(text.encode("utf-8", "surrogateescape"), names).decode("utf-8", "surrogateescape")


def unmasked(text: str, values: Callable[[], Mapping[str, str]], spell: Callable[[str], str] = str) -> str:
    """Puts back the secrets that `values` gives by their masks. Other masks stay."""
    return _MASK.sub(lambda mask: spell(values().get(mask[0], mask[0])), text)


def _replaced(data: bytes, names: Mapping[str, str]) -> bytes:
    for value in sorted(names, key=len, reverse=True):
        for spelling in _spellings(value):
            if spelling in data:
                # A PDF's index counts bytes.
                mask = b"*" * len(spelling) if data.startswith(b"%PDF") else mask_for(names[value]).encode()
                alone = rb"(?<![^\W_])%s(?![^\W_])" if len(value) < _LONG else b"%s"
                data = re.sub(alone % re.escape(spelling), mask, data)
    return data


@lru_cache(maxsize=1024)
def _spellings(value: str) -> list[bytes]:
    escaped = [quote(value, safe) for safe in ("", "/", "!*'()")] + [quote_plus(value)]
    escaped += [re.sub("%..", lambda code: code[0].lower(), escaped[0]), quote(escaped[0])]
    marked_up = [html.escape(value, quote=False)]
    marked_up += [html.escape(value).replace("&#x27;", mark) for mark in ("&#x27;", "&#39;", "&#039;")]
    in_json = [json.dumps(value, ensure_ascii=only)[1:-1] for only in (True, False)]
    in_json += [in_json[0].replace("/", r"\/"), re.sub("[&<>]", lambda c: f"\\u{ord(c[0]):04x}", in_json[0])]
    coded = [b64encode(value.encode()).decode().rstrip("=")] * (len(value) >= _LONG)
    spellings = {text.encode() for text in (value, *escaped, *marked_up, *in_json, *coded)}
    with suppress(UnicodeEncodeError):
        spellings.add(value.encode("cp1252"))
    return sorted(spellings, key=lambda spelling: (-len(spelling), spelling))

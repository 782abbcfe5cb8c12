"""How a revisit record names the capture that it repeats."""

import base64
import re
from datetime import datetime
from typing import NamedTuple

from gleanery.archive.captures import Capture, capture_time

_OF_NOTHING = "da39a3ee5e6b4b0d3255bfef95601890afd80709"


class CaptureNames(NamedTuple):
    """The ways to name a capture, the surest first."""

    payload: str | None
    warc_record_id: str | None
    time_and_url: str | None
    etag_and_url: str | None


def own_keys(capture: Capture) -> CaptureNames:
    """The names by which a revisit may refer to this capture."""
    return _keys(capture, "warc-record-id", "warc-target-uri", "warc-date")


def revisit_keys(revisit: Capture) -> CaptureNames:
    """The names that it gives of its original."""
    return _keys(revisit, "warc-refers-to", "warc-refers-to-target-uri", "warc-refers-to-date")


def revisit_status(revisit: Capture) -> int | None:
    """None where the original's status holds, since the record has no HTTP head."""
    return revisit.page.status if revisit.record and revisit.record.block else None


def payload_key(digest: str | None) -> str | None:
    """A WARC-Payload-Digest in hex, be it written so or in base32."""
    code = (digest or "").lower().rpartition(":")[2].rstrip("=")
    if len(code) in (26, 32, 52) and re.fullmatch("[a-z2-7]+", code) and not re.fullmatch("[a-f2-7]+", code):
        return base64.b32decode(code + "=" * (-len(code) % 8), casefold=True).hex()
    return code or None


def time_key(url: str, time: datetime | None) -> str | None:
    return f"{time:%Y%m%d%H%M%S} {url}" if time else None


def etag_key(url: str, etag: str | None) -> str | None:
    return " ".join((etag.removeprefix("W/").strip('"'), url)) if etag else None


def _keys(capture: Capture, id_field: str, url_field: str, date_field: str) -> CaptureNames:
    if capture.record is None:
        return CaptureNames(None, None, None, None)
    fields, time = capture.record.fields, capture_time(capture.record, date_field)
    url, digest = (
        fields.get(url_field, capture.page.url).strip("<>"),
        payload_key(fields.get("warc-payload-digest")),
    )
    # Some writers give a 304 the digest of its own empty body.
    is_own = digest == _OF_NOTHING and capture.page.status == 304
    etag = etag_key(url, fields.get("warc-etag") or capture.page.headers.get("etag"))
    return CaptureNames(None if is_own else digest, fields.get(id_field) or None, time_key(url, time), etag)

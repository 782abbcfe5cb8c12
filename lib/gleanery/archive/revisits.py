"""How a revisit record names the capture that it repeats."""

from datetime import datetime
from typing import NamedTuple

from gleanery.archive.captures import Capture, capture_time


class CaptureNames(NamedTuple):
    """The ways to name a capture, the surest first."""

    warc_digest: str | None
    warc_record_id: str | None
    time_and_url: str | None


def own_keys(capture: Capture) -> CaptureNames:
    """The names by which a revisit may refer to this capture."""
    return _keys(capture, "warc-record-id", "warc-target-uri", "warc-date")


def revisit_keys(revisit: Capture) -> CaptureNames:
    """The names that it gives of its original."""
    return _keys(revisit, "warc-refers-to", "warc-refers-to-target-uri", "warc-refers-to-date")


def revisit_status(revisit: Capture) -> int | None:
    """None where the original's status holds, since the record has no HTTP head."""
    return revisit.page.status if revisit.record and revisit.record.block else None


def capture_key(url: str, time: datetime) -> str:
    return f"{time:%Y%m%d%H%M%S} {url}"


def _keys(capture: Capture, id_field: str, url_field: str, date_field: str) -> CaptureNames:
    if capture.record is None:
        return CaptureNames(None, None, None)
    fields, time = capture.record.fields, capture_time(capture.record, date_field)
    digest = fields.get("warc-payload-digest", "").lower()
    # Some writers give a 304 the digest of its own empty body.
    is_own = digest == "sha1:3i42h3s6nnfq2msvx7xzkyayscx5qbyj" and capture.page.status == 304
    dated = capture_key(fields.get(url_field, capture.page.url).strip("<>"), time) if time else None
    return CaptureNames(None if is_own else digest or None, fields.get(id_field) or None, dated)

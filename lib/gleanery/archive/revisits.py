"""How a revisit record names the capture that it repeats."""

from datetime import datetime

from gleanery.archive.captures import Capture, capture_time


def own_keys(capture: Capture) -> list[str]:
    """The names by which a revisit may refer to this capture."""
    return _keys(capture, "warc-record-id", "warc-target-uri", "warc-date")


def revisit_keys(revisit: Capture) -> list[str]:
    """The names that it gives of its original, the surest first."""
    return _keys(revisit, "warc-refers-to", "warc-refers-to-target-uri", "warc-refers-to-date")


def revisit_status(revisit: Capture) -> int | None:
    """None where the original's status holds, since the record has no HTTP head."""
    return revisit.page.status if revisit.record and revisit.record.block else None


def capture_key(url: str, time: datetime) -> str:
    return f"{time:%Y%m%d%H%M%S} {url}"


def _keys(capture: Capture, id_field: str, url_field: str, date_field: str) -> list[str]:
    if capture.record is None:
        return []
    fields = capture.record.fields
    keys = [fields.get("warc-payload-digest", "").lower(), fields.get(id_field, "")]
    # Some writers give a 304 the digest of its own empty body.
    if keys[0] == "sha1:3i42h3s6nnfq2msvx7xzkyayscx5qbyj" and capture.page.status == 304:
        del keys[0]
    if time := capture_time(capture.record, date_field):
        keys.append(capture_key(fields.get(url_field, capture.page.url).strip("<>"), time))
    return [key for key in keys if key]

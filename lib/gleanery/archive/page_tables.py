"""Pages that come as rows with `url` and `html`, in Parquet or JSON Lines."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, BinaryIO

import pyarrow as pa

from gleanery.archive.captures import Capture, PassedOver
from gleanery.archive.lines import numbered_lines
from gleanery.archive.records import MAX_RECORD
from gleanery.errors import Rejected
from gleanery.page import HTML, Page
from gleanery.page.urls import resolve

_TIMES = ("fetched_at", "timestamp", "date")
_COLUMNS = ("url", "html", "status", *_TIMES)
_BATCH_ROWS = 64


def read_json_lines(stream: BinaryIO, url: str) -> Iterator[Capture | PassedOver]:
    for number, line in numbered_lines(stream, MAX_RECORD):
        try:
            row = line if isinstance(line, Rejected) else json.loads(line)
        except (ValueError, RecursionError):
            row = Rejected("bad_line", "it is not JSON")
        yield _capture(row, url, f"line {number}")


def read_parquet(stream: BinaryIO, url: str) -> Iterator[Capture | PassedOver]:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(stream)
        columns = [name for name in file.schema_arrow.names if name.lower() in _COLUMNS]
        if not {"url", "html"} <= {name.lower() for name in columns}:
            yield PassedOver(url, "unsupported_type", "it is Parquet without the columns `url` and `html`")
            return
        rows = (row for batch in file.iter_batches(_BATCH_ROWS, columns=columns) for row in batch.to_pylist())
        yield from (_capture(row, url, f"row {number}") for number, row in enumerate(rows, 1))
    except (pa.ArrowException, OSError) as error:
        yield PassedOver(url, "damaged_archive", f"the rest of the Parquet file cannot be read: {error}")


def _capture(row: object, url: str, place: str) -> Capture | PassedOver:
    try:
        if isinstance(row, Rejected):
            raise row
        return Capture(_page({str(k).lower(): v for k, v in row.items()} if isinstance(row, dict) else {}))
    except Rejected as rejected:
        return PassedOver(url, rejected.reason, f"{place}: {rejected.detail}")


def _page(row: Mapping[str, Any]) -> Page:
    url, html, status = row.get("url"), row.get("html"), str(row.get("status") or 200)
    if not (isinstance(url, str) and url.strip().isprintable() and resolve(url)):
        raise Rejected("bad_line", "its `url` is no http or https URL")
    if not isinstance(html, str | bytes):
        raise Rejected("bad_line", f"{url} has no `html`")
    if not (status.isdecimal() and 200 <= int(status[:4]) < 600):
        raise Rejected("bad_line", f"the `status` of {url} is no HTTP status")
    time = _time(next((row[name] for name in _TIMES if row.get(name)), None))
    return Page(url.strip(), _bytes(html), {"content-type": HTML}, int(status), time)


def _bytes(html: str | bytes) -> bytes:
    """Bytes of a file that was not UTF-8 come back, and the page's own encoding then decodes them."""
    try:
        return html if isinstance(html, bytes) else html.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return str(html).encode(errors="replace")


def _time(given: object) -> datetime | None:
    try:
        time = datetime.fromisoformat(str(given))
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None

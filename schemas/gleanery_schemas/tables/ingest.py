"""What came in."""

import pyarrow as pa

from gleanery_schemas.table import PAGE_KEYS, TIMESTAMP, Column, Table

PAGES = Table(
    "pages",
    "A capture of a URL, and where its bytes are stored.",
    (
        *PAGE_KEYS,
        Column("fetched_at", TIMESTAMP, "When it was captured; null for a loose file."),
        Column("status", pa.int32(), "The HTTP status; 200 for a file or a `resource` record."),
        Column("revisit", pa.bool_(), "Whether it repeats an earlier capture, at whose bytes it points."),
        Column("media_type", pa.string(), "What the body is, whatever its header claims."),
        Column(
            "digest", pa.string(), "The SHA-256 of the body, once transfer and content encodings are undone."
        ),
        Column("size", pa.int64(), "The bytes in that body."),
        Column("archive", pa.string(), "The file that holds it. A relative path starts at the lake."),
        Column("offset", pa.int64(), "Where its record starts in that file; null for a loose file."),
        Column("length", pa.int64(), "The bytes of its record there, or of the loose file."),
        Column("warc_digest", pa.string(), "The WARC-Payload-Digest of that record, in lower case."),
        Column("warc_record_id", pa.string(), "The WARC-Record-ID of that record."),
        Column("redirects_to", pa.string(), "Where it redirects, unless to another spelling of its own URL."),
        Column("blank", pa.bool_(), "Whether the body is empty, or only an error message in JSON."),
        Column("truncated", pa.bool_(), "Whether the body is only the start of the page."),
        Column("etag", pa.string(), "The ETag of the answer, by which a revisit may name it."),
        Column("header_digest", pa.string(), "A hash of the headers that bear on its content."),
        Column("rendered", pa.bool_(), "Whether the body is what a browser made of the server's answer."),
        Column("copied_from", pa.string(), "Your file that holds it, where `archive` is a copy in the lake."),
    ),
)

INPUTS = Table(
    "inputs",
    "A file that belongs to a day.",
    (
        Column("location", pa.string(), "Its path or URL."),
        Column("size", pa.int64(), "Its bytes; 0 for a remote archive that a list names."),
        Column(
            "version",
            pa.string(),
            "Its ETag, or its size and time of change; `listed` where it was not asked for.",
        ),
        Column(
            "source",
            pa.string(),
            "`dated` or `undated` for a path of `archives`; `given` for `--input`; `touched` for a file "
            "that another day has read, and whose time of change alone is new.",
        ),
        Column("checksum", pa.string(), "The SHA-256 of a file on disk, unless its path has a date."),
    ),
)

"""Archives for tests, written by warcio so that they do not share our reader's beliefs."""

import io
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

WHEN = "2025-01-01T10:00:00Z"


def article(name):
    sentence = f"The {name} line runs along the river and climbs to the pass, where the engines take water. "
    paragraphs = "".join(f"<p>Part {n} of {name}. {sentence * 3}</p>" for n in range(4))
    return f"<html><title>{name}</title><body><article><h1>{name}</h1>{paragraphs}</article></body></html>"


def response(url, body, when=WHEN, status=200, headers=(("Content-Type", "text/html"),), gzip=True):
    """One record. Join several to make an archive."""
    body = body.encode() if isinstance(body, str) else body
    writer = WARCWriter(out := io.BytesIO(), gzip=gzip)
    head = StatusAndHeaders(f"{status} X", list(headers), protocol="HTTP/1.1")
    fields = {"WARC-Date": when, "WARC-Record-ID": f"<urn:test:{when}:{url}>"}
    writer.write_record(
        writer.create_warc_record(
            url, "response", io.BytesIO(body), len(body), warc_headers_dict=fields, http_headers=head
        )
    )
    return out.getvalue()


def revisit(url, when, original_url, original_when=WHEN, digest="sha1:UNKNOWN"):
    writer = WARCWriter(out := io.BytesIO())
    fields = {"WARC-Date": when}
    writer.write_record(writer.create_revisit_record(url, digest, original_url, original_when, None, fields))
    return out.getvalue()


def write(path, *records):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(records))
    return path


def articles(path, *names, when=WHEN):
    return write(path, *(response(f"http://rail.example/{name}", article(name), when) for name in names))

"""Write WARC 1.1, gzipped by record."""

from base64 import b32encode
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from hashlib import sha1
from typing import IO, NamedTuple
from uuid import uuid4

from isal import isal_zlib

ROLE = "Gleanery-Role"
"""The field that marks a `rendered` page, and the `shell` that the server sent for it."""

_HTTP = "application/http; msgtype=response"
_FIELDS = "application/warc-fields"
_REVISIT = "http://netpreserve.org/warc/1.1/revisit/"
# The body is stored decoded, so these would mislead a reader. Common Crawl renames them the same way.
_OF_THE_WIRE = frozenset({"content-encoding", "transfer-encoding", "content-length"})
_GZIP = 31
_LEVEL = 2


class Response(NamedTuple):
    """A server's answer. `body` is free of transfer and content encodings."""

    url: str
    fetched_at: datetime
    status: int
    phrase: str
    headers: tuple[tuple[str, str], ...]
    body: bytes


class Original(NamedTuple):
    """The response record that holds the body of a revisit."""

    url: str
    fetched_at: datetime
    digest: str


def payload_digest(body: bytes) -> str:
    return "sha1:" + b32encode(sha1(body, usedforsecurity=False).digest()).decode()


class WarcWriter:
    """Appends records to a stream. `info` becomes a warcinfo record, before the first other one."""

    def __init__(self, stream: IO[bytes], info: Mapping[str, str]) -> None:
        self._stream = stream
        self._info = {"format": "WARC File Format 1.1", **info}
        self.records = 0

    def response(self, response: Response, digest: str | None = None) -> None:
        fields = {"WARC-Payload-Digest": digest or payload_digest(response.body), "Content-Type": _HTTP}
        self._add("response", response.url, response.fetched_at, fields, _http_head(response) + response.body)

    def shell(self, response: Response) -> str:
        """Adds an answer for which its rendering, or the failure of that, stands. Gives the record's id."""
        fields = {ROLE: "shell", "WARC-Payload-Digest": payload_digest(response.body), "Content-Type": _HTTP}
        block = _http_head(response) + response.body
        return self._add("response", response.url, response.fetched_at, fields, block)

    def rendered(self, page: Response, shell: Response, digest: str, is_partial: bool) -> None:
        """The page has the headers too, so that a stage needs this one record alone."""
        fields = {ROLE: "rendered", "WARC-Refers-To": self.shell(shell), "WARC-Payload-Digest": digest}
        fields |= {"Content-Type": _HTTP} | ({"WARC-Truncated": "unspecified"} if is_partial else {})
        self._add("conversion", page.url, page.fetched_at, fields, _http_head(page) + page.body)

    def revisit(self, response: Response, original: Original) -> None:
        """A 304, or a 200 with the body of `original`."""
        profile = "server-not-modified" if response.status == 304 else "identical-payload-digest"
        fields = {
            "WARC-Profile": _REVISIT + profile,
            "WARC-Refers-To-Target-URI": original.url,
            "WARC-Refers-To-Date": _timestamp(original.fetched_at),
            "WARC-Payload-Digest": original.digest,
            "Content-Type": _HTTP,
        }
        self._add("revisit", response.url, response.fetched_at, fields, _http_head(response))

    def failure(self, url: str, at: datetime, reason: str, detail: str) -> None:
        block = _lines({"gleanery-reason": reason, "gleanery-detail": detail}.items())
        self._add("metadata", url, at, {"Content-Type": _FIELDS}, block)

    def _add(self, kind: str, url: str, at: datetime, fields: dict[str, str], block: bytes) -> str:
        if not self.records:
            self._write("warcinfo", at, {"Content-Type": _FIELDS}, _lines(self._info.items()))
        self.records += 1
        return self._write(kind, at, {"WARC-Target-URI": url, **fields}, block)

    def _write(self, kind: str, at: datetime, fields: dict[str, str], block: bytes) -> str:
        head = {
            "WARC-Type": kind,
            "WARC-Record-ID": f"<urn:uuid:{uuid4()}>",
            "WARC-Date": _timestamp(at),
            **fields,
            "WARC-Block-Digest": payload_digest(block),
            "Content-Length": str(len(block)),
        }
        record = b"".join((b"WARC/1.1\r\n", _lines(head.items()), b"\r\n", block, b"\r\n\r\n"))
        self._stream.write(isal_zlib.compress(record, _LEVEL, _GZIP))
        return head["WARC-Record-ID"]


def _http_head(response: Response) -> bytes:
    headers = [(f"X-Crawler-{n}" if n.lower() in _OF_THE_WIRE else n, v) for n, v in response.headers]
    headers.append(("Content-Length", str(len(response.body))))
    status = _one_line(f"HTTP/1.1 {response.status} {response.phrase}")
    return status.encode("utf-8", "surrogateescape") + b"\r\n" + _lines(headers) + b"\r\n"


def _lines(fields: Iterable[tuple[str, str]]) -> bytes:
    text = "".join([f"{name}: {_one_line(value)}\r\n" for name, value in fields])
    return text.encode("utf-8", "surrogateescape")


def _one_line(text: str) -> str:
    return text.replace("\r", " ").replace("\n", " ")


def _timestamp(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")

"""A small S3 in memory, on loopback. It checks no signature, and a test gives it the ways of a real store."""

import hashlib
import itertools
import json
import re
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote
from xml.etree import ElementTree
from xml.sax.saxutils import escape


@dataclass
class Request:
    method: str
    path: str
    """The bucket and the key."""
    query: dict
    headers: Message
    body: bytes

    @property
    def signer(self):
        """The access key and the region that it was signed with."""
        found = re.search(r"Credential=([^/]+)/\d+/([^/]+)/", self.headers.get("Authorization", ""))
        return found.groups() if found else (None, None)


def error(status, code, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return status, headers, f"<Error><Code>{code}</Code><Message>{code}</Message></Error>".encode()


@dataclass
class Store:
    address: str = ""
    objects: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    way: object = lambda request: None
    """May change a request, or give the status, headers and body of an answer in place of the store's."""

    def answer(self, request):
        bucket, _, key = request.path.partition("/")
        if "delete" in request.query:
            for name in ElementTree.fromstring(request.body).iterfind(".//{*}Key"):
                self.objects.pop(f"{bucket}/{name.text}", None)
            return 200, {}, b"<DeleteResult/>"
        if not key:
            return 200, {}, self._listing(bucket, request.query)
        if request.method == "DELETE":
            self.objects.pop(request.path, None)
            return 204, {}, b""
        return self._put(request) if request.method == "PUT" else self._get(request)

    def _put(self, request):
        old, wanted = self.objects.get(request.path), request.headers["If-Match"]
        if (request.headers["If-None-Match"] and old is not None) or (wanted and wanted != _etag(old or b"")):
            return error(412, "PreconditionFailed")
        source = request.headers["x-amz-copy-source"]
        data = self.objects[request.path] = (
            self.objects[unquote(source).lstrip("/")] if source else request.body
        )
        return 200, {"ETag": _etag(data)}, b"<CopyObjectResult/>" if source else b""

    def _get(self, request):
        if (data := self.objects.get(request.path)) is None:
            return error(404, "NoSuchKey")
        headers = {"ETag": _etag(data), "Last-Modified": formatdate(usegmt=True)}
        if not (asked := re.fullmatch(r"bytes=(\d*)-(\d*)", request.headers["Range"] or "")):
            return 200, headers, data
        start = int(asked[1]) if asked[1] else max(len(data) - int(asked[2]), 0)
        if not (part := data[start : int(asked[2]) + 1 if all(asked.groups()) else None]):
            return error(416, "InvalidRange")
        return 206, headers | {"Content-Range": f"bytes {start}-{start + len(part) - 1}/{len(data)}"}, part

    def _listing(self, bucket, query):
        prefix, entries = query.get("prefix", ""), {}
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        for path, data in sorted(self.objects.items()):
            key = path.removeprefix(f"{bucket}/")
            if not path.startswith(f"{bucket}/{prefix}") or key <= query.get("start-after", ""):
                continue
            if query.get("delimiter") and (cut := key.find("/", len(prefix))) >= 0:
                entry = f"<CommonPrefixes><Prefix>{escape(key[: cut + 1])}</Prefix></CommonPrefixes>"
            else:
                entry = (
                    f"<Contents><Key>{escape(key)}</Key><Size>{len(data)}</Size><ETag>{_etag(data)}</ETag>"
                    f"<LastModified>{now}</LastModified></Contents>"
                )
            entries[entry] = None
        return f"<ListBucketResult>{''.join(entries)}</ListBucketResult>".encode()


def _etag(data):
    return f'"{hashlib.md5(data).hexdigest()}"'


@contextmanager
def imitated_store(tls=None):
    store, lock = Store(), threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def serve(self):
            path, _, query = self.path.partition("?")
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Request(
                self.command, unquote(path)[1:], dict(parse_qsl(query, True)), self.headers, body
            )
            with lock:
                store.requests.append(request)
                status, headers, data = store.way(request) or store.answer(request)
            self.send_response_only(status)
            headers = {"Content-Length": len(data), "Date": formatdate(usegmt=True)} | headers
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.close_connection = headers["Content-Length"] != len(data)
            self.wfile.write(b"" if self.command == "HEAD" else data)

        do_GET = do_PUT = do_POST = do_HEAD = do_DELETE = serve

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *details: None
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        store.address = f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}"
        try:
            yield store
        finally:
            server.shutdown()


def renewing_keys(store, folder, monkeypatch):
    """Makes a profile of temporary keys the usual one. Gives a function that ends the keys of the moment."""
    keys, serial = folder / "keys.json", itertools.count()

    def expire():
        # botocore renews keys that have under ten minutes left before each use.
        end = (datetime.now(UTC) + timedelta(minutes=5)).isoformat()
        key = f"key{next(serial)}"
        found = {"AccessKeyId": key, "SecretAccessKey": "s", "SessionToken": "t", "Expiration": end}
        keys.write_text(json.dumps({"Version": 1, **found}))
        store.way = lambda request: None if request.signer[0] == key else error(400, "ExpiredToken")

    expire()
    (folder / "config").write_text(f"[default]\ncredential_process = cat '{keys}'\n")
    monkeypatch.setenv("AWS_CONFIG_FILE", str(folder / "config"))
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    return expire

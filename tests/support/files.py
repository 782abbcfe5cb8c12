"""A web server on loopback that publishes files, with ranges, and misbehaves as it is told."""

import hashlib
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Published:
    files: dict[str, bytes]
    """By path, with its leading slash."""
    address: str = ""
    faults: list = field(default_factory=list)
    """One is taken for each request: None, `drop`, `cut`, `whole`, `less`, or a status with its headers."""
    requests: list = field(default_factory=list)
    """The method, path and range of each."""
    sent: int = 0


@contextmanager
def publishing(files):
    site = Published(files)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            site.requests.append((self.command, self.path, self.headers["Range"]))
            fault = site.faults.pop(0) if site.faults else None
            self.close_connection = fault in ("drop", "cut")
            if isinstance(fault, tuple):
                self.answer(*fault)
            elif self.path not in site.files:
                self.answer(404, {})
            elif fault != "drop":
                self.send_file(site.files[self.path], fault)

        def send_file(self, data, fault):
            headers = {"ETag": f'"{hashlib.md5(data).hexdigest()}"'}
            asked = re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers["Range"] or "")
            if fault == "whole" or not asked:
                return self.answer(200, headers, data)
            start = int(asked[1])
            if start >= len(data):
                return self.answer(416, headers | {"Content-Range": f"bytes */{len(data)}"})
            part = data[start : int(asked[2] or len(data)) + 1][: 3 if fault == "less" else None]
            headers["Content-Range"] = f"bytes {start}-{start + len(part) - 1}/{len(data)}"
            return self.answer(206, headers, part, fault == "cut")

        def answer(self, status, headers, data=b"", is_cut=False):
            self.send_response_only(status)
            for name, value in (headers | {"Content-Length": len(data)}).items():
                self.send_header(name, value)
            self.end_headers()
            site.sent += len(data)
            self.wfile.write(data[: len(data) // 2] if is_cut else data)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *details: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        site.address = f"http://127.0.0.1:{server.server_port}"
        try:
            yield site
        finally:
            server.shutdown()

"""Scripted sites on loopback, which keep a log of what they are asked."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from typing import NamedTuple


class Answer(NamedTuple):
    status: int = 200
    body: str | bytes = ""
    headers: dict | None = None


class Asked(NamedTuple):
    url: str
    at: float
    headers: dict


def page(*links, text="A page.", head=""):
    """A link is an address, or an address and its text."""
    pairs = [(link, "more") if isinstance(link, str) else link for link in links]
    items = "".join(f'<li><a href="{href}">{anchor}</a></li>' for href, anchor in pairs)
    return f"<!doctype html><html><head>{head}</head><body><p>{text}</p><ul>{items}</ul></body></html>"


def redirect(to, status=302):
    return Answer(status, "", {"Location": to})


def in_turn(*answers):
    """The last is repeated."""
    left = list(answers)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


class Web(ThreadingHTTPServer):
    """A server, and a proxy that forwards nothing, so that it can stand for any number of hosts.

    `pages` maps a URL, a path or "*" to HTML, an `Answer`, or a function of the request that gives one of
    those. A function that gives None has answered by itself.
    """

    request_queue_size = 256
    block_on_close = False

    def __init__(self, pages=None, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.address = f"http{'s' if tls else ''}://{host}:{self.server_port}"
        self.pages, self.log, self.closing = dict(pages or {}), [], threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *details):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *details):
        """Clients hang up on purpose."""

    @property
    def asked(self):
        """Less robots.txt."""
        return [asked.url for asked in self.log if not asked.url.endswith("/robots.txt")]

    def gaps(self, prefix=""):
        return [b - a for a, b in pairwise(asked.at for asked in self.log if asked.url.startswith(prefix))]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        pages = self.server.pages
        self.server.log.append(Asked(self.path, time.monotonic(), dict(self.headers)))
        other = None if self.path.endswith("/robots.txt") else pages.get("*")
        answer = pages.get(self.path, other) or Answer(404, "Not here.")
        if (answer := answer(self) if callable(answer) else answer) is None:
            self.close_connection = True
            return
        status, body, headers = answer if isinstance(answer, Answer) else Answer(200, answer)
        body = body.encode() if isinstance(body, str) else body
        self.begin(status, {"Content-Length": len(body), **(headers or {})})
        with suppress(ConnectionError):
            self.wfile.write(body)

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.do_GET()

    do_OPTIONS = do_DELETE = do_GET

    def begin(self, status=200, headers=()):
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html"} | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *details):
        pass

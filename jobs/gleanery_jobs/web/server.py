"""Serves the teaching page. The server answers only its own page, and writes only the wrapper."""

import json
import logging
import secrets
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock
from typing import Any

from pydantic import ValidationError

from gleanery.errors import GleaneryError, UsageError
from gleanery_jobs.web import asset
from gleanery_jobs.web.inert import inert, title_of
from gleanery_jobs.web.lesson import Lesson, Taught
from gleanery_jobs.web.pages import short_names

MAX_REQUEST_BYTES = 8 << 20

_ASSETS = {
    "": "text/html",
    **dict.fromkeys(("base.css", "teach.css"), "text/css"),
    **dict.fromkeys(
        ("teach.js", "dom.js", "lesson.js", "panel.js", "picker.js", "sheet.js"), "text/javascript"
    ),
}
_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:"
_OWN_POLICY = (
    f"{_NOTHING}; script-src 'self'; style-src 'self'; connect-src 'self'; frame-src 'self'; "
    "frame-ancestors 'none'"
)
_CRAWLED_POLICY = f"{_NOTHING}; style-src 'unsafe-inline'; sandbox allow-same-origin; frame-ancestors 'self'"

_log = logging.getLogger("gleanery")


class TeachingServer(ThreadingHTTPServer):
    """Serves one lesson on loopback. `file` is the wrapper's name as the user gave it."""

    def __init__(self, lesson: Lesson, file: str, port: int = 0) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise UsageError(
                f"Cannot listen on port {port}: {error.strerror}. Choose another --port."
            ) from None
        self.lesson, self.file = lesson, file
        self.token = secrets.token_urlsafe(24)
        self.hosts = [f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")]
        self.url = f"http://{self.hosts[0]}/{self.token}/"
        self.learning = Lock()

    def state(self) -> dict[str, Any]:
        sources = self.lesson.pages
        pages = [
            {"url": source.page.url, "name": name, "title": title_of(source)[:200]}
            for source, name in zip(sources, short_names(sources), strict=True)
        ]
        taught, saved = self.lesson.taught.model_dump(), self.lesson.is_saved
        return {
            "file": self.file,
            "pages": pages,
            "taught": taught,
            "saved": saved,
            "revision": self.lesson.revision,
        }

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(error := sys.exception(), ConnectionError | TimeoutError):
            _log.warning("a request failed: %r", error)


class _Handler(BaseHTTPRequestHandler):
    server: TeachingServer
    timeout = 60

    def do_GET(self) -> None:
        if (name := self._admitted()) is None:
            return
        pages = {f"page/{number}": source for number, source in enumerate(self.server.lesson.pages)}
        if name in _ASSETS:
            self._answer(asset(name or "teach.html"), _ASSETS[name])
        elif name in pages:
            self._answer(inert(pages[name]), "text/html", policy=_CRAWLED_POLICY)
        elif name == "state":
            self._answer(json.dumps(self.server.state()), "application/json")
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "There is nothing here.")

    def do_POST(self) -> None:
        if (name := self._admitted()) is None:
            return
        length = self.headers.get("Content-Length", "")
        if name not in ("learn", "save"):
            self._refuse(HTTPStatus.NOT_FOUND, "There is nothing here.")
        elif not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            said = f"The examples must be under {MAX_REQUEST_BYTES >> 20} MB together. Remove the longest."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, said)
        else:
            self._act(name, self.rfile.read(int(length)))

    def _act(self, name: str, body: bytes) -> None:
        lesson = self.server.lesson
        try:
            taught = Taught.model_validate_json(body)
        except ValidationError as error:
            return self._refuse(HTTPStatus.BAD_REQUEST, f"{error.errors()[0]['msg']}. Undo the last step.")
        try:
            with self.server.learning:
                said = self.path.partition("?revision=")[2][:9]
                revision = int(said) if said.isdecimal() else lesson.revision
                is_current = revision == lesson.revision
                answer = lesson.learn(taught, is_current) if name == "learn" else self._save(taught, revision)
        except GleaneryError as error:
            self._refuse(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
        except OSError as error:
            said = f"Cannot write {self.server.file}: {error.strerror or error}. Mend that, and save again."
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, said)
        except Exception as error:
            self._refuse(
                HTTPStatus.INTERNAL_SERVER_ERROR, f"Learning failed ({error!r}). Undo the last step."
            )
        else:
            self._answer(json.dumps(answer), "application/json")

    def _save(self, taught: Taught, revision: int) -> dict[str, Any]:
        """Saves, unless another tab has saved other fields: then this tab is given them first."""
        lesson = self.server.lesson
        merged, changed = lesson.merged(taught, revision)
        if changed:
            return {"revision": lesson.revision, "merged": merged.model_dump(), "changed": changed}
        _log.info("Wrote %s: %s", self.server.file, ", ".join(lesson.save(taught).fields))
        return {"revision": lesson.revision}

    def _admitted(self) -> str | None:
        """Gives the path below the token, or refuses. Host keeps out sites that resolve to loopback."""
        host, origin = self.headers.get("Host"), self.headers.get("Origin")
        token, slash, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        is_ours = origin == f"http://{host}" or (origin is None and self.command == "GET")
        has_token = secrets.compare_digest(f"{token}{slash}".encode(), f"{self.server.token}/".encode())
        if host in self.server.hosts and is_ours and has_token:
            return name
        self._refuse(HTTPStatus.FORBIDDEN, "Open the whole address that `gleanery teach` printed.")
        return None

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._answer(message, "text/plain", status)

    def _answer(self, text: str, kind: str, status: int = HTTPStatus.OK, policy: str = _OWN_POLICY) -> None:
        body = text.encode("utf-8", "replace")
        headers = {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": policy,
            "Cache-Control": "no-store",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "X-DNS-Prefetch-Control": "off",
        }
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *details: Any) -> None:
        pass

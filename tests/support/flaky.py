"""An HTTP server on loopback that passes requests on to another, and fails as it is told."""

import http.client
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def flaky(address, fault):
    """`fault(method, path)` gives None, `503`, `drop` (before), `lose` (the answer) or `cut` (the body)."""

    class Relay(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            what = fault(self.command, self.path)
            self.close_connection = what is not None
            if what == "503":
                self.answer(503, [("Content-Length", "0"), ("Connection", "close")], b"")
            if what in ("503", "drop"):
                return
            headers = {name: value for name, value in self.headers.items() if name.lower() != "expect"}
            with closing(http.client.HTTPConnection(address.removeprefix("http://"))) as behind:
                behind.request(self.command, self.path, body, headers)
                answer = behind.getresponse()
                data = answer.read()
            headers = [header for header in answer.getheaders() if header[0] != "Transfer-Encoding"]
            if answer.getheader("Content-Length") is None:
                headers.append(("Content-Length", str(len(data))))
            if what != "lose":
                self.answer(answer.status, headers, data[: len(data) // 2] if what == "cut" else data)

        def answer(self, status, headers, data):
            self.send_response_only(status)
            for name, value in headers:
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

        do_GET = do_PUT = do_POST = do_HEAD = do_DELETE = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        server.handle_error = lambda *details: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()

"""The demo site on loopback."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support import EXAMPLES


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *details):
        pass


@contextmanager
def serving(folder):
    """Gives the address, without a final slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def demo_copy(folder):
    """Copies the examples to `folder` and serves that site. Gives the harvest file, which points at it."""
    shutil.copytree(EXAMPLES, folder, ignore=shutil.ignore_patterns("lake"), dirs_exist_ok=True)
    with serving(folder / "site") as address:
        for harvest in folder.rglob("*.yaml"):
            harvest.write_text(harvest.read_text().replace("http://127.0.0.1:8765", address))
        yield folder / "demo.yaml"

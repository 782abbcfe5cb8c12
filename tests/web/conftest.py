import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gleanery import learn_wrapper
from gleanery.page import Page
from gleanery_jobs.web.lesson import Lesson
from gleanery_jobs.web.server import TeachingServer
from support import gleanery, warcs
from support.browser import chromium


# Not for the session: Playwright keeps an event loop running, beside which asyncio.run fails.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def tab(browser):
    """No script of ours may fail in it."""
    with browser.new_page() as page:
        page.set_default_timeout(120_000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        yield page
        assert not errors


@pytest.fixture
def serve(tmp_path):
    """Starts a teaching server on paths, or on pages given as text. It saves to `wrapper.json`."""
    with ExitStack() as running:

        def start(*pages, urls=(), suffix="html"):
            files = [tmp_path / f"{n}.{suffix}" if isinstance(p, str) else p for n, p in enumerate(pages)]
            for file, page in zip(files, pages, strict=True):
                if isinstance(page, str):
                    file.write_bytes(page.encode())
            lesson = Lesson(list(map(str, files)), urls, str(tmp_path / "wrapper.json"), None)
            server = running.enter_context(TeachingServer(lesson, "wrapper.json"))
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            running.callback(server.shutdown)
            return server

        yield start


def _item(number, redesigned=False):
    name = f"Wagon {number} \x1b[31m&lt;img src=x onerror=alert(1)&gt;"
    price = "<div>Ask us</div>" if redesigned else f"<p>Price: <b class=price>€{10 + number}.00</b></p>"
    return f"<html><body><h1>{name}</h1>{price}</body></html>"


@pytest.fixture(scope="session")
def nights(tmp_path_factory):
    """A lake of three nights of a shop. On the last its prices are gone, and one other page fails."""
    folder = tmp_path_factory.mktemp("nights")
    pages = [Page.from_html(_item(number)) for number in range(12)]
    name = "Wagon 0 \x1b[31m<img src=x onerror=alert(1)>"
    learn_wrapper([{"page": pages[0], "values": {"name": name, "price": "€10.00"}}], pages).save(
        folder / "shop.json"
    )
    (folder / "watch.yaml").write_text(
        'name: watch\nlake: lake\narchives: ["{date}.warc.gz"]\n'
        'extract: [{wrapper: shop.json, urls: "*/item/*"}]'
    )
    for night, day in enumerate(("2025-01-01", "2025-01-02", "2025-01-03")):
        when = f"{day}T02:00:00Z"
        items = [
            warcs.response(f"http://shop.example/item/{n}", _item(n, night == 2), when) for n in range(12)
        ]
        flaky = warcs.response(
            "http://shop.example/flaky", warcs.article("coast"), when, 503 if night else 200
        )
        warcs.write(folder / f"{day}.warc.gz", *items, flaky)
        gleanery("run", folder / "watch.yaml", "--date", day, "--workers", 1, status=3 if night == 2 else 0)
    return folder / "lake"


@pytest.fixture
def outside():
    """A second server on loopback, which stands for the web: its `url`, and the `requests` that it got."""

    class Recorder(BaseHTTPRequestHandler):
        def parse_request(self):
            server.requests.append(self.raw_requestline)
            return False

    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()

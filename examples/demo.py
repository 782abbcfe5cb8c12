"""Serve the demo site on loopback, harvest it, and query the tables. With `serve`, only serve it."""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).parent
PORT = 8765
QUERIES = (
    "select title, published, length(text) as characters, length(comments) > 0 as has_comments "
    "from articles_latest where has_content and url like '%/articles/%' order by published",
    "select name, price, price_currency, scale, stock from records_products_latest "
    "order by price desc limit 5",
    "select title, year, publisher from books_latest where is_book order by year",
)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *details):
        pass


def gleanery(*words):
    status = subprocess.call([sys.executable, "-m", "gleanery_jobs", *map(str, words)])
    if status:
        sys.exit(status)


def main():
    try:
        server = ThreadingHTTPServer(("127.0.0.1", PORT), partial(QuietHandler, directory=HERE / "site"))
    except OSError as error:
        sys.exit(f"Cannot serve the demo site on port {PORT}: {error.strerror}. Stop what uses that port.")
    print(f"Serving the demo site at http://127.0.0.1:{PORT}/", flush=True)
    if sys.argv[1:] == ["serve"]:
        server.serve_forever()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    gleanery("run", HERE / "demo.yaml")
    for query in QUERIES:
        print(f"\n> {query}\n", flush=True)
        gleanery("sql", HERE / "lake", query)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)

"""A crawl's night on which every page answers 304, against its first night."""

import argparse
import itertools
import sys
import tempfile
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cost import cost_of

import gleanery

HARVEST = """
name: nights
crawl: {{seeds: ["{site}/"], allow_private: true, delay: 0, revisit: always, max_depth: 1, max_pages: 100000}}
"""


def site_of(bodies, pages):
    """A list that links to each of the pages. The server's own time is not counted."""
    files = {f"/{n}/": body + b"<!-- %d -->" % n for n, body in zip(range(pages), itertools.cycle(bodies))}
    files["/"] = "".join(f'<a href="{path}">Story {path}</a>' for path in files).encode()

    class Handler(BaseHTTPRequestHandler):
        protocol_version, wbufsize = "HTTP/1.1", -1

        def do_GET(self):
            status = 404 if self.path not in files else 304 if self.headers["If-None-Match"] else 200
            body = files[self.path] if status == 200 else b""
            self.send_response_only(status)
            for header in (("Content-Type", "text/html"), ("ETag", '"1"'), ("Content-Length", len(body))):
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    return ThreadingHTTPServer(("127.0.0.1", 0), Handler)


def measure(bodies, pages, folder):
    with site_of(bodies, pages) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (harvest := folder / "nights.yaml").write_text(
            HARVEST.format(site=f"http://127.0.0.1:{server.server_port}")
        )
        days = [datetime.now(UTC).date() - timedelta(back) for back in (1, 0)]
        first, second = (
            cost_of(sys.executable, "-m", "gleanery_jobs", "run", harvest, "--date", d) for d in days
        )
        server.shutdown()
    query = "select count(*) as rows from articles group by harvest_date order by harvest_date"
    rows = gleanery.open_lake(folder / "lake").sql(query)["rows"].to_pylist()
    print(
        f"{pages} pages, articles {rows}: {first.cpu_seconds:.1f} CPU-s, then {second.cpu_seconds:.1f}; "
        f"unchanged night to first: {second.cpu_seconds / first.cpu_seconds:.2f}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pages", type=int, nargs="+", default=[900, 5000])
    options = parser.parse_args()
    found = [page.body for page in gleanery.read_pages(options.data / "articles/*.warc.gz")]
    for count in options.pages:
        with tempfile.TemporaryDirectory() as scratch:
            measure(found, count, Path(scratch))

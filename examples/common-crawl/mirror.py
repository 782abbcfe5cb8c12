"""Serve a small invented crawl in Common Crawl's layout, on loopback: `python mirror.py`."""

import gzip
import itertools
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CRAWL = "CC-MAIN-2025-05"
HOSTS = ("bahn.example", "www.alpen.example", "other.example")
SENTENCES = {
    "deu": "Die Strecke {} folgt dem Fluss und steigt dann zum Pass, wo die Lokomotiven Wasser fassen. ",
    "eng": "Line {} runs along the river and then climbs to the pass, where the engines take water. ",
}


def record(url, kind, block):
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Date: 2025-01-20T10:00:00Z\r\nWARC-Target-URI: {url}\r\n"
        f"Content-Type: application/http; msgtype={kind}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return gzip.compress(head.encode() + block + b"\r\n\r\n", mtime=0)


def answer(language, name):
    text = "".join(f"<p>{SENTENCES[language].format(f'{name}.{n}') * 3}</p>" for n in range(4))
    page = f"<title>{name}</title><article><h1>{name}</h1>{text}</article>"
    return f"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n{page}".encode()


def files():
    """Two archives, their list and their index, by path."""
    archives, index = {}, []
    for number, (host, language, line) in enumerate(itertools.product(HOSTS, SENTENCES, range(10))):
        url = f"https://{host}/{language}/{line}"
        path = f"crawl-data/{CRAWL}/segments/1/warc/CC-MAIN-0000{number % 2}.warc.gz"
        before = archives.get(path, b"") + record(url, "request", b"GET / HTTP/1.1\r\n\r\n")
        archives[path] = before + (own := record(url, "response", answer(language, number)))
        fields = {"url": url, "status": 200, "length": len(own), "offset": len(before), "filename": path}
        entry = json.dumps({name: str(value) for name, value in fields.items()} | {"languages": language})
        index.append(f"{','.join(reversed(host.split('.')))})/{language}/{line} 20250120100000 {entry}")
    texts = {
        f"crawl-data/{CRAWL}/warc.paths.gz": archives,
        f"cc-index/collections/{CRAWL}/indexes/cdx-00000.gz": sorted(index),
    }
    packed = {path: gzip.compress("\n".join(lines).encode(), mtime=0) for path, lines in texts.items()}
    return {f"/{path}": data for path, data in (archives | packed).items()}


class Ranges(BaseHTTPRequestHandler):
    published = files()

    def do_GET(self):
        if (data := self.published.get(self.path)) is None:
            return self.send_error(404)
        first, last = re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers["Range"] or "bytes=0-").groups()
        part = data[int(first) : int(last or len(data)) + 1]
        self.send_response_only(206 if part else 416)
        span = f"{first}-{int(first) + len(part) - 1}" if part else "*"
        self.send_header("Content-Range", f"bytes {span}/{len(data)}")
        self.send_header("Content-Length", len(part))
        self.end_headers()
        return self.wfile.write(part)


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", 8765), Ranges).serve_forever()

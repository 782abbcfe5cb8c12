"""The demo shop as it looks on each of four nights. `python shop.py NIGHT` serves it on port 8765.

1. As it was taught.
2. A sale: nine of twelve prices fall by a fifth.
3. A redesign: `.price` is now the regular price, struck through, beside the one to pay.
4. The same, but one price falls again, and one article is withdrawn.
"""

import re
import sys
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SHOP = Path(__file__).parents[1] / "site" / "shop"
PRICE = re.compile(r'<span class="price">€([\d.]+)</span>')


def page(name, night):
    """None where there is no such page."""
    if not re.fullmatch(r"[\w-]+\.html", name) or not (SHOP / name).exists():
        return None
    html = (SHOP / name).read_text(encoding="utf-8")
    if not (item := re.fullmatch(r"item-(\d+)\.html", name)):
        return html
    number, regular = int(item[1]), Decimal(PRICE.search(html)[1])
    if (night, number) == (4, 12):
        return None
    percent = 70 if (night, number) == (4, 1) else 80 if night > 1 and number <= 9 else 100
    price = f"€{regular * percent / 100:.2f}"
    if night < 3:
        return PRICE.sub(f'<span class="price">{price}</span>', html)
    struck = f'<del><span class="price">€{regular}</span></del> ' if percent < 100 else ""
    return PRICE.sub(f'{struck}<strong class="to-pay">{price}</strong>', html)


class Shop(ThreadingHTTPServer):
    def __init__(self, port, night=1):
        super().__init__(("127.0.0.1", port), Handler)
        self.night = night


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        html = page(self.path.removeprefix("/shop/"), self.server.night)
        body = (html or "Not found").encode()
        self.send_response(200 if html else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *details):
        pass


if __name__ == "__main__":
    if sys.argv[1:] not in (["1"], ["2"], ["3"], ["4"]):
        sys.exit(__doc__)
    try:
        with Shop(8765, int(sys.argv[1])) as shop:
            print(f"Night {shop.night} at http://127.0.0.1:8765/shop/index.html", flush=True)
            shop.serve_forever()
    except OSError as error:
        sys.exit(f"Cannot serve the shop on port 8765: {error.strerror}. Stop what uses that port.")
    except KeyboardInterrupt:
        sys.exit(130)

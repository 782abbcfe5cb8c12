"""Three invented shops that sell the same models, and each write their pages in another way.

On night 2 the first two have a sale, and the third runs out of a model. On night 3 the second
shows a bot wall.
"""

import json
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODELS = {
    "Tank engine": Decimal("149.90"),
    "Sleeping car": Decimal("54.50"),
    "Snow plough": Decimal("64.95"),
    "Signal box": Decimal("32.00"),
    "Coal wagon": Decimal("18.50"),
    "Turntable": Decimal("210.00"),
}
WALL = "<html><title>Just a moment</title><p>Checking your browser</p></html>"


def document(title, body, lang="en-IE"):
    return f'<html lang="{lang}"><title>{title}</title><main><h1>{title}</h1>{body}</main></html>'


def with_stale_markup(number, name, price, night):
    """Its JSON-LD keeps the regular price during the sale."""
    offer = {"@type": "Offer", "price": str(price), "priceCurrency": "EUR", "availability": "InStock"}
    product = {"@type": "Product", "name": name, "sku": f"A-10{number}", "offers": offer}
    shown = f'<span class="price">€{price}</span>'
    if night > 1 and number == 0:
        shown = f'<del>€{price}</del> <span class="price">€{price - 30}</span>'
    markup = f'<script type="application/ld+json">{json.dumps(product)}</script>'
    return document(name, f"{markup}<p>{shown}</p><button>Add to cart</button>")


def with_microdata(number, name, price, night):
    """It raises the cents, and writes no decimal mark."""
    if night == 3:
        return WALL
    euros, cents = str(price - (7 if night > 1 and number == 1 else 2)).split(".")
    return document(
        name,
        f"""<div itemscope itemtype="https://schema.org/Product"><meta itemprop="name" content="{name}">
        <p>Item <span itemprop="sku">B77{number}</span></p>
        <p itemprop="offers" itemscope itemtype="https://schema.org/Offer">
        <span class="price" itemprop="price">€{euros}<sup>{cents}</sup></span></p>
        </div><button>Add to basket</button>""",
    )


def without_markup(number, name, price, night):
    """It is German, and declares nothing."""
    stock = "Ausverkauft" if night > 1 and number == 2 else "Auf Lager"
    return document(
        name,
        f"""<p>Art.-Nr.: 4050{number}</p><p class="preis">{str(price + 1).replace(".", ",")} €</p>
        <p class="stock">{stock}</p><button>In den Warenkorb</button><p>Versand: 4,90 €</p>""",
        lang="de",
    )


STYLES = (with_stale_markup, with_microdata, without_markup)


class Shop(ThreadingHTTPServer):
    def __init__(self, style):
        super().__init__(("127.0.0.1", 0), Handler)
        self.style, self.night = style, 1

    def pages(self):
        items = {
            f"/item/{number}": self.style(number, name, price, self.night)
            for number, (name, price) in enumerate(MODELS.items())
        }
        links = (f'<li><a href="{path}">{name}</a>' for path, name in zip(items, MODELS, strict=True))
        return items | {"/": document("All models", f"<ul>{''.join(links)}</ul>")}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        html = self.server.pages().get(self.path)
        body = (html or "Not found").encode()
        self.send_response(200 if html else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *details):
        pass

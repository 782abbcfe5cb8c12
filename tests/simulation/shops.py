"""Shops on loopback that change from night to night, and know what is true of them."""

import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

THINGS = ("Wagon", "Signal", "Bridge", "Engine", "Tunnel", "Platform")
# What befalls a whole site, and the words by which a run must name it.
TROUBLES = {
    "outage": "500",
    "gone": "404",
    "wall": "403",
    "sign-in": "redirect to",
    "blank": "answer with nothing",
    "robots": "robots.txt",
    "redesign": "struck through",
}


@dataclass
class Item:
    number: int
    cents: int
    moves: int = 0

    @property
    def path(self):
        return f"/item/{self.number}-{self.moves}"

    @property
    def values(self):
        name = f"{THINGS[self.number % len(THINGS)]} {self.number}"
        return {"name": name, "sku": f"BL-{1000 + self.number}", "price": f"€{self.cents / 100:.2f}"}

    def page(self, is_redesigned=False):
        name, sku, price = self.values.values()
        offer = f'<span class="price">{price}</span>'
        if is_redesigned:
            offer = f'<del><span class="price">€{self.cents / 50:.2f}</span></del> <b>{price}</b>'
        return f"""<title>{name}</title><a href="/">All models</a><main><h1>{name}</h1><p>{offer}</p>
            <p>A model for the branch line, made of brass, and painted by hand in the colours of its day.</p>
            <table><tr><th>Article number</th><td class="sku">{sku}</td></tr></table></main>"""


class Shop(ThreadingHTTPServer):
    def __init__(self, random, size=12):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address, self.random, self.size = f"http://127.0.0.1:{self.server_port}", random, size
        self.items, self.made, self.trouble, self.failing = {}, 0, None, {}
        for _ in range(size):
            self._add()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)

    def go_on(self):
        """An ordinary day: some prices change, and a few pages come, go, move or fail."""
        random = self.random
        for item in random.sample(list(self.items.values()), random.randint(0, 3)):
            item.cents = min(max(round(item.cents * random.uniform(0.85, 1.18)), 1000), 9999)
        for _ in range(random.choice((0, 0, 1, 2)) * (len(self.items) > self.size - 2)):
            del self.items[random.choice(list(self.items))]
        for _ in range(random.choice((0, 0, 1, 2)) * (len(self.items) < self.size + 2)):
            self._add()
        if random.random() < 0.1:
            random.choice(list(self.items.values())).moves += 1
        failing = random.sample(list(self.items), random.choice((0, 0, 0, 1, 2)))
        self.failing = {number: random.choice(list(_FAILURES)) for number in failing}

    def move_all(self):
        for item in self.items.values():
            item.moves += 1

    def answer(self, path):
        """The status, the body, and where it redirects."""
        if path == "/robots.txt":
            return 200, "User-agent: *\nDisallow: " + "/item/" * (self.trouble == "robots"), None
        if path == "/":
            links = (f'<li><a href="{i.path}">{i.values["name"]}</a>' for i in self.items.values())
            return 200, f"<title>Models</title><h1>Models</h1><ul>{''.join(links)}</ul>", None
        if path == "/sign-in":
            return 200, "<title>Sign in</title><form>Sign in <input type=password></form>", None
        if not path.startswith("/item/"):
            return _FAILURES["outage"] if self.trouble == "outage" else _OF_SITES["gone"]
        if self.trouble in _OF_SITES:
            return _OF_SITES[self.trouble]
        if not (item := self.items.get(int(path[6:].partition("-")[0]))):
            return _OF_SITES["gone"]
        if path != item.path:
            return 301, "", item.path
        return _FAILURES.get(self.failing.get(item.number)) or (
            200,
            item.page(self.trouble == "redesign"),
            None,
        )

    def _add(self):
        self.made += 1
        self.items[self.made] = Item(self.made, self.random.randint(1000, 9999))


_FAILURES = {
    "outage": (500, "Sorry", None),
    "blank": (200, "", None),
    "json": (200, '{"error": "busy"}', None),
}
_OF_SITES = _FAILURES | {
    "gone": (404, "Not found", None),
    "wall": (403, "Forbidden", None),
    "sign-in": (302, "", "/sign-in"),
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, text, location = self.server.answer(self.path)
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(text.encode())))
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *details):
        pass

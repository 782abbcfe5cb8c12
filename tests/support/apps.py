"""Sites whose pages are built by scripts."""

import json
from pathlib import Path

from gleanery.crawl import fetch_pages
from gleanery_schemas.harvest.crawl import FetchSettings
from support.sites import Answer

VUE = Path("/usr/share/javascript/vue/vue.min.js")
"""From the package libjs-vue of Debian and Ubuntu."""

_SHOP = """
const route = () => location.hash.slice(1) || location.pathname;
new Vue({
  el: "#app",
  data: { shown: null },
  template: `<main v-if="shown"><h1>{{ shown.name }}</h1><p class="price">{{ shown.price }}</p>
    <a v-for="link in shown.links" :href="link">See {{ link }}</a></main>`,
  async created() { this.shown = await (await fetch("/api" + route())).json(); },
});
"""


def script(code):
    return Answer(200, code, {"Content-Type": "text/javascript"})


def data(value, **headers):
    return Answer(200, json.dumps(value), {"Content-Type": "application/json"} | headers)


def shell(code, body=""):
    """In `code`, `show` adds a paragraph, and `get` gives the text at a URL."""
    return f"""<!doctype html><title>App</title><div id=app></div>{body}<script type=module>
    const show = (text) => app.insertAdjacentHTML("beforeend", `<p>This is what a script made: ${{text}}`);
    const get = async (...words) => (await fetch(...words)).text();
    {code}</script>"""


def rendered(web, *paths, **settings):
    """Fetches pages of a.test, with `web` as the proxy."""
    settings = FetchSettings(**{"render": "always", "delay": 0, "proxy": web.address, **settings})
    return fetch_pages([f"http://a.test{path}" for path in paths or ["/"]], settings)


class VueShop:
    """Every path gives the same shell. The home page lists the items, under `prefix`."""

    def __init__(self, items, prefix="/item/"):
        self.prices, self._prefix = {n: f"{n + 1}.50" for n in range(items)}, prefix
        self._files = {"/vue.js": script(VUE.read_bytes()), "/shop.js": script(_SHOP)}

    def __call__(self, request):
        path = "/" + request.path.split("/", 3)[3] if "://" in request.path else request.path
        if path == "/api/":
            return data(
                {"name": "All the lamps of this shop", "links": [f"{self._prefix}{n}" for n in self.prices]}
            )
        if path.startswith("/api/"):
            n = int(path.rpartition("/")[2])
            return data(
                {"name": f"Lamp {n}, of brass, with a green shade", "price": self.prices[n], "links": ["/"]}
            )
        markup = (
            "<!doctype html><title>Lamps</title><noscript>Enable JavaScript.</noscript><div id=app></div>"
        )
        markup += "<script src=/vue.js></script><script src=/shop.js></script>"
        if request.headers.get("If-None-Match"):
            return Answer(304)
        return self._files.get(path, Answer(200, markup, {"ETag": '"1"'}))

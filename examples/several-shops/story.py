"""Watch three shops for three nights, with no wrapper: `python story.py`. It works in a new folder."""

import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from shops import STYLES, Shop

PRICES = (
    "select url, sku, price, regular_price, currency, sources['price'] as source, harvest_date "
    "from products_latest where is_main and name = 'Tank engine' order by sku"
)
CHANGES = "select url, field, old_value, new_value from changes where change = 'changed' order by field, url"


def play(folder, shops):
    def gleanery(*words, expected=0):
        print("\n$ gleanery", *(f'"{word}"' if " " in word else word for word in words), flush=True)
        if subprocess.call([sys.executable, "-m", "gleanery_jobs", *words], cwd=folder) != expected:
            sys.exit(1)

    def night(number, what, expected=0):
        print(f"\n== Night {number}: {what}", flush=True)
        for shop in shops:
            shop.night = number
        gleanery("run", "shops.yaml", "--date", f"2025-01-0{number}", expected=expected)

    night(1, "three shops, and no teaching")
    night(2, "two prices fall, and a model is sold out")
    gleanery("sql", "lake", CHANGES)
    night(3, "one shop shows a bot wall. It is held back, and keeps its last prices", expected=3)
    gleanery("sql", "lake", PRICES)
    print(f"\nThe lake stays in {folder / 'lake'}")


if __name__ == "__main__":
    folder, shops = Path(tempfile.mkdtemp(prefix="several-shops-")), [Shop(style) for style in STYLES]
    harvest = Path(__file__).with_name("shops.yaml").read_text()
    for port, shop in enumerate(shops, 8771):
        threading.Thread(target=shop.serve_forever, daemon=True).start()
        harvest = harvest.replace(f":{port}/", f":{shop.server_port}/")
    (folder / "shops.yaml").write_text(harvest)
    play(folder, shops)

"""Play four nights of the price watch: `python story.py [FOLDER]`. By default it works in a new folder."""

import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from shop import Shop

HERE = Path(__file__).parent
PRICES = "select name, price, harvest_date from records_products_latest order by price desc limit 4"
CHANGES = (
    "select harvest_date, parse_filename(url) as page, change, old_value, new_value from changes "
    "where field = 'price' and previous_date is not null order by all"
)


def play(folder, shop):
    def gleanery(*words, expected=0):
        quoted = (f'"{word}"' if " " in word else shlex.quote(word) for word in words)
        print("\n$ gleanery", *quoted, flush=True)
        status = subprocess.call([sys.executable, "-m", "gleanery_jobs", *words], cwd=folder)
        print(f"(exit status {status})", flush=True)
        if status != expected:
            sys.exit(1)

    def night(number, what, expected=0):
        print(f"\n== Night {number}: {what}", flush=True)
        shop.night = number
        gleanery("run", "watch.yaml", "--date", f"2025-01-0{number}", expected=expected)

    night(1, "the shop as it was taught")
    night(2, "a sale. Most prices are new, and the gate lets them pass")
    night(3, "a redesign. The wrapper now finds the struck-through price", expected=3)
    gleanery("sql", "lake", PRICES)

    print("\n== The morning after: read the proposed repair, take it, and redo the night\n")
    proposal = folder / "lake/_repairs/watch/shop/2025-01-03"
    print((proposal / "sample.txt").read_text(encoding="utf-8").partition("\n\n")[0])
    print(f"\n$ cp {proposal.relative_to(folder)}/shop.json shop.json")
    shutil.copy(proposal / "shop.json", folder / "shop.json")
    gleanery("backfill", "watch.yaml", "--from", "2025-01-03", "--to", "2025-01-03", "--diff")
    gleanery("run", "watch.yaml", "--date", "2025-01-03")

    night(4, "repaired. One price falls again, and one article is withdrawn")
    gleanery("sql", "lake", CHANGES)
    print(f"\nThe lake stays in {folder / 'lake'}")


def main(folder=None):
    folder = Path(folder or tempfile.mkdtemp(prefix="price-watch-")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        sys.exit(f"{folder} is not empty. Name a new folder.")
    with Shop(0) as shop:
        threading.Thread(target=shop.serve_forever, daemon=True).start()
        harvest = (HERE / "watch.yaml").read_text().replace("8765", str(shop.server_port))
        (folder / "watch.yaml").write_text(harvest.replace("../shop.json", "shop.json"))
        shutil.copy(HERE.parent / "shop.json", folder)
        try:
            play(folder, shop)
        finally:
            shop.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:2])

"""What a query and a night cost after many nights of a small shop, against the same after ten."""

import argparse
import shutil
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path

from cost import cost_of

sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in ("", "simulation")]
import commands  # noqa: E402

from support import EXAMPLES, shop, warcs  # noqa: E402

SETTINGS = {"name": "watch", "archives": "{date}.warc.gz", "extract": {"wrapper": "shop.json"}}
GLEANERY = (sys.executable, "-m", "gleanery_jobs")
TURNS = 10


def day(night):
    return date(2020, 1, 1) + timedelta(night)


def archive(folder, night):
    """Seven pages, of which one has a new price."""
    pages = {n: shop.item(n, shop.SALE if (night + n) // 7 % 2 else shop.NORMAL) for n in range(1, 8)}
    when = f"{day(night)}T02:00:00Z"
    records = (warcs.response(f"http://shop.example/item-{n}", html, when) for n, html in pages.items())
    warcs.write(folder / f"{day(night)}.warc.gz", *records)


def age(folder, nights):
    for night in nights:
        archive(folder, night)
        status, said = commands.run(folder, SETTINGS, [day(night)])
        assert status == 0, said


def costs(folder, night):
    """The CPU time of one more night, and of the two queries after it."""
    archive(folder, night)
    (folder / "watch.yaml").write_text(repr(SETTINGS))
    changes = f"from changes where harvest_date = '{day(night)}'"
    return {
        "a night": cost_of(*GLEANERY, "run", folder / "watch.yaml", "--date", day(night)).cpu_seconds,
        "_latest": cost_of(*GLEANERY, "sql", folder / "lake", "from records_shop_latest").cpu_seconds,
        "a day's changes": cost_of(*GLEANERY, "sql", folder / "lake", changes).cpu_seconds,
    }


def compare(young, old, nights):
    """Over ten nights, so that each lake is tidied once."""
    turns = [(costs(young, 10 + turn), costs(old, nights + turn)) for turn in range(TURNS)]
    for name in turns[0][0]:
        before, after = (statistics.mean(turn[side][name] for turn in turns) for side in (0, 1))
        print(f"{name}: {before:.2f} CPU-s after 10 nights, {after:.2f} after {nights}: {after / before:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="Not read.")
    parser.add_argument("--nights", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as young, tempfile.TemporaryDirectory() as old:
        # In a process of its own, since `cost_of` waits for every child, and a sandbox lives on.
        with ProcessPoolExecutor(1, get_context("fork")) as apart:
            for folder, nights in ((young, 10), (old, options.nights)):
                shutil.copy(EXAMPLES / "shop.json", folder)
                apart.submit(age, Path(folder), range(nights)).result()
        compare(Path(young), Path(old), options.nights)

"""Writes docs/images/teach.png and report.png from the demo site. They look best with the font Inter."""

import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import EXAMPLES, ROOT, gleanery
from support.browser import Teacher, chromium, teaching
from support.web import demo_copy

IMAGES = ROOT / "docs" / "images"
NIGHTS = 5


def teach(browser, folder):
    tab = browser.new_page(viewport={"width": 1200, "height": 706}, device_scale_factor=1.5)
    with teaching(EXAMPLES / "site/shop", "--urls", "*/item-*", "-o", "shop.json", cwd=folder) as server:
        teacher = Teacher(tab, server.url)
        teacher.teach(name="Tank engine", price="€149.00", number="BL-1037", scale="H0")
        teacher.turn_to(2)
        teacher.click("7")
        tab.keyboard.type("stock")
        tab.screenshot(path=IMAGES / "teach.png", caret="initial")


def redesign(shop):
    """A sale, in which the element that held the price holds the old one."""
    for page in shop.glob("item-*.html"):
        sale = r'<s>\1</s> <b class="now">€9.99</b>'
        html = re.sub(r'(<span class="price">.*?</span>)', sale, page.read_text())
        page.write_text(
            re.sub(r"<tr><th>In stock.*?</tr>", "", html) if page.stem[-1] in "12345678" else html
        )


def report(browser, folder):
    with demo_copy(folder) as harvest:
        harvest.write_text(harvest.read_text().replace("crawl:\n", "crawl:\n  revisit: always\n"))
        for night in range(1, NIGHTS + 1):
            if night == NIGHTS:
                redesign(folder / "site/shop")
            gleanery("run", harvest, "--date", f"2025-03-{night:02}", status=3 if night == NIGHTS else 0)
    gleanery("report", folder / "lake", "-o", folder / "report.html")
    tab = browser.new_page(viewport={"width": 1200, "height": 900}, device_scale_factor=1.5)
    tab.set_content((folder / "report.html").read_text().replace(str(folder), "examples"))
    drift = tab.get_by_role("region", name="Drift").bounding_box()
    tab.set_viewport_size({"width": 1200, "height": round(drift["y"] + drift["height"] + 15)})
    tab.screenshot(path=IMAGES / "report.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        teach(browser, Path(scratch))
        report(browser, Path(scratch))

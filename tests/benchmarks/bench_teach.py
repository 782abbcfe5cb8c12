"""Teach real sites in Chromium, and compare with `gleanery learn` on the same examples, typed.

    python tests/benchmarks/bench_teach.py DATA [--sites PATTERN] [--every N] [--screenshots FOLDER]

A script stands in for the user. It looks each example up with the page's find box, and takes the first place
where it fills an element, or else the first; an address it takes from the link or image that has it.
"""

import argparse
import json
import sys
import tarfile
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median, quantiles
from threading import Thread
from unicodedata import normalize

sys.path.insert(0, str(Path(__file__).parents[1]))

from gleanery import Wrapper, learn_wrapper, read_pages
from gleanery_jobs.web.lesson import Lesson
from gleanery_jobs.web.server import TeachingServer
from support.browser import Teacher, chromium

_FILLS = """() => [...[...CSS.highlights.values()].at(-1)].map((range) =>
  range.startContainer.parentElement.textContent.trim() === String(range).trim())"""
_HOLDER = """(value) => {
  for (const element of document.querySelectorAll("a[data-g], img[data-g]")) {
    const [name] = JSON.parse(element.dataset.g)[2].find((attribute) => attribute[3] === value) ?? [];
    if (!name || !element.checkVisibility() || !element.getBoundingClientRect().width) continue;
    element.scrollIntoView({ block: "center" });
    const range = new Range(), frame = frameElement.getBoundingClientRect();
    const texts = document.createNodeIterator(element, NodeFilter.SHOW_TEXT);
    let text;
    do text = texts.nextNode(); while (text && !text.data.trim());
    range.selectNode(text ?? element.querySelector("img") ?? element);
    const box = range.getClientRects()[0] ?? element.getClientRects()[0];
    return [name, frame.left + box.left + box.width / 2, frame.top + box.top + box.height / 2];
  }
}"""


class TimedLesson(Lesson):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.seconds, self.first_seen_as_list = [], {}

    def learn(self, *arguments):
        started = time.thread_time()
        try:
            learned = super().learn(*arguments)
            for field in learned["fields"]:
                self.first_seen_as_list.setdefault(field["name"], field["many"])
            return learned
        finally:
            self.seconds.append(time.thread_time() - started)


def point_at(teacher, value):
    """Opens the dialog on a value; false if the page does not offer it."""
    tab = teacher.tab
    tab.locator("#find").fill(value)
    if fills := teacher.sheet.evaluate(_FILLS):
        teacher.press(*["ArrowDown"] * (fills.index(True) if any(fills) else 0), "Enter")
    elif holder := teacher.sheet.evaluate(_HOLDER, value):
        name, x, y = holder
        tab.keyboard.down("Shift")
        tab.mouse.click(x, y)
        tab.keyboard.up("Shift")
        choice = tab.locator(
            "#picker[open] #choices button", has_text={"href": "Link", "src": "Image"}.get(name, name)
        )
        if choice.count():
            choice.first.click()
    return tab.locator("#picker[open]").count() > 0


def clicked(browser, site, screenshots):
    """The saved wrapper, whether each example could be picked, and the lesson."""
    file = site / "clicked.json"
    lesson, picked = TimedLesson([str(site / "pages")], [], str(file), None), []
    urls = [source.page.url for source in lesson.pages]
    with TeachingServer(lesson, file.name) as server, browser.new_page() as tab:
        Thread(target=server.serve_forever, daemon=True).start()
        tab.set_default_timeout(300_000)
        tab.on("pageerror", lambda error: print(f"{site.name}: {error.stack}", file=sys.stderr))
        teacher = Teacher(tab, server.url)
        for entry in json.loads((site / "examples.json").read_bytes()):
            teacher.turn_to(urls.index((site / entry["page"]).as_uri()))
            for field, value in (
                (field, value) for field, values in entry["values"].items() for value in values
            ):
                picked.append(point_at(teacher, value))
                if picked[-1]:
                    teacher.name(field)
                else:
                    print(f"{site.name}: cannot pick {value[:60]!r}", file=sys.stderr)
        if screenshots:
            tab.screenshot(path=screenshots / f"{site.name}.png")
        if any(picked):
            teacher.save()
        server.shutdown()
    return Wrapper.load(file) if file.exists() else None, picked, lesson


def f1_of_fields(wrapper, site):
    """On the pages without examples, where there are any. A list site's values count with their repeats."""
    examples = json.loads((site / "examples.json").read_bytes())
    gold = [json.loads(line) for line in (site / "gold.jsonl").read_bytes().splitlines()]
    scored = [line for line in gold if all(line["page"] != entry["page"] for entry in examples)] or gold
    found = [wrapper.extract(*read_pages(site / line["page"])).values if wrapper else {} for line in scored]
    kept = list if any("records" in line for line in gold) else set

    def bag(pages, field):
        folded = (kept(" ".join(normalize("NFKC", v).split()) for v in page.get(field, ())) for page in pages)
        return Counter((number, value) for number, values in enumerate(folded) for value in values)

    fields = sorted({field for entry in examples for field in entry["values"]})
    pairs = {field: (bag([line["values"] for line in scored], field), bag(found, field)) for field in fields}
    return {
        f: 2 * (want & got).total() / (want.total() + got.total()) for f, (want, got) in pairs.items() if want
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sites", default="*")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--screenshots", type=Path)
    options = parser.parse_args()
    by_click, by_typing, picked, seconds = [], [], [], []
    lists = {True: [], False: []}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for archive in (options.data / "wrappers").glob("*.tar.xz"):
            if not archive.name.startswith("redesign"):
                with tarfile.open(archive) as sites:
                    sites.extractall(folder, filter="data")
        for site in sorted(Path(folder).resolve().glob(options.sites))[:: options.every]:
            wrapper, own_picks, lesson = clicked(browser, site, options.screenshots)
            gold = [json.loads(line)["values"] for line in (site / "gold.jsonl").read_bytes().splitlines()]
            for field, is_list in lesson.first_seen_as_list.items():
                lists[median(len(page[field]) for page in gold if page.get(field)) > 2].append(is_list)
            ours = f1_of_fields(wrapper, site)
            typed = f1_of_fields(learn_wrapper(site / "examples.json", [site / "pages"]), site)
            worse = ", ".join(field for field in ours if ours[field] < typed[field] - 0.05)
            means = f"clicked {fmean(ours.values()):.2f}  typed {fmean(typed.values()):.2f}"
            print(f"{site.name:40} {means}  {max(lesson.seconds, default=0):5.2f} s  {worse}", flush=True)
            by_click += ours.values()
            by_typing += typed.values()
            picked += own_picks
            seconds += lesson.seconds
    print(f"Examples that could be picked: {sum(picked)} of {len(picked)}")
    print(f"Mean F1 of {len(by_click)} fields: clicked {fmean(by_click):.3f}, typed {fmean(by_typing):.3f}")
    for is_long, name in ((True, "three or more values a page"), (False, "fewer")):
        print(f"A list after one click, fields with {name}: {sum(lists[is_long])} of {len(lists[is_long])}")
    slow = quantiles(seconds, n=10)[-1]
    print(f"CPU seconds from a click to the table: median {median(seconds):.2f}, 9th decile {slow:.2f}")


if __name__ == "__main__":
    main()

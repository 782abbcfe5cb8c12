"""The crawler: harvest rates of its strategies, speed against its peers, memory, and robots.txt cases."""

import argparse
import base64
import gzip
import json
import os
import sys
import tempfile
from datetime import date
from itertools import accumulate
from pathlib import Path
from statistics import fmean, median
from typing import get_args
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from cost import cost_of
from warcio.archiveiterator import ArchiveIterator

from gleanery.crawl import evidence
from gleanery.crawl.columns import lists
from gleanery.crawl.render.chromium import find_chromium
from gleanery.crawl.robots import Robots
from gleanery.lake import Lake
from gleanery.lake.parquet import write_table
from gleanery_jobs.stages.crawl.shards import SHARD_ROWS
from gleanery_schemas.harvest.crawl import Strategy
from gleanery_schemas.tables.crawl import FRONTIER

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent))

from support.apps import VueShop  # noqa: E402
from support.days import run_day  # noqa: E402
from support.sites import Answer, Web, page  # noqa: E402

SPEED_PAGES = 4000
RENDERED_PAGES = 100
REPEATS = 3
HOSTS = 2000


class Replay(dict):
    """The archived web, for `Web`. It notes the pages that it serves."""

    def __init__(self, folder):
        self.served = []
        for path in sorted(folder.glob("*.warc.gz")):
            with path.open("rb") as file:
                for record in ArchiveIterator(file):
                    kind = {"Content-Type": record.http_headers["Content-Type"]}
                    url = unquote(record.rec_headers["WARC-Target-URI"])
                    self[url] = Answer(200, record.content_stream().read(), kind)

    def get(self, url, other=None):
        if (url := unquote(url)) in self:
            self.served.append(url)
        return super().get(url)


def crawl(lake, web, topic=None, **settings):
    harvest = {"name": "bench", "lake": str(lake), "topic": topic}
    harvest["crawl"] = {"scope": "any", "delay": 0, "proxy": web.address, **settings}
    (path := lake.with_suffix(".yaml")).write_text(json.dumps(harvest))
    return cost_of(sys.executable, "-m", "gleanery_jobs", "run", path, "--stages", "crawl")


def hits_of(topic, strategy, targets, work):
    """For each page of the budget, how many relevant ones have been fetched by then."""
    examples = {"relevant": topic["relevant_examples"], "irrelevant": topic["irrelevant_examples"]}
    given = {unquote(url) for urls in (topic["seeds"], *examples.values()) for url in urls}
    settings = {"seeds": topic["seeds"], "strategy": strategy, "max_pages": topic["budget"] + len(given)}
    web.pages.served.clear()
    settings |= {"scope": "any", "delay": 0, "proxy": web.address}
    run_day(work, stages="crawl", lake=f"{topic['name']}-{strategy}", crawl=settings, topic=examples)
    pages = [url for url in dict.fromkeys(web.pages.served) if url not in given] + [None] * topic["budget"]
    hits = list(accumulate(int(url in targets) for url in pages[: topic["budget"]]))
    print(f"{topic['name']}, {strategy}: {hits[-1] / len(hits):.3f}", file=sys.stderr)
    return hits, len(targets - given)


def strategies(work):
    with gzip.open(options.data / "web/labels.jsonl.gz", "rt") as lines:
        labels = list(map(json.loads, lines))
    curves = {}
    for topic in topics:
        targets = {unquote(row["url"]) for row in labels if topic["name"] in row["topics"]}
        curves[topic["name"]] = {name: hits_of(topic, name, targets, work) for name in options.strategies}
    print("| Harvest rate | Mean |", " | ".join(curves), "|")
    for name in options.strategies:
        rates = [found[name][0][-1] / len(found[name][0]) for found in curves.values()]
        print(f"| `{name}` |", " | ".join(f"{rate:.3f}" for rate in (fmean(rates), *rates)), "|")
    if options.plot:
        plot(curves, options.plot)


def plot(curves, path):
    from matplotlib.figure import Figure

    figure = Figure((9, 2.2 * len(curves)), layout="constrained")
    for (left, right), (topic, found) in zip(figure.subplots(len(curves), 2), curves.items(), strict=True):
        for name, (hits, targets) in found.items():
            fetched, width = np.arange(1, len(hits) + 1), 2.2 if name == "learned" else 1
            left.plot(fetched, hits / fetched, label=name, linewidth=width)
            right.plot(fetched, np.divide(hits, targets), linewidth=width)
        for axes, measure in ((left, "harvest rate"), (right, "target recall")):
            axes.set(title=f"{topic}: {measure}", xlabel="pages fetched", ylim=(0, 1.02))
    figure.legend(*left.get_legend_handles_labels(), loc="outside upper center", ncols=len(found))
    figure.savefig(path, dpi=90)


def rates_of(runs, served):
    """Gives each run's median of pages a CPU-second. They take turns, so that all meet the same load."""
    rates = {name: [] for name in runs}
    for turn in range(REPEATS):
        for name, run in runs.items():
            served.clear()
            seconds, pages = run(turn).cpu_seconds, len(set(served))
            rates[name].append(pages / seconds)
            print(
                f"{name}: {pages:,} pages in {seconds:.1f} CPU-s, {pages / seconds:.1f} a CPU-second",
                flush=True,
            )
    return {name: median(own) for name, own in rates.items()}


def speed(work):
    seed = topics[0]["seeds"][0]
    settings = {"seeds": seed, "max_pages": SPEED_PAGES, "connections": 8}
    runs = {
        "never": lambda turn: crawl(work / f"never-{turn}", web, **settings),
        "auto": lambda turn: crawl(work / f"auto-{turn}", web, render="auto", **settings),
        "Scrapy": lambda _: cost_of(sys.executable, HERE / "peer_scrapy.py", web.address, SPEED_PAGES, seed),
    }
    rates = rates_of(runs, web.pages.served)
    print(f"gleanery / Scrapy: {rates['never'] / rates['Scrapy']:.2f}")
    print(f"cost of `render: auto` / `never`: {rates['never'] / rates['auto']:.2f}")


def rendering(work):
    """A shop in Vue. A page counts when the script has asked for its data."""
    shop, served = VueShop(RENDERED_PAGES - 1), []

    def answer(request):
        served.extend([request.path] * ("/api/" in request.path))
        return shop(request)

    with Web({"*": answer}) as site:
        seed, peer = "http://shop.test/", HERE / "peer_crawlee.py"
        runs = {
            "gleanery": lambda turn: crawl(
                work / f"shop-{turn}", site, seeds=seed, render="auto", connections=4
            ),
            "Crawlee": lambda _: cost_of(
                sys.executable, peer, site.address, seed, find_chromium("This benchmark")
            ),
        }
        rates = rates_of(runs, served)
    print(f"gleanery / Crawlee: {rates['gleanery'] / rates['Crawlee']:.2f}")


def made_up_shard(numbers, chance):
    """Queued URLs on many hosts, with the evidence and the cues of a link or two each."""
    count, per_host = len(numbers), -(-options.urls // HOSTS)

    def text(*parts):
        return pc.binary_join_element_wise(*parts, "")

    def digits(values):
        return pc.utf8_lpad(pa.array(values).cast(pa.string()), 9, "0")

    hosts = text("h", digits(numbers // per_host), ".example")
    urls = text("http://", hosts, "/some/folder/an-article-with-a-name-", digits(numbers))
    columns = {"url_key": urls, "url": urls, "host": hosts, "found_on": urls, "found_order": numbers}
    columns["evidence"] = lists(
        chance.random(count * evidence.WIDTH, np.float32), np.full(count, evidence.WIDTH)
    )
    columns["cues"] = lists(chance.integers(-5000, 50_000, count * 48, np.int32), np.full(count, 48))
    same = {"state": "queued", "via": "link", "anchor": "An article", "depth": 3, "failures": 0}
    return pa.table(columns | {name: pa.repeat(value, count) for name, value in same.items()})


def memory(work):
    """A focused crawl in which every page links into shards all over the frontier."""
    chance, lake = np.random.default_rng(0), Lake(str(work / "large"))

    def answer(request):
        return page(
            *(f"http://h{n:09}.example/{chance.integers(1e9)}" for n in chance.integers(0, HOSTS, 200))
        )

    with Web({"*": answer}) as made_up:
        numbers = np.array_split(np.arange(options.urls), -(-options.urls // SHARD_ROWS))
        shards = (made_up_shard(part, chance) for part in numbers)
        files = [write_table(f"{work}/{n}.parquet", s, FRONTIER.file_schema) for n, s in enumerate(shards)]
        lake.replace(FRONTIER, {"harvest": "bench", "harvest_date": date.today()}, files)  # noqa: DTZ011
        settings = {"seeds": "http://seed.example/", "max_pages": 5}
        cost = crawl(work / "large", made_up, {"keywords": ["railway"]}, **settings)
    print(
        f"{len(made_up.asked)} pages from a frontier of {options.urls:,} URLs: {cost.cpu_seconds:.0f} CPU-s, "
        f"driver {cost.driver_megabytes} MB, largest worker {cost.worker_megabytes} MB"
    )


def robots(work):
    cases = json.loads((options.data / "conformance/robots.json").read_bytes())
    standard, missed = [case for case in cases if not case["google_specific"]], []
    for case in standard:
        body = base64.b64decode(case["robots_base64"]) if "robots_base64" in case else case["robots"].encode()
        if Robots(body, case["agent"]).judge(case["url"]).allowed != case["allowed"]:
            missed.append(case["id"])
    print(f"robots.txt: {len(standard) - len(missed)} of {len(standard)} standard cases; missed:", *missed)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (robots, speed, rendering, strategies, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--strategies", nargs="+", default=get_args(Strategy))
    parser.add_argument("--urls", type=int, default=10_000_000, help="the size of the large frontier")
    parser.add_argument("--plot", type=Path, help="where to draw the strategies' curves")
    options = parser.parse_args()
    for name in ("no_proxy", "NO_PROXY"):
        os.environ.pop(name, None)
    topics = json.loads((options.data / "web/topics.json").read_bytes())["topics"]
    with tempfile.TemporaryDirectory() as folder, Web() as web:
        web.pages = Replay(options.data / "web")
        for name in options.only:
            parts[name](Path(folder))

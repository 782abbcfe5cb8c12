"""Main content: the accuracy and speed of every method beside two peers, and how cost grows on odd pages."""

import argparse
import os
import time
import tracemalloc
import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import psutil
import score_articles as score
import score_manuals
import trafilatura
from fact_pages import f1
from resiliparse.extract.html2text import extract_plain_text

from gleanery import read_pages
from gleanery.boilerplate import Stripper
from gleanery.boilerplate.labels import read_labels
from gleanery.boilerplate.model import unpack
from gleanery.boilerplate.stripper import METHODS, TRAINED
from gleanery.boilerplate.training import TrainingPage, train
from gleanery.errors import Rejected
from gleanery.page import Page
from gleanery.page.urls import site_of

TRAINED_ON, HELD_OUT = ("wcxb", "snippets"), ("dragnet", "daniel")
PEERS = {
    "trafilatura.extract": lambda page: trafilatura.extract(page.body) or "",
    "resiliparse": lambda page: extract_plain_text(page.text, main_content=True, list_bullets=False),
}
PROSE = "<p>The tide comes in twice a day, and the boats go out with it. Nobody waits for long."
ODD_PAGES = {
    "siblings": lambda n: "<p>word" * n,
    "paragraphs": lambda n: PROSE * (n // 4),
    "links in a paragraph": lambda n: PROSE + "<a href=/a>tide</a>, <b>boat</b> " * (n // 2),
    "nests of 1,000": lambda n: ("<div>word" * 1000 + "</div>" * 1000) * (n // 1000),
    "wide cells": lambda n: PROSE * 3 + "<table>" + "<tr><td colspan=10000000>low tide<td>noon" * (n // 3),
    "comments": lambda n: PROSE * 3 + "<div class=comment><h3>2 comments</h3>Ann, 3 May</div>" * (n // 2),
    "formulas and notes": lambda n: (
        PROSE + "<p>\\(x^2\\) 10<sup>5</sup><a href=#a>1</a><math>x</math>" * (n // 4)
    ),
    "terms and listings": lambda n: (
        PROSE + "<dl><dt id=a>tide<dd><pre><b class=ln>1</b>x</pre></dl>" * (n // 4)
    ),
    "headings": lambda n: "<title>Tide</title>" + "<h2>Related</h2><h1>Tide table</h1>" * (n // 2),
}


@cache
def labelled(name, folder="articles"):
    gold = read_labels([str(options.data / folder / f"{name}.gold.jsonl.gz")])
    archives = sorted((options.data / folder).glob(f"{name}-*.warc.gz"))
    return [(page, gold[page.url]) for archive in archives for page in read_pages(archive)]


def fold_of(url):
    return zlib.crc32(site_of(url).encode()) % options.folds


@cache
def lessons():
    found = {}
    for page, gold in (pair for name in TRAINED_ON for pair in labelled(name)):
        with suppress(Rejected):
            found[page.url] = TrainingPage.of(replace(page), gold)
    return dict(sorted(found.items()))


@cache
def model_without(fold):
    return unpack(train([lesson for url, lesson in lessons().items() if fold_of(url) != fold]), "a fold")


def found_by(method, name):
    """No page is stripped by a model that has seen its site's labels."""
    pairs = []
    for page, gold in labelled(name)[:: options.vips_step if method == "vips" else 1]:
        if method in PEERS:
            pairs.append((gold, {"text": PEERS[method](replace(page)), "title": ""}))
        else:
            model = model_without(fold_of(page.url)) if method in TRAINED and name in TRAINED_ON else None
            article = Stripper(method, model)(replace(page))
            pairs.append((gold, article.row() | {"title": article.title or ""}))
    return pairs


def accuracy():
    print("F1:", *TRAINED_ON, *HELD_OUT, "| comments: F1, false alarms | exact titles")
    for method in options.methods:
        found = {name: found_by(method, name) for name in TRAINED_ON + HELD_OUT}
        figures = [score.text_f1(pairs) for pairs in found.values()]
        if method not in PEERS:
            figures += score.comments_f1(found["dragnet"]), score.false_comments(found["dragnet"])
            figures.append(score.exact_titles(found["snippets"]))
        print(f"{method:20}", *(f"{figure:.3f}" for figure in figures), flush=True)
        if method in ("learned", "trafilatura"):
            kinds = defaultdict(list)
            for gold, row in found["wcxb"]:
                kinds[gold["page_type"]].append((gold, row))
            print("  wcxb:", *(f"{kind} {score.text_f1(pairs):.3f}" for kind, pairs in sorted(kinds.items())))
            refused = {name: fmean(not row["has_content"] for _, row in found[name]) for name in found}
            print("  without content:", *(f"{name} {share:.3f}" for name, share in refused.items()))


def manuals():
    pairs = ((gold, Stripper()(page).row()) for page, gold in labelled("manuals", "manuals"))
    sites = score_manuals.by_site(pairs)
    for site, figures in (sites | {"all sites": score_manuals.means(list(sites.values()))}).items():
        print(f"{site:16}", figures)


def bylines():
    for name, folder in (("bylines", "facts"), ("snippets", "articles")):
        pairs = []
        for page, gold in labelled(name, folder):
            article = Stripper()(page)
            day = article.published and str(article.published)
            gold = {{"title": "name", "date": "published"}.get(key, key): said for key, said in gold.items()}
            pairs.append((gold, {"name": article.title, "author": article.author, "published": day}))
        print(name, {field: f1(field, pairs) for field in ("name", "author", "published")})


def cpu_seconds():
    """Chromium's too."""
    family = psutil.Process().children(recursive=True) if "vips" in options.methods else []
    return time.process_time() + sum(sum(member.cpu_times()[:4]) for member in family)


def speed():
    """From bytes to result. The methods take turns, so that the machine's load falls on all alike."""
    pages = [page for page, _ in labelled("snippets")]
    spent = defaultdict(float)
    for method in sorted({*options.methods, "trafilatura.extract"}) * 2:
        (PEERS.get(method) or Stripper(method))(replace(pages[0]))
    for start in range(0, len(pages), 60):
        for method in {*options.methods, "trafilatura.extract"}:
            function, began = PEERS.get(method) or Stripper(method), cpu_seconds()
            step = options.vips_step if method == "vips" else 1
            for page in pages[start : start + 60 : step]:
                function(Page(page.url, page.body))
            spent[method] += (cpu_seconds() - began) * step
    for method in options.methods:
        ratio = spent["trafilatura.extract"] / spent[method]
        print(f"{method:20} {1000 * spent[method] / len(pages):6.1f} ms a page, {ratio:.2f} times as fast")


def growth():
    print("Four times the page costs this many times the CPU, and the Python memory:")
    for name, make in ODD_PAGES.items():
        costs = []
        for size in (6_000, 24_000):
            page, began = Page.from_html(make(size)), time.process_time()
            Stripper()(page)
            seconds = time.process_time() - began
            tracemalloc.start()
            Stripper()(page)
            costs.append((seconds, tracemalloc.get_traced_memory()[1]))
            tracemalloc.stop()
        (seconds, memory), (more_seconds, more_memory) = costs
        print(f"{name:20} {more_seconds / seconds:.1f} {more_memory / memory:.1f}", end=" ")
        print(f"({more_seconds:.1f} s, {more_memory >> 20} MiB)")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, manuals, bylines, speed, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--methods", nargs="+", choices=[*METHODS, *PEERS], default=[*METHODS, *PEERS])
    parser.add_argument("--folds", type=int, default=3, help="of the cross-validation by site")
    parser.add_argument("--vips-step", type=int, default=5, help="vips is slow: it gets every nth page")
    options = parser.parse_args()
    for part in options.only:
        parts[part]()

"""Accuracy and speed of wrappers: bench_wrappers.py DATA [accuracy] [speed] [table1]

Without a part named it runs the first two. `table1` is Table 1 of the PDS paper for the list sites.
"""

import gc
import sys
import time
from contextlib import suppress
from statistics import median

from fact_sites import read_fact_sites
from wrapper_sites import read_sites, summary

from gleanery import GleaneryError, Page, learn_wrapper
from gleanery.pds.learning.repair import repair_wrapper

ORACLES = {"Tree": ["msyfm", "tree"], "Pos": ["msyfm", "position"], "Both": ["msyfm", "tree", "position"]}


def timed(function, *arguments, **options):
    began = time.process_time()
    return function(*arguments, **options), time.process_time() - began


def wrapper_for(site):
    with suppress(GleaneryError):
        if site.is_redesign:
            return repair_wrapper(learn_wrapper(site.lessons), [site.pages[name] for name in site.scored])
        return learn_wrapper(site.lessons, site.pages.values())


def accuracy(tuning, held_out, learned):
    scores = {site.name: site.score(learned[site.name][0]) for site in tuning + held_out}
    for is_redesign, task in ((False, "learn"), (True, "repair")):
        for title, sites in (("tuning", tuning), ("held out", held_out), ("all", tuning + held_out)):
            if own := [site for site in sites if site.is_redesign == is_redesign]:
                row = summary([scores[site.name] for site in own])
                figures = (f"{name} {round(value, 3)}" for name, value in row.items() if value is not None)
                print(f"{task:7}{title:9}", ", ".join([*figures, warned(own, learned, scores)]))


def warned(sites, learned, scores):
    """Tells how many of the fields with a fault, and of the others, have a warning or a problem."""
    flags = {True: [], False: []}
    for site in sites:
        wrapper = learned[site.name][0]
        for name, (_, wrong, missed) in scores[site.name][0].items():
            field = wrapper and wrapper.fields[name]
            flags[bool(wrong or missed)].append(bool(not field or field.warnings or field.problem))
    faulty, others = (f"{sum(own)} of {len(own)}" for own in flags.values())
    return f"warned of {faulty} with a fault and {others} without"


def speed(sites, learned):
    seconds = [learned[site.name][1] for site in sites]
    print(f"learning: median {median(seconds):.2f} CPU-s, longest {max(seconds):.2f}")
    gc.freeze()  # An executor does not hold all sites, for the collector to walk again and again.
    own = {site.name: extraction(site, learned[site.name][0]) for site in sites}
    for kind in ("", *dict.fromkeys(name.partition("-")[0] for name in own)):
        chosen = [site for site in sites if site.name.startswith(kind)]
        print(f"extraction, {kind or 'all'}: {rate(chosen, own):.1f} MB/s")
    ratios = [growth(site, learned[site.name][0]) for site in sites if site.is_list][::3]
    print(f"ten times the page takes {median(ratios):.1f} times as long, at most {max(ratios):.1f}")
    # The peer takes minutes to learn from large pages.
    sample = [site for site in sites if all(len(page.body) < 60_000 for page in site.pages.values())][::4]
    ours, theirs = rate(sample, own), rate(sample, {site.name: autoscraper(site) for site in sample})
    print(
        f"on {len(sample)} sites: {ours:.1f} MB/s, autoscraper {theirs:.1f}, a ratio of {ours / theirs:.0f}"
    )


def rate(sites, seconds):
    size = sum(len(page.body) for site in sites for page in site.pages.values())
    return size / 1e6 / sum(seconds[site.name] for site in sites)


def records_of(wrapper, bodies):
    """From bytes, so that decoding counts and nothing of a page is kept between runs."""
    return [wrapper.extract(Page("", body, {"content-type": "text/html"})).records for body in bodies]


def extraction(site, wrapper):
    bodies = [page.body for page in site.pages.values()]
    return min(timed(records_of, wrapper, bodies)[1] for _ in range(3))


def growth(site, wrapper):
    body = next(iter(site.pages.values())).body
    once, tenfold = (min(timed(records_of, wrapper, [body * n])[1] for _ in range(3)) for n in (2, 20))
    return tenfold / once


def autoscraper(site):
    from autoscraper import AutoScraper

    scraper = AutoScraper()
    for lesson in site.lessons:
        scraper.build(html=lesson["page"].text, wanted_dict=lesson["values"], update=True)
    pages = site.pages.values()
    return sum(timed(scraper.get_result_similar, html=page.text, group_by_alias=True)[1] for page in pages)


def table1(sites):
    """A mark under an oracle: it reached the best result of the three. One extractor an attribute."""
    print(f"{'Source':28}{'Attribute':14}Ex. Tree Pos  Both Sound Complete")
    reached = []
    for site in sites:
        tallies = {}
        for name, guiders in ORACLES.items():
            wrapper = None
            with suppress(GleaneryError):
                wrapper = learn_wrapper(site.lessons, guiders=guiders)
            tallies[name] = site.score(wrapper)[0]
        for field in tallies["Both"]:
            results = {
                name: (own[field][0] > 0 == own[field][1], not own[field][2]) for name, own in tallies.items()
            }
            best = max(results.values(), key=lambda result: (sum(result), result))
            reached.append([all(result) for result in (*results.values(), best)])
            marks = [*(any(best) and result == best for result in results.values()), *best]
            examples = sum(len(entry["values"].get(field, ())) for entry in site.examples)
            print(f"{site.name:28}{field:14}{examples:<4}" + "".join(f"{'x' * mark:5}" for mark in marks))
    counts = zip((*ORACLES, "the best of them"), map(sum, zip(*reached, strict=True)), strict=True)
    print(f"sound and complete, of {len(reached)}:", ", ".join(f"{name} {count}" for name, count in counts))


if __name__ == "__main__":
    tuning, held_out = read_sites(sys.argv[1])
    parts = sys.argv[2:] or ["accuracy", "speed"]
    sites = sorted((site for site in tuning + held_out if not site.is_redesign), key=lambda site: site.name)
    if "accuracy" in parts or "speed" in parts:
        wrapper_for(sites[0])  # Imports and locale data are not a site's cost.
        learned = {site.name: timed(wrapper_for, site) for site in tuning + held_out}
        if "accuracy" in parts:
            accuracy(tuning, held_out, learned)
            print("Shops and newspapers, each taught on one page:")
            modern = read_fact_sites(sys.argv[1])
            accuracy(*modern, {site.name: timed(wrapper_for, site) for own in modern for site in own})
        if "speed" in parts:
            speed([site for site in sites if learned[site.name][0]], learned)
    if "table1" in parts:
        table1([site for site in sites if site.is_list])

"""Facts beside extruct, in CPU time a page, and the scores of recipes: bench_facts.py DATA

`fit_facts.py` scores products, since their figures need a model that has not seen the site.
"""

import logging
import sys
import time
from dataclasses import replace

import extruct
from fact_pages import bare, f1, is_held_out, labelled

from gleanery.facts import Facts

_RECIPE = ("name", "author", "ingredients", "instructions", "total_minutes", "yields")


def _ours(page):
    facts = Facts(page)
    return facts.items(), facts.entities()


def _peer(*syntaxes):
    return lambda page: extruct.extract(page.body, page.url, syntaxes=list(syntaxes), errors="ignore")


READERS = {
    "gleanery": _ours,
    "extruct": _peer("json-ld", "microdata", "rdfa", "opengraph"),
    "extruct without RDFa": _peer("json-ld", "microdata", "opengraph"),
}


def speed(name, pages):
    spent = dict.fromkeys(READERS, 0.0)
    for read in READERS.values():
        read(pages[0])
    for page in pages[1:]:
        for reader, read in READERS.items():
            began = time.process_time()
            read(replace(page))
            spent[reader] += time.process_time() - began
    for reader, seconds in spent.items():
        each, ratio = 1000 * seconds / (len(pages) - 1), seconds / spent["gleanery"]
        print(f"{name}, {reader}: {each:.1f} ms a page, {ratio:.1f} times gleanery's")


def recipes(title, pages):
    found = [
        next((one for one in Facts(page).entities() if one["type"] == "Recipe"), {}) for page, _ in pages
    ]
    pairs = [(gold, one) for (_, gold), one in zip(pages, found, strict=True)]
    print(title, len(pages), {field: f1(field, pairs) for field in _RECIPE})


def main(data):
    logging.disable()
    sets = {name: labelled(data, name) for name in ("facts/products", "facts/recipes", "facts/bylines")}
    for name, pages in sets.items():
        speed(name, [page for page, _ in pages[:: max(len(pages) // 60, 1)]])
    held_out = [pair for pair in sets["facts/recipes"] if is_held_out(pair[1])]
    recipes("all recipes", sets["facts/recipes"])
    recipes("held-out sites", held_out)
    recipes("held-out sites, without markup", [(bare(page), gold) for page, gold in held_out])


if __name__ == "__main__":
    main(sys.argv[1])

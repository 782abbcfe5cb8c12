"""Shops and newspapers to teach wrappers on: the sites with several pages in the data for facts."""

import gzip
import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from wrapper_sites import Site

from gleanery import read_pages
from gleanery.pds.text import fold
from gleanery.values.numbers import NUMBER, number_readings

FIELDS = {"products": ("price", "sku", "brand"), "bylines": ("name", "author")}
# Their faults were studied, so they cannot be held out.
STUDIED = ("products-ebay", "products-ikea", "products-zalando")


class FactSite(Site):
    """Its labels give a value and not its spelling. Of several codes any is right, but all authors count."""

    def tally(self, field, found):
        right = wrong = missed = 0
        for page, texts in found.items():
            # A page without a label may still have the value.
            if gold := {_meaning(field, text) for text in self.gold[page]["values"].get(field, ())}:
                got = {_meaning(field, text) for text in texts}
                right, wrong = right + len(got & gold), wrong + len(got - gold)
                missed += len(gold - got) if field == "author" else not got & gold
        return right, wrong, missed


def _meaning(field, text):
    numbers = NUMBER.findall(text) if field == "price" else []
    return max(number_readings(numbers[0]), default=text) if len(numbers) == 1 else fold(text)


def read_fact_sites(data):
    """The sites for tuning and those held out: every third, in the order of their names."""
    sites = sorted((site for kind in FIELDS for site in _sites(Path(data) / "facts", kind)), key=_name)
    held_out = [site for site in sites[2::3] if site.name not in STUDIED]
    return [site for site in sites if site not in held_out], held_out


def _name(site):
    return site.name


def _sites(folder, kind):
    pages = {page.url: page for page in read_pages(folder / f"{kind}-00.warc.gz")}
    lines = defaultdict(list)
    for line in map(
        json.loads, gzip.decompress((folder / f"{kind}.gold.jsonl.gz").read_bytes()).splitlines()
    ):
        lines[f"{kind}-{line['site']}"].append(line)
    for name, own in lines.items():
        named = {
            f"{n}.html": replace(pages[line["url"]], url=f"file:///{name}/{n}.html")
            for n, line in enumerate(own)
        }
        labels = [{field: _as_list(line.get(field)) for field in FIELDS[kind]} for line in own]
        # A label that the page does not have cannot be extracted.
        gold = {
            page: {"values": {f: texts for f, texts in values.items() if _is_on(named[page], f, texts)}}
            for page, values in zip(named, labels, strict=True)
        }
        values = {
            field: texts[: 1 + (field == "author")] for field, texts in gold["0.html"]["values"].items()
        }
        if len(own) > 1 and values:
            yield FactSite(name, named, gold, [{"page": "0.html", "values": values}])


def _as_list(label):
    return [text.strip() for text in ([label] if isinstance(label, str) else label or ())]


def _is_on(page, field, texts):
    return bool(texts) and (field == "price" or all(text in page.text for text in texts))

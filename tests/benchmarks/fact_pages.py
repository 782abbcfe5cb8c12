"""The labelled pages for facts, and how answers on them are scored."""

import gzip
import json
import re
import unicodedata
import zlib
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from gleanery import read_pages

_MARKUP = re.compile(
    rb"<script[^>]+ld\+json.*?</script>|<(?:meta|link)[^>]+(?:itemprop|og:|product:|twitter:)[^>]*>"
    rb"""|\s(?:itemprop|itemtype|itemscope|typeof|property)(?:=(?:"[^"]*"|'[^']*'|[^\s>]+))?(?=[\s/>])""",
    re.I | re.S,
)
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")


def labelled(data, name):
    """Gives each page of a set, such as `facts/products`, with its labels."""
    with gzip.open(Path(data, f"{name}.gold.jsonl.gz")) as lines:
        gold = {row["url"]: row for row in map(json.loads, lines)}
    pages = (page for path in sorted(Path(data).glob(f"{name}-*.warc.gz")) for page in read_pages(str(path)))
    return [(page, gold[page.url]) for page in pages if page.url in gold]


def site_of(gold):
    return gold.get("site") or gold["url"].split("/")[2].removeprefix("www.")


def is_held_out(gold):
    """The rules and features were written without a look at these sites' pages."""
    return zlib.crc32(site_of(gold).encode()) % 3 == 0


def bare(page):
    """Gives the page without JSON-LD, microdata, RDFa and Open Graph."""
    return replace(page, body=_MARKUP.sub(b"", page.body))


def words(value):
    text = " ".join(value) if isinstance(value, list) else str(value)
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def tally(field, true, found):
    """Counts the answers that are right, wrongly given and missed."""
    if field == "ingredients":
        want, got = (Counter("".join(words(line)) for line in lines or ()) for lines in (true, found))
        return (want & got).total(), (got - want).total(), (want - got).total()
    is_right = bool(true and found) and _is_right(field, true, found)
    return (1, 0, 0) if is_right else (0, int(bool(found)), int(bool(true)))


def f1(field, pairs):
    """`pairs` has each page's labels and the entity that was found."""
    tallies = (tally(field, gold[field], found.get(field)) for gold, found in pairs if field in gold)
    right, wrong, missed = map(sum, zip(*tallies, strict=True))
    return round(2 * right / (2 * right + wrong + missed), 3)


def _is_right(field, true, found):
    if field == "instructions":
        want, got = Counter(words(true)), Counter(words(found))
        return 2 * (want & got).total() >= 0.9 * (want.total() + got.total())
    if field == "author":
        return set(words(true)) - {"and"} == set(words(found)) - {"and"}
    key = {"price": Decimal, "name": words, "brand": words}.get(field, str)
    return key(found) in map(key, true if isinstance(true, list) else [true])

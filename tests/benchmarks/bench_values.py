"""Counts the amounts and dates that are read rightly, as null, and wrongly: bench_values.py DATA"""

import gzip
import html
import json
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

from gleanery.page.tags import clean_markup
from gleanery.pds.typed import read_typed


def verdict(case):
    found = read_typed(clean_markup(case["html"]), case["type"], case["lang"], markup=case["html"])
    if found is None:
        return "right" if case["value"] is None else "null"
    if case["type"] == "date":
        return "right" if str(found) == case["value"] else "wrong"
    is_amount = case["value"] is not None and found.amount == Decimal(str(case["value"]))
    return (
        "right" if is_amount and found.currency in (None, case.get("currency", found.currency)) else "wrong"
    )


def main(data):
    cases = map(json.loads, Path(data, "values/cases.jsonl").read_bytes().splitlines())
    print("cases", dict(Counter(map(verdict, cases))))
    lines = gzip.decompress(Path(data, "facts/prices.jsonl.gz").read_bytes()).splitlines()
    prices = (
        {
            "type": "money",
            "lang": None,
            "html": html.escape(one["text"] or ""),
            "value": [*one["price"], None][0],
        }
        for one in map(json.loads, lines)
    )
    print("prices", dict(Counter(map(verdict, prices))))


if __name__ == "__main__":
    main(sys.argv[1])

"""Senses: accuracy beside the first sense, searches on the wiki, and the cost of indexing and searching."""

import argparse
import gzip
import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from statistics import fmean, median

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from cost import cost_of

from gleanery import disambiguate, read_pages, strip_page
from gleanery.errors import Rejected
from gleanery.lake import Lake
from gleanery.senses.query import read_query
from gleanery.senses.search import IndexSearch
from gleanery.senses.wordnet import wordnet
from gleanery_jobs.stages.senses import index_rows
from gleanery_schemas.tables.senses import SENSES
from gleanery_schemas.tables.strip import ARTICLES

COMMAND = (sys.executable, "-m", "gleanery_jobs")
PAIRS = [
    {"mercury%1:27:00::": "Mercury_(element)", "mercury%1:17:00::": "Mercury_(planet)"},
    {"plant%1:03:00::": "Plant", "plant%1:06:01::": "Nuclear_power"},
    {"turkey%1:05:00::": "Domesticated_turkey", "turkey%1:15:00::": "Turkey"},
    {"bass%1:06:02::": "Double_bass", "bass%1:05:00::": "Bass_(fish)"},
]


def accuracy(data, folder):
    for name in ("fine", "coarse"):
        with gzip.open(data / f"senses/{name}.jsonl.gz") as lines:
            cases = list(map(json.loads, lines))
        ours = [disambiguate(case["context"], case["start"], case["end"]) for case in cases]
        first = [wordnet().senses(case["lemma"])[0] for case in cases]
        ours, first = (
            fmean(
                bool(sense and sense.key in case["gold"]) for sense, case in zip(senses, cases, strict=True)
            )
            for senses in (ours, first)
        )
        print(f"{name}: {ours:.3f}; the first sense {first:.3f}")


def harvested(folder, name, archives, stages):
    settings = {"name": name, "lake": name, "archives": str(archives), "senses": True}
    (harvest := folder / f"{name}.yaml").write_text(json.dumps(settings))
    cost_of(*COMMAND, "run", harvest, "--date", "2025-01-01", "--workers", 1, "--stages", stages)
    return Lake(folder / name)


def indexing(data, folder):
    """Beside the cost of stripping the same pages, so that machines can be compared."""
    index_rows({"title": "", "text": "The tables load once in each process, for a spider monkey."})
    for name, archives, step in (("articles", "articles/*.warc.gz", 2), ("wiki", "web/wiki-*.warc.gz", 10)):
        pages, articles = list(islice(read_pages(data / archives), 0, None, step)), []
        began = time.process_time()
        for page in pages:
            with suppress(Rejected):
                if (article := strip_page(page)).text:
                    articles.append(article)
        stripped = time.process_time()
        rows = sum(len(index_rows({"title": article.title, "text": article.text})) for article in articles)
        ours, peer = (time.process_time() - stripped) / len(articles), (stripped - began) / len(pages)
        length = fmean(len(article.text) for article in articles)
        print(
            f"{name}: {1000 * ours:.1f} ms, {ours / peer:.1f} times stripping; "
            f"{rows / len(articles):.0f} rows from {length:,.0f} characters",
            flush=True,
        )


def searching(data, folder):
    lake = harvested(folder, "wiki", data / "web/wiki-*.warc.gz", "ingest,classify,strip,senses")
    for pair in PAIRS:
        for key, own in pair.items():
            terms = read_query(key.partition("%")[0], [key])
            top = [Path(result.url).stem for result in IndexSearch(lake, terms).results(terms, 5)[1]]
            print(key, "holds" if [page for page in pair.values() if page in top] == [own] else "FAILS", top)
    # The same pages on two more days make an index of over a million rows.
    for table in (SENSES, ARTICLES):
        files = lake.files(table.name, {"harvest_date": date(2025, 1, 1)})
        for day in (2, 3):
            lake.replace(table, {"harvest": "wiki", "harvest_date": date(2025, 1, day)}, files)
    print(f"{sum(file.rows for file in lake.files(SENSES.name)):,} index rows")
    commands = {
        "python, importing pyarrow and deltalake": (
            sys.executable,
            "-c",
            "import pyarrow.parquet, deltalake",
        ),
        "senses spider": (*COMMAND, "senses", "spider"),
        "search mercury": (*COMMAND, "search", lake.location, "mercury", "--sense", "mercury%1:17:00::"),
        "search animal --narrower": (*COMMAND, "search", lake.location, "animal", "--narrower"),
    }
    for name, command in commands.items():
        print(f"{name}: {median(cost_of(*command).cpu_seconds for _ in range(5)):.2f} CPU-s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, indexing, searching)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--work", type=Path, help="keep the lakes here, for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in [parts[options.only]] if options.only else parts.values():
            part(options.data.resolve(), options.work or Path(scratch))

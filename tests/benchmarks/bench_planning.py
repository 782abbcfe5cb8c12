"""The driver's memory while it plans a list of 100,000 remote archives, and an index of ten million lines."""

import argparse
import sys
import tempfile
from pathlib import Path

from cost import cost_of

# Ingest, with the fetching of archives and records left out.
PLAN = """
import sys
from datetime import date
from gleanery.lake import Lake
from gleanery_jobs.engines.local import LocalEngine
from gleanery_jobs.framework.run import Run
from gleanery_jobs.stages.ingest import indexes, ledger, parts, sieve
from gleanery_schemas.harvest import Harvest

folder, kind = sys.argv[1:]
archives = {kind: f"{folder}/{kind}", "base": "http://127.0.0.1:1/"}
harvest = Harvest.model_validate({"name": kind, "lake": f"{folder}/lake", "archives": archives})
run = Run(harvest, date(2025, 1, 1), Lake(harvest.lake), LocalEngine(2))
files = ledger.files_of(run, ledger.claim(run))
if kind == "index":
    units, _ = indexes.plan_entries(run.engine, files, sieve.Sieve.of(run), f"{folder}/scratch")
else:
    units = parts.plan(run.engine, files, 48)
print(f"{len(units):,} units")
run.engine.close()
"""


def archive(number):
    return (
        f"crawl-data/CC-MAIN-2025-05/segments/1736703361941.{number % 100}/warc/CC-MAIN-{number:05}.warc.gz"
    )


def entry(number):
    site = f"site{number // 50}"
    return (
        f'example,{site})/{number} 20250120100000 {{"url": "https://{site}.example/{number}", '
        f'"length": "20000", "offset": "{number * 97}", '
        f'"filename": "{archive(number * 7919 % 90_000)}"}}'
    )


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", nargs="?", help="not used")
parser.parse_args()
with tempfile.TemporaryDirectory() as folder:
    for kind, line, lines in (("paths", archive, 100_000), ("index", entry, 10_000_000)):
        with Path(folder, kind).open("w") as file:
            file.writelines(f"{line(number)}\n" for number in range(lines))
        cost = cost_of(sys.executable, "-c", PLAN, folder, kind)
        print(
            f"{kind}, {lines:,} lines: {cost.cpu_seconds:.0f} CPU-s, "
            f"driver {cost.driver_megabytes} MiB, worker {cost.worker_megabytes} MiB"
        )

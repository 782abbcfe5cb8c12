"""From WARC to Parquet (ingest, classify, strip): against datatrove, on Spark, and as it grows."""

import argparse
import itertools
import sys
import tempfile
from functools import cache
from pathlib import Path

import pyarrow.dataset as ds
from cost import cost_of, peer_python
from warcio.archiveiterator import ArchiveIterator
from warcio.warcwriter import WARCWriter

HERE = Path(__file__).parent
PEER = "datatrove==0.10.1 warcio trafilatura pyarrow faust-cchardet python-magic orjson regex tldextract"
FILE_PAGES = 1000


def repeated(data):
    """The pages again and again, each time under new URLs."""
    for turn in itertools.count():
        for path in sorted(data.glob("articles/*.warc.gz")):
            with path.open("rb") as file:
                for record in (r for r in ArchiveIterator(file) if r.rec_type == "response"):
                    url = record.rec_headers["WARC-Target-URI"].replace("://", f"://copy{turn}.", 1)
                    record.rec_headers.replace_header("WARC-Target-URI", url)
                    # Common Crawl has this field, and it spares datatrove from sniffing.
                    record.rec_headers.replace_header("WARC-Identified-Payload-Type", "text/html")
                    yield record


@cache
def archives(pages):
    (folder := work / f"warcs-{pages}").mkdir()
    records = itertools.islice(repeated(options.data), pages)
    for number, batch in itertools.groupby(enumerate(records), lambda pair: pair[0] // FILE_PAGES):
        with (folder / f"{number:04}.warc.gz").open("wb") as file:
            for _, record in batch:
                WARCWriter(file).write_record(record)
    return folder


@cache
def ours(pages, workers, engine="local"):
    lake = work / f"lake-{pages}-{workers}-{engine}"
    words = ("--input", archives(pages), "--lake", lake, "--engine", engine, "--workers", workers)
    cost = cost_of(sys.executable, "-m", "gleanery_jobs", "run", *words, "--stages", "ingest,classify,strip")
    show(f"gleanery, {engine}, {workers} workers", pages, lake / "articles", cost)
    sizes = {table.name: megabytes(table) for table in sorted(lake.iterdir()) if table.name[0] != "_"}
    print(f"  MB: WARC {megabytes(archives(pages))}, tables {sizes}")
    return cost


def datatrove(pages):
    python = peer_python(work / "datatrove", PEER)
    cost = cost_of(python, HERE / "peer_datatrove.py", archives(pages), work / "peer")
    show("datatrove, 2 workers", pages, work / "peer/rows", cost)
    return cost


def megabytes(folder):
    return round(sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6, 1)


def show(name, pages, table, cost):
    print(
        f"{name}: {pages} pages, {ds.dataset(table).count_rows()} rows, {cost.seconds:.0f} s, "
        f"{cost.cpu_seconds:.0f} CPU-s, {pages / cost.cpu_seconds:.0f} pages a CPU-s, "
        f"driver {cost.driver_megabytes} MiB, worker {cost.worker_megabytes} MiB",
        flush=True,
    )


def ratios(part, pages):
    local = ours(pages, 2)
    if part == "peer":
        yield "pages a CPU-second, gleanery to datatrove", datatrove(pages).cpu_seconds / local.cpu_seconds
    if part == "spark":
        yield "CPU time, Spark to local", ours(pages, 2, "spark").cpu_seconds / local.cpu_seconds
    if part == "workers":
        yield "speed, two workers to one", ours(pages, 1).seconds / local.seconds
    if part == "growth":
        tenth = ours(pages // 10, 2)
        yield "CPU time at ten times the input", local.cpu_seconds / tenth.cpu_seconds
        yield "a worker's memory at ten times the input", local.worker_megabytes / tenth.worker_megabytes
        yield "the driver's memory at ten times the input", local.driver_megabytes / tenth.driver_megabytes


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--pages", type=int, default=20_000)
parser.add_argument("--parts", default="peer,spark,workers,growth")
options = parser.parse_args()
if not any(options.data.glob("articles/*.warc.gz")):
    parser.error(f"{options.data} has no articles/*.warc.gz")
with tempfile.TemporaryDirectory() as scratch:
    work = Path(scratch)
    for name, ratio in [pair for part in options.parts.split(",") for pair in ratios(part, options.pages)]:
        print(f"{name}: {ratio:.2f}")

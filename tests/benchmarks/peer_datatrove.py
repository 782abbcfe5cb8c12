"""`python peer_datatrove.py WARCS OUT`, in an environment of its own: WARC to Parquet by datatrove."""

import sys

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.extractors import Trafilatura
from datatrove.pipeline.readers import WarcReader
from datatrove.pipeline.writers import ParquetWriter

if __name__ == "__main__":
    warcs, out = sys.argv[1:]
    # The pages repeat, and the machine may be busy: neither is to make it drop pages.
    steps = [WarcReader(warcs), Trafilatura(deduplicate=False, timeout=60), ParquetWriter(f"{out}/rows")]
    LocalPipelineExecutor(steps, tasks=2, workers=2, logging_dir=f"{out}/logs").run()

"""`python peer_minhash.py TEXTS OUT`, in an environment of its own: datatrove's search for near copies."""

import sys

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.dedup.minhash import (
    MinhashConfig,
    MinhashDedupBuckets,
    MinhashDedupCluster,
    MinhashDedupSignature,
)
from datatrove.pipeline.readers import JsonlReader

if __name__ == "__main__":
    texts, out = sys.argv[1:]
    config = MinhashConfig()
    stages = [
        ([JsonlReader(texts), MinhashDedupSignature(f"{out}/signatures", config)], 1),
        ([MinhashDedupBuckets(f"{out}/signatures", f"{out}/buckets", config=config)], config.num_buckets),
        ([MinhashDedupCluster(f"{out}/buckets", f"{out}/removed", config)], 1),
    ]
    for number, (steps, tasks) in enumerate(stages):
        LocalPipelineExecutor(steps, tasks=tasks, workers=1, logging_dir=f"{out}/logs-{number}").run()

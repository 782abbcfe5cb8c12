"""A path on the driver's disk works on a cluster only where every machine mounts it."""

import logging
import os
import socket
import uuid
from contextlib import suppress
from functools import partial

from gleanery import storage
from gleanery.errors import UsageError
from gleanery_jobs.engines.spark import SparkEngine
from gleanery_jobs.framework.run import Run

_log = logging.getLogger("gleanery")


def check_shared_paths(run: Run) -> None:
    """Asks the executors whether they see the lake and archives. Users' other files travel with the job."""
    if not isinstance(run.engine, SparkEngine):
        return
    named = [run.lake.location, *map(storage.locate, (*run.harvest.paths, *run.inputs))]
    paths = [path for path in dict.fromkeys(named) if not storage.is_remote(path)]
    if not paths or run.engine.master.is_local:
        return
    _log.info("%s is a path on this machine; it works only if the executors mount it there too", paths[0])
    marker = f"{run.lake.location}/_leases/probe-{uuid.uuid4().hex}"
    signs = {path: marker if path == run.lake.location else _a_file_of(path) for path in paths}
    try:
        if run.lake.location in signs:
            run.lake.check_writable()
            storage.write_bytes(marker, b"")
        answers = run.engine.map(partial(_unseen, signs), range(run.engine.workers))
    finally:
        if run.lake.location in signs:
            with suppress(OSError):
                os.unlink(marker)
    for host, unseen in answers:
        if unseen:
            raise UsageError(
                f"The executor on {host} cannot see what this machine has at {', '.join(unseen)}. "
                "Keep the lake and the archives on s3://, or mount them at the same path on every machine."
            )


def _a_file_of(pattern: str) -> str | None:
    """One that the pattern may name on some day, found without listing them all."""
    fixed = pattern
    while not os.path.exists(fixed):
        fixed, last = os.path.split(fixed)
        if not set(last) & set("*?[{") and os.path.exists(fixed):
            return None
    files = (os.path.join(folder, name) for folder, _, names in os.walk(fixed) for name in names)
    return next(filter(os.path.exists, files), fixed)


def _unseen(signs: dict[str, str | None], unit: int) -> tuple[str, list[str]]:
    return socket.gethostname(), [path for path, sign in signs.items() if sign and not os.path.exists(sign)]

"""What a day would read, found without reading an archive or writing anything."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from gleanery import storage
from gleanery_jobs.framework.run import Run
from gleanery_jobs.stages.ingest import ledger
from gleanery_jobs.stages.ingest.indexes import count_entries
from gleanery_jobs.stages.ingest.parts import LISTED, InputFile
from gleanery_jobs.stages.ingest.sieve import Sieve

_REQUESTS = 8


@dataclass
class Preview:
    rows: list[tuple[str, int, int | None, int]] = field(default_factory=list)
    """For each way of reading: its name, the files, the records if they are known, and the bytes."""
    left_out: Counter[str] = field(default_factory=Counter)
    bad_lines: int = 0
    missing: int = 0


def preview(run: Run) -> Preview:
    files = ledger.files_of(
        run, ledger.collection(run) if run.harvest.date == "captured" else ledger.peek(run)
    )
    with ThreadPoolExecutor(_REQUESTS) as threads:
        sizes = list(threads.map(_size, (file for file in files if not file.base)))
    found = Preview(missing=sizes.count(None))
    if sizes:
        found.rows.append(("whole files", len(sizes) - found.missing, None, sum(filter(None, sizes))))
    if indexes := [file for file in files if file.is_index]:
        sifted = count_entries(run.engine, indexes, Sieve.of(run))
        archives = set[str]().union(*(own.archives for own in sifted))
        records, size = sum(own.records for own in sifted), sum(own.bytes for own in sifted)
        found.rows.append(("by an index", len(archives), records, size))
        found.left_out = sum((own.left_out for own in sifted), Counter[str]())
        found.bad_lines = sum(own.bad_lines for own in sifted)
    return found


def _size(file: InputFile) -> int | None:
    if file.version != LISTED:
        return file.size
    there = storage.stat(file.location)
    return there.size if there else None

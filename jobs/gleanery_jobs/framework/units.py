"""Run a stage's units so that finished ones survive a stop, and merge the files that they write."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial

import pyarrow as pa

from gleanery import storage
from gleanery.lake.parquet import DataFile, Row, Writer, opened, read_groups
from gleanery_jobs.engines import Engine, InDriver, Unit
from gleanery_jobs.engines.regroup import batched
from gleanery_jobs.framework.run import Run

FILE_BYTES = 128 << 20
_FILE_ROWS = 1_000_000
_DRIVER_BYTES = 4 << 20
_FEWEST_UNITS, _UNITS_A_CORE = 48, 4

Rows = Iterable[tuple[str, Row]]
"""Each with the name of its table."""


def units_wanted(run: Run, scratch: str) -> int:
    """Enough to keep every core busy. A stopped stage keeps its first answer, so that its units stay."""
    with suppress(FileNotFoundError):
        return int(storage.read_bytes(f"{scratch}/units"))
    wanted = max(_UNITS_A_CORE * run.engine.workers, _FEWEST_UNITS)
    storage.write_bytes(f"{scratch}/units", b"%d" % wanted)
    return wanted


def write_units(
    run: Run,
    stage: str,
    work: Callable[[Unit], Rows],
    units: Sequence[Unit],
    schemas: Mapping[str, pa.Schema],
    scratch: str,
    folders: Mapping[str, str] | None = None,
) -> dict[str, list[DataFile]]:
    """The files of each table, in the order of the units. `folders` has the tables that go elsewhere."""
    written = write_each_unit(run, stage, work, units, schemas, scratch, folders)
    return {name: [files[name] for files in written if name in files] for name in schemas}


def write_each_unit(
    run: Run,
    stage: str,
    work: Callable[[Unit], Rows],
    units: Sequence[Unit],
    schemas: Mapping[str, pa.Schema],
    scratch: str,
    folders: Mapping[str, str] | None = None,
) -> list[dict[str, DataFile]]:
    """The files of each unit. One that was finished before is known by its `repr`, and not run again."""
    run.progress(stage, 0, len(units))
    task = partial(_write_unit, work, schemas, scratch, folders or {})
    return run.engine.map(task, units, lambda done: run.progress(stage, done, len(units)))


def _write_unit(
    work: Callable[[Unit], Rows],
    schemas: Mapping[str, pa.Schema],
    scratch: str,
    folders: Mapping[str, str],
    unit: Unit,
) -> dict[str, DataFile]:
    name = hashlib.sha256(ascii(unit).encode()).hexdigest()[:24]
    places = {table: f"{folders.get(table, scratch)}/{name}-{table}.parquet" for table in schemas}
    with suppress(FileNotFoundError):
        receipt = json.loads(storage.read_bytes(f"{scratch}/{name}.json"))
        files = {table: DataFile(places[table], *receipt[table]) for table in places if table in receipt}
        if all((found := storage.stat(file.location)) and found.size == file.size for file in files.values()):
            return files
    writers: dict[str, Writer] = {}
    with ExitStack() as stack:
        for table, row in work(unit):
            if table not in writers:
                writers[table] = stack.enter_context(Writer(places[table], schemas[table]))
            writers[table].add(row)
    receipt = {table: (writer.file.size, writer.file.rows) for table, writer in writers.items()}
    storage.write_bytes(f"{scratch}/{name}.json", json.dumps(receipt).encode())
    return {table: writer.file for table, writer in writers.items()}


def compact(engine: Engine, output: Mapping[str, list[DataFile]], scratch: str) -> dict[str, list[DataFile]]:
    """The same rows in the same order, in files of up to 128 MiB or a million rows."""
    batches = {
        table: batched(files, lambda file: max(file.size / FILE_BYTES, file.rows / _FILE_ROWS), 1)
        for table, files in output.items()
    }
    merges = {
        f"{scratch}/{table}-{n}.parquet": batch
        for table in batches
        for n, batch in enumerate(batches[table])
        if len(batch) > 1
    }
    units = list(merges.items())
    small = sum(file.size for batch in merges.values() for file in batch) <= _DRIVER_BYTES
    merged = iter((InDriver() if small else engine).map(_merge, units))
    return {
        table: [next(merged) if len(batch) > 1 else batch[0] for batch in batches[table]] for table in batches
    }


def _merge(unit: tuple[str, list[DataFile]]) -> DataFile:
    location, files = unit
    with opened(files[0]) as first:
        schema = first.schema_arrow
    with Writer(location, schema) as writer:
        for group in read_groups(files):
            writer.add_table(group)
    return writer.file

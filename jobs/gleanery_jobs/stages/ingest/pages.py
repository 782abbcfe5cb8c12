"""From files to rows of `pages`: scan, resolve revisits, collapse identical captures."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gleanery.lake.parquet import DataFile, count_rows, read_table
from gleanery_jobs.engines.regroup import Group, Side, first_of_each, regroup
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.selection import in_archive_order
from gleanery_jobs.framework.stage import Output
from gleanery_jobs.framework.units import units_wanted, write_each_unit
from gleanery_jobs.stages.ingest.indexes import plan_entries
from gleanery_jobs.stages.ingest.parts import InputFile, Part, plan
from gleanery_jobs.stages.ingest.revisits import resolve
from gleanery_jobs.stages.ingest.scan import LEFT_OUT, SCHEMAS, UNSURE, Scan, repacked_folder
from gleanery_jobs.stages.ingest.sieve import LANGUAGES, Sieve
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS


class Read(NamedTuple):
    output: Output
    left_out: Counter[str]


def read_pages(run: Run, files: Sequence[InputFile], earlier: list[DataFile], scratch: str) -> Read:
    """A revisit may have its original here, or in the `earlier` pages."""
    sieve = Sieve.of(run)
    scan = Scan(run.lake.location, f"{run.lake.home}/{repacked_folder(run.harvest.name)}", sieve)
    indexes, others = ([file for file in files if file.is_index == is_index] for is_index in (True, False))
    parts = plan(run.engine, others, units_wanted(run, scratch), cuts_remote=not sieve.selects)
    written = _scanned(run, scan, parts, f"{scratch}/scanned")
    entries, sifted = plan_entries(run.engine, indexes, sieve, f"{scratch}/sifted") if indexes else ([], [])
    if entries:
        written += write_each_unit(run, "ingest", scan, entries, SCHEMAS, f"{scratch}/scanned")
    pages, rejections, revisits, counts = (
        [own[name] for own in written if name in own]
        for name in (PAGES.name, REJECTIONS.name, "revisits", LEFT_OUT)
    )
    left_out = sum([*run.each_file(_counted, counts), *(own.left_out for own in sifted)], Counter[str]())
    published = _published(run) if sieve.forgotten.patterns else []
    resolved, unresolved = resolve(run.engine, revisits, pages, earlier, published, f"{scratch}/resolved")
    if sieve.languages:
        # Their originals are in other languages, as far as anyone can tell.
        left_out, unresolved = left_out + Counter({LANGUAGES: count_rows(unresolved)}), []
    sides = [Side(pages + resolved, PAGES.file_schema, "page_id")]
    distinct = regroup(run.engine, sides, _distinct, f"{scratch}/distinct")
    rejections += [file for own in sifted for file in own.rejections if file.rows] + unresolved
    return Read({PAGES.name: in_archive_order(run, distinct, scratch), REJECTIONS.name: rejections}, left_out)


def _published(run: Run) -> list[DataFile]:
    """The files of `pages` that this reading replaces."""
    is_every_day = run.harvest.date == "captured"
    return run.lake.files(PAGES.name, {"harvest": run.harvest.name} if is_every_day else run.partition)


def _counted(file: DataFile) -> Counter[str]:
    rows = read_table([file], SCHEMAS[LEFT_OUT]).to_pylist()
    return sum((Counter({row["cause"]: row["captures"]}) for row in rows), Counter[str]())


def _scanned(run: Run, scan: Scan, units: list[list[Part]], scratch: str) -> list[dict[str, DataFile]]:
    """A cut may have fallen inside a record. From the first part that is unsure, a file is read in one go."""
    written = write_each_unit(run, "ingest", scan, units, SCHEMAS, scratch)
    again, sure = dict[InputFile, list[Part]](), list[list[Part]]()
    for unit, own in zip(units, written, strict=True):
        if unit[0].file not in again:
            if UNSURE in own:
                unit = again[unit[0].file] = [unit[0]._replace(stop=None)]
            sure.append(unit)
    return write_each_unit(run, "ingest", scan, sure, SCHEMAS, scratch) if again else written


def _distinct(group: Group) -> DataFile:
    order = [(column, "ascending") for column in ("page_id", "revisit", "archive", "offset")]
    return group.write(first_of_each(group.rows.sort_by(order), "page_id"))

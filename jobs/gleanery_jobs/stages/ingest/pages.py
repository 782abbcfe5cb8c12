"""From files to rows of `pages`: scan, resolve revisits, collapse identical captures."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.lake.parquet import DataFile, write_table
from gleanery_jobs.engines.regroup import GROUP_ROWS, batched, regroup
from gleanery_jobs.run import Run
from gleanery_jobs.stages.ingest.revisits import Resolve
from gleanery_jobs.stages.ingest.scan import SCHEMAS, Listed, Scan, repacked_folder
from gleanery_jobs.stages.selection import in_archive_order
from gleanery_jobs.stages.stage import Output
from gleanery_jobs.stages.units import write_units
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS

_UNIT_BYTES = 16 << 20
_UNIT_FILES = 1000


def plan(files: Sequence[Listed]) -> list[list[Listed]]:
    return batched(files, lambda file: max(file[1] / _UNIT_BYTES, 1 / _UNIT_FILES), 1)


def read_pages(
    run: Run, files: Sequence[Listed], earlier: list[DataFile], scratch: str
) -> tuple[Output, int]:
    """The rows, and how many revisits have an original neither here nor in the `earlier` pages."""
    scan = Scan(run.lake.location, f"{run.lake.home}/{repacked_folder(run.harvest.name)}")
    scanned = write_units(run, "ingest", scan, plan(files), SCHEMAS, f"{scratch}/scanned")
    pages, unresolved = scanned[PAGES.name], []
    if revisits := batched(scanned["revisits"], lambda file: file.rows, GROUP_ROWS):
        resolve = Resolve(pages + earlier)
        resolved = write_units(run, "ingest", resolve, revisits, SCHEMAS, f"{scratch}/resolved-{run.id}")
        pages, unresolved = pages + resolved[PAGES.name], resolved[REJECTIONS.name]
    distinct = regroup(run.engine, pages, PAGES.file_schema, "page_id", _distinct, f"{scratch}/distinct")
    output = {
        PAGES.name: in_archive_order(run, distinct, f"{scratch}/ordered"),
        REJECTIONS.name: scanned[REJECTIONS.name] + unresolved,
    }
    return output, sum(file.rows for file in unresolved)


def _distinct(pages: pa.Table, name: str) -> DataFile:
    pages = pages.sort_by([(column, "ascending") for column in ("page_id", "revisit", "archive", "offset")])
    ids = pages["page_id"].combine_chunks()
    is_first = pa.concat_arrays([pa.array([True]), pc.not_equal(ids[1:], ids[:-1])])
    return write_table(f"{name}.parquet", pages.filter(is_first))

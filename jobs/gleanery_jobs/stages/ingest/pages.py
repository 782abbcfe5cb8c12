"""From files to rows of `pages`: scan, resolve revisits, collapse identical captures."""

from collections.abc import Sequence

from gleanery.lake.parquet import DataFile, count_rows
from gleanery_jobs.engines.regroup import Group, Side, first_of_each, regroup
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.selection import in_archive_order
from gleanery_jobs.framework.stage import Output
from gleanery_jobs.framework.units import units_wanted, write_each_unit
from gleanery_jobs.stages.ingest.parts import InputFile, Part, plan
from gleanery_jobs.stages.ingest.revisits import resolve
from gleanery_jobs.stages.ingest.scan import SCHEMAS, UNSURE, Scan, repacked_folder
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS


def read_pages(
    run: Run, files: Sequence[InputFile], earlier: list[DataFile], scratch: str
) -> tuple[Output, int]:
    """The rows, and how many revisits have an original neither here nor in the `earlier` pages."""
    written = _scanned(run, plan(run.engine, files, units_wanted(run, scratch)), f"{scratch}/scanned")
    pages, rejections, revisits = (
        [own[name] for own in written if name in own] for name in (PAGES.name, REJECTIONS.name, "revisits")
    )
    resolved, unresolved = resolve(run.engine, revisits, pages, earlier, f"{scratch}/resolved")
    sides = [Side(pages + resolved, PAGES.file_schema, "page_id")]
    distinct = regroup(run.engine, sides, _distinct, f"{scratch}/distinct")
    output = {PAGES.name: in_archive_order(run, distinct, scratch), REJECTIONS.name: rejections + unresolved}
    return output, count_rows(unresolved)


def _scanned(run: Run, units: list[list[Part]], scratch: str) -> list[dict[str, DataFile]]:
    """A cut may have fallen inside a record. From the first part that is unsure, a file is read in one go."""
    scan = Scan(run.lake.location, f"{run.lake.home}/{repacked_folder(run.harvest.name)}")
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

"""Read earlier nights' `checks` and rows, of which the driver holds few."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.lake import DataFile, partition_of
from gleanery.lake.parquet import Row, read_groups
from gleanery_jobs.framework.run import Run
from gleanery_schemas.tables.checks import CHECKS


def among(column: pa.Array | pa.ChunkedArray, values: Sequence[str]) -> pa.ChunkedArray:
    return pc.is_in(column, pa.array(values, pa.string()))


def files_of_day(run: Run, table: str, day: date) -> list[DataFile]:
    return run.lake.files(table, run.partition | {"harvest_date": day})


def checks_by_day(run: Run, stage: str) -> dict[date, list[DataFile]]:
    """Of the run's day and earlier ones, the newest first."""
    days = defaultdict[date, list[DataFile]](list)
    for file in run.lake.files(CHECKS.name, {"harvest": run.harvest.name, "stage": stage}):
        days[date.fromisoformat(partition_of(file)["harvest_date"])].append(file)
    return {day: days[day] for day in sorted(days, reverse=True) if day <= run.day}


def checks_of(run: Run, subjects: Sequence[str], files: Sequence[DataFile]) -> dict[str, list[Row]]:
    found = defaultdict[str, list[Row]](list)
    for rows in run.each_file(partial(_checks_in, subjects), files):
        for row in rows:
            found[row["subject"]].append(row)
    return found


def _checks_in(subjects: Sequence[str], file: DataFile) -> list[Row]:
    return [
        row
        for rows in read_groups([file])
        for row in rows.filter(among(rows["subject"], subjects)).to_pylist()
    ]

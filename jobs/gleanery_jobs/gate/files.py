"""Read earlier nights' `checks` and rows, of which the driver holds few."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import islice, pairwise

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.gate.drift import NIGHTS
from gleanery.lake import DataFile
from gleanery.lake.delta import day_of
from gleanery.lake.parquet import Row, read_groups
from gleanery.page.urls import host_of
from gleanery_jobs.framework.run import Run
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.runs import REJECTIONS


def among(column: pa.Array | pa.ChunkedArray, values: Sequence[str]) -> pa.ChunkedArray:
    return pc.is_in(column, pa.array(values, pa.string()))


def files_of_day(run: Run, table: str, day: date) -> list[DataFile]:
    return run.lake.files(table, run.partition | {"harvest_date": day})


def checks_by_day(run: Run, stage: str) -> dict[date, list[DataFile]]:
    """Of the run's day and earlier ones, the newest first."""
    days = defaultdict[date, list[DataFile]](list)
    for file in run.lake.files(CHECKS.name, {"harvest": run.harvest.name, "stage": stage}):
        days[date.fromisoformat(day_of(file))].append(file)
    return {day: days[day] for day in sorted(days, reverse=True) if day <= run.day}


def checks_of(
    run: Run, subjects: Sequence[str], files: Sequence[DataFile], of_losses: bool = False
) -> dict[str, list[Row]]:
    """The checks of these subjects' fields, or else those of their lost pages."""
    found = defaultdict[str, list[Row]](list)
    for rows in run.each_file(partial(_checks_in, subjects), files):
        for row in (row for row in rows if (row["field"] is None) == of_losses):
            found[row["subject"]].append(row)
    return found


def _checks_in(subjects: Sequence[str], file: DataFile) -> list[Row]:
    return [
        row
        for rows in read_groups([file])
        for row in rows.filter(among(rows["subject"], subjects)).to_pylist()
    ]


def hosts_with_held_losses(run: Run) -> dict[str, date]:
    """Each host with pages that the gate held back on its last night, and the night before that hold began.

    Of a long hold, that is the oldest night that the gate still looks at.
    """
    days = {day_of(file) for file in run.lake.files(CHECKS.name, {"harvest": run.harvest.name})}
    nights = [date.fromisoformat(day) for day in sorted(days, reverse=True) if day <= str(run.day)]
    found, hosts = dict[str, date](), set[str]()
    for night, before in islice(pairwise([*nights, date.min]), NIGHTS):
        held = set[str]().union(*run.each_file(_held_hosts, files_of_day(run, REJECTIONS.name, night)))
        if not (hosts := hosts & held if found else held):
            break
        found |= dict.fromkeys(hosts, before)
    return found


def _held_hosts(file: DataFile) -> set[str]:
    held = (
        rows.filter(among(rows["reason"], ["held"])) for rows in read_groups([file], ["url_key", "reason"])
    )
    return {host_of(url) for rows in held for url in rows["url_key"].to_pylist()}

"""The values that a wrapper found at some URLs on recent nights."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import partial

import pyarrow.compute as pc

from gleanery.gate.observe import VALUES, Known
from gleanery.lake import DataFile
from gleanery.lake.parquet import read_groups
from gleanery_jobs.framework.run import Run
from gleanery_jobs.gate.files import among, files_of_day
from gleanery_schemas.tables.extract import ATTRIBUTES


def known_values(run: Run, wrapper: str, urls: Sequence[str], days: Iterable[date]) -> dict[str, Known]:
    """By `url_key`, from the first of `days` on which the URL had any."""
    known: dict[str, Known] = {}
    for day in days:
        if not (wanted := [url for url in urls if url not in known]):
            break
        for found in run.each_file(
            partial(_values, wrapper, wanted), files_of_day(run, ATTRIBUTES.name, day)
        ):
            known |= found
    return known


def _values(wrapper: str, urls: Sequence[str], file: DataFile) -> dict[str, Known]:
    """Of a URL with several captures, the last one's."""
    pages = defaultdict[tuple[str, str], dict[str, list[str]]](dict)
    for rows in read_groups([file], ["page_id", "url_key", "wrapper", "field", "value"]):
        for row in rows.filter(
            pc.and_(pc.equal(rows["wrapper"], wrapper), among(rows["url_key"], urls))
        ).to_pylist():
            values = pages[row["url_key"], row["page_id"]].setdefault(row["field"], [])
            if len(values) < VALUES:
                values.append(row["value"])
    return {url: fields for (url, _), fields in pages.items()}

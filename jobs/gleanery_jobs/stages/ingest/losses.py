"""Tell the user what ingest did not turn into pages."""

import logging
from collections import Counter

from gleanery.errors import UsageError
from gleanery.lake.parquet import DataFile, count_rows, read_groups
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Tally
from gleanery_jobs.stages.ingest.pages import Read
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS

_WARNINGS = {
    "original_missing": "revisits have no original in this day or an earlier one",
    "input_missing": "archives or records that a list or an index names do not exist",
    "empty_list": "lists or indexes name no archive",
    "bad_line": "lines or rows cannot be used; the table `rejections` has their numbers",
}


def tell_of_losses(run: Run, read: Read, tally: Tally) -> None:
    """Raises if a list or an index gave no page at all, and something is wrong with it."""
    found = run.each_file(_reasons, read.output[REJECTIONS.name])
    reasons, has_pages = sum((own for own, _ in found), Counter[str]()), count_rows(read.output[PAGES.name])
    is_published = any(not isinstance(entry, str) for entry in run.harvest.archives)
    if is_published and not has_pages and (first := next((first for _, first in found if first), None)):
        raise UsageError(f"No page could be read: {first}. Check `base`, and the list or the index.")
    for reason, said in _WARNINGS.items():
        if reasons[reason]:
            tally.warn(f"{reasons[reason]:,} {said}")
    if read.left_out:
        tally.left_out = dict(sorted(read.left_out.items()))
        if has_pages or read.left_out.keys() == {"forgotten"}:
            logging.getLogger("gleanery").info("left out: %s", told(read.left_out))
        else:
            tally.warn(f"`filter` leaves out every capture: {told(read.left_out)}. Patterns match whole URLs")


def told(left_out: Counter[str]) -> str:
    causes = (
        (n, "forgotten" if cause == "forgotten" else f"by `filter.{cause}`")
        for cause, n in left_out.most_common()
    )
    return ", ".join(f"{n:,} {cause}" for n, cause in causes)


def _reasons(file: DataFile) -> tuple[Counter[str], str | None]:
    """How often each reason is given, and the first case that a list or an index may be to blame for."""
    reasons, first = Counter[str](), None
    for row in (
        row for group in read_groups([file], ["url", "reason", "detail"]) for row in group.to_pylist()
    ):
        reasons[row["reason"]] += 1
        if row["reason"] in ("input_missing", "bad_line", "damaged_archive"):
            first = first or f"{row['url']}: {row['detail']}"
    return reasons, first

"""Keeps a lake quick as it ages. It follows each night, and changes no table's rows."""

import logging
from datetime import date

from gleanery.errors import GleaneryError
from gleanery.lake import Lake
from gleanery_jobs.upkeep.journal import UPKEEP, compact_journal
from gleanery_jobs.upkeep.summing import is_due, sum_up


def keep_up(lake: Lake, harvest: str, today: date) -> None:
    """Tidies the days before `today`."""
    try:
        with lake.lease(harvest, UPKEEP):
            compact_journal(lake, harvest, today)
            if is_due(lake, harvest, today):
                sum_up(lake, harvest, today)
                for table in lake.table_names():
                    lake.log(table).trim()
    except (GleaneryError, OSError) as error:
        said = "the lake was not tidied, which costs no row but slows queries; the next run tries again: %s"
        logging.getLogger("gleanery").warning(said, error)

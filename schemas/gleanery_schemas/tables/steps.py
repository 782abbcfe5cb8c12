"""The table of a user's step."""

from collections.abc import Iterable

from gleanery_schemas.table import HARVEST, HARVEST_DATE, PAGE_KEYS, Column, Table

STEP_PREFIX = "step_"
_MADE_BY = Column("produced_by", HARVEST.type, "The step's file and function, and a hash of its code.")
KEY_COLUMNS = [column.name for column in (*PAGE_KEYS, _MADE_BY, HARVEST, HARVEST_DATE)]


def step_table(name: str, reads: str, description: str, fields: Iterable[Column]) -> Table:
    return Table(name, description, (*PAGE_KEYS, *fields, _MADE_BY), step_reads=reads)

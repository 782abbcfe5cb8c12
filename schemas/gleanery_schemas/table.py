"""How a table of the lake is declared."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

TIMESTAMP = pa.timestamp("us", tz="UTC")
DECIMAL = pa.decimal128(38, 9)
STRINGS = pa.list_(pa.string())


class Column(NamedTuple):
    name: str
    type: pa.DataType
    description: str

    def field(self) -> pa.Field:
        return pa.field(self.name, self.type, metadata={"comment": self.description})


HARVEST = Column("harvest", pa.string(), "The name of the harvest.")
HARVEST_DATE = Column("harvest_date", pa.date32(), "The day of the run, in UTC.")
PAGE_KEYS = (
    Column("page_id", pa.string(), "The capture: a hash of its URL, time and payload. Tables join on it."),
    Column("url", pa.string(), "The URL as it was fetched, or a `file://` or `s3://` URI."),
    Column("url_key", pa.string(), "The canonical URL, by which days are compared."),
)
PAGE_KEY_NAMES = [column.name for column in PAGE_KEYS]
PRODUCED_BY = Column("produced_by", pa.string(), "The rule or model that made the row.")


@dataclass(frozen=True)
class Table:
    """Columns are only ever added. Their types are those that Delta has: none is unsigned."""

    name: str
    description: str
    columns: tuple[Column, ...]
    partitions: tuple[Column, ...] = (HARVEST, HARVEST_DATE)
    step_reads: str | None = None
    """For a step's table, `pages` or `articles`. It is stored, since `sql` and `gc` have no harvest file."""

    @property
    def is_about_captures(self) -> bool:
        return PAGE_KEYS[0] in self.columns

    @cached_property
    def file_schema(self) -> pa.Schema:
        """What a Parquet file holds; partition values stand in its path."""
        return pa.schema(column.field() for column in self.columns)

    @cached_property
    def schema(self) -> pa.Schema:
        return pa.schema(column.field() for column in (*self.columns, *self.partitions))

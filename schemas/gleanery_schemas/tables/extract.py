"""The tables of the extract stage."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pyarrow as pa

from gleanery_schemas.table import DECIMAL, HARVEST, HARVEST_DATE, PAGE_KEYS, PRODUCED_BY, Column, Table

RECORDS_PREFIX = "records_"
_WRAPPER = Column("wrapper", pa.string(), "The name of the wrapper's file, without `.json`.")
_ARROW = {"text": pa.string(), "url": pa.string(), "integer": pa.int64(), "date": pa.date32()}

KEY = Column("key", pa.string(), "The `key` of its record, if one is set; several fields are a JSON list.")

ATTRIBUTES = Table(
    "attributes",
    "A value that a wrapper found, as the page has it.",
    (
        *PAGE_KEYS,
        _WRAPPER,
        Column("field", pa.string(), "The name of the field."),
        Column("value", pa.string(), "The text, without tags and entities and with white space folded."),
        Column("record", pa.int32(), "The first record of the page that holds it, counted from 0."),
        Column("start_offset", pa.int32(), "Where it starts in the page's decoded source, in characters."),
        Column("end_offset", pa.int32(), "Where it ends there."),
        PRODUCED_BY,
        KEY,
    ),
)

_RECORD_KEYS = (
    *PAGE_KEYS,
    _WRAPPER,
    Column("record", pa.int32(), "The number of the record on its page, counted from 0."),
    PRODUCED_BY,
)
_OURS = {column.name for column in (*_RECORD_KEYS, HARVEST, HARVEST_DATE)} | {"fetched_at", "stage"}


class FieldType(NamedTuple):
    type: str
    """`text`, `integer`, `decimal`, `money`, `date` or `url`."""
    repeats: bool = False

    def __str__(self) -> str:
        return f"a list of {self.type}" if self.repeats else self.type


def sql_name(name: str) -> str:
    """In lower case and with underscores for all that is no letter or digit, as every SQL engine takes it."""
    letters = (c if unicodedata.category(c)[0] in "LMN" else "_" for c in unicodedata.normalize("NFC", name))
    return re.sub("_+", "_", "".join(letters).lower()).strip("_")


def column_name(field: str) -> str:
    name = sql_name(field)
    return f"field_{name}" if name in _OURS or not name[:1].isalpha() else name


def currency_column(field: str) -> str:
    return f"{column_name(field)}_currency"


def column_clashes(types: Mapping[str, str]) -> Iterator[str]:
    """Says which of these fields, given with their types, cannot be in one table."""
    owners: dict[str, str] = {}
    for field, kind in types.items():
        for column in (column_name(field), currency_column(field))[: 1 + (kind == "money")]:
            if (other := owners.setdefault(column, field)) != field:
                yield f"The fields {other!r} and {field!r} would share the column {column}. Rename one."


def records_table(name: str, fields: Mapping[str, FieldType]) -> Table:
    """The table has a column for each field, and for money a second one with the currency."""
    columns = list(_RECORD_KEYS)
    for field, (kind, repeats) in fields.items():
        made = [Column(column_name(field), _ARROW.get(kind, DECIMAL), f"The field {field!r}, as {kind}.")]
        if kind == "money":
            made.append(Column(currency_column(field), pa.string(), f"The ISO 4217 currency of {field!r}."))
        columns += [column._replace(type=pa.list_(column.type)) if repeats else column for column in made]
    return Table(name, "A record that a wrapper assembled, with typed values.", tuple(columns))

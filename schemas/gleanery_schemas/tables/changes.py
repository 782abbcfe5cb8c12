"""What `gc` keeps of the changes of days that it has trimmed."""

import pyarrow as pa

from gleanery_schemas.table import HARVEST, HARVEST_DATE, PAGE_KEYS, Column, Table
from gleanery_schemas.tables.extract import KEY

_PREVIOUS = Column("previous_date", pa.date32(), "The day of the reading before; null the first time.")
_CHANGE = Column("change", pa.string(), "`appeared`, `changed` or `went`.")

PAST_CHANGES = Table(
    "past_changes",
    "A row of the view `changes` whose day `gc` has trimmed. Query the view.",
    (
        HARVEST_DATE,
        _PREVIOUS,
        *PAGE_KEYS,
        Column("wrapper", pa.string(), "The wrapper that found the value, or `facts`."),
        Column("field", pa.string(), "The name of the field."),
        _CHANGE,
        Column("old_value", pa.string(), "The value before, as the page had it."),
        Column("new_value", pa.string(), "The value now, as the page has it."),
        KEY,
    ),
    (HARVEST,),
)

PAST_ARTICLE_CHANGES = Table(
    "past_article_changes",
    "A row of the view `article_changes` whose day `gc` has trimmed. Query the view.",
    (
        HARVEST_DATE,
        _PREVIOUS,
        *PAGE_KEYS,
        _CHANGE,
        Column("title", pa.string(), "The article's title; its last one, if it went."),
        Column("previous_page_id", pa.string(), "The capture of the reading before."),
    ),
    (HARVEST,),
)

TRIMMED = Table(
    "trimmed",
    "How far `gc` has trimmed a harvest.",
    (Column("last_date", pa.date32(), "The last day that it trimmed. Changes up to it are fixed."),),
    (HARVEST,),
)

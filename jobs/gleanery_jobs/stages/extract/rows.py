"""The rows that a harvest's wrappers make of a page."""

import json
from dataclasses import dataclass

from gleanery.lake.parquet import Row
from gleanery.page import Page
from gleanery.pds.entry import WrapperEntry
from gleanery.pds.source import Source
from gleanery.pds.wrapper import Extraction
from gleanery.values.money import Money
from gleanery_schemas.tables.extract import ATTRIBUTES, column_name, currency_column
from gleanery_schemas.tables.runs import REJECTIONS


@dataclass(frozen=True)
class WrapperRows:
    entries: tuple[WrapperEntry, ...]

    def __call__(self, page: Page) -> dict[str, list[Row]]:
        source, rows = Source(page), dict[str, list[Row]]()
        for entry in self.entries:
            if entry.urls.match(page.url) and page.media_type in entry.wrapper.media_types:
                for table, own in rows_of(entry, Extraction(entry.wrapper, source)).items():
                    rows.setdefault(table, []).extend(own)
        return rows or {
            REJECTIONS.name: [{"reason": "unsupported_type", "detail": f"it is {page.media_type}"}]
        }


def rows_of(entry: WrapperEntry, found: Extraction) -> dict[str, list[Row]]:
    """One page's rows, by table."""
    if not any(found.matches.values()):
        detail = f"the wrapper {entry.name} found nothing"
        return {REJECTIONS.name: [{"reason": "no_values", "detail": detail, "subject": entry.name}]}
    records, first_record = list[Row](), dict[tuple[str, int], int]()
    for number, record in enumerate(found.grouped):
        row: dict[str, object] = {"wrapper": entry.name, "record": number, "produced_by": entry.made_by}
        for name, values in record.items():
            for value in values:
                first_record.setdefault((name, value.start), number)
            field = entry.wrapper.fields[name]
            typed = [found.typed(name, value) for value in (values if field.repeats else values[:1])]
            cells: dict[str, list[object]] = {column_name(name): list(typed)}
            if field.type == "money":
                cells[column_name(name)] = [
                    cell.amount if isinstance(cell, Money) else None for cell in typed
                ]
                cells[currency_column(name)] = [
                    cell.currency if isinstance(cell, Money) else None for cell in typed
                ]
            row |= {column: own if field.repeats else own[0] for column, own in cells.items()}
        records.append(row)
    keys = _keys_of_values(entry.key, found)
    attributes: list[Row] = [
        {
            "wrapper": entry.name,
            "field": name,
            "value": value.text,
            "record": first_record.get((name, value.start)),
            "key": keys.get((name, value.start)),
            "start_offset": value.start,
            "end_offset": value.end,
            "produced_by": f"{entry.made_by}#{found.extractor_of(name, value)}",
        }
        for name, values in found.matches.items()
        for value in values
    ]
    return {ATTRIBUTES.name: attributes, entry.table: records}


def _keys_of_values(fields: tuple[str, ...], found: Extraction) -> dict[tuple[str, int], str | None]:
    """The key of each value's record, by field and offset. A value that several records share has none."""
    keys: dict[tuple[str, int], str | None] = {}
    for record in found.grouped if fields else ():
        texts = [record[name][0].text if record.get(name) else None for name in fields]
        key = json.dumps(texts, ensure_ascii=False) if texts[1:] and any(texts) else texts[0] or None
        for place in ((name, value.start) for name, values in record.items() for value in values):
            keys[place] = key if keys.get(place, key) == key else None
    return keys

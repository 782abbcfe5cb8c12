"""Point each revisit at the bytes of the capture that it repeats."""

from collections.abc import Iterator
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.archive.revisits import CaptureNames, etag_key, payload_key, time_key
from gleanery.lake.parquet import DataFile, count_rows
from gleanery_jobs.engines import Engine
from gleanery_jobs.engines.regroup import Group, Side, regroup
from gleanery_jobs.stages.ingest.scan import REVISITS, page_id
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS

_ITSELF = "own_time_and_url"
_MISSING = {
    "reason": "original_missing",
    "detail": "the capture that it repeats is in no file of this harvest",
}


def resolve(
    engine: Engine,
    revisits: list[DataFile],
    pages: list[DataFile],
    earlier: list[DataFile],
    published: list[DataFile],
    scratch: str,
) -> tuple[list[DataFile], list[DataFile]]:
    """Rows of `pages`, and rejections for the revisits whose original is in none of these files.

    A revisit whose original was forgotten is led to the body by its own row among the `published` pages.
    """
    resolved = list[DataFile]()
    for turn, originals in enumerate(_widening(pages, earlier)):
        for name in CaptureNames._fields:
            if not count_rows(revisits):
                return resolved, []
            sides = [
                Side(revisits, REVISITS, name),
                Side(
                    originals,
                    PAGES.file_schema,
                    name,
                    None if name in PAGES.schema.names else partial(_named, name),
                ),
            ]
            joined = regroup(engine, sides, partial(_join, name), f"{scratch}/{turn}-{name}")
            resolved += [found for found, _ in joined if found.rows]
            revisits = [waiting for _, waiting in joined if waiting.rows]
    if published and count_rows(revisits):
        itself = partial(_named, _ITSELF)
        sides = [
            Side(revisits, REVISITS, _ITSELF, itself),
            Side(published, PAGES.file_schema, _ITSELF, itself),
        ]
        joined = regroup(engine, sides, partial(_join, _ITSELF), f"{scratch}/{_ITSELF}")
        resolved += [found for found, _ in joined if found.rows]
        revisits = [waiting for _, waiting in joined if waiting.rows]
    return resolved, regroup(engine, [Side(revisits, REVISITS, "url_key")], _missing, f"{scratch}/missing")


def _widening(pages: list[DataFile], earlier: list[DataFile]) -> Iterator[list[DataFile]]:
    """Most originals are recent, so each turn takes twice as many of the earlier files as the last."""
    yield pages + earlier[:1]
    start = 1
    while start < len(earlier):
        yield earlier[start : (start := 2 * start + 1)]


def _named(name: str, pages: pa.Table) -> pa.Table:
    """Adds one of the names by which a revisit may refer to these captures."""
    urls = pages["url"].to_pylist()
    if name == "payload":
        keys = list(map(payload_key, pages["warc_digest"].to_pylist()))
    elif name in ("time_and_url", _ITSELF):
        keys = list(map(time_key, urls, pages["fetched_at"].to_pylist()))
    else:
        etags = pc.if_else(pages["truncated"].fill_null(False), None, pages["etag"])
        keys = list(map(etag_key, urls, etags.to_pylist()))
    return pages.append_column(name, pa.array(keys, pa.string()))


def _join(name: str, group: Group) -> tuple[DataFile, DataFile]:
    """The revisits that have their original in this group, and the others."""
    revisits, originals = group.sides
    places = pc.index_in(revisits[name], originals[name].combine_chunks(), skip_nulls=True)
    own, found = revisits.filter(places.is_valid()), originals.take(places.drop_null())
    ids = map(page_id, own["url"].to_pylist(), own["fetched_at"].to_pylist(), found["digest"].to_pylist())
    columns = {column: own[column] for column in ("url", "url_key", "fetched_at")} | {
        "page_id": pa.array(ids, pa.string()),
        "status": pc.coalesce(own["status"], found["status"]),
        "revisit": pa.repeat(True, len(own)),
    }
    return (
        group.write(
            pa.table(dict(zip(found.column_names, found.columns, strict=True)) | columns), PAGES.file_schema
        ),
        group.write(revisits.filter(places.is_null()), label="waiting"),
    )


def _missing(group: Group) -> DataFile:
    rows = group.rows
    for column, text in _MISSING.items():
        rows = rows.append_column(column, pa.repeat(text, len(rows)))
    return group.write(rows, REJECTIONS.file_schema)

"""Point each revisit at the bytes of the capture that it repeats."""

from collections import defaultdict
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.archive.revisits import capture_key
from gleanery.lake.parquet import DataFile, Row, conform, read_groups, read_table
from gleanery_jobs.stages.ingest.scan import REVISITS, page_id
from gleanery_jobs.stages.units import Rows
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS

MISSING = {
    "reason": "original_missing",
    "detail": "the capture that it repeats is in no file of this harvest",
}


@dataclass(frozen=True)
class Resolve:
    originals: list[DataFile]
    """Files of `pages`, the likeliest first. They are read until every revisit is resolved."""

    def __call__(self, files: list[DataFile]) -> Rows:
        waiting = dict(enumerate(read_table(files, REVISITS).to_pylist()))
        by_name = defaultdict[str, list[int]](list)
        for number, revisit in waiting.items():
            for name in revisit["names"]:
                by_name[name].append(number)
        # A name is a digest, a record's id, or a time and a URL.
        sought = pa.array({name.partition(" ")[2] or name for name in by_name}, pa.string())
        for group in read_groups(self.originals):
            by_digest, by_id, by_url = (
                pc.is_in(group[c], sought) for c in ("warc_digest", "warc_record_id", "url")
            )
            for original in conform(
                group.filter(pc.or_(pc.or_(by_digest, by_id), by_url)), PAGES.file_schema
            ).to_pylist():
                for number in (number for name in _names(original) for number in by_name.pop(name, ())):
                    if revisit := waiting.pop(number, None):
                        yield PAGES.name, _resolved(revisit, original)
            if not waiting:
                return
        yield from ((REJECTIONS.name, revisit | MISSING) for revisit in waiting.values())


def _names(original: Row) -> list[str]:
    dated = original["fetched_at"] and capture_key(original["url"], original["fetched_at"])
    return [name for name in (original["warc_digest"], original["warc_record_id"], dated) if name]


def _resolved(revisit: Row, original: Row) -> Row:
    return {
        **original,
        **revisit,
        "page_id": page_id(revisit["url"], revisit["fetched_at"], original["digest"]),
        "status": revisit["status"] or original["status"],
        "revisit": True,
    }

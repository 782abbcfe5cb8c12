"""The forgotten pages' records in the archives that gleanery wrote."""

import io
import re
from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from gleanery import storage
from gleanery.archive.erase import erase_records, find_records, with_url
from gleanery.archive.pieces import Damage, Span
from gleanery.archive.records import Record, read_records
from gleanery.archive.repack import RepackedFile
from gleanery.crawl.columns import among, with_columns
from gleanery.lake import Lake
from gleanery.lake.forgotten import Forgotten
from gleanery.lake.parquet import Row
from gleanery.storage import File
from gleanery_jobs.engines import Engine, fit_for
from gleanery_jobs.forget.edits import Edit
from gleanery_jobs.stages.ingest.scan import repacked_folder

# Told by name, since users may keep their own archives in the lake's folder.
_OURS = re.compile(r"archive/[^/]+/(?:\d{4}-\d\d-\d\d/round-\d+-\w+|repacked/[0-9a-f]{32})\.warc\.gz")
_BYTES_A_ROW = 2000


class Archives:
    """Archives are named as in `pages`: relative to the lake."""

    def __init__(self, lake: Lake, engine: Engine, forgotten: Forgotten) -> None:
        self._lake, self._engine, self._forgotten = lake, engine, forgotten
        self._searched: dict[File, list[Span | Damage]] = {}
        self._copies: dict[tuple[str, int], dict[str, object]] = {}
        self.records: dict[str, set[Span]] = {}
        self.damaged: list[str] = []

    def is_ours(self, archive: str) -> bool:
        return bool(_OURS.fullmatch(archive.removeprefix(f"{self._lake.location}/")))

    def search(self) -> None:
        """Finds the records. Every archive is read once, since not every record has a row in `pages`."""
        root = self._lake.location
        files = [file for file in storage.list_files(f"{root}/archive") if self.is_ours(file.location)]
        new = [file for file in files if file not in self._searched]
        engine = fit_for(sum(file.size for file in new) / _BYTES_A_ROW, self._engine)
        self._searched.update(zip(new, engine.map(partial(_search, self._forgotten), new), strict=True))
        self.records = {
            file.location.removeprefix(f"{root}/"): spans
            for file in files
            if (spans := {found for found in self._searched[file] if isinstance(found, Span)})
        }
        self.damaged = [f.location for f in files if any(isinstance(d, Damage) for d in self._searched[f])]

    def erase(self) -> None:
        for archive, spans in self.records.items():
            self._lake.check_leases()
            erase_records(f"{self._lake.location}/{archive}", spans)

    def pointing_at_records(self, pages: pa.Table) -> Iterator[tuple[int, Row]]:
        """The rows, with their places, whose bytes are about to be erased."""
        places = among(pages["archive"], self.records).nonzero()[0]
        for place, row in zip(places, pages.take(places).to_pylist(), strict=True):
            if Span(row["offset"], row["length"]) in self.records[row["archive"]]:
                yield int(place), row

    def moving_revisits(self, harvest: str) -> Edit:
        """A revisit of another URL may have its body in an erased record. It gets a record of its own."""

        def move(pages: pa.Table) -> pa.Table:
            if not (moving := list(self.pointing_at_records(pages))):
                return pages
            columns = pages.select(["archive", "offset", "length"]).to_pydict()
            for place, row in moving:
                if (key := (row["archive"], row["offset"])) not in self._copies:
                    self._copies[key] = self._copy(row, harvest)
                for name, value in self._copies[key].items():
                    columns[name][place] = value
            return with_columns(pages, **columns)

        return Edit(["url", "archive", "offset", "length"], move)

    def _copy(self, row: Row, harvest: str) -> dict[str, object]:
        data = storage.read_bytes(f"{self._lake.location}/{row['archive']}", row["offset"], row["length"])
        record, copy = next(read_records(io.BytesIO(data))), RepackedFile()
        assert isinstance(record, Record), "ingest has read it, and the search found it whole"
        span = copy.add(with_url(record, row["url"]))
        archive = f"{repacked_folder(harvest)}/{copy.name}"
        storage.write_bytes(f"{self._lake.location}/{archive}", bytes(copy.data))
        return {"archive": archive, **span._asdict()}


def _search(forgotten: Forgotten, file: File) -> list[Span | Damage]:
    try:
        return list(find_records(file.location, forgotten.has))
    except FileNotFoundError:
        # A crawl or `gc` has deleted it since it was listed.
        return []

"""Every link that the lake and the user know of, as files in which back-links are looked up."""

import logging
from dataclasses import dataclass, replace

from gleanery import storage
from gleanery.errors import Rejected
from gleanery.lake import DataFile, partition_of
from gleanery.lake.parquet import Slice, slices
from gleanery.lake.stored import Stored
from gleanery.page.link_rows import link_rows
from gleanery.page.urls import key_of_resolved
from gleanery.senses.link_table import read_link_table
from gleanery.storage.find import find_files
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.units import Rows, write_units
from gleanery_jobs.stages.crawl.backlinks.copies import LakePages
from gleanery_jobs.stages.crawl.backlinks.joins import IN_LINKS
from gleanery_schemas.tables.classify import LINKS
from gleanery_schemas.tables.ingest import PAGES

_UNIT_PAGES = 1000
_log = logging.getLogger("gleanery")


def link_files(run: Run, table: str | None) -> list[DataFile]:
    """The links of the harvest's own pages are left out: it has judged those pages already.

    Pages with no rows in `links`, and the user's table, are read once and kept in `LAKE/_backlinks/`.
    """
    linked = of_other_harvests(run, LINKS.name)
    partitions = [partition_of(file) for file in linked]
    unlinked = [file for file in of_other_harvests(run, PAGES.name) if partition_of(file) not in partitions]
    units: list[Slice | storage.File] = [
        *slices(unlinked, _UNIT_PAGES),
        *(find_files(table) if table else []),
    ]
    folder, quiet = (
        f"{run.lake.location}/_backlinks/{run.harvest.name}",
        replace(run, progress=lambda *_: None),
    )
    schemas = {"links": IN_LINKS, "skipped": IN_LINKS}
    kept = write_units(quiet, "crawl", _Links(LakePages.of(run)), units, schemas, folder) if units else {}
    stems = {file.location.rpartition("-")[0] for files in kept.values() for file in files}
    storage.delete(
        file.location
        for file in storage.list_files(folder)
        if not {file.location.rpartition("-")[0], file.location.removesuffix(".json")} & stems
    )
    if skipped := sum(file.rows for file in kept.get("skipped", ())):
        _log.warning("%s", f"{skipped:,} rows of {table} were passed over: each needs two http(s) URLs")
    return linked + kept.get("links", [])


def of_other_harvests(run: Run, table: str) -> list[DataFile]:
    return [file for file in run.lake.files(table) if partition_of(file)["harvest"] != run.harvest.name]


@dataclass(frozen=True)
class _Links:
    pages: LakePages

    def __call__(self, unit: Slice | storage.File) -> Rows:
        return _of_table(unit.location) if isinstance(unit, storage.File) else self._of_pages(unit)

    def _of_pages(self, part: Slice) -> Rows:
        for pages in part.read():
            for page, links in self.pages.read(pages.filter(Selection().mask(pages)).to_pylist(), _links_on):
                if not isinstance(links, Rejected):
                    yield from (("links", {**page, **link}) for link in links)


def _of_table(location: str) -> Rows:
    for link in read_link_table(location):
        if link is None:
            yield "skipped", {}
        else:
            url, target = link
            keys = {"url_key": key_of_resolved(url), "target_key": key_of_resolved(target)}
            yield "links", {"url": url, "target": target, **keys}


def _links_on(stored: Stored) -> list[dict[str, str]]:
    return link_rows(stored.page())

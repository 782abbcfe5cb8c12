"""What a lake holds of some pages. Finding that out changes nothing."""

from collections import Counter
from dataclasses import dataclass, field

from gleanery import storage
from gleanery.lake import DataFile, Lake
from gleanery.lake.catalog import stages_in, table_of
from gleanery.lake.forgotten import Forgotten
from gleanery.lake.parquet import Row, count_rows
from gleanery.lake.stored import archive_location
from gleanery_jobs.forget.archives import Archives
from gleanery_jobs.forget.edits import is_forgotten, read_rows
from gleanery_jobs.forget.lessons import topic_examples
from gleanery_jobs.gate.held import FOLDER
from gleanery_schemas.stages import TABLES, owner_of
from gleanery_schemas.table import Table
from gleanery_schemas.tables.ingest import PAGES


@dataclass
class Survey:
    counts: Counter[str] = field(default_factory=Counter)
    """The rows of each table, and the records in other places."""
    urls: set[str] = field(default_factory=set)
    holders: set[str] = field(default_factory=set)
    """The user's own files from which the pages were read."""
    revisits: int = 0
    """The captures of other URLs that have their body in one of the records."""
    is_every_page: bool = False


def tables_with_pages(lake: Lake) -> list[Table]:
    """Ours and the users' steps and records. A table that another tool put into the lake is left alone."""
    stages = stages_in(lake)
    tables = (table_of(lake, name) for name in lake.table_names() if name in TABLES or owner_of(name, stages))
    return [table for table in tables if {"url", "page_id"} & set(table.file_schema.names)]


def survey(lake: Lake, forgotten: Forgotten, archives: Archives) -> Survey:
    found = Survey()
    for table in tables_with_pages(lake):
        if "url" in table.file_schema.names:
            found.counts[table.name] = _count(lake.files(table.name), forgotten)
    waiting = storage.list_files(f"{lake.location}/{FOLDER}")
    files = [DataFile(file.location, file.size, 0) for file in waiting if file.location.endswith(".parquet")]
    found.counts["held rows"] = _count(files, forgotten)
    archives.search()
    found.counts["records in the lake's archives"] = sum(map(len, archives.records.values()))
    for harvest in storage.list_folders(f"{lake.location}/_topics"):
        found.counts["examples of topics"] += len(topic_examples(lake, harvest, forgotten))
    pages = lake.files(PAGES.name)
    found.is_every_page = 0 < found.counts[PAGES.name] == count_rows(pages)
    for rows in read_rows(pages, ["url", "archive", "offset", "length", "copied_from"]):
        is_erased = is_forgotten(rows["url"], forgotten)
        found.revisits += sum(not is_erased[place].as_py() for place, _ in archives.pointing_at_records(rows))
        for row in rows.filter(is_erased).to_pylist():
            found.urls.add(row["url"])
            if not archives.is_ours(source := _source(row)):
                found.holders.add(archive_location(lake.location, source))
    found.counts = +found.counts
    return found


def _source(page: Row) -> str:
    return str(page.get("copied_from") or page["archive"])


def _count(files: list[DataFile], forgotten: Forgotten) -> int:
    return sum(len(rows.filter(is_forgotten(rows["url"], forgotten))) for rows in read_rows(files, ["url"]))

"""What runs that were stopped, and never run again, left in a lake."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gleanery import storage
from gleanery.lake import DataFile, Lake, partition_of
from gleanery.lake.catalog import stages_in
from gleanery.storage import File
from gleanery_jobs.upkeep.journal import UPKEEP
from gleanery_schemas.stages import Declaration, owner_of
from gleanery_schemas.tables.ingest import INPUTS
from gleanery_schemas.tables.runs import RUNS

# Until then a stopped stage can resume from its finished units.
STALE_SECONDS = 48 * 3600


class Removal(NamedTuple):
    what: str
    files: int = 0
    bytes: int = 0
    rows: int = 0


def is_stale(files: Sequence[File]) -> bool:
    return all(time.time() - file.modified > STALE_SECONDS for file in files)


def removed(what: str, files: Sequence[File], dry_run: bool) -> Removal:
    if not dry_run:
        storage.delete(file.location for file in files)
    return Removal(what, len(files), sum(file.size for file in files))


def stale_staging(lake: Lake, harvest: str, dry_run: bool) -> Iterator[Removal]:
    drafts = [file for file in storage.list_files(lake.staging("_drafts")) if is_stale([file])]
    yield removed("staging", drafts, dry_run)
    root, by_owner = lake.staging(harvest), defaultdict[tuple[str, ...], list[File]](list)
    for file in storage.list_files(root):
        # The folders are named like the lease of the stage that works in them.
        parts = file.location.removeprefix(f"{root}/").split("/")
        by_owner[tuple(parts[: 2 if parts[0][:1].isdigit() else 1])].append(file)
    for owner in [owner for owner, files in by_owner.items() if is_stale(files) and owner != (UPKEEP,)]:
        with lake.lease(harvest, *owner):
            folder = lake.staging(harvest, *owner)
            if is_stale(files := list(storage.list_files(folder))):
                yield removed("staging", files, dry_run)
                if not dry_run:
                    storage.delete_folder(folder)


def orphans(lake: Lake, harvest: str, dry_run: bool) -> Iterator[Removal]:
    """Files in a table that its log does not list, which plain readers would count."""
    stages = stages_in(lake)
    for table in lake.table_names():
        by_owner = defaultdict[tuple[str, ...] | None, list[File]](list)
        for file in _unlisted(lake, table, harvest):
            by_owner[_owner(table, owner_of(table, stages), file)].append(file)
        for owner, files in by_owner.items():
            if owner:
                with lake.lease(harvest, *owner):
                    still = set(_unlisted(lake, table, harvest)).intersection(files)
                    yield removed("files of unfinished commits", list(still), dry_run)


def _unlisted(lake: Lake, table: str, harvest: str) -> list[File]:
    found = list(storage.list_files(f"{lake.location}/{table}/harvest={harvest}"))
    listed = {file.location for file in lake.log(table).files({"harvest": harvest})}
    return [file for file in found if file.location not in listed]


def _owner(table: str, filler: Declaration | None, file: File) -> tuple[str, ...] | None:
    """The lease under which the file was written. None for the frontier, and for tables that are not ours."""
    partition = partition_of(DataFile(file.location, 0, 0))
    if table == INPUTS.name:
        return (INPUTS.name,)
    writer = file.location.rpartition("/")[2].partition("-")[0] if table == RUNS.name else None
    stage = writer or partition.get("stage") or (filler and filler.name)
    return (partition["harvest_date"], stage) if stage and "harvest_date" in partition else None

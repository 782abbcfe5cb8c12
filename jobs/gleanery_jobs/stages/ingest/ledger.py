"""Which files belong to a day. The table `inputs` remembers it, so that a drop folder is read once."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from gleanery import storage
from gleanery.lake.parquet import to_arrow, write_table
from gleanery.storage.find import NothingMatched, covers, find_files
from gleanery_jobs.framework.run import Run
from gleanery_schemas.harvest import DATE_IN_PATH
from gleanery_schemas.tables.ingest import INPUTS

_log = logging.getLogger("gleanery")


class Input(NamedTuple):
    location: str
    size: int
    version: str
    source: str


class _Source(NamedTuple):
    pattern: str
    kind: str


class _Ledger:
    def __init__(self, run: Run) -> None:
        self._run = run
        days = defaultdict[date, list[Input]](list)
        rows = run.lake.read(INPUTS, {"harvest": run.harvest.name})
        for day, location, *entry in zip(
            *(rows[name].to_pylist() for name in ("harvest_date", *Input._fields)), strict=True
        ):
            days[day].append(Input(_recalled(location), *entry))
        self.before = days.pop(run.day, [])
        self._owners = {
            (entry.location, entry.version): day
            for day, entries in days.items()
            for entry in entries
            if entry.source != "dated"
        }
        # Only the newest day, or a new one, takes what has appeared in a drop folder.
        is_newest = not self.before or run.day > max(days, default=date.min)
        self._is_open = not (days or self.before) if run.backfill else is_newest
        self.elsewhere = Counter[date]()

    def entries(self) -> list[Input]:
        found = {entry.location: entry for entry in self._given_earlier()}
        for source in _sources(self._run):
            found |= {entry.location: entry for entry in self._of(source)}
        return sorted(found.values())

    def _given_earlier(self) -> Iterator[Input]:
        for entry in self.before:
            if entry.source != "given":
                continue
            if not (self._is_open or self._run.force):
                yield entry
            elif file := storage.stat(entry.location):
                yield from self._unowned([Input(*file[:3], "given")])

    def _of(self, source: _Source) -> list[Input]:
        kept = [entry for entry in self.before if covers(source.pattern, entry.location)]
        try:
            listed = [Input(*file[:3], source.kind) for file in find_files(source.pattern)]
        except NothingMatched:
            seen = kept or any(covers(source.pattern, location) for location, _ in self._owners)
            if source.kind == "given" or not (seen or self._run.backfill):
                raise
            listed = []
        if source.kind == "dated":
            # Dumps expire. A day whose files are all gone keeps its rows.
            return listed or ([] if self._run.force else kept)
        if self._is_open or source.kind == "given":
            return list(self._unowned(listed))
        return sorted(set(kept) & set(listed)) if self._run.force else kept

    def _unowned(self, listed: list[Input]) -> Iterator[Input]:
        for entry in listed:
            if owner := self._owners.get((entry.location, entry.version)):
                self.elsewhere[owner] += 1
            else:
                yield entry


def peek(run: Run) -> list[Input]:
    """What `claim` would give. Raises if a path matches nothing, and never did."""
    return _Ledger(run).entries()


def claim(run: Run) -> list[Input]:
    """The day's files, in order, which from now on belong to it."""
    with run.lake.lease(run.harvest.name, "inputs"):
        run.lake.sweep(INPUTS, run.partition)
        ledger = _Ledger(run)
        entries = ledger.entries()
        if entries != ledger.before:
            rows = to_arrow(list(map(_row, entries)), INPUTS.file_schema)
            staged = write_table(run.lake.staging(run.harvest.name, "inputs", "day.parquet"), rows)
            run.lake.replace(INPUTS, run.partition, [staged])
            storage.delete([staged.location])
    if gone := {entry.location for entry in ledger.before} - {entry.location for entry in entries}:
        _log.warning(
            "%d input files of %s are gone, and their rows go too: %s", len(gone), run.day, min(gone)
        )
    if ledger.elsewhere and not entries:
        _log.warning(
            "no file is new: each belongs to the day that first read it. To redo one, pass --date %s",
            max(ledger.elsewhere),
        )
    return entries


def has_dated_files(run: Run) -> bool:
    for source in _sources(run):
        with suppress(NothingMatched):
            if source.kind == "dated" and find_files(source.pattern):
                return True
    return False


def collection(run: Run) -> list[Input]:
    """Every file, for a harvest whose days come from capture times."""
    files = {file for source in _sources(run) for file in find_files(source.pattern)}
    return sorted(Input(*file[:3], "undated") for file in files)


def _row(entry: Input) -> dict[str, object]:
    """A name that is not UTF-8 is kept as a URL, which loses none of its bytes."""
    location = entry.location if storage.is_utf8(entry.location) else storage.as_url(entry.location)
    return entry._asdict() | {"location": location}


def _recalled(location: str) -> str:
    return storage.locate(location) if location.startswith("file://") else location


def _sources(run: Run) -> Iterator[_Source]:
    for paths, kind in ((run.harvest.archives, "undated"), (run.inputs, "given")):
        for path in paths:
            filled, dates = DATE_IN_PATH.subn(lambda found: run.day.strftime(found[1] or "%Y-%m-%d"), path)
            yield _Source(storage.locate(filled), "dated" if dates and kind == "undated" else kind)

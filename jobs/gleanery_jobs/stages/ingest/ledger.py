"""Which files belong to a day. The table `inputs` remembers it, so that a drop folder is read once."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import chain
from typing import NamedTuple

from gleanery import storage
from gleanery.lake import reloading
from gleanery.lake.parquet import count_rows, to_arrow, write_table
from gleanery.lake.summary import read_all_days
from gleanery.storage.find import NothingMatched, find_files
from gleanery_jobs.engines import InDriver
from gleanery_jobs.engines.regroup import batched
from gleanery_jobs.framework.run import Run
from gleanery_jobs.stages.ingest.parts import InputFile, checksum_of
from gleanery_jobs.stages.ingest.sources import Source, sources_of
from gleanery_schemas.tables.ingest import INPUTS

TOUCHED = "touched"
_BATCH_BYTES, _OPENING_BYTES = 256 << 20, 1 << 16

_log = logging.getLogger("gleanery")


class Input(NamedTuple):
    location: str
    size: int
    version: str
    source: str
    checksum: str | None = None

    @property
    def file(self) -> InputFile:
        return InputFile(self.location, self.size, self.version, self.checksum)

    @property
    def content(self) -> tuple[str, str]:
        """Equal for two listings of a file that has not changed."""
        return self.location, self.checksum or self.version


class _Ledger:
    def __init__(self, run: Run, reads_files: bool = False) -> None:
        """Unless it `reads_files`, a file that was only touched counts as new."""
        self._run, self._reads_files = run, reads_files
        days = defaultdict[date, list[Input]](list)
        for row in reloading(lambda: read_all_days(run.lake, run.harvest.name, INPUTS)):
            entry = Input(*(row[name] for name in Input._fields))
            days[row["harvest_date"]].append(entry._replace(location=_recalled(entry.location)))
        self._checksums = {(e.location, e.version): e.checksum for own in days.values() for e in own}
        self.before = sorted(days.pop(run.day, []), key=_by_name)
        self._owners = {
            (entry.location, version): day
            for day, entries in days.items()
            for entry in entries
            for version in (entry.version, entry.checksum)
            if version and entry.source != "dated"
        }
        # A day in the future was a slip, and does not make this one old.
        last = max((day for day in days if day <= datetime.now(UTC).date() + timedelta(1)), default=date.min)
        # Only the newest day, or a new one, takes what has appeared in a drop folder.
        is_newest = not self.before or run.day > last
        self._is_open = not (days or self.before) if run.backfill else is_newest
        self.elsewhere = Counter[date]()

    def entries(self) -> list[Input]:
        found = {entry.location: entry for entry in self._given_earlier()}
        for source in sources_of(self._run):
            found |= {entry.location: entry for entry in self._of(source)}
        return sorted(found.values(), key=_by_name)

    def _given_earlier(self) -> Iterator[Input]:
        for entry in self.before:
            if entry.source != "given":
                continue
            if not (self._is_open or self._run.force):
                yield entry
            elif file := storage.stat(entry.location):
                yield from self._unowned([Input(*file[:3], "given")])

    def _of(self, source: Source) -> list[Input]:
        kept = [entry for entry in self.before if source.covers(entry.location)]
        try:
            listed = [Input(*file, source.kind) for file in source.files()]
        except NothingMatched:
            seen = kept or any(source.covers(location) for location, _ in self._owners)
            if source.kind == "given" or not (seen or self._run.backfill):
                raise
            listed = []
        if source.kind == "dated":
            # Dumps expire. A day whose files are all gone keeps its rows.
            return listed or ([] if self._run.force else kept)
        if self._is_open or source.kind == "given":
            return list(self._unowned(listed))
        if not self._run.force:
            return kept
        there = {name for e in self._with_checksums(listed) for name in (e.content, (e.location, e.version))}
        return [entry for entry in kept if entry.content in there]

    def _unowned(self, listed: list[Input]) -> Iterator[Input]:
        for entry in self._with_checksums(listed):
            if owner := self._owners.get((entry.location, entry.version)):
                self.elsewhere[owner] += 1
            elif owner := self._owners.get(entry.content):
                self.elsewhere[owner] += 1
                yield entry._replace(source=TOUCHED)
            else:
                yield entry

    def _with_checksums(self, listed: list[Input]) -> list[Input]:
        """Each version of a file on disk is read for this once. A remote one has its ETag."""
        known = self._checksums
        new = [
            e for e in listed if (e.location, e.version) not in known and not storage.is_remote(e.location)
        ]
        if self._reads_files:
            batches = batched(new, lambda entry: entry.size + _OPENING_BYTES, _BATCH_BYTES)
            engine = self._run.engine if batches[1:] else InDriver()
            found = engine.map(_checksums, [[entry.location for entry in batch] for batch in batches])
            known |= zip(((entry.location, entry.version) for entry in new), chain(*found), strict=True)
        return [entry._replace(checksum=known.get((entry.location, entry.version))) for entry in listed]


def _checksums(locations: list[str]) -> list[str | None]:
    return list(map(checksum_of, locations))


def _by_name(entry: Input) -> str:
    return entry.location


def peek(run: Run) -> list[Input]:
    """What `claim` would give. Raises if a path matches nothing, and never did."""
    return _Ledger(run).entries()


def claim(run: Run) -> list[Input]:
    """The day's files, in order, which from now on belong to it. Those that it had stay until `settle`."""
    with run.lake.lease(run.harvest.name, "inputs"):
        run.lake.sweep(INPUTS, run.partition)
        ledger = _Ledger(run, reads_files=True)
        entries = ledger.entries()
        both = {entry.location: entry for entry in (*ledger.before, *entries)}
        if set(both.values()) != set(ledger.before):
            _write(run, sorted(both.values(), key=_by_name))
    if ledger.elsewhere and all(entry.source == TOUCHED for entry in entries):
        _log.warning(
            "no file is new: each belongs to the day that first read it. To redo one, pass --date %s",
            max(ledger.elsewhere),
        )
    return entries


def settle(run: Run, entries: list[Input]) -> None:
    """Lets the day's other files go, once its rows are published without them."""
    if count_rows(run.files(INPUTS.name)) > len(entries):
        with run.lake.lease(run.harvest.name, "inputs"):
            before = run.lake.read(INPUTS, run.partition)["location"].to_pylist()
            _write(run, entries)
        if gone := set(map(_recalled, before)) - {entry.location for entry in entries}:
            _log.warning(
                "%d input files of %s are gone, and their rows too: %s", len(gone), run.day, min(gone)
            )


def _write(run: Run, entries: list[Input]) -> None:
    rows = to_arrow(list(map(_row, entries)), INPUTS.file_schema)
    staged = write_table(run.lake.staging(run.harvest.name, "inputs", "day.parquet"), rows)
    run.lake.replace(INPUTS, run.partition, [staged])
    storage.delete([staged.location])


def has_dated_files(run: Run) -> bool:
    for source in sources_of(run):
        with suppress(NothingMatched):
            if source.kind == "dated" and find_files(source.pattern):
                return True
    return False


def collection(run: Run) -> list[Input]:
    """Every file, for a harvest whose days come from capture times."""
    return sorted({Input(*file, "undated") for source in sources_of(run) for file in source.files()})


def files_of(run: Run, entries: Iterable[Input]) -> list[InputFile]:
    """Those that are to be read, with the lists and indexes among them marked."""
    published = [source for source in sources_of(run) if source.published]
    files = [entry.file for entry in entries if entry.source != TOUCHED]
    return [next(filter(None, (source.marked(file) for source in published)), file) for file in files]


def _row(entry: Input) -> dict[str, object]:
    """A name that is not UTF-8 is kept as a URL, which loses none of its bytes."""
    location = entry.location if storage.is_utf8(entry.location) else storage.as_url(entry.location)
    return entry._asdict() | {"location": location}


def _recalled(location: str) -> str:
    return storage.locate(location) if location.startswith("file://") else location

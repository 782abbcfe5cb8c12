"""Ingest: a row of `pages` for each capture in the day's files."""

from dataclasses import replace
from datetime import date
from functools import cached_property

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.lake import DataFile
from gleanery.lake.delta import day_of
from gleanery.lake.parquet import read_groups
from gleanery.lake.runs import Event
from gleanery_jobs.framework.crawl_files import crawled_archives
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Outcome, Output, Stage, Tally, digest
from gleanery_jobs.stages.ingest import captured, ledger
from gleanery_jobs.stages.ingest.losses import tell_of_losses
from gleanery_jobs.stages.ingest.pages import read_pages
from gleanery_jobs.stages.ingest.parts import InputFile
from gleanery_schemas.table import Table
from gleanery_schemas.tables.ingest import INPUTS, PAGES
from gleanery_schemas.tables.runs import REJECTIONS, RUNS


class Ingest(Stage):
    version = 4

    def check(self) -> None:
        harvest = self.run.harvest
        if self._is_captured:
            captured.index(self.run, self.version)
        elif not (
            ledger.peek(self.run) or harvest.archives or harvest.crawl or self.run.inputs or self.run.backfill
        ):
            raise UsageError(
                "There is nothing to read. Give the harvest `archives` or `crawl`, or pass --input."
            )

    def fingerprint(self) -> str:
        if self._is_captured:
            return digest([self.name, self.version, self._captured_day.checksum])
        inside = f"{self.run.lake.location}/"
        files = [
            (f.location.removeprefix(inside), f.size, f.checksum or f.version, f.base) for f in self._files
        ]
        return digest(
            [self.name, self.version, files, self.run.harvest.filter.model_dump(exclude_defaults=True)]
        )

    def execute(self) -> Outcome:
        outcome = super().execute()
        if not self._is_captured:
            ledger.settle(self.run, self._claimed)
        return outcome

    def likely_slip(self) -> str:
        paths = ", ".join((*self.run.harvest.paths, *self.run.inputs)) or "none"
        return f"Check `archives` ({paths}) and `filter`, and that no file is missing or was cut short."

    def trusted(self) -> Event:
        """Files that have come since then are the next ingest's."""
        return self.published()

    def is_current(self, event: Event, fingerprint: str) -> bool:
        return super().is_current(event, fingerprint) and not (
            self._lacks_originals() and self._has_new_originals(event)
        )

    def produce(self, scratch: str, tally: Tally) -> Output:
        if self._is_captured:
            return self._captured_day.output
        read = read_pages(self.run, self._files, self._earlier_pages(), scratch)
        tell_of_losses(self.run, read, tally)
        return read.output

    @property
    def _is_captured(self) -> bool:
        return self.run.harvest.date == "captured"

    @property
    def _captured_day(self) -> captured.CapturedDay:
        return captured.index(self.run, self.version).get(self.run.day, captured.CapturedDay({}, 0))

    @cached_property
    def _claimed(self) -> list[ledger.Input]:
        return ledger.claim(self.run)

    @cached_property
    def _files(self) -> list[InputFile]:
        claimed = ledger.files_of(self.run, self._claimed)
        # A crawl's files never change, so they have no version, and a lake can be copied.
        crawled = {location: storage.stat(location) for location in crawled_archives(self.run)}
        return claimed + [InputFile(location, file.size if file else 0) for location, file in crawled.items()]

    def _earlier_pages(self) -> list[DataFile]:
        files = self.run.lake.files(PAGES.name, {"harvest": self.run.harvest.name})
        return [file for file in reversed(files) if day_of(file) < str(self.run.day)]

    def _lacks_originals(self) -> bool:
        groups = read_groups(self.run.lake.files(REJECTIONS.name, self.partition), ["reason"])
        return any("original_missing" in group["reason"].unique().to_pylist() for group in groups)

    def _has_new_originals(self, since: Event) -> bool:
        columns = ("stage", "state", "recorded_at")
        return any(
            (row["stage"], row["state"]) == (self.name, "done")
            and row["harvest_date"] < self.run.day
            and row["recorded_at"] > since.recorded_at
            for row in self.run.lake.read(RUNS, {"harvest": self.run.harvest.name}, columns).to_pylist()
        )


def days_of_collection(run: Run) -> list[date]:
    """For `date: captured`; also the days whose captures have left it."""
    return sorted(set(captured.index(run, Ingest.version)) | _days_in(run, PAGES))


def days_with_input(run: Run, days: list[date]) -> list[date]:
    if run.harvest.date == "captured":
        return sorted(set(days) & set(days_of_collection(run)))
    known = _days_in(run, RUNS) | _days_in(run, INPUTS)
    if not known and ledger.peek(replace(run, day=days[0])):
        # Files without a date go to the first day of a new harvest.
        known = {days[0]}
    return [day for day in days if day in known or ledger.has_dated_files(replace(run, day=day))]


def _days_in(run: Run, table: Table) -> set[date]:
    files = run.lake.files(table.name, {"harvest": run.harvest.name})
    return {date.fromisoformat(day_of(file)) for file in files}

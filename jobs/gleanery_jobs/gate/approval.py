"""Publish rows that were held back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pyarrow.compute as pc

from gleanery import storage
from gleanery.errors import GleaneryError
from gleanery.lake import DataFile
from gleanery.lake.catalog import table_of
from gleanery.lake.parquet import Writer, read_groups
from gleanery.lake.runs import Event
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Stage, Tally, digest
from gleanery_jobs.gate.files import among
from gleanery_jobs.gate.held import MANIFEST, Held, Waiting
from gleanery_jobs.gate.subjects import subjects_of
from gleanery_schemas.stages import Declaration
from gleanery_schemas.table import Table
from gleanery_schemas.tables.checks import CHECKS

# By its id, a stopped approval is told from a stopped run, whose rows may be half published.
_MARK = "approve-"


class Approval(Stage):
    def __init__(self, run: Run, declaration: Declaration) -> None:
        super().__init__(replace(run, id=_MARK + run.id), declaration)
        self.subjects, self._waiting = subjects_of(declaration), Waiting(self.run, declaration)

    def tables(self) -> list[Table]:
        return []

    def waiting(self) -> list[Held]:
        """The rows that wait; none once the day has been run again without a hold."""
        found = self._waiting.all()
        last = self._last_run() if found else None
        return found if last and last.state != "done" else []

    def approve(self, names: Sequence[str]) -> list[Held]:
        """Publishes the rows of these subjects, and gives those that it published."""
        run = self.run
        with run.lake.lease(run.harvest.name, run.day, self.name):
            waiting, hold = self.waiting(), self._last_run()
            if not (chosen := [held for held in waiting if held.ruling.subject in names]) or not hold:
                return []
            if hold.state != "held":
                raise GleaneryError(
                    f"The last run of {self.name} for {run.day} did not finish. Run that day again."
                )
            for held in chosen:
                held.check_whole()
            scratch = run.lake.staging(run.harvest.name, run.day, self.name, "approval")
            self.journal.sweep()
            with self.recorded(hold.fingerprint) as tally:
                tally.carried, tally.basis, tally.looked_at = hold.carried, hold.basis, hold.looked_at
                self._release(chosen, hold, tally, scratch)
                if others := [held.ruling for held in waiting if held not in chosen]:
                    tally.state = "held"
                    tally.detail = "\n".join(ruling.told(self.subjects.noun, run.day) for ruling in others)
            storage.delete(f"{held.folder}/{MANIFEST}" for held in chosen)
            for folder in (scratch, *(held.folder for held in chosen)):
                storage.delete_folder(folder)
            return chosen

    def _release(self, chosen: list[Held], hold: Event, tally: Tally, scratch: str) -> None:
        run, names = self.run, [held.ruling.subject for held in chosen]
        tables = {table for held in chosen for table in held.files} | {table.name for table in self.owned()}
        for table in sorted(tables, key=lambda table: (table == CHECKS.name, table)):
            files = run.lake.files(table, self.partition)
            if table == CHECKS.name:
                files = run.each_file(partial(_approved, names, scratch), files)
            else:
                files = self._waiting.without([held.ruling for held in chosen], table, files, scratch)
                files += [file for held in chosen for file in held.files.get(table, [])]
            run.lake.replace(table_of(run.lake, table), self.partition, files)
            if (rows := sum(file.rows for file in files)) or table in hold.row_counts:
                tally.row_counts[table] = rows
        tally.detail = f"Approved: {', '.join(names[:20])}{', …' if names[20:] else ''}"

    def _last_run(self) -> Event | None:
        return next((e for e in reversed(self.journal.events()) if not e.run_id.startswith(_MARK)), None)


def _approved(names: Sequence[str], scratch: str, file: DataFile) -> DataFile:
    with Writer(f"{scratch}/checks-{digest(file.location)}.parquet", CHECKS.file_schema) as writer:
        for rows in read_groups([file]):
            verdicts = pc.if_else(among(rows["subject"], names), "approved", rows["verdict"])
            writer.add_table(rows.drop_columns("verdict").append_column("verdict", verdicts))
    return writer.file

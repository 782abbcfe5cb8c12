"""What all stages share: the lease, the fingerprint, the rows in `runs`, and publishing."""

import hashlib
import json
import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import ClassVar, NamedTuple

from gleanery import storage
from gleanery.errors import GleaneryError, UsageError
from gleanery.lake import DataFile, reloading
from gleanery.lake.parquet import count_rows
from gleanery.lake.runs import Event
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.units import compact
from gleanery_schemas.stages import CRAWL, TABLES, Declaration
from gleanery_schemas.table import Table
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.runs import REJECTIONS
from gleanery_schemas.tables.steps import STEP_PREFIX

Output = dict[str, list[DataFile]]
"""Staged files, by the name of their table."""

AHEAD = "ahead"
"""The folder of a stage's staging in which an earlier stage leaves rows for it."""


class Outcome(NamedTuple):
    stage: str
    state: str
    """`done`, `held`, `failed`, or `skipped` where there was nothing to do."""
    row_counts: Mapping[str, int]
    detail: str | None = None
    carried: int | None = None


@dataclass
class Tally:
    """What a stage has to tell when it ends."""

    row_counts: dict[str, int] = field(default_factory=dict)
    detail: str | None = None
    state: str = "done"
    has_met_limits: bool = False
    """Whether a page ran out of time or memory, so that other limits might give other rows."""
    left_out: dict[str, int] | None = None
    carried: int | None = None
    basis: str | None = None
    looked_at: list[str] | None = None

    def warn(self, warning: str) -> None:
        """Tells the user now, and keeps it for the report."""
        logging.getLogger("gleanery").warning("%s", warning)
        self.detail = f"{self.detail}\n{warning}" if self.detail else warning


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:24]


def make_stage(declaration: Declaration, run: Run) -> "Stage":
    """Its code is found by its name, and loaded only now, since each stage has heavy libraries of its own."""
    name = declaration.name
    module, maker = (
        ("step", "step_stage") if name.startswith(STEP_PREFIX) else (name, name.title().replace("_", ""))
    )
    stage: Stage = getattr(import_module(f"gleanery_jobs.stages.{module}"), maker)(run, declaration)
    return stage


class Stage:
    version: ClassVar[int] = 1
    """Of its logic: raised only when the same input and settings would give other rows."""
    may_lose_rows = False
    """Whether a rerun that gives far fewer rows is no sign of a slip."""

    def __init__(self, run: Run, declaration: Declaration) -> None:
        self.run, self.declaration, self.name = run, declaration, declaration.name
        self.journal = run.journal(self.name)
        self.partition = run.partition | {"stage": self.name}
        self.staging = run.lake.staging(run.harvest.name, run.day, self.name)

    def check(self) -> None:
        """Raises for a wrong setting or a missing file. It is called before any stage starts."""

    def tables(self) -> list[Table]:
        """Those whose partition of this day it owns, apart from its `rejections`."""
        filled = self.declaration.tables_of(self.run.harvest)
        return [
            table for table in self.declaration.tables if table.name in filled and table.is_about_captures
        ]

    def settings(self) -> object:
        """What its rows depend on besides upstream rows, as JSON: the content of files, not their paths."""
        return None

    def produce(self, scratch: str, tally: Tally) -> Output:
        """Writes its rows below `scratch`, which keeps what an interrupted run left there."""
        return {}

    def review(self, output: Output, tally: Tally) -> Output:
        """What to publish of the output. A stage with a gate passes it through that."""
        return output

    def execute(self) -> Outcome:
        with self.run.lake.lease(self.run.harvest.name, self.run.day, self.name):
            self.journal.sweep()
            for table in self.owned():
                self.run.lake.sweep(table, self.partition)
            return reloading(self._execute)

    def fingerprint(self) -> str:
        before = self.declaration.follows
        upstream = [make_stage(before, self.run).trusted()] if before and before is not CRAWL else []
        return digest(
            [self.name, self.version, self.settings(), [(e.fingerprint, e.row_counts) for e in upstream]]
        )

    def is_current(self, event: Event, fingerprint: str) -> bool:
        """Whether the stage can be skipped after this event."""
        return event.state == "done" and event.fingerprint in (fingerprint, self._with_limits(fingerprint))

    def is_done(self) -> bool:
        """Whether it would be skipped now."""
        newest = self.journal.newest()
        return bool(newest and not self.run.force and self.is_current(newest, self.fingerprint()))

    def trusted(self) -> Event:
        """Its newest event, for a later stage that needs its output."""
        event = self.published()
        if event.fingerprint not in (own := self.fingerprint(), self._with_limits(own)):
            raise UsageError(f"The stage {self.name} is out of date for {self.run.day}. Add it to --stages.")
        return event

    def published(self) -> Event:
        event = self.journal.newest()
        if event and not event.is_published:
            with self.run.lake.lease(self.run.harvest.name, self.run.day, self.name):
                event = self.journal.newest()
        if event is None or not event.is_published:
            raise UsageError(
                f"The stage {self.name} has not finished for {self.run.day}. Add it to --stages."
            )
        return event

    @contextmanager
    def recorded(self, fingerprint: str | None) -> Iterator[Tally]:
        """Adds `started` to `runs`, and then `done`, `held` or `failed`."""
        run, newest, began = self.run, self.journal.newest(), time.monotonic()
        sequence = newest.sequence + 1 if newest else 1
        tally = Tally(dict.fromkeys((table.name for table in self.tables()), 0))
        engine = type(self.run.engine).__name__.removesuffix("Engine").lower()

        def add(state: str, number: int, seconds: float | None) -> None:
            made = self._with_limits(fingerprint) if tally.has_met_limits else fingerprint
            warnings = [] if state == "started" else [run.warnings.pop(0) for _ in run.warnings[:]]
            self.journal.add(
                Event(
                    self.name,
                    state,
                    number,
                    run.id,
                    made,
                    tally.row_counts,
                    seconds,
                    engine,
                    tally.detail,
                    warnings=warnings,
                    harvest_file=run.file,
                    left_out=tally.left_out,
                    carried=tally.carried,
                    basis=tally.basis,
                    looked_at=tally.looked_at,
                )
            )

        add("started", sequence, None)
        try:
            yield tally
        except Exception as error:
            tally.detail = str(error)
            with suppress(GleaneryError, OSError):
                add("failed", sequence + 1, time.monotonic() - began)
            raise
        add(tally.state, sequence + 1, time.monotonic() - began)

    def _execute(self) -> Outcome:
        fingerprint, newest = self.fingerprint(), self.journal.newest()
        staging = self.staging
        if newest and not self.run.force and self.is_current(newest, fingerprint):
            storage.delete_folder(staging)
            state = "held" if newest.state == "held" else "skipped"
            return Outcome(self.name, state, newest.row_counts, newest.detail)
        for earlier in storage.list_folders(staging):
            if earlier != AHEAD and (earlier != self._with_limits(fingerprint) or self.run.force):
                storage.delete_folder(f"{staging}/{earlier}")
        with self.recorded(fingerprint) as tally:
            scratch = f"{staging}/{self._with_limits(fingerprint)}"
            output = compact(self.run.engine, self.produce(scratch, tally), f"{scratch}/compacted")
            output = self.review(output, tally)
            self._refuse_to_lose_rows(output, tally)
            self._publish(output, tally)
        storage.delete_folder(staging)
        return Outcome(self.name, tally.state, tally.row_counts, tally.detail, tally.carried)

    def _with_limits(self, fingerprint: str | None) -> str:
        return digest([fingerprint, self.run.limits])

    def _refuse_to_lose_rows(self, output: Output, tally: Tally) -> None:
        """A rerun that loses most of a published day is more often a slip than a wish."""
        run, main = self.run, self.declaration.main_table
        if self.may_lose_rows or run.force or run.lake.home != run.lake.location:
            return
        for table in (
            table.name for table in self.tables() if table.name == main or table.name not in TABLES
        ):
            had, has = count_rows(run.files(table)), count_rows(output.get(table, ()))
            if 2 * has < had:
                cause = tally.detail if tally.state == "failed" else self.likely_slip()
                raise UsageError(
                    f"{table} has {had:,} rows for {run.day}, and this run would leave {has:,}, "
                    f"so they are kept. {cause} If you do mean to lose them, run again with --force."
                )

    def likely_slip(self) -> str:
        """What to check when the stage gives far fewer rows than it did."""
        return "Check what has changed in the harvest file, or in the files that it names."

    def _publish(self, output: Output, tally: Tally) -> None:
        for table in self.owned():
            files = output.get(table.name, [])
            self.run.lake.replace(table, self.partition, files)
            if files or table.name in tally.row_counts:
                tally.row_counts[table.name] = count_rows(files)

    def owned(self) -> list[Table]:
        """The tables whose partition it replaces, with those that earlier settings filled on this day."""
        owned = {table.name: table for table in (REJECTIONS, *self.tables())}
        owned |= {CHECKS.name: CHECKS} if self.declaration.gate else {}
        for name in sorted(
            {name for event in self.journal.events() for name in event.row_counts} - set(owned)
        ):
            if stored := self.run.lake.log(name).table():
                owned[name] = stored
        # `checks` comes last: it records what became of the other tables' rows.
        return sorted(owned.values(), key=lambda table: table.name == CHECKS.name)


class Retired(Stage):
    """Empties the tables of a stage that the harvest no longer has."""

    def fingerprint(self) -> str:
        return "off"

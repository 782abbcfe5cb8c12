"""A stage that turns each input into rows, with one call in the sandbox. Each ends as a row or a reason."""

import pickle
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import pyarrow as pa

from gleanery import storage
from gleanery.errors import CRASHES, GleaneryError
from gleanery.lake.parquet import DataFile, count_rows, read_groups
from gleanery.lake.runs import Event
from gleanery_jobs.framework.carry import Carrier
from gleanery_jobs.framework.row_work import DONE, LOOKED_AT, NOTES, Inputs, RowsByTable, RowWork
from gleanery_jobs.framework.selection import Selection, without
from gleanery_jobs.framework.stage import Output, Stage, Tally, digest, make_stage
from gleanery_jobs.framework.units import write_units
from gleanery_schemas.stages import INGEST
from gleanery_schemas.tables.runs import REJECTIONS

RowFunction = Callable[[Any], RowsByTable]

_FEW_CRASHES = 5


class Plan(NamedTuple):
    units: Sequence[object]
    read: Callable[[Any], Inputs]
    """Gives a unit's inputs, on a worker."""
    inputs: int


class RowStage(Stage):
    """A page's rows were made ahead by an earlier stage, are carried from an earlier day, or are made now."""

    publishes_crashes = False
    """Whether its rows and rejections are published even if it fails because most inputs crashed."""
    not_carried: tuple[str, ...] = ()
    """Each `table.column` that is null in carried rows, as it is in those that its function makes."""

    def selection(self) -> Selection:
        return Selection(self.declaration.reads)

    def pages(self, scratch: str) -> list[DataFile]:
        """The rows of `pages` from which `selection` takes the stage's inputs."""
        raise NotImplementedError

    def plan(self, pages: list[DataFile], is_whole: bool, scratch: str) -> Plan:
        """For all of `pages()`, or for some of those rows in no order."""
        raise NotImplementedError

    def function(self) -> RowFunction:
        """It is pickled. The sandbox keeps it between calls, so it may load what it needs on first use."""
        raise NotImplementedError

    @cached_property
    def method(self) -> object:
        """All that turns a page into this stage's rows, as JSON."""
        return [self.name, self.version, self.settings()]

    def made_ahead(self) -> Output:
        """The rows that an earlier stage has left for it."""
        return {}

    def write(self, work: RowWork, units: Sequence[object], scratch: str) -> Output:
        return write_units(self.run, self.name, work, units, self.schemas() | NOTES, scratch)

    def schemas(self) -> dict[str, pa.Schema]:
        return {table.name: table.file_schema for table in (*self.tables(), REJECTIONS)}

    def carrier(self) -> Carrier:
        return Carrier(self, self.selection(), self._basis, self.schemas(), self.not_carried)

    def produce(self, scratch: str, tally: Tally) -> Output:
        run, schemas, ahead = self.run, self.schemas(), self.made_ahead()
        pages, done = self.pages(scratch), ahead.get(DONE, [])
        left = without(run, pages, done, f"{scratch}/left") if done else pages
        carried = self.carrier().carry(left, f"{scratch}/carried")
        is_whole = not (done or carried.pages)
        # A stopped run's units hold only while the same pages are left.
        scratch = scratch if is_whole else f"{scratch}/{digest([done, carried.sources])}"
        units, read, inputs = self.plan(carried.left, is_whole, scratch)
        function = pickle.dumps(self.function()) if units else b""
        made = self.write(RowWork(self.name, read, function, run.limits, run.force), units, scratch)
        self._tell_of_crashes(made[REJECTIONS.name], inputs + carried.pages + count_rows(done), tally)
        noted = run.each_file(_fields, ahead.get(LOOKED_AT, []) + made[LOOKED_AT])
        tally.carried, tally.looked_at = carried.pages, sorted(carried.looked_at.union(*noted))
        tally.basis = self._basis(make_stage(INGEST, run).trusted())
        return {
            name: [f for part in (carried.output, ahead, made) for f in part.get(name, ())]
            for name in schemas
        }

    def _basis(self, ingest: Event) -> str:
        return digest([self.method, ingest.fingerprint])

    def _tell_of_crashes(self, rejections: list[DataFile], inputs: int, tally: Tally) -> None:
        if not (causes := sum(self.run.each_file(_crashes, rejections), Counter[tuple[str, str]]())):
            return
        said = f"{causes.total():,} of {inputs:,} pages crashed in {self.name}"
        cause = f"The commonest cause: {causes.most_common(1)[0][0][1]}."
        tally.has_met_limits = any(reason != "error" for reason, _ in causes)
        if any(reason in ("timeout", "out_of_memory") for reason, _ in causes):
            cause += " Raise `limits` and run the day again to retry them; earlier days need a backfill."
        if causes.total() <= max(inputs / 2, _FEW_CRASHES):
            tally.warn(f"{said}. {cause}")
        elif self.publishes_crashes:
            tally.state, tally.detail = "failed", f"{said}. {cause} Mend that, and run again."
        else:
            # Their units are not to be taken as finished by the next run.
            storage.delete(file.location for file in rejections)
            raise GleaneryError(
                f"{said}, so nothing was published. {cause} Check the installation and `limits`."
            )


def _crashes(file: DataFile) -> Counter[tuple[str, str]]:
    rows = (row for group in read_groups([file], ["reason", "detail"]) for row in group.to_pylist())
    return Counter((row["reason"], row["detail"]) for row in rows if row["reason"] in CRASHES)


def _fields(file: DataFile) -> set[str]:
    return {field for rows in read_groups([file]) for field in rows["field"].unique().to_pylist()}

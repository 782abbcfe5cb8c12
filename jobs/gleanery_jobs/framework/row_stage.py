"""A stage that turns each input into rows, with one call in the sandbox. Each ends as a row or a reason."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gleanery import storage
from gleanery.errors import CRASHES, GleaneryError, Rejected
from gleanery.lake.parquet import DataFile, Row, read_groups
from gleanery_jobs.engines.child import Limits
from gleanery_jobs.engines.sandbox import Pickled, isolated
from gleanery_jobs.framework.stage import Output, Stage, Tally
from gleanery_jobs.framework.units import Rows, write_units
from gleanery_schemas.table import PAGE_KEY_NAMES
from gleanery_schemas.tables.runs import REJECTIONS

RowsByTable = Mapping[str, Sequence[Row]]
"""What a stage makes of one input, without the page's keys."""
RowFunction = Callable[[Any], RowsByTable]
Inputs = Iterator[tuple[Row, object]]
"""For each input, a row with its keys, and the function's argument or else a `Rejected`."""

_FEW_CRASHES = 5


class Plan(NamedTuple):
    units: Sequence[object]
    read: Callable[[Any], Inputs]
    """Gives a unit's inputs, on a worker."""
    inputs: int


class RowStage(Stage):
    publishes_crashes = False
    """Whether its rows and rejections are published even if it fails because most inputs crashed."""

    def plan(self, scratch: str) -> Plan:
        raise NotImplementedError

    def function(self) -> RowFunction:
        """It is pickled. The sandbox keeps it between calls, so it may load what it needs on first use."""
        raise NotImplementedError

    def produce(self, scratch: str, tally: Tally) -> Output:
        units, read, inputs = self.plan(scratch)
        function = pickle.dumps(self.function()) if units else b""
        work = _Work(self.name, read, function, self.run.limits, self.run.force)
        schemas = {table.name: table.file_schema for table in (*self.tables(), REJECTIONS)}
        output = write_units(self.run, self.name, work, units, schemas, scratch)
        self._tell_of_crashes(output[REJECTIONS.name], inputs, tally)
        return output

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


@dataclass(frozen=True)
class _Work:
    stage: str
    read: Callable[[Any], Inputs]
    function: bytes
    limits: Limits
    force: bool

    def __call__(self, unit: object) -> Rows:
        function = Pickled(self.function)
        for source, argument in self.read(unit):
            keys = {name: source.get(name) for name in (*PAGE_KEY_NAMES, "fetched_at")}
            for table, rows in self._rows(function, source, argument).items():
                yield from ((table, {**keys, **row}) for row in rows)

    def _rows(self, function: Pickled, source: Row, argument: object) -> RowsByTable:
        try:
            if isinstance(argument, Rejected):
                raise argument
            made: RowsByTable = isolated(function, argument, self.limits)
            if not any(made.values()):
                raise Rejected("no_rows", f"{self.stage} gave no row for it")
        except Rejected as rejected:
            if rejected.reason in ("input_changed", "input_missing") and not self.force:
                raise GleaneryError(
                    f"Cannot read {source['url']}: {rejected.detail}. The day's rows are left as they were. "
                    f"Restore {source['archive']}, or pass --force to go on without it."
                ) from None
            return {REJECTIONS.name: [{"reason": rejected.reason, "detail": rejected.detail}]}
        return made

"""Where units of work run: in this process, in a pool of processes, or on Spark."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeVar

Unit = TypeVar("Unit")
Result = TypeVar("Result")
Blocks = list[tuple[int, bytes]]
"""What a shuffle brings to one group: each block after the number of its unit, in that order."""

DRIVER_ROWS = 100_000


def no_progress(done: int) -> None:
    pass


class Engine(Protocol):
    """Functions, units and results are pickled, so they are small: references, never pages.

    A unit whose worker dies is run again. The first error that a unit raises is raised to the caller.
    """

    @property
    def workers(self) -> int:
        """How many units run at once."""

    def map(
        self, function: Callable[[Unit], Result], units: Sequence[Unit], progress: Callable[[int], None] = ...
    ) -> list[Result]:
        """The results in the order of `units`; `progress` is told how many are done."""

    def shuffle(
        self,
        split: Callable[[Unit], Mapping[int, bytes]],
        units: Sequence[Unit],
        groups: int,
        gather: Callable[[int, Blocks], Result],
    ) -> list[Result]:
        """Splits each unit into blocks by group number, and gives what `gather` makes of each group."""

    def close(self) -> None: ...


class InDriver:
    """The engine for work that costs less than starting a job."""

    workers = 1

    def map(
        self,
        function: Callable[[Unit], Result],
        units: Sequence[Unit],
        progress: Callable[[int], None] = no_progress,
    ) -> list[Result]:
        return [function(unit) for unit in units]

    def shuffle(
        self,
        split: Callable[[Unit], Mapping[int, bytes]],
        units: Sequence[Unit],
        groups: int,
        gather: Callable[[int, Blocks], Result],
    ) -> list[Result]:
        blocks = defaultdict[int, Blocks](list)
        for number, unit in enumerate(units):
            for group, block in split(unit).items():
                blocks[group].append((number, block))
        return [gather(group, blocks[group]) for group in range(groups)]

    def close(self) -> None:
        pass


def fit_for(rows: float, engine: Engine) -> Engine:
    """The engine itself for work on many rows, and the driver for work on few."""
    return engine if rows > DRIVER_ROWS else InDriver()

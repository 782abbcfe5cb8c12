"""Where units of work run. `regroup` is built on `map`, so an engine has only that to offer."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

Unit = TypeVar("Unit")
Result = TypeVar("Result")


class Engine(Protocol):
    @property
    def workers(self) -> int:
        """How many units run at once."""

    def map(
        self,
        function: Callable[[Unit], Result],
        units: Sequence[Unit],
        progress: Callable[[int], None] = ...,
    ) -> list[Result]:
        """The results in the order of `units`; `progress` is told how many are done.

        Function, units and results are pickled, so they are small: references, never pages.
        A unit whose worker dies is run again. The first error that a unit raises is raised here.
        """

    def close(self) -> None: ...


def no_progress(done: int) -> None:
    pass


def make_engine(name: str, workers: int | None = None, master: str | None = None) -> Engine:
    """Nothing starts until there is work."""
    if name == "spark":
        from gleanery_jobs.engines.spark import SparkEngine

        return SparkEngine(master, workers)
    from gleanery_jobs.engines.local import LocalEngine

    return LocalEngine(workers)

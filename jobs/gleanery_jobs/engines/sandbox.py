"""Runs a function on one page in a process of its own, so that a crash or a hang costs that page alone."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from gleanery.errors import GleaneryError, Rejected
from gleanery_jobs.engines.child import Argument, Child, ChildLost, Limits, Result


@dataclass(frozen=True)
class Pickled:
    """A function that is unpacked only in the sandbox, so that the worker imports none of its libraries."""

    data: bytes

    def __call__(self, argument: Any) -> Any:
        return pickle.loads(self.data)(argument)

    def __reduce__(self) -> tuple[object, ...]:
        return pickle.loads, (self.data,)


@cache
def _sandbox() -> Child:
    """One for each worker, for as long as the worker lives."""
    return Child()


def isolated(
    function: Callable[[Argument], Result],
    argument: Argument,
    limits: Limits,
    child: Child | None = None,
    slot: int = 0,
) -> Result:
    """Raises Rejected for whatever the page did wrong."""
    child = child or _sandbox()
    try:
        try:
            return child.call(function, argument, limits, slot)
        except ChildLost as lost:
            if lost.args[0] != "crashed":
                raise
        # The process may have been killed from outside; only a second death is the page's fault.
        return child.call(function, argument, limits, slot)
    except ChildLost as lost:
        raise Rejected(*lost.args) from None
    except GleaneryError:
        raise
    except Exception as error:
        raise as_rejection(error) from error


def as_rejection(error: Exception) -> Rejected:
    if isinstance(error, MemoryError):
        return Rejected("out_of_memory", "it asked for more memory than there is")
    return Rejected("error", f"{type(error).__name__}: {error}"[:500])

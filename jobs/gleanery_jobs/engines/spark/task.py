"""What an executor does with a unit. This module must load where our libraries are missing, to say so."""

import gc
import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import IO, TYPE_CHECKING
from zipimport import zipimporter

from gleanery.errors import KeysExpired, UsageError
from gleanery_jobs.engines import Blocks, Result, Unit
from gleanery_jobs.engines.child import portable

if TYPE_CHECKING:
    from pyspark import Accumulator

CA_BUNDLE = "AWS_CA_BUNDLE"
"""The driver sends the certificates themselves for this variable, since executors lack its file."""
EQUIP_EXECUTORS = "Run them on gleanery's image, or give them the environment that `gleanery pack` builds."


@dataclass(frozen=True)
class ExecutorTask:
    function: bytes
    errors: "Accumulator[list[bytes]]"
    """An error goes back this way: it keeps its type, and the driver need not wait for the other units."""
    environment: Mapping[str, str | None] = field(repr=False)
    """None unsets a variable."""

    def __call__(self, units: Iterable[bytes]) -> Iterator[bytes]:
        for name, value in self.environment.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = _as_file(value).name if name == CA_BUNDLE else value
        try:
            function = pickle.loads(self.function)
            results = [pickle.dumps(function(pickle.loads(unit))) for unit in units]
        except ModuleNotFoundError as error:
            lacking = UsageError(
                f"The executors' Python ({sys.executable}) lacks {error.name}. {EQUIP_EXECUTORS}"
            )
            self.errors.add([pickle.dumps(lacking)])
        except Exception as error:
            self.errors.add([pickle.dumps(portable(error))])
        else:
            yield from results
        _spare_the_next_task()


def unless_expired(function: Callable[[Unit], Result], unit: Unit) -> Result | KeysExpired:
    """Gives the error as a result, so that the results of the other units are kept."""
    try:
        return function(unit)
    except KeysExpired as error:
        return error


def keyed(split: Callable[[Unit], Mapping[int, bytes]], numbered: tuple[int, Unit]) -> list[object]:
    """A unit's blocks, as the pairs that Spark shuffles."""
    return [(group, (numbered[0], block)) for group, block in split(numbered[1]).items()]


def as_unit(group: int, pairs: Iterable[tuple[int, tuple[int, bytes]]]) -> list[bytes]:
    """Blocks arrive in any order, so they are sorted by their unit's number."""
    return [pickle.dumps((group, sorted(block for _, block in pairs)))]


def gathered(gather: Callable[[int, Blocks], Result], unit: tuple[int, Blocks]) -> Result:
    return gather(*unit)


@cache
def _as_file(text: str) -> IO[str]:
    file = tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".pem")  # noqa: SIM115
    print(text, file=file, flush=True)
    return file


def _spare_the_next_task() -> None:
    """Between tasks PySpark collects garbage, and rereads a zip once for each package imported from it."""
    for path, finder in list(sys.path_importer_cache.items()):
        if isinstance(finder, zipimporter):
            del sys.path_importer_cache[path]
    if not gc.get_freeze_count():
        gc.freeze()

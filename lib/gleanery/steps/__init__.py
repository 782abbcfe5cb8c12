"""A user's step: a typed function in their own file, whose return annotation gives a table's columns."""

import inspect
import re
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cached_property
from pathlib import PurePath
from types import SimpleNamespace
from typing import Any, get_args, get_origin, get_type_hints

from gleanery.errors import Rejected, UsageError
from gleanery.lake.parquet import Row
from gleanery.steps.code import Code
from gleanery.steps.columns import Converter, WrongValue, columns_of, converter_of
from gleanery_schemas.harvest.steps import StepSettings
from gleanery_schemas.table import Table
from gleanery_schemas.tables.steps import KEY_COLUMNS, STEP_PREFIX, step_table

_LONGEST_DETAIL = 1000


@dataclass(frozen=True)
class Step:
    """It holds the text of the user's files, so it runs where those files are not."""

    code: Code
    function: str
    reads: str
    table_name: str

    @classmethod
    def of(cls, settings: StepSettings) -> "Step":
        file, _, function = settings.function.rpartition(":")
        return cls(Code.read(file), function, settings.reads, STEP_PREFIX + settings.table)

    @cached_property
    def made_by(self) -> str:
        return f"{PurePath(self.code.location).name}:{self.function}@{self.code.digest}"

    def __setstate__(self, state: dict[str, Any]) -> None:
        """It is unpickled only in the sandbox. Importing it there and then is charged to no page."""
        vars(self).update(state)
        self.table()

    def table(self) -> Table:
        """Raises UsageError for a step that cannot be used."""
        function, kind, _ = self._loaded
        said = (inspect.getdoc(function) or f"What the step {self.function} returned.").partition("\n")[0]
        return step_table(self.table_name, self.reads, said, columns_of(kind))

    def __call__(self, given: object) -> dict[str, list[Row]]:
        """The rows for a page or an article. Whatever goes wrong in the user's code is a Rejected."""
        function, kind, converter = self._loaded
        try:
            returned = function(given)
            if not isinstance(returned, list | tuple):
                raise WrongValue(f"it is {type(returned).__name__}, not a list of {kind.__name__}")
            rows = [converter.convert(row) | {"produced_by": self.made_by} for row in returned]
        except MemoryError:
            raise
        except WrongValue as wrong:
            raise Rejected("error", f"{self.function} returned the wrong type: {wrong}") from None
        except (Exception, SystemExit) as error:
            raise Rejected("error", self._told(error)) from None
        return {self.table_name: rows}

    @cached_property
    def _loaded(self) -> tuple[Callable[[Any], object], type, Converter]:
        try:
            module = self.code.run()
        except (Exception, SystemExit) as error:
            remedy = "Mend the file, or install what it imports on every machine"
            raise self._refusal(f"it cannot be imported: {self._told(error)}. {remedy}") from None
        function = getattr(module, self.function, None)
        if not callable(function):
            own = [name for name, value in vars(module).items() if inspect.isfunction(value)]
            raise self._refusal(f"the file has no such function. It has: {', '.join(own) or 'none'}")
        try:
            kind = _row_class(function, self.reads)
            return function, kind, converter_of(kind)
        except (NameError, TypeError) as error:
            raise self._refusal(str(error)) from None

    def _refusal(self, problem: str) -> UsageError:
        return UsageError(f"The step {self.code.location}:{self.function} cannot be used: {problem}.")

    def _told(self, error: BaseException) -> str:
        """The exception, and the last line of the user's own that led to it."""
        frames = [f for f in traceback.extract_tb(error.__traceback__) if self.code.holds(f.filename)]
        place = f" ({PurePath(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
        return f"{type(error).__name__}: {error}"[:_LONGEST_DETAIL] + place


def _row_class(function: Callable[..., object], reads: str) -> type:
    """The dataclass of its rows. A TypeError says what is wrong with its signature."""
    wanted, other = ("Page", "Article") if reads == "pages" else ("Article", "Page")
    try:
        name = next(iter(inspect.signature(function).bind(None).arguments))
    except TypeError:
        raise TypeError(f"it must take one argument, a gleanery.{wanted}") from None
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise TypeError("it must be a plain function that returns a list, with neither `async` nor `yield`")
    annotations = dict(getattr(inspect.unwrap(function), "__annotations__", {}))
    if re.search(rf"\b{other}\b", str(annotations.get(name))):
        raise TypeError(f"it takes a gleanery.{other}. Give its entry `reads: {other.lower()}s`")
    # Only the result's annotation is evaluated: the argument's may be imported for type checkers alone.
    holder = SimpleNamespace(__annotations__={"rows": annotations.get("return")})
    returns = get_type_hints(holder, getattr(inspect.unwrap(function), "__globals__", {}))["rows"]
    kind = get_args(returns)[0] if get_origin(returns) in (list, Sequence) and get_args(returns) else None
    if not (isinstance(kind, type) and is_dataclass(kind)):
        raise TypeError("its result must be annotated as a list of a dataclass, such as `-> list[Words]`")
    names = [column.name.lower() for column in columns_of(kind)]
    for number, column in enumerate(names):
        if column in (*KEY_COLUMNS, *names[:number]):
            raise TypeError(f"the table has a column {column} already. Rename that field of {kind.__name__}")
    return kind

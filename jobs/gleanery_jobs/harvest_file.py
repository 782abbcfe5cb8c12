"""Read a harvest file. Every complaint names its line."""

import difflib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gleanery.errors import UsageError
from gleanery.page.decode import decode_file
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.settings import plain_key

MAX_BYTES = 32 << 20
MAX_DEPTH = 20
MAX_VALUES = 1_000_000
_SHOWN = 10

_Place = tuple[str, ...]


def load_harvest(path: str | os.PathLike[str]) -> Harvest:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(
            f"Cannot read {path}: {error.strerror}. Name a harvest file; `gleanery init NAME` writes one."
        ) from None
    return parse_harvest(data, path)


def parse_harvest(data: bytes, path: str | os.PathLike[str]) -> Harvest:
    """`path` is where the file lies, or lay."""
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path} is over {MAX_BYTES >> 20} MiB. Name a harvest file, or split this one.")
    try:
        document = _Document(decode_file(data))
    except yaml.MarkedYAMLError as error:
        line = (error.context_mark or error.problem_mark or _START).line + 1
        hint = "" if error.note else " Indent with spaces, and quote values that hold *, {, # or a colon."
        raise UsageError(f"{path}, line {line}: {error.problem}.{hint}") from None
    except yaml.YAMLError:
        raise UsageError(f"{path} is not text. Save it as YAML; `gleanery init NAME` writes one.") from None
    if not isinstance(document.value, dict):
        raise UsageError(f"{path} holds no settings. `gleanery init NAME` writes a file to start from.")
    try:
        return Harvest.model_validate(document.value, context={"folder": Path(path).absolute().parent})
    except ValidationError as invalid:
        said = (
            f"{path}, line {document.line_of(e['loc'])}: {_complaint(e)}" for e in invalid.errors()[:_SHOWN]
        )
        raise UsageError("\n".join(said)) from None


_START = yaml.Mark("", 0, 0, 0, None, 0)


class _Document:
    """Values stay text until the model types them, so `no` and `1.10` mean what they say."""

    def __init__(self, text: str) -> None:
        self._events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        self._lines: dict[_Place, int] = {}
        self._anchors: dict[str, tuple[object, int]] = {}
        self._count = 0
        self.value: object = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, ())
                if value is not None and self.value is not None:
                    raise _refusal(event, "a second document starts here; give each harvest its own file")
                self.value = self.value if value is None else value

    def line_of(self, location: tuple[int | str, ...]) -> int:
        place = tuple(map(plain_key, location))
        return next((self._lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in self._lines), 1)

    def _value(self, event: Any, place: _Place) -> object:
        self._lines.setdefault(place, event.start_mark.line + 1)
        before, self._count = self._count, self._count + 1
        if len(place) > MAX_DEPTH or self._count > MAX_VALUES:
            raise _refusal(
                event, f"the file has over {MAX_DEPTH} levels or {MAX_VALUES:,} values; simplify it"
            )
        value: object
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _refusal(event, "a value that starts with * needs quotes")
            value, size = self._anchors[event.anchor]
            self._count += size
            return value
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value.lower() in ("", "~", "null") else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*place, str(n))) for n, item in enumerate(self._inside())]
        else:
            value = self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - before
        return value

    def _mapping(self, place: _Place) -> dict[str, object]:
        own: dict[str, object] = {}
        for key in self._inside():
            if not isinstance(key, yaml.ScalarEvent):
                raise _refusal(key, "a value that starts with { needs quotes")
            if key.value in own:
                raise _refusal(key, f"`{key.value}` is given twice; keep one")
            self._lines[(*place, plain_key(key.value))] = _line(key)
            own[key.value] = self._value(next(self._events), (*place, plain_key(key.value)))
        if isinstance(merged := own.get("<<"), dict):
            own = merged | own | {"<<": None}
        return {key: value for key, value in own.items() if value is not None}

    def _inside(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _refusal(event: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark, note="has its remedy")


def _complaint(error: ErrorDetails) -> str:
    """Never repeats the value, which may be a secret."""
    keys = [part for part in error["loc"] if isinstance(part, str) and not part.startswith("[")]
    name = ".".join(keys)
    if error["type"] == "extra_forbidden":
        known = list(_model_at(keys[:-1]).model_fields)
        nearest = difflib.get_close_matches(plain_key(keys[-1]), known, 1)
        remedy = f"Did you mean `{nearest[0]}`?" if nearest else f"The keys here are {', '.join(known)}."
        return f"unknown key `{name}`. {remedy}"
    if error["type"] == "missing":
        return f"`{name}` is missing. Add it."
    if error["type"] == "model_type":
        return f"`{name}` holds keys of its own: {', '.join(_model_at(keys).model_fields)}."
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"`{name}`: {message}." if name else f"{message}."


def _model_at(keys: list[str]) -> type[BaseModel]:
    model: type[BaseModel] = Harvest
    for key in keys:
        annotation = model.model_fields[key].annotation
        kinds = (annotation, *get_args(annotation))
        model = next(k for k in kinds if isinstance(k, type) and issubclass(k, BaseModel))
    return model

"""Reads a harvest file, and names the line of each mistake in it."""

import difflib
import os
from pathlib import Path
from typing import Any, get_args, get_origin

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
    """Reads the bytes of a harvest file. The paths in it are taken as relative to `path`."""
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path} is over {MAX_BYTES >> 20} MiB. Name a harvest file, or split this one.")
    try:
        root, settings = _Loader(decode_file(data)).document()
    except yaml.MarkedYAMLError as error:
        line = mark.line + 1 if (mark := error.context_mark or error.problem_mark) else 1
        hint = "" if error.note else " Indent with spaces, and quote values that hold *, {, # or a colon."
        raise UsageError(f"{path}, line {line}: {error.problem}.{hint}") from None
    except yaml.YAMLError:
        raise UsageError(f"{path} is not text. Save it as YAML; `gleanery init NAME` writes one.") from None
    if not isinstance(settings, dict):
        raise UsageError(f"{path} holds no settings. `gleanery init NAME` writes a file to start from.")
    try:
        return Harvest.model_validate(settings, context={"folder": Path(path).absolute().parent})
    except ValidationError as invalid:
        said = (f"{path}, line {_line(root, e['loc'])}: {_complaint(e)}" for e in invalid.errors()[:_SHOWN])
        raise UsageError("\n".join(said)) from None


class _Loader(yaml.composer.Composer, yaml.CBaseLoader):
    """Loads every value as text, for the model to type, so that `no` and `1.10` mean what they say."""

    def __init__(self, text: str) -> None:
        yaml.CBaseLoader.__init__(self, text)
        # PyYAML's composer in Python is used, since the one in C cannot be stopped at a limit.
        yaml.composer.Composer.__init__(self)
        self._depth, self._values, self._anchored = 0, 0, dict[str, tuple[Any, int]]()

    def document(self) -> tuple[Any, object]:
        """Gives the root node and the value of the one document that is not empty."""
        root, settings = None, None
        while self.check_node():
            node = self.get_node()
            if (value := self.construct_document(node)) is not None:
                if root:
                    raise _refusal(node, "a second document starts here; give each harvest its own file")
                root, settings = node, value
        return root, settings

    def compose_node(self, parent: Any, index: Any) -> Any:
        """Counts an alias as all the values that it repeats. Unlike PyYAML, it lets an anchor be reused."""
        event: Any = self.peek_event()
        if self._depth > MAX_DEPTH or self._values > MAX_VALUES:
            raise _refusal(event, f"the file has over {MAX_DEPTH} levels or {MAX_VALUES:,} values; split it")
        if self.check_event(yaml.AliasEvent):
            if event.anchor not in self._anchored:
                raise _refusal(event, "a value that starts with * needs quotes")
            self.get_event()
            node, size = self._anchored[event.anchor]
            self._values += size
            return node
        self.anchors.pop(event.anchor, None)
        before, self._depth = self._values, self._depth + 1
        node = super().compose_node(parent, index)
        self._depth, self._values = self._depth - 1, self._values + (index is not None)
        if event.anchor:
            self._anchored[event.anchor] = node, self._values - before
        return node

    def construct_scalar(self, node: Any) -> Any:
        return None if not node.style and node.value.lower() in ("", "~", "null") else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _refusal(key, "a value that starts with { needs quotes")
            if key.value in own:
                raise _refusal(key, f"`{key.value}` is given twice; keep one")
            own[key.value] = self.construct_object(value)
        merged = own.pop("<<") if isinstance(own.get("<<"), dict) else {}
        return {key: value for key, value in (merged | own).items() if value is not None}


def _line(node: Any, location: tuple[int | str, ...]) -> int:
    """Gives the line of the key or item at which pydantic found a mistake, or of the nearest above it."""
    line = 1
    for step in location:
        if isinstance(node, yaml.MappingNode):
            named = (pair for pair in node.value if plain_key(pair[0].value) == plain_key(step))
            start, node = next(named, (None, node))
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            start = node = node.value[step]
        else:
            break
        line = start.start_mark.line + 1 if start else line
    return line


def _refusal(place: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=place.start_mark, note="has its remedy")


def _complaint(error: ErrorDetails) -> str:
    """Says what is wrong with a key. It never repeats the value, which may be a secret."""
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
    for key in (steps := iter(keys)):
        annotation = model.model_fields[key].annotation
        # The next key is then a name of the user's choice.
        if get_origin(annotation) is dict:
            next(steps, None)
        model = _models_in(annotation)[0]
    return model


def _models_in(annotation: object) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for part in get_args(annotation) for model in _models_in(part)]
